package record

import (
	"iter"
	"reflect"
	"slices"

	"github.com/gavel/gavel/findings"
)

// attempts yields every attempt and baseline, with the name of its reviewer.
func (r *Record) attempts() iter.Seq2[string, *Attempt] {
	return func(yield func(string, *Attempt) bool) {
		for _, recording := range r.Replies {
			for i := range recording.Attempts {
				if !yield(recording.Reviewer, &recording.Attempts[i]) {
					return
				}
			}
			if recording.Baseline != nil && !yield(recording.Reviewer, recording.Baseline) {
				return
			}
		}
	}
}

// mask applies the first of masks that leaves the reply's meaning alone. One that does not has taken a part of
// its format, such as the word "error", for a secret.
func (a *Attempt) mask(masks ...func(string) string) {
	maskAll(reflect.ValueOf(a.Failure), masks[0])
	for _, mask := range masks {
		text := mask(a.Text)
		if text == a.Text {
			return
		}
		before, _ := Attempt{Text: a.Text, parsed: a.parsed}.Reply() // Input has reported any error
		if masked, err := NewAttempt(text); err == nil && weighsTheSame(&before, &masked.parsed.reply) {
			a.Text, a.parsed = masked.Text, masked.parsed
			return
		}
	}
}

// maskProse applies a mask of plain words to what a model wrote, unless one of them has a part in how the reply is read.
func (a *Attempt) maskProse(mask func(string) string) {
	maskAll(reflect.ValueOf(a.Failure), mask)
	before, _ := Attempt{Text: a.Text, parsed: a.parsed}.Reply() // Input has reported any error
	if before.Analyzer {
		return
	}
	text := mask(a.Text)
	if text == a.Text {
		return
	}
	if masked, err := NewAttempt(text); err == nil && weighsTheSame(&before, &masked.parsed.reply) && hasTheSameParts(&before, &masked.parsed.reply) {
		a.Text, a.parsed = masked.Text, masked.parsed
	}
}

// hasTheSameParts compares what the labels and the wording of two replies have made of their text.
func hasTheSameParts(a, b *findings.Reply) bool {
	filled := func(f *findings.Finding) [5]bool {
		return [...]bool{f.Title != "", f.Detail != "", f.Fix != "", f.Quote != "", f.Evidence != ""}
	}
	counts := func(r *findings.Reply) [5]int {
		return [...]int{len(r.Remarks), len(r.Asides), len(r.FilesReviewed), min(len(r.Objection), 1), int(r.Lost)}
	}
	sameFindings := slices.EqualFunc(a.Findings, b.Findings, func(f, g findings.Finding) bool { return f.Line == g.Line && filled(&f) == filled(&g) })
	sameLoose := slices.EqualFunc(a.Loose, b.Loose, func(f, g findings.LooseText) bool {
		return f.Doubt == g.Doubt && f.Small == g.Small && slices.Equal(f.Citations, g.Citations)
	})
	return sameFindings && sameLoose && counts(a) == counts(b)
}

// weighsTheSame compares all that two replies say by their format, and not in their own words.
func weighsTheSame(a, b *findings.Reply) bool {
	type weight struct {
		severity                findings.Severity
		closed                  findings.Closure
		file, rule, level, head string
	}
	weigh := func(f *findings.Finding) weight { return weight{f.Severity, f.Closed, f.File, f.Rule, f.Level, f.Head} }
	sameFindings := slices.EqualFunc(a.Findings, b.Findings, func(f, g findings.Finding) bool { return weigh(&f) == weigh(&g) })
	sameAnswers := slices.EqualFunc(a.Criteria, b.Criteria, func(f, g findings.CriterionAnswer) bool { return f.ID == g.ID && f.Status == g.Status }) &&
		slices.EqualFunc(a.Previous, b.Previous, func(f, g findings.PreviousAnswer) bool { return f.ID == g.ID && f.Status == g.Status })
	sameReview := a.Status == b.Status && a.Stance == b.Stance && slices.Equal(a.Heads, b.Heads)
	return sameReview && sameFindings && sameAnswers
}
