// Package reply reads what a reviewer printed, in any format that gavel knows, into a findings.Reply.
//
// No format is named by the caller: each is recognised by its shape. A reply is OK only on positive
// evidence of a finished review, so whatever is not understood gets another status.
package reply

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gavel/gavel/findings"
)

// The limits on one reply. Going past one is the only cause of an error.
const (
	MaxBytes    = 256 << 20 // the size of the text
	MaxFindings = 1_000_000 // the number of findings
	MaxDepth    = 256       // the nesting of JSON
)

var (
	errTooLarge = fmt.Errorf("the reply is larger than the limit of %d MiB", MaxBytes>>20)
	errTooMany  = fmt.Errorf("the reply holds more than the limit of %d findings", MaxFindings)
	errTooDeep  = fmt.Errorf("the reply's JSON is nested deeper than the limit of %d levels", MaxDepth)
)

// Read is Parse for the bytes of a file: UTF-8, or UTF-16 that starts with a byte-order mark.
func Read(reviewer string, raw []byte) (findings.Reply, error) {
	if len(raw) > MaxBytes {
		return findings.Reply{Reviewer: reviewer}, errTooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return findings.Reply{Reviewer: reviewer}, fmt.Errorf("decoding the reply: %w", err)
	}
	return Parse(reviewer, string(text))
}

// Parse reads a reply from UTF-8 text with no byte-order mark. The result shares memory with text.
//
// The status is Failed, Empty, Truncated, Malformed or OK, and every whole finding is returned
// whichever it is. The error names the limit that the reply is past.
func Parse(reviewer, text string) (findings.Reply, error) {
	if len(text) > MaxBytes {
		return findings.Reply{Reviewer: reviewer}, errTooLarge
	}
	r := reading{Reply: findings.Reply{Reviewer: reviewer, Status: findings.OK}}
	r.answer(text, false)
	if r.err != nil {
		return findings.Reply{Reviewer: reviewer}, r.err
	}
	if r.spent() && r.Status != findings.Failed {
		r.Status, r.Owner = findings.Malformed, findings.OwnerReviewer
		r.Cause = fmt.Sprintf("the text around its findings is past the limit of %d lines or %d MB", maxPieces, maxPieces*pieceSize/1_000_000)
	}
	r.Analyzer = r.Analyzer && !r.byModel
	if r.Status == findings.OK {
		r.Lost = findings.LostNothing // what was broken was no review
	}
	return r.Reply, nil
}

// A reading is a Reply in the making. Its status only ever gets worse.
type reading struct {
	findings.Reply
	err       error
	byModel   bool // some of the reply is in a model's format, so an analyzer's allowances do not apply
	envelopes int  // how many envelopes lie around the text being read
	budget
	severities map[string]findings.Severity
	names      map[string]string
}

// statusOrder lists the statuses by precedence.
var statusOrder = [...]findings.Status{findings.Failed, findings.Empty, findings.Truncated, findings.Malformed, findings.OK}

const causeLength = 200

// flag records a problem, unless one that takes precedence is known.
func (r *reading) flag(status findings.Status, cause string) {
	if slices.Index(statusOrder[:], status) < slices.Index(statusOrder[:], r.Status) {
		r.Status, r.Owner = status, findings.OwnerReviewer
		r.Cause = strings.Join(strings.Fields(findings.Shorten(cause, causeLength)), " ")
	}
}

// fail records that the reply says it did not finish, with its own words where it has any.
func (r *reading) fail(cause, words string) {
	if words != "" {
		cause += ": " + words
	}
	r.flag(findings.Failed, cause)
}

// blameProvider makes a failure the provider's. Only an envelope's error fields may lead here, never wording.
func (r *reading) blameProvider() {
	if r.Status == findings.Failed {
		r.Owner = findings.OwnerProvider
	}
}

func (r *reading) take(stance findings.Stance) { r.Stance = max(r.Stance, stance) }

func (r *reading) add(f *findings.Finding) {
	if len(r.Findings) == MaxFindings {
		r.err = errTooMany
		return
	}
	r.Findings = append(r.Findings, *f)
	added := &r.Findings[len(r.Findings)-1]
	added.File, added.Rule = r.shared(f.File), r.shared(f.Rule)
}

// shared returns one copy of each name. Those who group a long report by file or rule then read a few
// cached strings, and not one from each part of its text.
func (r *reading) shared(name string) string {
	if first, ok := r.names[name]; ok {
		return first
	}
	if r.names == nil {
		r.names = map[string]string{}
	}
	name = strings.Clone(name)
	r.names[name] = name
	return name
}

// expect makes room for n more findings.
func (r *reading) expect(n int) { r.Findings = slices.Grow(r.Findings, min(n, MaxFindings)) }

// addUnreadable keeps a list item that cannot be understood, so that it forbids a pass.
func (r *reading) addUnreadable(item value) {
	text := item.text()
	if text == "" {
		text = item.raw()
	}
	r.add(&findings.Finding{Detail: text, Unreadable: true})
}

// rate gives f the severity that word names, unless f has a higher one: the softer of two never wins.
func (r *reading) rate(f *findings.Finding, word string) {
	if word == "" {
		return
	}
	if s := r.severity(word); f.Level == "" || s > f.Severity {
		f.Level, f.Severity = word, s
	}
}

// severity is findings.ParseSeverity, remembered: a long report has few words, many times over.
func (r *reading) severity(word string) findings.Severity {
	s, ok := r.severities[word]
	if !ok {
		if r.severities == nil {
			r.severities = map[string]findings.Severity{}
		}
		s = findings.ParseSeverity(word)
		r.severities[word] = s
	}
	return s
}

// keep adds a finding that was read from item. One that is cut or broken is no finding, but may show its severity.
func (r *reading) keep(item value, f *findings.Finding) {
	switch {
	case item.whole():
		r.add(f)
	case f.Severity == findings.Blocker:
		r.Lost = findings.LostBlocker
	default:
		r.Lost = max(r.Lost, findings.LostFinding)
	}
}

// tentatively runs read for its findings alone. Whatever else it says of the reply is forgotten.
func (r *reading) tentatively(read func()) {
	before := r.Reply
	read()
	before.Findings, before.Lost = r.Findings, r.Lost
	r.Reply = before
}
