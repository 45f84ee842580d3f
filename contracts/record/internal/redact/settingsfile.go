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
			isParentsDefault := e.name == "default" && e.indent > parent.indent
			isSecret = isSecretPair || isParentsDefault && namesSecret(parent.name)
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
		fits := isSecret && e.canBeSecret(value, f) || isServicesKey(e.name, value, f)
		if fits && e.isText(value, f, parent) {
			sc.passwords = append(sc.passwords, e.value)
		}
	}
}

// isText reports whether an entry's value is only text, and neither a name nor a command, as in PASSWORD=x make deploy.
func (e entry) isText(value string, f format, parent entry) bool {
	switch {
	case e.quote != 0:
		return true
	case f == yamlFormat:
		return e.mark != '=' || parent.name == "environment"
	case f == shellFormat:
		return !strings.Contains(value, " ")
	default:
		return f == flatFormat
	}
}

// canBeSecret takes plain words. In the single quotes of a flat file nothing is code, so there it takes symbols too.
func (e entry) canBeSecret(value string, f format) bool {
	isVerbatim := (f == flatFormat || f == shellFormat) && e.quote == '\''
	return isPlainSecret(value) || isVerbatim && isMixedSecret(value)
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
	hasEnding := isVariable || endsInAny(name, secretEndings)
	return hasEnding && !isReference && !namesAction(name)
}

// otherKeys end the names of keys that open nothing.
var otherKeys = []string{
	"publickey", "pubkey", "publishablekey", "sitekey", "gpgkey", "hostkey", "cachekey", "primarykey", "foreignkey", "sortkey", "partitionkey",
	"rowkey", "hashkey", "rangekey", "routingkey", "objectkey", "s3key", "statekey", "projectkey", "issuekey", "idempotencykey", "hotkey",
}

// isServicesKey reports whether a setting such as MAILGUN_KEY has a secret. Keys of other sorts have such names too, so
// the value must have letters with digits. Only a variable's may read as words, and a data file's fields do not count.
func isServicesKey(name, value string, f format) bool {
	if !endsInAny(name, []string{"key"}) || endsInAny(name, otherKeys) || len(value) < minKey {
		return false
	}
	mayBeOther := f == quotedFormat || !isCompound(name) || readsAsWords(value)
	if isVariable := strings.HasSuffix(name, "_KEY"); mayBeOther && !isVariable {
		return false
	}
	return isMixedSecret(value) && digitsBesideSizes(value) > 1 && !isCode(value)
}

// isMixedSecret reports whether text is one word of letters with digits or symbols, and no placeholder or path.
func isMixedSecret(text string) bool {
	isPath := strings.ContainsAny(text, "/.") && anySecret.skip(text, 1) == len(text) && readsAsWords(text)
	if isPath || words.ContainsAny(text, " ", "://") {
		return false
	}
	return kindOf(text) != mayBeCode && !isPlaceholder(text) && !hasPrefixFold(text, "your")
}
