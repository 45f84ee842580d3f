package redact

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// A name may give a password by position: in a tuple, a statement of SQL, a table, a call on a form's field or a sentence.
// No syntax is read for those. A word that looks like a chosen password is one if its line, or its table, mentions a password.
// Only a file is read so, since a reply may be one line that has many other things.

// layout is what that rule needs to know of a file.
type layout struct {
	// margin is the number of bytes that start each line and are not the file's.
	margin int
	// isCode is set where a word without quotes is a name.
	isCode bool
	// separators holds the bytes that may part the cells of a table.
	separators string
}

var (
	proseExtensions = []string{"", ".md", ".mdx", ".markdown", ".rst", ".adoc"}
	tableExtensions = []string{".csv", ".tsv"}
	// rowStarts start a line that goes on with the values for the names above it.
	rowStarts = []string{"(", "[", "values", "pytest.param("}
)

func layoutOf(file string, margin int) *layout {
	extension, f := strings.ToLower(path.Ext(file)), formatOf(file)
	switch {
	case slices.Contains(tableExtensions, extension):
		return &layout{margin: margin, separators: ",;\t|"}
	case f != notSettings:
		return &layout{margin: margin, isCode: f == quotedFormat}
	default:
		return &layout{margin: margin, isCode: syntax.Of(file).IsKnown() && !slices.Contains(proseExtensions, extension), separators: "|"}
	}
}

// mentionAt returns the word for a password that s has at i, if it has one.
func mentionAt(s string, i int) (word span, found bool) {
	if first := s[i] | 0x20; first != 'p' && first != 'a' {
		return span{}, false
	}
	c := cursor{s, i}
	switch c.take("password", "passwd", "passphrase", "pass", "pwd", "pw", "auth") {
	case "":
	case "pass", "pwd", "pw":
		name := s[max(0, i-maxName):c.at]
		found = !base64URL.at(s, c.at) && isPasswordsName(name[base64URL.skipBack(name, len(name)):])
	case "auth": // only where it is given something, as in auth=("admin", …)
		ahead := c
		ahead.spaces()
		found = ahead.take("=", "(", ": ") != "" || endsInAny(s[max(0, i-maxName):i], []string{"master"})
	default:
		found = true
	}
	return span{i, c.at}, found
}

// isPasswordsName reports whether a name, which stands for a column or an item, ends in a word for a password.
func isPasswordsName(name string) bool {
	for i := range name {
		if at, kind := secretNameAt(name, i); kind == passwordKind && at.end == len(name) {
			return !namesAction(name)
		}
	}
	last := strings.ToLower(name[alnum.skipBack(name, len(name)):])
	return last == "pw" || last == "pwd" || endsInAny(name, []string{"requirepass"})
}

// hasMention reports whether a text mentions a password.
func hasMention(s string) bool {
	starts := startsOfSigns()
	for i := nextStart(s, 0, starts); i <= len(s)-startSize; i = nextStart(s, i+1, starts) {
		if _, found := mentionAt(s, i); found {
			return true
		}
	}
	return false
}

// scanMention marks the chosen passwords on the line of a mention, and in the rows below that.
func (sc *scanner) scanMention(i int) {
	word, found := mentionAt(sc.text, i)
	if !found || i < sc.mentionsRead {
		return
	}
	from, to := max(0, i-nearBytes/2), min(len(sc.text), i+nearBytes) // a generated file may be one line
	from += strings.LastIndexByte(sc.text[from:i], '\n') + 1
	text, _, _ := strings.Cut(sc.text[from:to], "\n")
	line := span{min(from+sc.layout.margin, i), from + len(text)}
	sc.mentionsRead = line.end
	if sc.scanColumns(line) {
		return
	}
	sc.scanChosen(line, word.end)
	var names []string
	if words.HasAnyPrefix(sc.text[word.start:], "auth=(", "auth = (", "Auth(", "auth(") {
		login, _, _ := strings.Cut(sc.text[word.end:max(word.end, line.end)], ")")
		sc.scanItems([]string{"user", "password"}, span{word.end, word.end + len(login)})
	} else if at := namesAndValues().FindStringSubmatchIndex(sc.text[line.start:line.end]); at != nil {
		names = strings.Split(sc.text[line.start+at[2]:line.start+at[3]], ",")
		sc.scanItems(names, span{line.start + at[1], line.end})
	}
	beside := strings.Trim(sc.text[max(line.start, base64URL.skipBack(sc.text, i)-3):min(line.end, word.end+2)], " \"'`")
	if isListed := strings.Contains(beside, ","); !isListed {
		return
	}
	for row := range sc.linesBelow(line) {
		c := cursor{sc.text[:row.end], row.start}
		if c.spaces(); c.take(rowStarts...) == "" {
			return
		}
		sc.scanChosen(row, 0)
		sc.scanItems(names, row)
		sc.mentionsRead = row.end
	}
}

