package redact

import (
	"path"
	"slices"
	"strings"
)

// An option such as -p gives a password to some programs, and a port or a directory to others. So a row names the programs.

// mysqlClients take the password with no space before it. With one, the word is a database.
const mysqlClients = "mysql mysqldump mysqladmin mysqlimport mysqlcheck mariadb mariadb-dump mariadb-admin"

// passwordSigns are the texts that a password follows, in a command of one of the programs or, with none, anywhere.
var passwordSigns = [...]struct{ text, programs string }{
	{" -p", mysqlClients + " sshpass 7z 7za"},
	{`"-p`, mysqlClients}, // in a list of arguments
	{"'-p", mysqlClients},
	{" -p ", "sshpass mongo mongosh mongodump mongorestore mongoimport mongoexport cqlsh login"}, // as in docker login
	{" -P ", "sqlcmd bcp"},
	{" -a ", "redis-cli valkey-cli"},
	{" -w ", "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami"},
	{"-storepass ", ""}, // keytool and jarsigner
	{"-keypass ", ""},
	{"-pass pass:", ""}, // openssl
	{"-passin pass:", ""},
	{"-passout pass:", ""},
	{"IDENTIFIED BY '", ""}, // SQL
	{"PASSWORD '", ""},
	{"password '", "with encrypted"},
}

// scanOption marks the value after one of passwordSigns.
func (sc *scanner) scanOption(sign span, programs string) {
	c := cursor{sc.text, sign.end}
	if opensQuote := sc.text[sign.end-1] == '\''; opensQuote {
		c.at--
	}
	v := c.value(asText)
	if operator := strings.IndexAny(sc.text[v.start:v.end], "|<>)"); operator >= 0 && v.quote == 0 {
		v.end = v.start + operator
	}
	if isOptionsPassword(sc.text[v.start:v.end]) && (programs == "" || followsProgram(sc.text[:sign.start], strings.Fields(programs))) {
		sc.passwords = append(sc.passwords, v.span)
	}
}

func isOptionsPassword(text string) bool {
	if strings.Contains(text, " ") {
		return isPassphraseInCode(text)
	}
	if !mayBePassword(text) || isCode(text) {
		return false
	}
	isPort := strings.Trim(text, "0123456789.:") == "" && (len(text) <= len("65535") || strings.Contains(text, ":"))
	return !isPort && !strings.ContainsAny(text[:1], notFirstInPassword+"-")
}

// followsProgram reports whether text ends in a command of one of the programs. That may have one argument beside its
// options and their values: with more, it is running another program.
func followsProgram(text string, programs []string) bool {
	const maxCommand = 256
	text = text[max(0, len(text)-maxCommand):]
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\r\n\\\"'`,[(+", r) }
	command := strings.FieldsFunc(lastCommand(text), isSeparator)
	arguments := 0
	for i, word := range slices.Backward(command) {
		before := ""
		if i > 0 {
			before = command[i-1]
		}
		isValue := strings.HasPrefix(before, "-")
		dir, name := path.Split(strings.TrimLeft(word, "-@"))
		isProgram := slices.Contains(programs, name) && (dir == "" || strings.HasSuffix(dir, "bin/"))
		if isProgram {
			return !isValue || !strings.HasSuffix(before, "name") // as in find -name mysql -print
		}
		if !isValue && !strings.HasPrefix(word, "-") {
			arguments++
		}
		if arguments > 1 {
			break
		}
	}
	return false
}

// lastCommand returns what follows the last operator of text, or its last line break that no backslash continues, at any level of quoting.
func lastCommand(text string) string {
	for i := len(text) - 1; i >= 0; i-- {
		isBreak := text[i] == '\n' && !strings.HasSuffix(strings.TrimSuffix(text[:i], "\r"), `\`)
		isEscapedBreak := text[i] == 'n' && strings.HasSuffix(text[:i], `\`) && !strings.HasSuffix(text[:i], `\\\`)
		if isBreak || isEscapedBreak || strings.IndexByte(";|&", text[i]) >= 0 {
			return text[i+1:]
		}
	}
	return text
}
