package record

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// What is masked in a line depends on the scanners and on other files, so it can differ between two rounds. That must not
// look like an edit, which would resolve a blocker. So blockers are found in the code as the last round would have
// masked it, and are then anchored to the code as this one does.

// asLastRoundMaskedIt returns the last round, with the present code masked as it was then. It leaves the record its own
// copy of that round, for masking, without Masked.
func (r *Record) asLastRoundMaskedIt() coordinator.Input {
	if r.unmasked == nil {
		r.unmasked = &coordinator.Input{Change: r.Change, Snapshot: r.Snapshot}
	}
	if r.Previous == nil {
		return coordinator.Input{}
	}
	then := r.beforeMasks()
	if masks := masksOf(r.Previous.Masked, then.codeByPath()); len(masks) > 0 {
		then.replaceLines(masks)
	}
	r.Previous = new(*r.Previous)
	r.Previous.Findings, r.Previous.Masked = slices.Clone(r.Previous.Findings), nil
	return then.withoutReplies()
}

// beforeMasks returns the record's facts, and its code as each file alone redacts it.
func (r *Record) beforeMasks() *Record {
	before := Record{Facts: r.Facts, Change: r.unmasked.Change, Snapshot: r.Snapshot}
	before.Snapshot.Files = maps.Clone(r.Snapshot.Files)
	maps.Copy(before.Snapshot.Files, r.unmasked.Snapshot.Files)
	return &before
}

func (r *Record) replaceLines(masks map[string]string) {
	r.editCode(func(text string, margin int) string { return redact.ReplaceLines(text, margin, masks) })
}

func (r *Record) withoutReplies() coordinator.Input {
	return coordinator.Input{Facts: r.Facts, Change: r.Change, Snapshot: r.Snapshot}
}

// codeByPath returns all that the record has of each file: its text, or else what its hunks show, and then its removed lines.
func (r *Record) codeByPath() map[string]string {
	code := map[string]string{}
	maps.Copy(code, r.Snapshot.Files)
	for _, f := range r.Change.Files {
		content, isCited := code[f.Path]
		var shown strings.Builder
		for line := range f.Lines() {
			if !isCited && line.Op != change.Remove {
				shown.WriteString(line.Text + "\n")
			}
		}
		code[f.Path] = content + shown.String() + "\n" + removedLines(f)
	}
	return code
}

func removedLines(f change.File) string {
	var removed strings.Builder
	for line := range f.Lines() {
		if line.Op == change.Remove {
			removed.WriteString(line.Text + "\n")
		}
	}
	return removed.String()
}

// masksOf maps each line of files that an earlier round masked to what it made of it.
func masksOf(earlier map[string][]coordinator.MaskedLine, files map[string]string) map[string]string {
	masks, paths := map[string]string{}, slices.Sorted(maps.Keys(files))
	for _, home := range slices.Sorted(maps.Keys(earlier)) {
		places := []string{home}
		if _, found := files[home]; !found { // it may have been renamed
			places = paths
		}
		numbered := func(yield func(int, string) bool) {
			for _, m := range earlier[home] {
				if !yield(m.Line, m.Text) {
					return
				}
			}
		}
		for _, path := range places {
			maps.Insert(masks, redact.FindMasked(numbered, strings.Split(files[path], "\n")))
		}
	}
	return masks
}

// learnMasksOfLastBrief learns the secrets that the last round masked in lines which the brief still has.
func (r *Record) learnMasksOfLastBrief() {
	if r.Previous == nil || r.Previous.MaskedBrief == nil {
		return
	}
	masks := masksOf(map[string][]coordinator.MaskedLine{"": r.Previous.MaskedBrief}, map[string]string{"": r.Brief})
	for _, line := range slices.Sorted(maps.Keys(masks)) {
		r.repeats.Add(line, masks[line], 0)
	}
}

// hasCodeOf reports whether the record's code is masked as in another form of it.
func (r *Record) hasCodeOf(other coordinator.Input) bool {
	return maps.Equal(other.Snapshot.Files, r.Snapshot.Files) && reflect.DeepEqual(other.Change.Files, r.Change.Files)
}

// reanchor ties the last round's findings to the code as it is masked now.
func (r *Record) reanchor(then coordinator.Input) {
	if r.Previous != nil && !r.hasCodeOf(then) {
		r.Previous = coordinator.Reanchor(then, r.withoutReplies())
	}
}

// reanchorRulings does the same for dismissals, whose anchors show how the first line of their code was masked.
func (r *Record) reanchorRulings(asGiven []coordinator.Ruling) {
	if len(asGiven) == 0 {
		return
	}
	then, masked := r.beforeMasks(), map[string][]coordinator.MaskedLine{}
	then.Rulings = asGiven
	for _, ruling := range asGiven {
		for _, claim := range ruling.Claims {
			if _, isCited := r.Snapshot.Files[claim.File]; isCited {
				masked[claim.File] = append(masked[claim.File], coordinator.MaskedLines(claim.Anchor.Code)...)
			}
		}
	}
	if masks := masksOf(masked, then.Snapshot.Files); len(masks) > 0 {
		then.replaceLines(masks)
	}
	if !r.hasCodeOf(then.withoutReplies()) {
		r.Rulings = coordinator.ReanchorRulings(then.withoutReplies(), r.withoutReplies())
	}
}

// copyOfRulings returns rulings that masking the record's own does not change.
func (r *Record) copyOfRulings() []coordinator.Ruling {
	rulings := slices.Clone(r.Rulings)
	for i := range rulings {
		rulings[i].Claims = slices.Clone(rulings[i].Claims)
	}
	return rulings
}
