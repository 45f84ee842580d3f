package redact

import (
	"regexp"
	"strings"
)

// The programs that set a password take it by its position, with no option before it.

// passwordCommands has a pattern for each such command, whose one group is the password, and a text that every match has.
var passwordCommands = [...]struct {
	text    string
	pattern func() *regexp.Regexp
}{
	{"passwd -", lazily(`(?:htpasswd|mosquitto_passwd)(?: +-\w+)*? +-\w*b\w*(?:` + argumentPattern + `){1,5} +` + lastPasswordPattern)},
	{"chpasswd", lazily(`(?:echo|printf) +` + loginPattern + `(?:\\+n` + quotePattern + `)? *\| *(?:sudo +)?chpasswd\b`)},
	{"chpasswd", lazily(`chpasswd *<<< *` + loginPattern)},
	{"--stdin", lazily(`echo +` + passwordPattern + ` *\| *(?:sudo +)?passwd\b.* --stdin\b`)},
	{"openssl", lazily(`openssl +passwd(?: +-salt` + argumentPattern + `| +-(?:\d|apr1|crypt))* +` + lastPasswordPattern)},
	{"rabbitmqctl", lazily(`rabbitmqctl +(?:add_user|change_password)` + argumentPattern + ` +` + lastPasswordPattern)},
}

// The parts of those patterns. A command may be inside a string of JSON, where its quotes are escaped and \n ends it.
const (
	quotePattern        = `(?:\\*["'])?`
	argumentPattern     = ` +` + quotePattern + `[^\s"';&|<>\\]+` + quotePattern
	passwordPattern     = quotePattern + `([^\s"'\x60;&|<>()\\]+)` + quotePattern
	lastPasswordPattern = passwordPattern + `(?:["'\x60\\]| *\\*(?:$|[;&|>)#\r]|\\n))`
	loginPattern        = quotePattern + `[\w${}.-]+:` + passwordPattern
)

// scanPasswordCommand marks the password in the command around a sign, if that is one of passwordCommands.
func (sc *scanner) scanPasswordCommand(sign span) {
	const maxCommand = 256
	start, end := max(0, sign.start-maxCommand), min(len(sc.text), sign.end+maxCommand)
	start += strings.LastIndexByte(sc.text[start:sign.start], '\n') + 1
	line, _, _ := strings.Cut(sc.text[start:end], "\n")
	for _, command := range passwordCommands {
		if !strings.Contains(line, command.text) {
			continue
		}
		for _, groups := range command.pattern().FindAllStringSubmatchIndex(line, -1) {
			if found := (span{start + groups[2], start + groups[3]}); isOptionsPassword(sc.text[found.start:found.end]) {
				sc.passwords = append(sc.passwords, found)
			}
		}
	}
}
