package render

import (
	"strings"
	"unicode/utf8"
)

// A forge finds mentions and references in the rendered text, where a backslash no longer shows. Only code is
// left alone. So a word that a forge would act on goes into a code span, and other markup gets a backslash.
//
// The results of these functions must be kept apart by a space or a mark: two code spans that touch read as one.

// inline makes untrusted text safe anywhere in a line of markdown. Its code spans stay code.
func inline(text string) string { return escapeInline(text, false) }

// inCell makes the result of inline or code fit for a table, where even a code span's bar ends the cell.
func inCell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }

// code shows untrusted text, such as a path or a name, as one code span. No text gives no span.
func code(text string) string {
	text = inertCode(Line(text))
	if text == "" {
		return ""
	}
	fence, pad := backticksFor(text, 1), when(text[0] == '`' || text[len(text)-1] == '`', " ")
	return fence + pad + text + pad + fence
}

// codeBlock shows untrusted lines as a fenced block. It is indented by a space, which markdown takes off again,
// so that no raw line starts with a quick action or one of the body's own tags. Two would join a list above it.
func codeBlock(language, text string) string {
	text = inertCode(Lines(strings.TrimRight(text, "\r\n")))
	fence := backticksFor(text, 3)
	return indent(" ", fence+language+"\n"+text+"\n"+fence)
}

func indent(prefix, text string) string {
	return strings.Join(each(strings.Split(text, "\n"), func(line string) string {
		if line == "" {
			return strings.TrimRight(prefix, " ")
		}
		return prefix + line
	}), "\n")
}

// longestTicks is well under the 80 backticks above which GitHub's parser no longer sees a code span.
const longestTicks = "````````````````````````````````"

// inertCode disarms what is read from the raw text, even inside code.
func inertCode(text string) string {
	text = strings.ReplaceAll(text, longestTicks, longestTicks+" ")
	return breakClosers(breakMarkers(text))
}

func breakMarkers(text string) string {
	return strings.ReplaceAll(text, markerPrefix, `<!-- gavel\:`)
}

// backticksFor returns a run of at least that many backticks, and longer than any in text.
func backticksFor(text string, least int) string {
	return strings.Repeat("`", longestRun(text, '`', least-1)+1)
}

func longestRun(text string, c byte, least int) int {
	for at := 0; at < len(text); at++ {
		n := runOf(text[at:], c)
		least, at = max(least, n), at+n
	}
	return least
}

// wordEnds holds the marks that no mention, reference or address is recognised across.
const wordEnds = " `*()[]<>\",;"

// escapeInline is inline. With emphasis, *this* and **this** keep their meaning.
func escapeInline(text string, emphasis bool) string {
	text = breakMarkers(Line(text))
	w := inlineWriter{text: text, emphasis: emphasis, spans: codeSpans(text)}
	w.out.Grow(len(text) + 8)
	for w.at < len(text) {
		switch c := text[w.at]; {
		case c == ' ':
			w.out.WriteByte(c)
			w.at++
		case c == '`':
			w.backticks()
		case c == '*':
			w.stars()
		case strings.IndexByte(wordEnds, c) >= 0:
			w.plain(text[w.at : w.at+1])
			w.at++
		default:
			w.word()
		}
	}
	return breakBlockStart(w.out.String())
}

type inlineWriter struct {
	out      strings.Builder
	text     string
	at       int
	spans    map[int]int // where each code span starts, and ends
	emphasis bool
	closer   int // where the open emphasis ends
}

// codeSpans pairs each run of backticks with the next one of its length, in one pass.
func codeSpans(text string) map[int]int {
	if !strings.Contains(text, "`") {
		return nil
	}
	spans, last := map[int]int{}, map[int]int{}
	for at := 0; at < len(text); at++ {
		if n := runOf(text[at:], '`'); n > 0 {
			if start, ok := last[n]; ok {
				spans[start] = at + n
			}
			last[n] = at
			at += n
		}
	}
	return spans
}

func runOf(text string, c byte) int {
	n := 0
	for n < len(text) && text[n] == c {
		n++
	}
	return n
}

func (w *inlineWriter) backticks() {
	n := runOf(w.text[w.at:], '`')
	if end, ok := w.spans[w.at]; ok && strings.TrimSpace(w.text[w.at+n:end-n]) != "" {
		w.code(w.text[w.at+n : end-n])
		w.at = end
		return
	}
	w.code(w.text[w.at : w.at+n])
	w.at += n
}

// stars keeps a pair that wraps whole words, and so leaves *T, a*b and **kwargs as they were written.
func (w *inlineWriter) stars() {
	run := w.text[w.at : w.at+runOf(w.text[w.at:], '*')]
	rest := w.text[w.at+len(run):]
	live := w.at > 0 && w.at == w.closer
	if !live && w.emphasis && len(run) <= 2 && (w.at == 0 || w.text[w.at-1] == ' ') {
		end := strings.IndexByte(rest, '*')
		live = end > 0 && rest[0] != ' ' && rest[end-1] != ' ' && runOf(rest[end:], '*') == len(run) &&
			strings.Count(rest[:end], "`")%2 == 0 &&
			(end+len(run) == len(rest) || strings.IndexByte(" .,:;!?)", rest[end+len(run)]) >= 0)
		if live {
			w.closer = w.at + len(run) + end
		}
	}
	if live {
		w.out.WriteString(run)
	} else {
		w.plain(run)
	}
	w.at += len(run)
}

func (w *inlineWriter) word() {
	word := w.text[w.at:]
	letters := true
	for i := range len(word) {
		if c := word[i] | 0x20; c >= 'a' && c <= 'z' || c >= utf8.RuneSelf {
			continue
		}
		if strings.IndexByte(wordEnds, word[i]) >= 0 {
			word = word[:i]
			break
		}
		letters = false
	}
	w.at += len(word)
	if letters {
		w.out.WriteString(word)
		return
	}
	if !actedOn(word) {
		w.plain(word)
		return
	}
	core := word
	if trimmed := strings.TrimRight(word, ".:!?'"); actedOn(trimmed) {
		core = trimmed
	}
	w.code(core)
	w.plain(word[len(core):])
}

func (w *inlineWriter) code(text string) {
	if out := w.out.String(); out != "" {
		// Spans that touch read as one, and some parsers take a word, a backtick and "a@b.c" for one address.
		last := out[len(out)-1]
		if last == '`' || strings.Contains(text, "@") && strings.IndexByte(wordEnds, last) < 0 {
			w.out.WriteByte(' ')
		}
	}
	w.out.WriteString(code(text))
}

func (w *inlineWriter) plain(text string) {
	for i := range len(text) {
		switch c := text[i]; c {
		case '\\', '*', '[', ']', '<':
			w.out.WriteByte('\\')
		case '_':
			// An underscore inside a word is no emphasis, and snake_case stays searchable.
			if i == 0 || i == len(text)-1 || !isAlphanumeric(rune(text[i-1])) || !isAlphanumeric(rune(text[i+1])) {
				w.out.WriteByte('\\')
			}
		}
		w.out.WriteByte(text[i])
	}
}

// breakBlockStart keeps a line from opening a heading, list, quote, rule, table or quick action.
func breakBlockStart(line string) string {
	if line != "" && strings.IndexByte("#-+=>:/", line[0]) >= 0 {
		return `\` + line
	}
	rest := strings.TrimLeft(line, "0123456789")
	if len(rest) < len(line) && rest != "" && (rest[0] == '.' || rest[0] == ')') && (len(rest) == 1 || rest[1] == ' ') {
		return line[:len(line)-len(rest)] + `\` + rest
	}
	return line
}