// linesBelow yields the lines that follow one, without their margins and line breaks.
func (sc *scanner) linesBelow(line span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := line.end; strings.HasPrefix(sc.text[at:], "\n"); {
			text, _, _ := strings.Cut(sc.text[at+1:], "\n")
			start := at + 1 + min(sc.layout.margin, len(text))
			if at += 1 + len(text); !yield(span{start, at}) {
				return
			}
		}
	}
}

// scanChosen marks the words of a line that look like chosen passwords. In code they must be whole strings,
// or follow Redis's option, if that is the mention that ends at mentionEnd.
func (sc *scanner) scanChosen(line span, mentionEnd int) {
	s := sc.text[:line.end]
	endsWord := func(rest string) bool { return strings.IndexByte(",;|()[]{}<>=", rest[0]) >= 0 }
	for i := line.start; i < len(s); i++ {
		word := span{afterEscape(s, i), 0}
		word.end = valueEnd(s, word.start, endsWord)
		i = word.end
		isQuoted := word.start > 0 && isQuote(s[word.start-1]) && (&cursor{s, word.end}).quote() == s[word.start-1]
		isOptionsValue := word.start == mentionEnd+1 && strings.HasSuffix(s[:mentionEnd], "requirepass")
		if isName := sc.layout.isCode && !isQuoted; isName && !isOptionsValue {
			continue
		}
		if !isQuoted { // a sentence's stop, or markdown's emphasis
			word.end = word.start + len(strings.TrimRight(s[word.start:word.end], ".:*"))
			word.start = word.end - len(strings.TrimLeft(s[word.start:word.end], "*"))
		}
		if user := alnum.skip(s[:word.end], word.start); user > word.start && words.HasAnyPrefix(s[user:word.end], "/", ":") {
			word.start = user + 1
		}
		if looksChosen(s[word.start:word.end]) {
			sc.passwords = append(sc.passwords, word)
		}
	}
}

// AddChosen takes every string of a text that looks like a chosen password for one.
func (r *Repeats) AddChosen(text string, margin int) {
	sc := scanner{text: jsonEscapes.decode(text), layout: &layout{margin: margin, isCode: true}}
	sc.scanChosen(span{0, len(sc.text)}, 0)
	r.Add(text, sc.redact(text), margin)
}

// technicalParts are in names that have letters with digits and stand beside the word "password". They are in lower case.
var technicalParts = []string{
	"sha1", "sha2", "sha3", "sha5", "md5", "argon2", "pbkdf", "pkcs", "auth0", "oauth", "2fa", "1pass", "i18n", "l10n", "a11y", "e2e", "k8s",
	"neo4j", "log4j", "sqlite3", "psycopg", "python3", "win32", "utf8", "base64", "x509", "ipv4", "ipv6", "http2", "fido2", "socks5", "ed25519",
}

// looksChosen reports whether text is one word of letters with digits, and no digest, version or name of a technique.
func looksChosen(text string) bool {
	const shortest, longest, symbols = 7, 40, "!@#$%^&*?~"
	if len(text) < shortest || len(text) > longest || !alnum.has(text[0]) {
		return false
	}
	var classes alphabet
	for i := range len(text) {
		if classes |= classOf[text[i]]; !base64URL.has(text[i]) && strings.IndexByte(symbols, text[i]) < 0 {
			return false
		}
	}
	isOther := isHex(text) || isPlaceholder(text) || words.ContainsAny(strings.ToLower(text), technicalParts...)
	switch {
	case classes&(lower|digit) != lower|digit, isOther:
		return false
	case strings.ContainsAny(text, symbols):
		return true
	case classes&joiner != 0, describesSecret(text):
		return false
	default:
		digits := digitsBesideSizes(text)
		return digits > 1 || digits == 1 && classes&upper != 0
	}
}

