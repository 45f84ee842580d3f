package redact

import "strings"

// scanURL marks the password in scheme://user:password@host.
func (sc *scanner) scanURL(slashes span) {
	if alnum.at(sc.text, slashes.start-1) {
		sc.scanUserinfo(slashes.end, ':')
	}
}

// scanOracleURL marks the password in jdbc:oracle:thin:user/password@host.
func (sc *scanner) scanOracleURL(scheme span) {
	sc.scanUserinfo(min(len(sc.text), alnum.skip(sc.text, scheme.end)+1), '/')
}

// scanUserinfo marks the password of the user whose name starts at i and ends at the separator.
func (sc *scanner) scanUserinfo(i int, separator byte) {
	s := sc.text
	userEnd := i
	for userEnd < len(s) && isInUserName(s[userEnd]) {
		userEnd++
	}
	if userEnd == len(s) || s[userEnd] != separator {
		return
	}
	start := userEnd + 1
	rest := s[start:valueEnd(s, start, func(rest string) bool { return strings.HasPrefix(rest, "://") || strings.HasPrefix(rest, "jdbc:") })]
	password, host := cutHost(rest)
	// A slash is not allowed in a password, but people leave one in, and then it must not be a path's.
	followsHost := strings.Contains(s[i:userEnd], "@")
	isPath := followsHost && strings.Contains(password, "/") || strings.Trim(password, "/") != password
	isImageTag := strings.HasPrefix(host, "sha256:")
	if !isPath && !isImageTag && !startsWithPort(password) {
		sc.addPassword(span{start, start + len(password)})
	}
}

// isInUserName allows an e-mail address and a placeholder as a user's name.
func isInUserName(c byte) bool {
	return (base64URL | dot).has(c) || strings.IndexByte("%+@$~!{}<>", c) >= 0 || c >= 0x80
}

// cutHost cuts text at the @ before a host, which is the last one where a password holds others. With none, both are "".
func cutHost(text string) (password, host string) {
	at := strings.IndexByte(text, '@')
	if at < 0 {
		return "", ""
	}
	authority := text[at:]
	if end := strings.IndexAny(authority, "/?,;"); end >= 0 {
		authority = authority[:end]
	}
	at += strings.LastIndexByte(authority, '@')
	return text[:at], text[at+1:]
}

// startsWithPort reports whether what follows a colon is a port and then more of the URL, as in :8080/mail?to=me.
func startsWithPort(text string) bool {
	end := strings.IndexAny(text, "/?#,;")
	if end < 0 {
		return false
	}
	port := text[:end]
	isNumber := port != "" && digit.skip(port, 0) == len(port)
	isPortVariable := text[end] == '/' && strings.HasPrefix(port, "$")
	return isNumber || isPortVariable || strings.EqualFold(port, "port")
}

// scanMySQLAddress marks the password in user:password@tcp(host), which Go's MySQL driver takes with no scheme.
func (sc *scanner) scanMySQLAddress(network span) {
	s, at := sc.text, network.start
	start := at
	for start > 0 && s[start-1] != ':' && s[start-1] != '(' {
		start--
	}
	followsUser := alnum.at(s, start-2) && s[start-1] == ':'
	isShellDefault := start < at && s[at-1] == '}' && !strings.Contains(s[start:at], "{") // the end of ${PASSWORD:-default}
	if followsUser && !isShellDefault && valueEnd(s[:at], start, nil) == at {
		sc.addPassword(span{start, at})
	}
}

// scanLogin marks the password in curl's -u user:password, unless it could be a name or a number:
// other programs take a user and a group there.
func (sc *scanner) scanLogin(flag span) {
	if base64URL.at(sc.text, flag.start-1) {
		return
	}
	v := cursor{sc.text, flag.end}.value(asCode)
	if user, password, ok := strings.Cut(sc.text[v.start:v.end], ":"); ok && v.cannotBeAName(password) {
		sc.addPassword(span{v.start + len(user) + 1, v.end})
	}
}
