package redact

import (
	"strings"
	"sync"
)

// shape is a kind of token: one of its prefixes, then at least minBody bytes of an alphabet. Issuers lengthen their
// tokens without notice, so the body runs as far as the alphabet does.
type shape struct {
	prefixes string // separated by spaces
	body     alphabet
	minBody  int
	exact    bool // the prefix is short or a word, so only the exact length makes it a token
}

var shapes = [...]shape{
	{prefixes: "ghp_ gho_ ghu_ ghs_ ghr_", body: alnum, minBody: 30}, // GitHub
	{prefixes: "ghs_", body: base64URL | dot, minBody: 36},           // an app's id, then a JWT
	{prefixes: "github_pat_", body: base64URL, minBody: 36},
	{prefixes: "glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glimt- glagent- gloas- glsoat- glffct- glwt- GR1348941",
		body: base64URL | dot, minBody: 20}, // GitLab, whose newer tokens end in a dot and a checksum
	{prefixes: "AKIA ASIA ABIA ACCA", body: upper | digit, minBody: 16, exact: true},                   // AWS
	{prefixes: "sk-ant- sk-proj- sk-svcacct- sk-admin- sk-None- sk-or-", body: base64URL, minBody: 20}, // Anthropic, OpenAI, OpenRouter
	{prefixes: "sk-", body: alnum, minBody: 32},
	{prefixes: "gsk_ xai-", body: alnum, minBody: 52},                                                 // Groq, xAI
	{prefixes: "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxc- xoxo- xapp-", body: base64URL, minBody: 20}, // Slack
	{prefixes: "hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/", body: base64Std, minBody: 40},
	{prefixes: "AIza", body: base64URL, minBody: 35}, // Google
	{prefixes: "GOCSPX-", body: base64URL, minBody: 28},
	{prefixes: "ya29. ya29.c.", body: base64URL, minBody: 30},
	{prefixes: "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_", body: alnum, minBody: 20}, // Stripe
	{prefixes: "npm_", body: alnum, minBody: 36},                                                         // npm
	{prefixes: "pypi-AgE", body: base64URL, minBody: 50},                                                 // PyPI
	{prefixes: "rubygems_", body: alnum, minBody: 48},                                                    // RubyGems
	{prefixes: "hf_", body: alnum, minBody: 34, exact: true},                                             // Hugging Face
	{prefixes: "dckr_pat_ dckr_oat_", body: base64URL, minBody: 27},                                      // Docker Hub
	{prefixes: "dop_v1_ doo_v1_ dor_v1_", body: alnum, minBody: 64},                                      // DigitalOcean
	{prefixes: "shpat_ shpca_ shppa_ shpss_", body: alnum, minBody: 32},                                  // Shopify
	{prefixes: "SG.", body: base64URL | dot, minBody: 66, exact: true},                                   // SendGrid
	{prefixes: "hvs. hvb.", body: base64URL, minBody: 24},                                                // Vault
	{prefixes: "AGE-SECRET-KEY-1", body: upper | digit, minBody: 58},                                     // age
	// A whole PEM private key in base64, as Kubernetes secrets hold it: PKCS #8, RSA, EC and OpenSSH.
	{prefixes: "LS0tLS1CRUdJTiBQUklWQVRF LS0tLS1CRUdJTiBSU0EgUFJJVkFU LS0tLS1CRUdJTiBFQyBQUklWQVRF LS0tLS1CRUdJTiBPUEVOU1NI",
		body: base64Std, minBody: 80},
}

// prefix is one way for a shape to start.
type prefix struct {
	text  string
	shape *shape
}

// prefixesByInitial is an index of shapes by first byte.
var prefixesByInitial = sync.OnceValue(func() *[128][]prefix {
	var index [128][]prefix
	for i := range shapes {
		for text := range strings.FieldsSeq(shapes[i].prefixes) {
			index[text[0]] = append(index[text[0]], prefix{text, &shapes[i]})
		}
	}
	return &index
})

