package record

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/internal/parallel"
	"github.com/gavel/gavel/internal/words"
)

// Code is redacted in place, by what its own file shows. What that takes out is then masked where other code,
// a reply or a check repeats it.

func validText(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

func redactFile(path, text string, margin int) string {
	return redact.File(path, validText(text), margin)
}

// RedactByFile returns a change with those of its files redacted in which Redact, given one hunk, could miss a secret:
// settings files, and any file with a hunk that mentions a password or starts below a secret's name.
// tree is the project after the change.
func RedactByFile(c change.Change, tree change.Tree) (change.Change, error) {
	c.Files = slices.Clone(c.Files)
	var paths []string
	var chosen []*change.File
	for i, f := range c.Files {
		if slices.ContainsFunc(f.Hunks, func(h change.Hunk) bool { return redact.NeedsFile(f.Path, h.Text) }) {
			paths, chosen = append(paths, f.Path), append(chosen, &c.Files[i])
		}
	}
	if chosen == nil {
		return c, nil
	}
	if tree == nil {
		return c, change.ErrNoTree
	}
	contents := map[string]string{}
	err := tree.Read(paths, func(path, content string) { contents[path] = content })
	parallel.Each(chosen, func(_ int, f *change.File) { f.Hunks = redactHunks(f, words.Decode(contents[f.Path])) })
	return c, err
}

// redactHunks redacts a file's hunks together with the lines above and between them, which it takes from content.
func redactHunks(f *change.File, content string) []change.Hunk {
	var whole strings.Builder
	above, next := make([]int, len(f.Hunks)), 1
	for i, hunk := range f.Hunks {
		for ; next < hunk.New && content != ""; next++ {
			var line string
			line, content, _ = strings.Cut(content, "\n")
			whole.WriteString(" " + line + "\n")
			above[i]++
		}
		whole.WriteString(hunk.Text)
		_, removed := change.File{Hunks: f.Hunks[i : i+1]}.Stat()
		shown := strings.Count(hunk.Text, "\n") - removed
		_, content = cutLines(content, shown)
		next += shown
	}
	redacted, hunks := redactFile(f.Path, whole.String(), 1), slices.Clone(f.Hunks)
	for i := range hunks {
		_, redacted = cutLines(redacted, above[i])
		hunks[i].Text, redacted = cutLines(redacted, strings.Count(hunks[i].Text, "\n"))
	}
	return hunks
}

// cutLines cuts text after its first n lines.
func cutLines(text string, n int) (first, rest string) {
	for rest = text; n > 0 && rest != ""; n-- {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return text[:len(text)-len(rest)], rest
}

// redact redacts every text of the record.
func (r *Record) redact(tree change.Tree) error {
	before := r.Change.Files
	c, err := RedactByFile(r.Change, tree)
	r.Change.Files = nil
	learnProse(&r.repeats, r.Brief)
	maskAll(reflect.ValueOf(r), func(text string) string {
		redacted := Redact(text)
		r.repeats.Add(text, redacted, 0)
		return redacted
	})
	r.learnMasksOfLastBrief()
	r.Change.Files = redactFiles(c.Files)
	for i, f := range before {
		for j, hunk := range f.Hunks {
			r.repeats.Add(hunk.Text, r.Change.Files[i].Hunks[j].Text, 1)
		}
	}
	return err
}

// learnProse learns the secrets of what a person wrote, which is read as a document is.
func learnProse(repeats *redact.Repeats, text string) { repeats.Add(text, redactFile("", text, 0), 0) }

// redactFiles applies Redact to every text of some files, in place. They get hunks of their own.
func redactFiles(files []change.File) []change.File {
	parallel.Each(files, func(i int, f change.File) {
		files[i].Hunks = slices.Clone(f.Hunks)
		redactAll(reflect.ValueOf(&files[i]))
	})
	return files
}

// redactStored redacts an earlier engine's record as a new one would be.
func (r *Record) redactStored() {
	for i := range r.Change.Files {
		f := &r.Change.Files[i]
		f.Hunks = redactHunks(f, r.Snapshot.Files[f.Path])
	}
	for path, content := range r.Snapshot.Files {
		r.Snapshot.Files[path] = redactFile(path, content, 0)
		r.repeats.Add(content, r.Snapshot.Files[path], 0)
	}
	redactAll(reflect.ValueOf(r))
	r.maskRepeats()
}

// editCode applies edit to each cited file and, with a margin of 1, to each hunk. An earlier Input keeps the old text.
func (r *Record) editCode(edit func(text string, margin int) string) {
	r.Snapshot.Files, r.Change.Files = maps.Clone(r.Snapshot.Files), slices.Clone(r.Change.Files)
	for path, content := range r.Snapshot.Files {
		r.Snapshot.Files[path] = edit(content, 0)
	}
	for i, f := range r.Change.Files {
		r.Change.Files[i].Hunks = slices.Clone(f.Hunks)
		for j, hunk := range f.Hunks {
			r.Change.Files[i].Hunks[j].Text = edit(hunk.Text, 1)
		}
	}
	r.prefetched = r.Snapshot
}

// maskCode is editCode for a mask, whose secrets maskRepeats is then to look for.
func (r *Record) maskCode(mask func(text string, margin int) string) {
	r.editCode(func(text string, margin int) string {
		masked := mask(text, margin)
		r.repeats.Add(text, masked, margin)
		return masked
	})
}

// maskRepeatsInCode masks what has been redacted so far wherever the code or the brief repeats it, and hands that over.
func (r *Record) maskRepeatsInCode() *redact.Repeats {
	repeats := r.repeats
	r.repeats = redact.Repeats{}
	if !repeats.IsEmpty() {
		for _, f := range r.Change.Files {
			repeats.SparePath(f.Path + "\n" + f.OldPath)
		}
		r.editCode(repeats.Code)
		r.Brief = repeats.Code(repeats.MaskPlainWordsIf(r.Brief, r.hasSameCriteria), 0)
	}
	return &repeats
}

// hasSameCriteria reports whether another form of the brief has its criteria. A password such as "criteria" must not take them away.
func (r *Record) hasSameCriteria(brief string) bool {
	return slices.EqualFunc(criteria.Read(r.Brief), criteria.Read(brief), func(a, b criteria.Criterion) bool {
		return a.ID == b.ID && a.Line == b.Line && slices.Equal(a.Tests, b.Tests)
	})
}

// maskRepeats masks what has been redacted so far wherever the record repeats it.
func (r *Record) maskRepeats() {
	repeats := r.maskRepeatsInCode()
	if repeats.IsEmpty() {
		return
	}
	for _, path := range slices.Concat(r.Snapshot.Binary, slices.Collect(maps.Keys(r.Snapshot.Files))) {
		repeats.SparePath(path)
	}
	for i := range r.Checks { // a test's name is code, and a criterion may cite it
		for _, names := range [][]string{r.Checks[i].Passed, r.Checks[i].NotPassed} {
			maskAll(reflect.ValueOf(names), func(name string) string { return repeats.Code(name, 0) })
		}
	}
	r.maskChecks(func(text string) string { return repeats.MaskPlainWords(repeats.Mask(text)) })
	r.maskPiecesInChecks(repeats.Distinctive())
	r.masks = append(r.masks, repeats.Mask, repeats.MaskPlainWords)
	for _, texts := range []any{&r.GuardHits, &r.Rulings, r.Previous, r.Override} {
		maskAll(reflect.ValueOf(texts), repeats.Mask)
	}
	for _, claim := range r.maskNotes(repeats.MaskPlainWords) {
		claim.Anchor.Code = repeats.MaskPlainWords(claim.Anchor.Code) // the code no longer has that word, or it would stay
	}
	for _, attempt := range r.attempts() {
		attempt.mask(repeats.Mask, repeats.MaskDistinctive)
		attempt.maskPlainWords(repeats)
	}
}

// maskNotes applies mask to the prose of the guards' hits, the override, the rulings and the last round, and returns the claims
// of the last two. Their other fields are ids, paths and kinds, any of which a plain word may be by chance.
func (r *Record) maskNotes(mask func(string) string) (claims []*coordinator.Claim) {
	var texts []*string
	for i := range r.GuardHits {
		texts = append(texts, &r.GuardHits[i].Title, &r.GuardHits[i].Detail, &r.GuardHits[i].Fix)
	}
	if r.Override != nil {
		texts = append(texts, &r.Override.Reason)
	}
	for i, ruling := range r.Rulings {
		texts = append(texts, &r.Rulings[i].Reason)
		for j := range ruling.Claims {
			claims = append(claims, &ruling.Claims[j])
		}
	}
	for i := 0; r.Previous != nil && i < len(r.Previous.Findings); i++ {
		f := &r.Previous.Findings[i]
		if claims = append(claims, &f.Claim); f.Blocker != nil {
			texts = append(texts, &f.Blocker.Fix)
		}
	}
	for i := 0; r.Previous != nil && i < len(r.Previous.FailedTests); i++ {
		texts = append(texts, &r.Previous.FailedTests[i].Name)
	}
	for _, claim := range claims {
		texts = append(texts, &claim.Title, &claim.Detail)
	}
	for _, text := range texts {
		*text = mask(*text)
	}
	return claims
}
