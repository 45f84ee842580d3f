// Package reading holds what every format's reader returns.
package reading

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
)

// MaxFindings is the most findings that one reply may hold. A reader may stop once it has more.
const MaxFindings = 1_000_000

// A Result is what a reader made of one part of a reply. The zero value says nothing.
type Result struct {
	// Reply holds the part's findings, and what it says of the review. Status is empty until something is wrong.
	findings.Reply
	// Reviewed is set when the part is a review or an envelope, rather than a code sample or a lone finding.
	Reviewed bool
	// Streamed is set when it is a stream of events in a known format.
	Streamed bool
	// ByModel is set when the part is in a model's format, so that an analyzer's allowances do not apply.
	ByModel bool
	// Texts holds the texts inside the part, each of which is read in turn as a reply is.
	Texts []Text
	// Announced holds words that count blockers, as "Critical: 2" does. They object unless the reply lists one.
	Announced string
	// Counted holds words that count findings of any kind, as "Found 2 issues" does. They object if the reply lists none.
	Counted string
	// Admission holds words that say that the change was not read.
	Admission string

	// names holds one copy of each path and rule.
	names map[string]string
}

// A Text is a reply, or a text inside one.
type Text struct {
	Role Role
	Body string
}

// A Role says how much of a text counts. Its findings always do.
type Role int8

// The roles.
const (
	// Answer is the reviewer's final text. It must hold a review.
	Answer Role = iota
	// Closing is final text beside a review that came another way, such as by a tool call.
	Closing
	// Remark is a text in a review's own fields, or the message that delivers one. It can object, admit that the review
	// was not done, or have a reservation.
	Remark
	// Aside is an earlier message, or a field such as the reviewer's name. It can object or admit. A doubt in it is no
	// reservation, since a reviewer at work has doubts that it goes on to settle.
	Aside
	// Thinking is a model's thinking, or a sub-agent's message. It can neither make a reply clean nor spoil one.
	Thinking
)

// statusOrder lists the statuses by precedence.
var statusOrder = [...]findings.Status{findings.Failed, findings.Empty, findings.Truncated, findings.Malformed, ""}

const causeLength = 200

// Flag records a problem, unless one that takes precedence is known.
func (r *Result) Flag(status findings.Status, cause string) {
	if slices.Index(statusOrder[:], status) < slices.Index(statusOrder[:], r.Status) {
		r.Status, r.Cause = status, strings.Join(strings.Fields(findings.Shorten(cause, causeLength)), " ")
	}
}

// Fail records that the reply says it did not finish. The zero Failure is none.
func (r *Result) Fail(f Failure) {
	if f.Cause == "" {
		return
	}
	if f.Words != "" {
		f.Cause += ": " + f.Words
	}
	r.Flag(findings.Failed, f.Cause)
	if f.Provider {
		r.Owner = findings.OwnerProvider
	}
}

// Admit records words that say that the change was not read.
func (r *Result) Admit(words string) {
	r.Admission = cmp.Or(r.Admission, words)
	r.Fail(Failure{Cause: "the reviewer says that it did not read the change", Words: words})
}

// Take records a verdict that the reviewer stated. The strictest counts.
func (r *Result) Take(stance findings.Stance) {
	if r.Stance = max(r.Stance, stance); stance == findings.Objects {
		r.Objection = ""
	}
}

// InferObjection records words that object, though they state no verdict. No words are no objection.
func (r *Result) InferObjection(words string) {
	if words != "" && r.Stance != findings.Objects {
		r.Stance, r.Objection = findings.Objects, words
	}
}

// AddTool records that a report is from a program, whose name may be empty.
func (r *Result) AddTool(name string) {
	const mostTools = 64
	if len(r.Tools) >= mostTools {
		name = ""
	}
	if !slices.Contains(r.Tools, name) {
		r.Tools = append(r.Tools, name)
	}
}

// Quote adds a text to be read, unless it is blank and may be.
func (r *Result) Quote(role Role, body string) {
	if role == Answer || strings.TrimSpace(body) != "" {
		r.Texts = append(r.Texts, Text{role, body})
	}
}

