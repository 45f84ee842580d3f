package reply

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gavel/gavel/findings"
)

// A scanner walks a passage once, from start to end, and never returns to text that it has passed.
type scanner struct {
	*passage
	text      string
	pos       int
	line      int // where the current line starts
	indent    int // where its first word starts
	proseFrom int // where the text that is not yet in prose starts

	fence      fence // the open code fence
	fenceLine  int   // where its opening line starts
	fenceBody  int   // where its content starts
	fenceValue bool  // it holds whole JSON that ends the text, so that only its closing mark can be missing

	neverClosed [len(thinkingTags)]bool
}

// scan offers each JSON value to the formats, and collects the rest as prose.
func (p *passage) scan() {
	s := scanner{passage: p, text: p.doc.text}
	s.startLine()
	for s.pos < len(s.text) && p.err == nil && !p.spent() {
		switch s.text[s.pos] {
		case '\n':
			s.pos++
			s.startLine()
		case '{', '[':
			s.readValue()
		case '`':
			s.readBackticks()
		case '<':
			if !s.skipPacket() {
				s.readThinking()
			}
		default:
			s.pos++
		}
	}
	if s.fence.size > 0 && !s.fenceValue {
		p.flag(findings.Truncated, "the reply ends inside a code block")
	}
	s.claim(len(s.text), len(s.text))
}

// claim keeps the text between two offsets out of the prose.
func (s *scanner) claim(from, to int) {
	if before := s.text[s.proseFrom:from]; strings.TrimSpace(before) != "" {
		s.prose = append(s.prose, before)
	}
	s.proseFrom = to
}

// maxFenceLine is as much of a line as is read to tell whether it is a fence.
const maxFenceLine = 256

// startLine steps over a line's indentation, and over a mark that opens or closes a fence.
func (s *scanner) startLine() {
	s.line = s.pos
	for s.pos < len(s.text) && s.text[s.pos] != '\n' && isSpace(s.text[s.pos]) {
		s.pos++
	}
	s.indent = s.pos
	rest := s.text[s.pos:]
	if rest == "" || rest[0] != '`' && rest[0] != '~' {
		return
	}
	line, _, _ := strings.Cut(rest[:min(len(rest), maxFenceLine)], "\n")
	switch mark := fenceOf(line); {
	case mark.size == 0:
	case s.fence.size == 0:
		s.fence, s.fenceLine, s.fenceValue = mark, s.line, false
		s.pos += mark.width
		s.fenceBody = skipSpace(s.text, s.pos)
	case mark.closes(s.fence) && (!s.fence.isDiff() || s.indent == s.line || isSpace(s.text[s.fenceLine])):
		s.fence = fence{}
	}
}

// readBackticks moves past a run of backticks. One that ends its line with a language, as in "Here: ```json",
// opens a fence though it does not start the line.
func (s *scanner) readBackticks() {
	start := s.pos
	s.pos = len(s.text) - len(strings.TrimLeft(s.text[start:], "`"))
	line, _, ends := strings.Cut(s.text[start:min(len(s.text), start+maxLead)], "\n")
	mark := fenceOf(line)
	if ends && s.fence.size == 0 && s.text[s.indent] != '>' &&
		mark.language != "" && wordAfter(line[mark.size:]) == strings.TrimSpace(line[mark.size:]) {
		s.pos = start
		s.resumeAt(start, start)
	}
}

// readValue reads the JSON that may start at the current bracket, and moves past it.
func (s *scanner) readValue() {
	start := s.pos
	s.pos++
	if !s.mayBeJSON(start) {
		if s.opensInterruptedList(start) {
			s.refuse(start)
		}
		return
	}
	v := s.doc.parse(start)
	if errors.Is(s.doc.err, errTooDeep) {
		s.err = errTooDeep
		return
	}
	end := s.doc.end
	if s.doc.cut() {
		end = len(s.text)
	}
	s.at = s.settingOf(start, end)
	s.pos = end
	before := len(s.Findings)
	if !s.at.code || v.whole() || s.doc.cut() {
		s.takeValue(v, start, end)
	}
	if len(s.Findings) == before {
		s.spend(1)
	}
}

