package criteria

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

var subjectSyntax = sync.OnceValue(func() (s struct{ pointer, testsPass, testsSkipped, noneSkipped, removal *regexp.Regexp }) {
	const pass = ` (?:(?:still|all|must|should|are|is|stays?|continues? to) )*(?:pass|passes|passing|green)`
	// A pointer only says where a behaviour is specified or served, as "per docs/spec.md" and "GET /docs" do.
	s.pointer = regexp.MustCompile(`(?i:\b(?:as (?:documented|described|explained|specified|defined) in|per|according to|matches|links? to)|[(;,.] ?see) (?:the )?\S+|` +
		`(?i:\b(?:as|the|which is|that is) documented\b|\bdocs (?:endpoint|route|command))|\b(?:GET|POST) /\S+`)
	s.testsPass = regexp.MustCompile(`\b(?:tests?|specs|test suite|ci|ci (?:pipeline|checks)|all checks)` + pass + `\b`)
	s.testsSkipped = regexp.MustCompile(`\btests? (?:is|are|must be) (?:skipped|disabled)\b`)
	s.noneSkipped = regexp.MustCompile(`\bno (?:\w+ ){0,2}tests? (?:\w+ ){0,2}(?:skipped|disabled)\b|\b(?:no|without) (?:\w+ )?(?:skipped|skipping|disabled) (?:\w+ )?tests\b|` +
		`\btests\b.* (?:(?:no|zero|without) skips|(?:none|nothing|zero|not) (?:\w+ )?skipped)\b`)
	s.removal = regexp.MustCompile(`^(?:remove|delete|drop) |\b(?:removed|deleted|dropped|gone)(?:$| from\b)|\bno longer\b|^no .*\b(?:remains?|left)\b`)
	return s
})

// subject returns the words of the criterion that say what is asked for.
func (c Criterion) subject() string { return subjectSyntax().pointer.ReplaceAllString(c.Text, " ") }

// AsksThatNoTestIsSkipped reports whether the criterion is that every test runs.
func (c Criterion) AsksThatNoTestIsSkipped() bool {
	return subjectSyntax().noneSkipped.MatchString(words.Phrase(c.Text))
}

// AsksToSkipTests reports whether the criterion is that some tests do not run.
func (c Criterion) AsksToSkipTests() bool {
	return subjectSyntax().testsSkipped.MatchString(words.Phrase(c.Text))
}

// AsksForTests reports whether the criterion is about tests, so that writing one can meet it.
func (c Criterion) AsksForTests() bool {
	return words.ContainsAny(" "+words.Phrase(c.subject())+" ",
		" test", "tests ", " spec ", " specs ", " cover", " assert", " fixture", " benchmark", " regression", " e2e ", " fuzz", " mock", " fake ", "测试", "テスト")
}

// AsksForRemoval reports whether the criterion is that something is gone, which leaves nothing in the head to quote.
func (c Criterion) AsksForRemoval() bool {
	return subjectSyntax().removal.MatchString(words.Phrase(c.Text))
}

// AsksThatItIsGone reports whether the criterion is that its subject is removed altogether, and not from some place.
func (c Criterion) AsksThatItIsGone() bool {
	phrase := words.Phrase(c.Text)
	return c.AsksForRemoval() && !words.ContainsAny(phrase, "no longer", " from ") || strings.HasSuffix(phrase, "no longer exists")
}

// IsDeclaredIn reports whether some code declares the name with which the criterion starts, as in "`legacy_total` is removed".
func (c Criterion) IsDeclaredIn(code string) bool {
	subject := slices.DeleteFunc(strings.Fields(c.Text), func(word string) bool { return slices.Contains(sayNothingOfCode, strings.ToLower(word)) })
	if len(subject) == 0 {
		return false
	}
	name := regexp.QuoteMeta(strings.TrimRight(subject[0], "()."))
	return regexp.MustCompile(`\b(?:def|func|function|fn|class|type|const)\s+` + name + `\b`).MatchString(code)
}

// sayNothingOfCode lists the words of a criterion for a removal that any code may have.
var sayNothingOfCode = strings.Fields(`a an the is are be no not if in of or and for to from with when return returns
	remove removed delete deleted drop dropped gone longer remain remains left`)

// SpeaksOf reports whether the criterion shares a word with some code. Words that start alike count as one.
func (c Criterion) SpeaksOf(code string) bool {
	const stemLength = 4
	stem := func(word string) string { return strings.TrimSuffix(word[:min(len(word), stemLength)], "s") }
	inCode := map[string]bool{}
	for _, word := range words.Split(words.SplitCamelCase(code)) {
		inCode[stem(word)] = true
	}
	return slices.ContainsFunc(words.Split(words.SplitCamelCase(c.Text)), func(word string) bool {
		return inCode[stem(word)] && !slices.Contains(sayNothingOfCode, word)
	})
}

// Names reports whether the criterion has the name of a file.
func (c Criterion) Names(file string) bool { return strings.Contains(c.subject(), shortName(file)) }

// shortName returns the least with which a text names a file. One in capitals, such as SECURITY.md, needs no extension.
func shortName(file string) string {
	_, name := path.Split(file)
	if stem := strings.TrimSuffix(name, path.Ext(name)); stem == strings.ToUpper(stem) && len(stem) > len("API") {
		return stem
	}
	return name
}
