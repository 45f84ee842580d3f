package prose

import (
	"path"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/reading"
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
		for _, key := range claims[i].keys(true) {
			if originals[key] == nil && !claims[i].mayRepeat() {
				originals[key] = &claims[i]
			}
		}
	}
	for i, c := range claims {
		claims[i].joined = c.mayRepeat() && slices.ContainsFunc(c.keys(c.inSummary && c.Line == 0), func(key repeatKey) bool {
			return originals[key] != nil && originals[key].absorb(&c)
		})
	}
	return slices.DeleteFunc(claims, func(c claim) bool { return c.joined })
}

func (c claim) mayRepeat() bool { return c.inRow || c.inSummary }

// A repeatKey is something that two claims have in common when one repeats the other.
type repeatKey struct {
	id, title, file string
	line            int
	severity        findings.Severity
}

// keys returns a claim's line, number and title. With loose it adds its file and its severity alone,
// which is all that an item such as "Required before merging: fix the query" gives.
func (c *claim) keys(loose bool) (keys []repeatKey) {
	if c.Line > 0 {
		keys = append(keys, repeatKey{file: path.Base(c.File), line: c.Line})
	}
	if words.IsNumber(c.id) {
		keys = append(keys, repeatKey{id: c.id, severity: c.Severity}) // Each severity's findings may be numbered from 1.
	} else if c.id != "" {
		keys = append(keys, repeatKey{id: c.id})
	}
	keys = append(keys, repeatKey{title: words.Phrase(c.Headline())})
	if loose && c.File != "" {
		keys = append(keys, repeatKey{file: path.Base(c.File)})
	}
	if loose && c.Level != "" {
		keys = append(keys, repeatKey{id: "*", severity: c.Severity})
	}
	return keys
}

// absorb adds the words and severity of a repeat to c, unless the two name different files or only the repeat is open.
func (c *claim) absorb(repeat *claim) bool {
	namesOtherFile := repeat.File != "" && c.File != "" && path.Base(repeat.File) != path.Base(c.File)
	if namesOtherFile || repeat.Closed < c.Closed && repeat.Level != "" {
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