// Keep adds a finding that was read from item. One that is cut or broken is no finding, but may show its severity.
func (r *Result) Keep(item jsondoc.Value, f *findings.Finding) {
	switch {
	case !item.Whole() && f.Severity == findings.Blocker:
		r.Lost = findings.LostBlocker
	case !item.Whole():
		r.Lost = max(r.Lost, findings.LostFinding)
	case len(r.Findings) <= MaxFindings:
		f.File, f.Rule = r.oneCopyOf(f.File), r.oneCopyOf(f.Rule)
		r.Findings = append(r.Findings, *f)
	}
}

// oneCopyOf returns the same string for equal names. Later passes then compare a few short strings, which stay in
// the processor's cache, where they would read pieces from all over a large report.
func (r *Result) oneCopyOf(name string) string {
	const fewFindings = 64
	if len(r.Findings) < fewFindings {
		return name
	}
	if r.names == nil {
		r.names = map[string]string{}
	}
	known, found := r.names[name]
	if !found {
		known = strings.Clone(name)
		r.names[known] = known
	}
	return known
}

// KeepUnreadable keeps a list item that cannot be understood, so that it forbids a pass.
func (r *Result) KeepUnreadable(item jsondoc.Value) {
	r.Keep(item, &findings.Finding{Detail: cmp.Or(item.Text(), item.Raw()), Unreadable: true})
}

// Expect makes room for n more findings.
func (r *Result) Expect(n int) { r.Findings = slices.Grow(r.Findings, min(n, MaxFindings)) }

// Add adds all that another part says. Nothing that is already known gets milder.
func (r *Result) Add(other *Result) {
	r.Findings, r.Loose = concat(r.Findings, other.Findings), concat(r.Loose, other.Loose)
	r.Texts, r.Heads = concat(r.Texts, other.Texts), concat(r.Heads, other.Heads)
	r.FilesReviewed, r.HeadsInProse = concat(r.FilesReviewed, other.FilesReviewed), concat(r.HeadsInProse, other.HeadsInProse)
	r.Previous, r.Criteria = concat(r.Previous, other.Previous), concat(r.Criteria, other.Criteria)
	r.Remarks, r.Asides = concat(r.Remarks, other.Remarks), concat(r.Asides, other.Asides)
	r.Partial = concat(r.Partial, other.Partial)
	for _, name := range other.Tools {
		r.AddTool(name)
	}
	r.Flag(other.Status, other.Cause)
	if other.Objection != "" {
		r.InferObjection(other.Objection)
	} else {
		r.Take(other.Stance)
	}
	r.Owner, r.Announced = cmp.Or(r.Owner, other.Owner), cmp.Or(r.Announced, other.Announced)
	r.Admission, r.Counted = cmp.Or(r.Admission, other.Admission), cmp.Or(r.Counted, other.Counted)
	r.CostUSD, r.Duration = cmp.Or(other.CostUSD, r.CostUSD), cmp.Or(other.Duration, r.Duration)
	r.Lost = max(r.Lost, other.Lost)
	r.Reviewed, r.Streamed, r.ByModel = r.Reviewed || other.Reviewed, r.Streamed || other.Streamed, r.ByModel || other.ByModel
	r.Analyzer, r.Unstructured = r.Analyzer || other.Analyzer, r.Unstructured || other.Unstructured
}

// concat appends without copying a long report, and keeps an empty list apart from an absent one.
func concat[T any](list, more []T) []T {
	if list == nil {
		return more
	}
	return append(list, more...)
}

// Rate gives f the severity that word names, unless f has a higher one: the softer of two never wins.
func Rate(f *findings.Finding, word string) {
	if word == "" {
		return
	}
	if s := findings.ParseSeverity(word); f.Level == "" || s > f.Severity {
		f.Level, f.Severity = word, s
	}
}

// SetLines gives f a range, unless it has one. An end that is not after the start is dropped.
func SetLines(f *findings.Finding, line, end int) {
	if f.Line > 0 || line <= 0 {
		return
	}
	f.Line = line
	if end > line {
		f.EndLine = end
	}
}

// Paragraphs joins the texts that are not empty.
func Paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
