package failureclasses

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// search is a Sweep or a Guard: a regular expression that is tried on each line of the files that globs match.
type search struct {
	pattern string
	globs   []string
}

// key is equal for two searches that differ at most in the order of their globs.
func (s search) key() string {
	return s.pattern + "\x00" + strings.Join(slices.Sorted(slices.Values(s.globs)), "\x00")
}

// parseSearches reads "`pattern` in `glob`, `glob`". Further patterns follow "and", "or", a comma or a bullet.
// Any other words start a remark, which runs to the next bullet.
func parseSearches(answer string) ([]search, error) {
	if declinesSearch(answer) {
		return nil, nil
	}
	var p searchParser
	gap := ""
	for s := range spans(answer) {
		switch s.kind {
		case codeSpan:
			p.read(gap, s.content())
			gap = ""
		case proseSpan:
			gap = s.raw
		}
	}
	if len(p.searches) == 0 {
		return nil, errors.New("it has no regular expression in a code span")
	}
	if rest := strings.Fields(gap); !p.remark && len(rest) > 1 && rest[0] == "in" && strings.ContainsAny(rest[1], "*/") {
		return p.searches, fmt.Errorf("the glob %s is not in a code span", rest[1])
	}
	return p.searches, nil
}

// declinesSearch reports whether the words before any code span say that there is no search, as in "none; `x` is too common".
func declinesSearch(answer string) bool {
	opening, _, hasCode := strings.Cut(answer, "`")
	said := phrase(opening) + " "
	return !hasCode && isPlaceholder(answer) || strings.HasPrefix(said, "none ") || strings.HasPrefix(said, "n a ")
}

type searchParser struct {
	searches []search
	// inGlobs is set after "in", and globBullets when the globs themselves are bullets.
	inGlobs, globBullets, remark bool
}

func (p *searchParser) read(gap, code string) {
	link, bullet := phrase(gap), strings.HasSuffix(strings.TrimRight(gap, " *_"), "\n-")
	joins := (link == "" || link == "and" || link == "or") && !strings.Contains(gap, "(")
	switch {
	case strings.TrimSpace(code) == "":
	case len(p.searches) > 0 && !p.remark && (link == "in" || joins && p.inGlobs && (p.globBullets || !bullet) && !strings.Contains(gap, ";")):
		last := &p.searches[len(p.searches)-1]
		last.globs = append(last.globs, strings.TrimSpace(code))
		p.inGlobs, p.globBullets = true, bullet
	case len(p.searches) == 0, bullet, joins && !p.remark:
		*p = searchParser{searches: append(p.searches, search{pattern: code})}
	default:
		p.remark = true
	}
}
