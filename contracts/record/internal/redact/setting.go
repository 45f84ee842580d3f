package redact

import (
	"slices"
	"strings"
)

// secretSetting is a name under which a connection string, a URL's query or the environment holds a secret.
type secretSetting struct {
	// ending is how the name ends, in lower case. With whole, it is all of the name.
	ending string
	whole  bool
	// generated is set where the value is made by a machine, and so is long and looks random. Other values are ordinary.
	generated bool
	// alone lists the spellings that are used only in connection strings, and need no other setting beside them.
	alone string
}

var secretSettings = [...]secretSetting{
	{ending: "password", alone: "Password"}, // ADO.NET, JDBC, libpq, Redis; also sslpassword and DB_PASSWORD
	{ending: "passwd"},
	{ending: "pwd", whole: true, alone: "Pwd"}, // ODBC. PWD alone is the working directory
	{ending: "_pwd"},
	{ending: "key", generated: true, alone: "AccountKey SharedAccessKey AccessKey"}, // Azure; also MISTRAL_API_KEY
	{ending: "secret", generated: true, alone: "Secret ClientSecret"},
	{ending: "token", generated: true},
	{ending: "sig", whole: true, generated: true}, // Azure's shared access signatures
	{ending: "-signature", generated: true},       // signed URLs of AWS and Google Cloud
}

// publicEndings end the names of settings that look secret and are not.
var publicEndings = []string{"public_key", "publishable_key", "cache_key", "gpg_key", "partitionkey", "rowkey", "pagetoken", "page_token"}

// listSyntax is a way to join the settings of a connection string.
type listSyntax struct {
	separator byte
	// signs are texts, in lower case, that tell such a string from code.
	signs []string
}

var listSyntaxes = [...]listSyntax{
	{';', []string{"server=", "host=", "data source=", "database=", "user id=", "uid=", "username=", "dsn=", "driver=", "endpoint=", "accountname=", "jdbc:"}},
	{',', []string{":6379,", ":6380,", "abortconnect="}},         // StackExchange.Redis
	{' ', []string{"host=", "hostaddr=", "dbname=", "sslmode="}}, // libpq
}

// assignment is a name=value in the text.
type assignment struct {
	name span
	// value is where its value starts, and spaced is set when there is a space beside the equals sign.
	value  int
	spaced bool
}

// scanSettings marks the values of secret settings.
func (sc *scanner) scanSettings() {
	s, done := sc.text, 0
	for equals := range indexes(s, "=") {
		if equals < done {
			continue
		}
		a := assignmentAt(s, equals)
		setting := secretSettingNamed(s[a.name.start:a.name.end])
		if setting == nil || strings.HasPrefix(s[a.value:], "=") {
			continue
		}
		separator, found := sc.separatorOf(a, setting)
		if !found {
			continue
		}
		value := settingValue(s, a.value, separator)
		text := s[value.start:value.end]
		isPath := strings.HasPrefix(text, "/") && strings.Count(text, "/") > 1 && readsAsWords(text)
		if !setting.generated && !isPath || looksGenerated(text) {
			sc.addPassword(value)
		}
		done = value.end
	}
}

func assignmentAt(s string, equals int) assignment {
	a := assignment{name: span{end: equals}, value: equals + 1}
	if strings.HasSuffix(s[:equals], " ") {
		a.name.end--
	}
	if a.name.end < equals && strings.HasPrefix(s[a.value:], " ") {
		a.value++
	}
	start := base64URL.skipBack(s, a.name.end)
	start = min(a.name.end, afterEscape(s, start))
	for start < a.name.end && s[start] == '-' {
		start++ // a diff's marker, or a flag's dashes
	}
	a.name.start, a.spaced = start, a.name.end < equals
	return a
}

func secretSettingNamed(name string) *secretSetting {
	endsWith := func(ending string) bool {
		return len(name) >= len(ending) && name[len(name)-1]|0x20 == ending[len(ending)-1] && strings.EqualFold(name[len(name)-len(ending):], ending)
	}
	for i := range secretSettings {
		setting := &secretSettings[i]
		if endsWith(setting.ending) && (!setting.whole || len(name) == len(setting.ending)) {
			if slices.ContainsFunc(publicEndings, endsWith) {
				return nil
			}
			return setting
		}
	}
	return nil
}

