package reply

import (
	"strings"
	"time"

	"github.com/gavel/gavel/findings"
)

// unwrap reads the answer in an envelope. One that is cut before its answer is not an empty one.
func (p *passage) unwrap(envelope value, text string, delivered bool) {
	p.reviewed = true
	if envelope.whole() || strings.TrimSpace(text) != "" {
		p.answer(text, delivered)
	}
}

func milliseconds(v value) time.Duration {
	return time.Duration(v.amount() * float64(time.Millisecond))
}

// A stream is the state that the streams of events have in common.
type stream struct {
	begun, closed bool
	failure       failure
	// latest is the model's last message, which is its answer unless another follows.
	latest string
}

// accepts reports whether v belongs to the stream. Once that has begun, so do events of unknown types.
func (s *stream) accepts(v value, known bool) bool {
	s.begun = s.begun || known
	return known || s.begun && v.get("type").isString() && !hasList(v)
}

func (s *stream) say(p *passage, text string) {
	if text != s.latest {
		p.draft(s.latest)
	}
	s.latest = text
}

// end judges how the stream ended, and reads its last message unless the answer has been read.
func (s *stream) end(p *passage, answered bool) {
	if !s.begun {
		return
	}
	p.reviewed, p.streamed = true, true
	p.failWith(s.failure)
	if !s.closed {
		p.flag(findings.Truncated, "the stream has no closing event")
	}
	if !answered && (s.closed || strings.TrimSpace(s.latest) != "") {
		p.answer(s.latest, false)
	}
}