// scanTokens tries each word of a run as the start of a token.
func (sc *scanner) scanTokens(run span) {
	s, index := sc.text, prefixesByInitial()
	for i := firstWord(s, run.start); i+minRun <= run.end; {
		if end := sc.token(i, index[s[i]]); end > i {
			sc.secrets = append(sc.secrets, span{i, end})
			i = end
		}
		i = alnum.skip(s, i) + 1
	}
}

// firstWord skips what the run at i has taken from the escape before it: \n, %3D, or a terminal's [31m.
func firstWord(s string, i int) int {
	switch {
	case i == 0:
	case s[i-1] == '%' && digit.has(s[i]) && isHex(s[i+1:i+2]):
		return i + 2
	case s[i-1] == '[' || s[i-1] == ';':
		if end := digit.skip(s, i); strings.HasPrefix(s[end:], "m") {
			return end + 1
		}
	}
	return afterEscape(s, i)
}

// token returns the end of the token that starts at i, or 0.
func (sc *scanner) token(i int, candidates []prefix) int {
	s := sc.text
	if strings.HasPrefix(s[i:], "eyJ") {
		return sc.jwt(i)
	}
	for _, p := range candidates {
		if s[i+1] != p.text[1] || !strings.HasPrefix(s[i:], p.text) {
			continue
		}
		start := i + len(p.text)
		end := sc.bodyEnd(p.shape.body, start)
		if end > start && s[end-1] == '.' {
			end-- // the full stop of a sentence
		}
		if p.shape.fits(s[start:end]) && !alnum.at(s, end) {
			return end
		}
	}
	return 0
}

func (sc *scanner) bodyEnd(a alphabet, start int) int {
	known := &sc.bodies[a]
	if start < known.start || start >= known.end {
		*known = span{start, a.skip(sc.text, start)}
	}
	return known.end
}

func (sh *shape) fits(body string) bool {
	if len(body) < sh.minBody || sh.exact && len(body) > sh.minBody {
		return false
	}
	return !isPhrase(body[:min(len(body), 96)])
}

// isPhrase reports whether a body is words, as in sk-admin-panel-settings-menu, or holds a marker.
func isPhrase(body string) bool {
	if strings.Contains(body, markerPrefix[:len(markerPrefix)-1]) {
		return true
	}
	digits, word := 0, 0
	for i := range len(body) {
		word++
		if !alnum.has(body[i]) {
			word = 0
		}
		if digit.has(body[i]) {
			digits++
		}
		if upper.has(body[i]) || digits >= 6 || word >= 16 {
			return false
		}
	}
	return true
}

// jwt returns the end of the signed JSON Web Token at i, or 0. Its first two parts are JSON objects, so both start eyJ.
func (sc *scanner) jwt(i int) int {
	if i < sc.noJWTBefore {
		return 0
	}
	s := sc.text
	header := base64URL.skip(s, i)
	sc.noJWTBefore = header
	if !strings.HasPrefix(s[header:], ".eyJ") {
		return 0
	}
	claims := base64URL.skip(s, header+1)
	if !dot.at(s, claims) || !base64URL.at(s, claims+1) {
		return 0
	}
	return base64URL.skip(s, claims+1)
}

// awsSecretLength is the length of an AWS secret access key. It has no prefix, so only its name gives it away.
const awsSecretLength = 40

// namedAWSSecret reports whether the text before i assigns to a name such as aws_secret_access_key.
func namedAWSSecret(s string, i int) bool {
	name := strings.TrimRight(s[max(0, i-64):i], " \t=:>\"'`\\+")
	name = strings.ToLower(name[base64URL.skipBack(name, len(name)):])
	name = strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", "")
	return strings.HasSuffix(name, "secretaccesskey") || strings.HasSuffix(name, "awssecretkey")
}
