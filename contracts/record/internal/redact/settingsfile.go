package redact

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// In code, a bare word after a secret's name may be a variable or a type. A settings file has neither, so there the
// plain words that are given to such a name are a secret.

// entry is one line of a settings file.
type entry struct {
	indent int
	// name and mark, which is a colon or an equals sign, are empty on a line that gives no value to a name.
	name string
	mark byte
	// value has no quotes and no comment.
	value span
	quote byte
}

// scanSettingsFile marks the plain words that a settings file gives to secrets' names.
func (sc *scanner) scanSettingsFile(f format, margin int) {
	var block, parent entry // the line that opened a block of text in YAML, and the last that had no value
	isSecretPair, end := false, 0
	for line := range strings.Lines(sc.text) {
		end += len(line)
		e := entryAt(sc.text[:end], min(end-len(line)+margin, end))
		value := sc.text[e.value.start:e.value.end]
		if e.name+value == "" {
			continue
		}
		if e.indent <= block.indent {
			block = entry{}
		}
		isSecret := namesSecret(e.name)
		switch {
		case block.name != "" && formatOf(block.name) == notSettings: // a secret or a script, and not a file of a ConfigMap
			if e.name != "" {
				continue
			}
			isSecret = namesSecret(block.name)
		case f == yamlFormat && words.HasAnyPrefix(value, "|", ">"):
			block = e
		case e.name == "name", e.name == "key":
			isSecretPair = namesSecret(value)
		case slices.Contains(pairedNames, e.name):
			isSecret = isSecretPair || e.name == "default" && e.indent > parent.indent && namesSecret(parent.name)
		case e.name == "" && e.indent > parent.indent: // an item of a list
			isSecret = f == yamlFormat && strings.HasSuffix(parent.name, "s") && namesSecret(parent.name[:len(parent.name)-1])
		case value == "":
			parent, isSecretPair = e, false
		default:
			isSecretPair = false
		}
		if inner, found := variableDefault(sc.text, e.value.start); found {
			e.value, value = inner.span, sc.text[inner.start:inner.end]
		}
		mayBeCommand := f == yamlFormat && e.mark == '=' && parent.name != "environment" || // as in PASSWORD=x make deploy
			f == shellFormat && strings.Contains(value, " ")
		isText := e.quote != 0 || f != quotedFormat && !mayBeCommand
		isVerbatim := (f == flatFormat || f == shellFormat) && e.quote == '\''
		fits := isSecret && (isPlainSecret(value) || isVerbatim && isMixedSecret(value))
		if isText && (fits || isServicesKey(e.name, value, f)) {
			sc.passwords = append(sc.passwords, e.value)
		}
	}
}

// entryAt reads the line that starts at i and ends s. It may be commented out, or an item of a list.
func entryAt(s string, i int) entry {
	c := cursor{strings.TrimRight(s, " \t\r\n,"), i}
	if c.at >= len(c.text) {
		return entry{}
	}
	c.take("\uFEFF")
	c.skip(" \t#;-", "")
	e := entry{indent: c.at - i}
	c.take("export ", "// ")
	start := c.at
	c.quote()
	name := span{c.at, (base64URL | dot).skip(c.text, c.at)}
	c.at = name.end
	c.quote()
	c.spaces()
	if mark := c.take("=", ":"); mark != "" {
		e.name, e.mark = s[name.start:name.end], mark[0]
		c.spaces()
	} else {
		c.at = start
	}
	e.quote = c.quote()
	value, _, _ := strings.Cut(c.text[c.at:], " #")
	value, _, _ = strings.Cut(value, " ;")
	if e.quote != 0 {
		value, _, _ = strings.Cut(c.text[c.at:], string(e.quote))
	}
	e.value = span{c.at, c.at + len(strings.TrimRight(value, " \t\"'"))}
	return e
}

// secretEndings end the names that a settings file gives the secret itself to. A bare secret or token is often the
// name of one that is kept elsewhere, or a permission.
var secretEndings = []string{
	"password", "passwd", "passphrase", "dbpass", "smtppass", "dbpwd", "dbpw", "adminpw", "rootpw", "bindpw",
	"apikey", "accesskey", "secretkey", "secretkeybase", "masterkey", "signingkey", "encryptionkey",
	"apitoken", "authtoken", "accesstoken", "refreshtoken", "bottoken",
	"clientsecret", "apisecret", "appsecret", "jwtsecret", "sessionsecret", "cookiesecret", "webhooksecret", "sharedsecret", "consumersecret",
}

// namesSecret reports whether any plain words are a secret under that name of a setting.
func namesSecret(name string) bool {
	isVariable := endsInAny(name, []string{"secret", "token", "pass", "pw"}) && name == strings.ToUpper(name) && strings.Contains(name, "_")
	isReference := hasPrefixFold(name, "existing") // as Helm charts call a secret that is kept elsewhere
	return !isReference && (isVariable || endsInAny(name, secretEndings)) && !namesAction(name)
}

// otherKeys end the names of keys that open nothing.
var otherKeys = []string{
	"publickey", "pubkey", "publishablekey", "sitekey", "gpgkey", "hostkey", "cachekey", "primarykey", "foreignkey", "sortkey", "partitionkey",
	"rowkey", "hashkey", "rangekey", "routingkey", "objectkey", "s3key", "statekey", "projectkey", "issuekey", "idempotencykey", "hotkey",
}

// isServicesKey reports whether a setting such as MAILGUN_KEY has a secret. Keys of other sorts have such names too, so
// the value must have letters with digits. Only a variable's may read as words, and a data file's fields do not count.
func isServicesKey(name, value string, f format) bool {
	if len(name) <= len("key") || !endsInAny(name, []string{"key"}) || endsInAny(name, otherKeys) || len(value) < minKey {
		return false
	}
	if isVariable := strings.HasSuffix(name, "_KEY"); !isVariable && (f == quotedFormat || !isCompound(name) || readsAsWords(value)) {
		return false
	}
	return isMixedSecret(value) && digitsBesideSizes(value) > 1 && !isCode(value)
}

// isMixedSecret reports whether text is one word of letters with digits or symbols, and no placeholder or path.
func isMixedSecret(text string) bool {
	isPath := strings.ContainsAny(text, "/.") && anySecret.skip(text, 1) == len(text) && readsAsWords(text) || strings.Contains(text, "://")
	return kindOf(text) != mayBeCode && !isPath && !strings.Contains(text, " ") && !isPlaceholder(text) && !hasPrefixFold(text, "your")
}
