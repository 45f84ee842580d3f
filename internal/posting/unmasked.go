package posting

import (
	"maps"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// A recorded run no longer knows its secrets, and need not show that it knew any: one may be only in a file that git ignores.
// It cannot mask what another run wrote, so its post keeps no such text unless the run has that text too.

// isRecorded reports whether the run was made without the pull request, and so has masked nothing that is there.
func (r *Round) isRecorded() bool { return r.Commands == nil }

// withoutWords returns the blockers of p with no words, and with only the code that shown has too.
func withoutWords(p *coordinator.Previous, shown *record.Record) *coordinator.Previous {
	if p == nil {
		return nil
	}
	masked := maps.Clone(p.Masked)
	maps.DeleteFunc(masked, func(file string, lines []coordinator.MaskedLine) bool {
		return slices.ContainsFunc(lines, func(l coordinator.MaskedLine) bool { return !hasCode(shown, file, l.Text) })
	})
	blockers := edited(p.Blockers(), func(f *coordinator.PreviousFinding) {
		f.Statement = coordinator.Statement{Severity: f.Severity, Title: "Blocker " + f.ID + wordsLeftOut}
		f.Blocker = new(*f.Blocker)
		f.Blocker.Fix = ""
		losesCode, losesMasks := !hasCode(shown, f.File, f.Anchor.Code), len(masked[f.File]) < len(p.Masked[f.File])
		if losesMasks || losesCode && f.Blocker.Place == nil {
			// Its code could not be found again, which would look like a fix. With no place, it needs an answer or a dismissal.
			f.Anchor, f.Blocker.Place = coordinator.Anchor{Kind: coordinator.AnchorChange}, nil
		} else if losesCode {
			f.Anchor.Code = ""
		}
	})
	return &coordinator.Previous{Round: p.Round, Findings: blockers, Lines: p.Lines, Masked: masked}
}

const wordsLeftOut = ", whose words are in the review that raised it"

// hasCode reports whether each line of a text is in a record's file of that name, or in its diff.
func hasCode(r *record.Record, file, text string) bool {
	var hunks []change.Hunk
	if i := slices.IndexFunc(r.Change.Files, func(f change.File) bool { return f.Path == file }); i >= 0 {
		hunks = r.Change.Files[i].Hunks
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		isInHunk := func(h change.Hunk) bool { return strings.Contains(h.Text, line) }
		if !strings.Contains(r.Snapshot.Files[file], line) && !slices.ContainsFunc(hunks, isInHunk) {
			return false
		}
	}
	return true
}

// repeatedDismissals returns, without their reasons, the dismissals of findings that a version has in the very same words.
func repeatedDismissals(dismissals map[int64][]coordinator.Ruling, version Posted) map[int64][]coordinator.Ruling {
	isRepeated := map[coordinator.Claim]bool{}
	for _, ruling := range version.Findings {
		for _, claim := range ruling.Claims {
			isRepeated[claim] = true
		}
	}
	hasOtherWords := func(r coordinator.Ruling) bool {
		return slices.ContainsFunc(r.Claims, func(c coordinator.Claim) bool { return !isRepeated[c] })
	}
	repeated := map[int64][]coordinator.Ruling{}
	for comment, rulings := range dismissals {
		if !slices.ContainsFunc(rulings, hasOtherWords) {
			repeated[comment] = withReason(rulings, "")
		}
	}
	return repeated
}
