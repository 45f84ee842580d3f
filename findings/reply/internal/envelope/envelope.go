// Package envelope reads what a model's client wraps around the model's messages. It says whether the client finished,
// and hands on each message as a text. The client's own fields and its tools' results are no part of the review.
package envelope

import (
	"slices"
	"strings"
	"time"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/jsonreview"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// unwrap hands on the text in an envelope. One that is cut before its text is not an empty one.
func unwrap(r *reading.Result, envelope jsondoc.Value, role reading.Role, text string) {
	r.Reviewed = true
	if envelope.Whole() || strings.TrimSpace(text) != "" {
		r.Quote(role, text)
	}
}

// finalRole is the role of a model's last text, which need hold no review if one was delivered beside it.
func finalRole(delivered bool) reading.Role {
	if delivered {
		return reading.Closing
	}
	return reading.Answer
}

// checkStop requires that the reason why a model ended its message is one of those that mean that it had finished.
func checkStop(r *reading.Result, message, reason jsondoc.Value, finished ...string) {
	switch {
	case !message.Whole(), slices.ContainsFunc(finished, reason.Is):
	case reason.Filled():
		r.Fail(reading.Failure{Cause: "the model stopped early", Words: reason.Text()})
	default:
		r.Flag(findings.Truncated, "the response does not say why the model stopped")
	}
}

func milliseconds(v jsondoc.Value) time.Duration {
	return time.Duration(v.Amount() * float64(time.Millisecond))
}

// A stream is the state that the streams of events have in common.
type stream struct {
	result        reading.Result
	begun, closed bool
	failure       reading.Failure
	// endsWithAnswer is set where the closing event holds the answer.
	endsWithAnswer bool
	// latest is the model's last message, which is its answer unless another follows.
	latest string
}

// accepts reports whether v belongs to the stream. Once that has begun, so do events of unknown types.
func (s *stream) accepts(v jsondoc.Value, known bool) bool {
	s.begun = s.begun || known
	if known || !s.begun {
		return known
	}
	return v.Get("type").IsString() && !jsonreview.HasFindings(v)
}

func (s *stream) say(text string) {
	if text != s.latest {
		s.result.Quote(reading.Aside, s.latest)
	}
	s.latest = text
}

// End judges how the stream ended, and hands on its last message as the answer, unless an event has given that.
func (s *stream) End(bool) reading.Result {
	if !s.begun {
		return reading.Result{}
	}
	s.result.Reviewed, s.result.Streamed = true, true
	s.result.Fail(s.failure)
	if !s.closed {
		s.result.Flag(findings.Truncated, "the stream has no closing event")
	}
	if s.closed && !s.endsWithAnswer || strings.TrimSpace(s.latest) != "" {
		s.result.Quote(reading.Answer, s.latest)
	}
	return s.result
}