// scanColumns marks the cells under each heading that names a password, and reports whether the line is such a table's first.
func (sc *scanner) scanColumns(line span) bool {
	at := strings.IndexAny(sc.text[line.start:line.end], sc.layout.separators)
	if at < 0 || sc.layout.isCode {
		return false
	}
	separator := sc.text[line.start+at]
	headings := sc.cells(line, separator)
	var columns []int
	for column, cell := range headings {
		if name := sc.text[cell.start:cell.end]; endsInAny(name, []string{"password", "passwd", "passphrase"}) || isPasswordsName(name) {
			columns = append(columns, column)
		}
	}
	// A row of prose may end a cell in that word too, so plain words count only under short headings.
	isTable, isSecret := false, isPlacedPassword
	if slices.ContainsFunc(headings, func(cell span) bool { return strings.Count(sc.text[cell.start:cell.end], " ") > 2 }) {
		isSecret = isMixedSecret
	}
	for row := range sc.linesBelow(line) {
		text := sc.text[row.start:row.end]
		isUnderlined := isTable || len(sc.layout.separators) > 1 || strings.Trim(text, "|-:= \r") == ""
		if columns == nil || !isUnderlined || strings.IndexByte(text, separator) < 0 {
			break
		}
		cells := sc.cells(row, separator)
		for _, column := range columns {
			if column < len(cells) && isSecret(sc.text[cells[column].start:cells[column].end]) {
				sc.passwords = append(sc.passwords, cells[column])
			}
		}
		isTable, sc.mentionsRead = true, row.end
	}
	return isTable
}

// isPlacedPassword reports whether a text whose position gives it to a password's name is one, and no label or remark.
func isPlacedPassword(text string) bool {
	if isWord := !strings.Contains(text, " ") && isPlainSecret(text); isWord && !isLabel(text) && !isRemark(text) {
		return true
	}
	return text != "" && isMixedSecret(text)
}

// namesAndValues matches a list of names, and what gives them a list of values: an assignment, SQL's VALUES or a table of a test's cases.
// valueList matches such a list, or a row of them.
var (
	namesAndValues = lazily(`(?i)((?:[\w$"\x60]+ *, *)+[\w$"\x60]+)(?:[)\]]? *(?::?= *[(\[]?|values)|\)\s*$|["'], *(?:\[|$))`)
	valueList      = lazily(`(?:(?:"[^"]*"|'[^']*'|[\w.$?-]+(?:\(\))?) *, *)+(?:"[^"]*"|'[^']*'|[\w.$?-]+(?:\(\))?)`)
)

// scanItems marks, in each list of values with one for each name, the strings that are at the position of a password's name.
func (sc *scanner) scanItems(names []string, row span) {
	for _, at := range valueList().FindAllStringIndex(sc.text[row.start:row.end], -1) {
		items := sc.cells(span{row.start + at[0], row.start + at[1]}, ',')
		for i := 0; len(items) == len(names) && i < len(items); i++ {
			isString := isQuote(sc.text[max(items[i].start-1, 0)])
			if isString && isPasswordsName(strings.Trim(names[i], " \"`")) && isPlacedPassword(sc.text[items[i].start:items[i].end]) {
				sc.passwords = append(sc.passwords, items[i])
			}
		}
	}
}

// cells returns those of a row, without their quotes.
func (sc *scanner) cells(row span, separator byte) (cells []span) {
	const padding = " \r\"'`*"
	isQuoted := false
	for start, i := row.start, row.start; i <= row.end; i++ {
		if i < row.end && (isQuoted || sc.text[i] != separator) {
			isQuoted = isQuoted != (sc.text[i] == '"')
			continue
		}
		text := strings.TrimLeft(sc.text[start:i], padding)
		start = i - len(text)
		cells, start = append(cells, span{start, start + len(strings.TrimRight(text, padding))}), i+1
	}
	return cells
}

// removesRow reports whether a hunk may remove a row, whose headings or names it need not have.
func removesRow(file, hunk string) bool {
	isTable := slices.Contains(tableExtensions, strings.ToLower(path.Ext(file)))
	for line := range strings.Lines(hunk) {
		if c := (cursor{line, 1}); line[0] == '-' {
			if c.spaces(); isTable || c.take("|") != "" || c.take(rowStarts...) != "" {
				return true
			}
		}
	}
	return false
}
