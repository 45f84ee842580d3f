package redact

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// In code, a bare word after a secret's name may be a variable or a type. A settings file has neither, so there the
// plain words that are given to such a name are a secret.

// format is how a kind of settings file writes its values.
type format int

const (
	notSettings format = iota
	// quotedFormat puts text in quotes, as JSON and TOML do. flatFormat need not, and nor need yamlFormat, which also holds scripts.
	quotedFormat
	flatFormat
	yamlFormat
)

var formatsByExtension = [...]struct {
	extensions []string
	format     format
}{
	{[]string{".yaml", ".yml"}, yamlFormat},
	{[]string{".env", ".ini", ".cfg", ".cnf", ".conf", ".properties", ".npmrc", ".pypirc", ".s3cfg"}, flatFormat},
	{[]string{".json", ".jsonc", ".toml", ".tfvars"}, quotedFormat},
}

// otherNames are words in the paths of files that have those formats and are no settings. In a translation "password"
// names a label, and in a package's manifest a script or a dependency.
var otherNames = []string{"locale", "locales", "i18n", "l10n", "lang", "langs", "languages", "translations", "messages", "package", "composer"}

func formatOf(file string) format {
	file = strings.ToLower(file)
	extension := path.Ext(file)
	if strings.HasPrefix(path.Base(file), ".env.") {
		extension = ".env"
	}
	isOther := func(word string) bool { return slices.Contains(otherNames, word) }
	for _, row := range formatsByExtension {
		if slices.Contains(row.extensions, extension) && !slices.ContainsFunc(words.Split(file), isOther) {
			return row.format
		}
	}
	return notSettings
}

// IsSettingsFile reports whether File knows a file by its kind.
func IsSettingsFile(path string) bool {
	return formatOf(path) != notSettings || positionalFileOf(path) != nil
}

// File is Text for a whole file or, with a margin of 1, for its lines in a diff. It also knows the file's kind by its path.
func File(path, text string, margin int) string {
	sc := scanner{text: unescape(text)}
	if f := formatOf(path); f != notSettings {
		sc.scanSettingsFile(f, margin)
	}
	if kind := positionalFileOf(path); kind != nil {
		sc.scanPositions(kind, margin)
	}
	return sc.redact(text)
}

// NeedsFile reports whether File, given all of a file, may find more in one of its hunks than Text does.
func NeedsFile(path, hunk string) bool {
	c := cursor{text: hunk}
	c.skip(" \t+-\"'", "")
	return c.take(pairedNames...) != "" || IsSettingsFile(path) || strings.HasSuffix(path, ".tf")
}

// entry is one line of a settings file.
type entry struct {
	indent int
	// name and mark, which is a colon or an equals sign, are empty on a line that gives no value to a name.
	name string
	mark byte
	// value has no quotes and no comment.
	value    span
	isQuoted bool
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
		mayBeCommand := f == yamlFormat && e.mark == '=' && parent.name != "environment" // as in PASSWORD=x make deploy
		isText := e.isQuoted || f != quotedFormat && !mayBeCommand
		if isSecret && isText && isPlainSecret(value) {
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
	c.skip(" \t#;-\uFEFF", "")
	e := entry{indent: c.at - i}
	c.take("export ")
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
	quote := c.quote()
	value, _, _ := strings.Cut(c.text[c.at:], " #")
	value, _, _ = strings.Cut(value, " ;")
	if e.isQuoted = quote != 0; e.isQuoted {
		value, _, _ = strings.Cut(c.text[c.at:], string(quote))
	}
	e.value = span{c.at, c.at + len(strings.TrimRight(value, " \t\"'"))}
	return e
}

// secretEndings end the names that a settings file gives the secret itself to. A bare secret or token is often the
// name of one that is kept elsewhere, or a permission.
var secretEndings = []string{
	"password", "passwd", "passphrase", "dbpass", "smtppass", "dbpwd",
	"apikey", "accesskey", "secretkey", "secretkeybase", "masterkey", "signingkey", "encryptionkey",
	"apitoken", "authtoken", "accesstoken", "refreshtoken", "bottoken",
	"clientsecret", "apisecret", "appsecret", "jwtsecret", "sessionsecret", "cookiesecret", "webhooksecret", "sharedsecret", "consumersecret",
}

// namesSecret reports whether any plain words are a secret under that name of a setting.
func namesSecret(name string) bool {
	isVariable := endsInAny(name, []string{"secret", "token", "pass"}) && name == strings.ToUpper(name) && strings.Contains(name, "_")
	isReference := hasPrefixFold(name, "existing") // as Helm charts call a secret that is kept elsewhere
	return !isReference && (isVariable || endsInAny(name, secretEndings))
}
