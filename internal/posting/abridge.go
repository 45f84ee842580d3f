package posting

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

// A memory keeps no more of a finding's words than a summary shows. A digest takes the place of the rest, so that a
// dismissal still knows the finding when a reviewer gives the whole text again.

// The most characters that a summary shows of each text. Of a finding that is merged into another it shows fewer.
const (
	shownRule, shownTitle, shownDetail, shownFix = 80, 700, 2000, 1000
	shownMergedDetail, shownMergedFix            = 700, 350
	shownDoubt                                   = 240 // why a reviewer is unsure of a criterion
)

// An abridged text ends in cutStart, a digest of the whole, and cutEnd.
const cutStart, cutEnd, cutDigestBytes = "… (cut ", ")", 8

// textDigest returns the digest of a text, and whether it is abridged. The digest is the same before and after.
func textDigest(text string) (digest string, isAbridged bool) {
	if at := len(text) - len(cutStart+cutEnd) - 2*cutDigestBytes; at >= 0 && strings.HasPrefix(text[at:], cutStart) {
		return text[at+len(cutStart) : len(text)-len(cutEnd)], true
	}
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:cutDigestBytes]), false
}

// textEdit changes a text of which a summary shows at most limit characters.
type textEdit func(text string, limit int) string

// abridger returns the edit that cuts texts where the summary of a decision does.
func abridger(d *coordinator.Decision) textEdit {
	limits := map[string]int{}
	groups := slices.Concat(d.Kept, d.Unverified)
	for _, g := range groups {
		for _, s := range g.Sources {
			limits[s.Detail], limits[s.Fix] = shownMergedDetail, shownMergedFix
		}
	}
	for _, g := range groups {
		limits[g.Detail], limits[g.Fix] = shownDetail, shownFix
	}
	return func(text string, limit int) string {
		if own, isListed := limits[text]; isListed {
			limit = min(limit, own)
		}
		if limit == 0 {
			return ""
		}
		short := findings.Shorten(text, limit)
		if short == text {
			return text
		}
		digest, _ := textDigest(text)
		if start, _, isCut := strings.Cut(text, cutStart+digest); isCut && findings.Shorten(start, limit) == start {
			return text
		}
		return strings.TrimSuffix(short, "…") + cutStart + digest + cutEnd
	}
}

// Restore gives each abridged text of the last round and the rulings the form that it has in d, the decision on them.
// It reports whether that changed any, so that they must be judged again.
func Restore(facts *coordinator.Facts, d *coordinator.Decision) (isChanged bool) {
	byDigest := sync.OnceValue(func() map[string]string { return textsByDigest(d) })
	restore := func(text string, _ int) string {
		digest, isAbridged := textDigest(text)
		if !isAbridged {
			return text
		}
		restored := cmp.Or(byDigest()[digest], text)
		isChanged = isChanged || restored != text
		return restored
	}
	facts.Previous, facts.Rulings = editPrevious(facts.Previous, restore), editRulings(facts.Rulings, restore)
	return isChanged
}

// textsByDigest prefers a reviewer's text to that of a blocker which is only carried over.
func textsByDigest(d *coordinator.Decision) map[string]string {
	texts := map[string]string{}
	for _, g := range slices.Concat(d.Kept, d.Unverified, d.Suppressed) {
		for _, s := range g.Sources {
			for _, text := range []string{s.Rule, s.Title, s.Detail, s.Fix} {
				if digest, _ := textDigest(text); texts[digest] == "" || s.Reviewer != coordinator.PreviousRun {
					texts[digest] = text
				}
			}
		}
	}
	return texts
}

// These edit the words of findings. They change nothing that is shared with another value.

func (m *Memory) editTexts(edit textEdit) {
	m.Previous = editPrevious(m.Previous, edit)
	m.Posted = edited(m.Posted, func(p *Posted) { p.Findings = editRulings(p.Findings, edit) })
	m.Dismissals = maps.Clone(m.Dismissals)
	for id, rulings := range m.Dismissals {
		m.Dismissals[id] = editRulings(rulings, edit)
	}
}

func editPrevious(p *coordinator.Previous, edit textEdit) *coordinator.Previous {
	if p == nil {
		return nil
	}
	p = new(*p)
	p.Findings = edited(p.Findings, func(f *coordinator.PreviousFinding) {
		title := f.Title
		if editClaim(&f.Claim, edit); f.Blocker == nil {
			return
		}
		f.Blocker = new(*f.Blocker)
		f.Blocker.Fix = edit(f.Blocker.Fix, shownFix)
		if isCriterion := f.File == "" && f.Blocker.Grounding == coordinator.ByBrief; isCriterion {
			f.Title = title // it quotes the brief, and a later answer is matched with all of it
		}
	})
	return p
}

func editRulings(rulings []coordinator.Ruling, edit textEdit) []coordinator.Ruling {
	return edited(rulings, func(r *coordinator.Ruling) {
		r.Claims = edited(r.Claims, func(c *coordinator.Claim) { editClaim(c, edit) })
	})
}

func editClaim(c *coordinator.Claim, edit textEdit) {
	c.Rule, c.Title, c.Detail = edit(c.Rule, shownRule), edit(c.Title, shownTitle), edit(c.Detail, shownDetail)
}

// edited returns a copy of items, each of them edited.
func edited[T any](items []T, edit func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		edit(&items[i])
	}
	return items
}
