package reply

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// cutNumber splits the digits off the front of text. A number too large for any file stays too large.
func cutNumber(text string) (n int, rest string) {
	for text != "" && isDigit(text[0]) {
		n = int(min(int64(n)*10+int64(text[0]-'0'), math.MaxInt32))
		text = text[1:]
	}
	return n, text
}

// cutLines splits "12", "L12-L14", "12:5" or "lines 12 to 14" off the front of text.
// Where there is none, rest is all of text.
func cutLines(text string) (line, end int, rest string) {
	digits := text
	for _, lead := range [...]string{"lines", "line", "l", "~"} {
		if hasPrefixFold(digits, lead) {
			digits = strings.TrimLeft(digits[len(lead):], " :")
			break
		}
	}
	if line, rest = cutNumber(digits); rest == digits {
		return 0, 0, text
	}
	rest = skipColumn(rest)
	for _, dash := range [...]string{"-", "–", "—", "..", " - ", " to "} {
		after, ok := strings.CutPrefix(rest, dash)
		after = strings.TrimPrefix(after, "L")
		if ok && after != "" && isDigit(after[0]) {
			end, rest = cutNumber(after)
			return line, end, skipColumn(rest)
		}
	}
	return line, 0, rest
}

func skipColumn(text string) string {
	if len(text) > 1 && (text[0] == ':' || text[0] == 'C') && isDigit(text[1]) {
		_, text = cutNumber(text[1:])
	}
	return text
}

// parseLines reads lines as cutLines does. A list such as "5, 25-26" gives the range that covers it,
// so that a finding is on changed code when any of its lines is.
func parseLines(text string) (line, end int) {
	line, end, text = cutLines(text)
	for more := line; more > 0; {
		var last int
		more, last, text = cutLines(strings.TrimPrefix(strings.TrimLeft(text, " ,;&"), "and "))
		if more > 0 {
			line, end = min(line, more), max(line, end, more, last)
		}
	}
	return line, end
}

// linesAt reads the lines that text gives for a path that ends at offset i: ":12", "#L12", " (line 12)", ", lines 3-4".
func linesAt(text string, i int) (line, end int) {
	after := text[i:]
	switch text[i] {
	case ':', '#':
		after = after[1:]
		if text[i] == '#' && !strings.HasPrefix(after, "L") {
			return 0, 0
		}
	case ' ', ',', '`', '(':
		after = strings.TrimLeft(after[:min(len(after), 2*maxKey)], " ,`(*:")
		for _, word := range [...]string{"at ", "on ", "around "} {
			after = strings.TrimPrefix(after, word)
		}
		if !hasPrefixFold(after, "line") && !strings.HasPrefix(after, "L") && !strings.HasPrefix(text[i:], "`:") {
			return 0, 0
		}
	default:
		return 0, 0
	}
	line, end, rest := cutLines(after)
	if rest != "" && (isLetter(rest[0]) || rest[0] == '/' || rest[0] == '\\') || len(rest) > 1 && rest[0] == '.' && isLetter(rest[1]) {
		return 0, 0
	}
	return line, end
}

// splitPlace splits the lines off a value that is known to name a file.
func splitPlace(text string) (file string, line, end int) {
	text = strings.Trim(text, "`")
	for i := 1; i < len(text); i++ {
		if line, end = linesAt(text, i); line > 0 {
			return strings.TrimSpace(text[:i]), line, end
		}
	}
	// Outside running text, "a.go: 12" and "a.go(12)" can mean nothing else.
	if i := strings.LastIndexAny(text, ":("); i > 0 && isPath(text[:i]) {
		if line, end, rest := cutLines(strings.TrimSpace(text[i+1:])); line > 0 && (rest == "" || rest == ")") {
			return text[:i], line, end
		}
	}
	return strings.TrimSuffix(text, ":0"), 0, 0
}

// findPlace returns the first path with a line in running text.
func findPlace(text string) (file string, line, end int) {
	word, span := 0, -1 // where the current word, and the open code span, start
	for i, r := range text {
		if isPathRune(r) {
			continue
		}
		if path := strings.Trim(text[word:i], "*"); isPath(path) {
			if line, end = linesAt(text, i); line > 0 {
				return widenPath(text[:i], path, span), line, end
			}
		}
		switch {
		case r == ':' && (strings.HasPrefix(text[i:], "://") || i-word == 1):
			continue // A scheme or a drive.
		case r == '`' && span < 0:
			span = i + 1
		case r == '`' || r == '\n':
			span = -1
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		word = i + size
	}
	return "", 0, 0
}

// widenPath returns all of a path with spaces or brackets in it, where something shows its start:
// the code span that before ends in, or the dash that Codex writes before an absolute path.
func widenPath(before, path string, span int) string {
	whole := path
	if span >= 0 {
		whole = before[span:]
	} else if _, after, ok := cutLast(before, " — /"); ok {
		whole = "/" + after
	}
	isCommand := strings.Contains(whole, " ") && strings.HasPrefix(whole, "./") || strings.HasPrefix(whole, "at ") ||
		strings.Contains(whole, " -") || strings.Contains(whole, " (") || strings.Contains(whole, ". ")
	if isCommand || strings.ContainsAny(whole, "=:,\"'\n") || strings.Count(whole, "(") != strings.Count(whole, ")") {
		return path
	}
	return whole
}

func isPathRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r)) || isDigit(byte(r)) || strings.IndexByte(`/\._-+@~%$`, byte(r)) >= 0
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)
}

// isPath tells a file's name from a word, a time, an address or a link.
func isPath(word string) bool {
	const longest = 4096
	if word == "" || len(word) > longest || strings.Contains(word, "://") && !strings.HasPrefix(word, "file:") {
		return false
	}
	name := word[strings.LastIndexAny(word, `/\`)+1:]
	if _, extension, ok := cutLast(name, "."); ok {
		isHost := name == word && (extension == "com" || extension == "net" || extension == "io" || extension == "local" || extension == "internal")
		return extension != "" && isLetter(extension[0]) && !isHost
	}
	if name != word {
		return name != "" && !isDigit(name[0])
	}
	return len(name) > len("file") && strings.HasSuffix(name, "file") && unicode.IsUpper(rune(name[0])) ||
		name == "LICENSE" || name == "README" || name == "CODEOWNERS" || name == "BUILD"
}
