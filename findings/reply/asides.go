package reply

import (
	"strings"

	"github.com/gavel/gavel/findings"
)

var thinkingTags = [...]string{"think", "thinking", "thought", "thoughts", "reasoning", "scratchpad"}

// readThinking moves past the '<' at the current position, and past the model's thinking if it opens some.
func (s *scanner) readThinking() {
	start := s.pos
	s.pos++
	rest, closing := strings.CutPrefix(s.text[s.pos:], "/")
	if start > 0 && s.text[start-1] == '`' || s.fence.size > 0 {
		return
	}
	for i, tag := range thinkingTags {
		if len(rest) <= len(tag) || rest[len(tag)] != '>' || !strings.EqualFold(rest[:len(tag)], tag) {
			continue
		}
		body := len(s.text) - len(rest) + len(tag) + 1
		if !closing {
			s.skipThinking(start, body, i)
		} else if start == s.indent || endsLine(s.text[body:]) {
			// Some chat templates write the opening tag themselves, so all that came before was thinking.
			s.claim(start, body)
			if thinking := strings.Join(s.prose, "\n"); thinking != "" {
				s.tentatively(func() { s.readMarkdown(thinking, true) })
			}
			s.reviewed, s.prose = false, nil
			s.resumeAt(body, body)
		}
		return
	}
}

func (s *scanner) skipThinking(start, body, tag int) {
	closer := "</" + s.text[start+1:body]
	size := -1
	if !s.neverClosed[tag] {
		size = strings.Index(s.text[body:], closer)
	}
	switch {
	case size >= 0:
		s.draft(s.text[body : body+size])
		s.resumeAt(start, body+size+len(closer))
	case start == s.indent || endsLine(s.text[body:]):
		s.flag(findings.Truncated, "the reply ends inside the model's thinking")
		s.draft(s.text[body:])
		s.resumeAt(start, len(s.text))
	default:
		// A sentence that mentions the tag.
		s.neverClosed[tag] = true
	}
}

// resumeAt drops the text from start to end, and reads on as if a line began there.
func (s *scanner) resumeAt(start, end int) {
	s.claim(start, end)
	s.pos = end
	s.startLine()
}

// skipPacket moves past gavel's own packet, where a reviewer has echoed it, and reports whether there was one.
// Its brief and diff are not the reviewer's words.
func (s *scanner) skipPacket() bool {
	rest, ok := strings.CutPrefix(s.text[s.pos:], "<!-- gavel packet ")
	if !ok || s.pos != s.indent || s.fence.size > 0 {
		return false
	}
	id, _, _ := strings.Cut(rest, " ")
	_, after, closed := strings.Cut(rest, "\n<!-- end of gavel packet "+id+" -->")
	if !closed {
		s.flag(findings.Truncated, "the reply ends inside a copy of the reviewer's packet")
	}
	s.resumeAt(s.pos, len(s.text)-len(after))
	return true
}
