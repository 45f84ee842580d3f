package prose

import (
	"path"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// joinRepeats joins each row of a table, and each item of a closing list, to the finding that it repeats.
// The finding takes its words, and the worse of the two severities.
func joinRepeats(claims []claim) []claim {
	if !slices.ContainsFunc(claims, claim.mayRepeat) {
		return claims
	}
	originals := map[repeatKey]*claim{}
	for i := range claims {
		c := &claims[i]
		for _, key := range append(c.ownKeys(), c.fileKey(), c.severityKey()) {
			if originals[key] == nil && !c.mayRepeat() {
				originals[key] = c
			}
		}
	}
	delete(originals, repeatKey{})
	for i := range claims {
		if c := &claims[i]; c.mayRepeat() {
			c.joined = slices.ContainsFunc(c.candidates(originals, claims), func(original *claim) bool { return original != nil && original.absorb(c) })
		}
	}
	return slices.DeleteFunc(claims, func(c claim) bool { return c.joined })
}

// candidates returns the findings that a claim may repeat, the likeliest first. Some are nil.
// An item of a closing list, such as "Required before merging: fix the query", may give only a file or a severity.
// A list of what to do may hold a new blocker, so that is too little there.
func (c *claim) candidates(originals map[repeatKey]*claim, all []claim) (found []*claim) {
	for _, key := range c.ownKeys() {
		found = append(found, originals[key])
	}
	switch {
	case c.Line > 0:
	case c.inSummary:
		found = append(found, c.restated(all), originals[c.fileKey()], originals[c.severityKey()])
	case c.inActions && c.Severity <= findings.Major:
		found = append(found, c.restated(all), originals[c.severityKey()])
	case c.inActions:
		found = append(found, c.restated(all))
	}
	return found
}

// restated returns the first finding that has most of the claim's words, or nil.
func (c *claim) restated(claims []claim) *claim {
	const mostClaims = 100 // Each is compared with all the others.
	if len(claims) > mostClaims {
		return nil
	}
	for i := range claims {
		if !claims[i].mayRepeat() && statement.Paraphrases(c.Title+" "+c.Detail, claims[i].Finding) {
			return &claims[i]
		}
	}
	return nil
}

func (c claim) mayRepeat() bool { return c.inRow || c.inSummary || c.inActions }

// A repeatKey is something that two claims have in common when one repeats the other. The zero value is none.
type repeatKey struct {
	id, title, file string
	line            int
	severity        findings.Severity
}

// ownKeys returns a claim's line, number and title.
func (c *claim) ownKeys() (keys []repeatKey) {
	if c.Line > 0 {
		keys = append(keys, repeatKey{file: path.Base(c.File), line: c.Line})
	}
	if words.IsNumber(c.id) {
		keys = append(keys, repeatKey{id: c.id, severity: c.Severity}) // Each severity's findings may be numbered from 1.
	} else if c.id != "" {
		keys = append(keys, repeatKey{id: c.id})
	}
	return append(keys, repeatKey{title: words.Phrase(c.Headline())})
}

func (c *claim) fileKey() repeatKey {
	if c.File == "" {
		return repeatKey{}
	}
	return repeatKey{file: path.Base(c.File)}
}

func (c *claim) severityKey() repeatKey {
	if c.Level == "" {
		return repeatKey{}
	}
	return repeatKey{id: "*", severity: c.Severity}
}

// mayBeOtherThan reports whether an unrated item of a summary shares only its line with a small finding, and so may be graver.
func (c *claim) mayBeOtherThan(small *claim) bool {
	isUnratedOnLine := c.inSummary && c.Level == "" && c.Line > 0
	return isUnratedOnLine && !statement.CallsSmall(c.Headline()) && !statement.Paraphrases(c.Headline(), small.Finding)
}

// absorb adds the words and severity of a repeat to c, unless the two name different files or only the repeat is open.
func (c *claim) absorb(repeat *claim) bool {
	namesOtherFile := repeat.File != "" && c.File != "" && path.Base(repeat.File) != path.Base(c.File)
	if namesOtherFile || repeat.Closed < c.Closed && repeat.Level != "" {
		return false
	}
	if c.Severity <= findings.Minor && repeat.mayBeOtherThan(c) {
		return false
	}
	reading.Rate(&c.Finding, repeat.Level)
	const longest = 4 << 10
	if words.Phrase(repeat.Headline()) != words.Phrase(c.Headline()) {
		if len(c.Detail) > longest {
			return false
		}
		c.Detail = reading.Paragraphs(c.Detail, repeat.Title, repeat.Detail)
	}
	return true
}
