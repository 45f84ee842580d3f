package record

import (
	"iter"
	"reflect"
	"slices"

	"github.com/gavel/gavel/contracts/record/internal/redact"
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
		if a.replaceText(mask(a.Text), weighsTheSame) {
			return
		}
	}
}

// maskPlainWords masks each plain word that has no part in how the reply is read.
func (a *Attempt) maskPlainWords(repeats *redact.Repeats) {
	maskAll(reflect.ValueOf(a.Failure), repeats.MaskPlainWords)
	repeats.MaskPlainWordsIf(a.Text, func(masked string) bool {
		return a.replaceText(masked, func(a, b *findings.Reply) bool { return weighsTheSame(a, b) && hasTheSameParts(a, b) })
	})
}

// replaceText gives the attempt another text if that reads the same, and reports whether it now has that text.
func (a *Attempt) replaceText(text string, readsTheSame func(a, b *findings.Reply) bool) bool {
	if text == a.Text {
		return true
	}
	before, _ := Attempt{Text: a.Text, parsed: a.parsed}.Reply() // Input has reported any error
	masked, err := NewAttempt(text)
	if err != nil || !readsTheSame(&before, &masked.parsed.reply) {
		return false
	}
	a.Text, a.parsed = masked.Text, masked.parsed
	return true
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
	sameRest := counts(a) == counts(b) && a.Holds == b.Holds
	return sameFindings && sameLoose && sameRest
}

// weighsTheSame compares all that two replies say by their format, and not in their own words.
func weighsTheSame(a, b *findings.Reply) bool {
	type weight struct {
		severity                findings.Severity
		closed                  findings.Closure
		suppression             findings.Suppression
		file, rule, level, head string
		marks                   [5]bool
	}
	weigh := func(f *findings.Finding) weight {
		marks := [...]bool{f.PreExisting, f.New, f.LineUnsure, f.Secret, f.Unreadable}
		return weight{f.Severity, f.Closed, f.Suppression, f.File, f.Rule, f.Level, f.Head, marks}
	}
	sameFindings := slices.EqualFunc(a.Findings, b.Findings, func(f, g findings.Finding) bool { return weigh(&f) == weigh(&g) })
	sameAnswers := slices.EqualFunc(a.Criteria, b.Criteria, func(f, g findings.CriterionAnswer) bool { return f.ID == g.ID && f.Status == g.Status }) &&
		slices.EqualFunc(a.Previous, b.Previous, func(f, g findings.PreviousAnswer) bool { return f.ID == g.ID && f.Status == g.Status })
	sameReview := a.Status == b.Status && a.Stance == b.Stance && slices.Equal(a.Heads, b.Heads)
	sameKind := a.Analyzer == b.Analyzer && len(a.Partial) == len(b.Partial) && slices.Equal(a.Tools, b.Tools)
	isSameReport := sameReview && sameKind
	return isSameReport && sameFindings && sameAnswers
}