// takeValue offers the value between two offsets to the formats, and keeps it out of the prose unless it is part of a sentence.
func (s *scanner) takeValue(v value, start, end int) {
	known := s.offer(v)
	switch {
	case s.doc.cut():
		s.flag(findings.Truncated, "the reply ends inside its JSON")
	case s.isBrokenReview(v, known):
		s.refuse(end)
	case v.whole() && s.fence.size > 0:
		s.fenceValue = strings.Trim(s.text[end:min(len(s.text), end+maxLead)], "` \r\n") == "" && end+maxLead > len(s.text)
		if strings.HasPrefix(s.text[end:], "```") {
			s.fence = fence{}
			s.claim(start, start)
			s.prose = append(s.prose, "```")
			s.pos = len(s.text) - len(strings.TrimLeft(s.text[end:], "`"))
			s.proseFrom = s.pos
			return
		}
	}
	if s.at.startsLine && (known || v.whole() || s.doc.cut()) || known && v.filled() {
		if s.at.bare {
			start = s.indent
		}
		s.claim(start, end)
	}
}

// mayBeJSON spares the decoder the brackets of ordinary prose, and of long runs of them.
func (s *scanner) mayBeJSON(start int) bool {
	next := skipSpace(s.text, start+1)
	if next == len(s.text) {
		return true
	}
	switch c := s.text[next]; {
	case s.text[start] == '{':
		return c == '"' || c == '}' && start == s.indent
	case c == '{':
		return true
	default:
		return start == s.indent && (c == '[' || c == '"') || c == ']' && start-s.indent <= maxLead
	}
}

// isBrokenReview reports whether v is a review, or a piece of one, that is not valid JSON.
func (s *scanner) isBrokenReview(v value, known bool) bool {
	if s.at.code {
		return false
	}
	if v.isList() && v.first().isObject() {
		// The list of a review whose own start could not be read, or whose keys are not in double quotes.
		key, quoted := keyBefore(s.text[:v.node.start])
		if roleOf(key) == roleList && (quoted || !v.whole()) {
			return true
		}
		if !v.whole() && s.at.startsLine && roleOf(wordAfter(s.text[v.first().node.start+1:])).describesFinding() {
			return true
		}
	}
	return known && !v.whole() && (s.at.startsLine || strings.Contains(v.raw()[1:], "{"))
}

// opensInterruptedList reports whether a review's list starts here, with a comment or a quote mark before its first item.
func (s *scanner) opensInterruptedList(start int) bool {
	next := s.text[skipSpace(s.text, start+1)]
	if s.text[start] != '[' || next != '>' && next != '/' && next != '#' || s.fence.size > 0 && !s.fence.holdsJSON() {
		return false
	}
	key, quoted := keyBefore(s.text[:start])
	return quoted && roleOf(key) == roleList
}

// refuse records a review that stops being JSON at offset.
func (s *scanner) refuse(offset int) {
	s.broken = true
	if s.Status == findings.OK { // Counting lines for each of many errors would be quadratic.
		s.flag(findings.Malformed, fmt.Sprintf("the review is not valid JSON, near line %d", 1+strings.Count(s.text[:offset], "\n")))
	}
}

const keyMarks = "\"'“”‘’\\"

// keyBefore returns the key, if any, whose value would start where text ends.
func keyBefore(text string) (key string, quoted bool) {
	text, ok := strings.CutSuffix(strings.TrimSpace(text[max(0, len(text)-2*maxKey):]), ":")
	if !ok {
		return "", false
	}
	text = strings.TrimSpace(text)
	bare := strings.TrimRight(text, keyMarks)
	return bare[len(strings.TrimRightFunc(bare, isKeyRune)):], bare != text
}

// wordAfter returns the key that text opens with, however it is quoted.
func wordAfter(text string) string {
	text = strings.TrimLeft(strings.TrimSpace(text[:min(len(text), 2*maxKey)]), keyMarks)
	return text[:len(text)-len(strings.TrimLeftFunc(text, isKeyRune))]
}

func isKeyRune(r rune) bool { return r == '_' || r < 0x80 && isLetter(byte(r)) }