// separatorOf returns the byte that would end an assignment's value. It is not found where the assignment may be code.
func (sc *scanner) separatorOf(a assignment, setting *secretSetting) (separator byte, found bool) {
	s := sc.text
	name, before := s[a.name.start:a.name.end], s[:a.name.start]
	isQuery := strings.HasSuffix(before, "?") || strings.HasSuffix(before, "&") || strings.HasSuffix(before, "&amp;")
	isEnvironment := !setting.whole && strings.ToUpper(name) == name
	switch {
	case strings.HasSuffix(before, ".") || strings.HasSuffix(before, "("):
		return 0, false
	case a.spaced:
		return ';', strings.HasSuffix(strings.TrimRight(before, " "), ";") && sc.phraseAround(a.name.start).hasSpacedSettings
	case isQuery:
		return '&', true
	}
	for i, syntax := range listSyntaxes {
		if sc.phraseAround(a.name.start).hasSigns[i] && isListed(s, a, syntax.separator) {
			return syntax.separator, true
		}
	}
	return ';', isEnvironment || slices.Contains(strings.Fields(setting.alone), name)
}

// isListed reports whether an assignment follows the separator, or is the first of its phrase.
func isListed(s string, a assignment, separator byte) bool {
	before := s[:a.name.start]
	trimmed := strings.TrimRight(before, " ")
	switch {
	case trimmed == "" || strings.IndexByte("\n\"'`", trimmed[len(trimmed)-1]) >= 0 && trimmed == before:
		return true
	case separator == ' ':
		return trimmed != before && !strings.HasSuffix(trimmed, ",") // after a comma, it is an argument in a call
	default:
		return trimmed[len(trimmed)-1] == separator
	}
}

// phrase is the part of a line between two double quotes, and which kinds of connection string it may be.
type phrase struct {
	span
	hasSigns [len(listSyntaxes)]bool
	// hasSpacedSettings is set by the names of ADO.NET that code cannot assign to.
	hasSpacedSettings bool
}

// phraseAround returns the phrase that holds the index i. The last one is kept, so that a long line is read once.
func (sc *scanner) phraseAround(i int) *phrase {
	s, p := sc.text, &sc.phrase
	if p.start <= i && i < p.end {
		return p
	}
	endsPhrase := func(i int) bool { return s[i] == '\n' || s[i] == '"' || strings.HasPrefix(s[i:], `\n`) }
	p.span = span{i, i}
	for p.start > 0 && !endsPhrase(p.start-1) {
		p.start--
	}
	for p.end < len(s) && !endsPhrase(p.end) {
		p.end++
	}
	text := strings.ToLower(s[p.start:p.end])
	has := func(sign string) bool { return strings.Contains(text, sign) }
	for i, syntax := range listSyntaxes {
		p.hasSigns[i] = slices.ContainsFunc(syntax.signs, has)
	}
	p.hasSpacedSettings = slices.ContainsFunc([]string{"data source", "initial catalog", "user id"}, has)
	return p
}

// settingValue returns the value at i, without its quotes or braces. It is empty where code, not a value, follows.
func settingValue(s string, i int, separator byte) span {
	open := skipBackslashes(s, i)
	if open < len(s) && (s[open] == '"' || s[open] == '\'') {
		return quotedValue(s, open)
	}
	if strings.HasPrefix(s[i:], "{") {
		separator = '}' // ODBC's way of quoting
	}
	end := valueEnd(s, i, func(rest string) bool {
		endsLink := separator == '&' && strings.IndexByte(")>", rest[0]) >= 0
		return rest[0] == separator || strings.HasPrefix(rest, "</") || endsLink
	})
	isArgument := separator == ';' && strings.HasSuffix(s[:end], ",")
	if isArgument && isName(strings.TrimSuffix(s[i:end], ",")) {
		return span{end, end}
	}
	return span{i, i + len(strings.TrimRight(s[i:end], ",.)"))}
}

// quotedValue returns what the quote at the index open encloses, unless that quote ends a string, as in "Password=" + p.
func quotedValue(s string, open int) span {
	start := open + 1
	end := valueEnd(s, start, nil)
	if s[open] == '\'' { // a phrase of several words, as libpq and ADO.NET allow
		for end > start && strings.HasPrefix(s[end:], " ") {
			end = valueEnd(s, end+1, nil)
		}
	}
	closing := skipBackslashes(s, end)
	isClosed := closing < len(s) && s[closing] == s[open]
	if !isClosed || end == start || strings.IndexByte(",:;+.&)]}", s[start]) >= 0 {
		return span{end, end}
	}
	return span{start, end}
}

// minDigits is more than a name such as oauth2TokenV2 has.
const minDigits = 4

// looksGenerated tells a key or a signature from a name, a path or a URL.
func looksGenerated(value string) bool {
	isOther := func(r rune) bool { return r >= 0x80 || !anySecret.has(byte(r)) && !strings.ContainsRune("%=", r) }
	if len(value) < minRun || strings.ContainsFunc(value, isOther) {
		return false
	}
	isWords := isPhrase(value) || isName(value) || strings.IndexAny(value, "/.") == 0
	digits := 0
	for i := range len(value) {
		if digit.has(value[i]) {
			digits++
		}
	}
	return looksRandom(value) || !isWords && digits >= minDigits
}
