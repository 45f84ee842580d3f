package failureclasses

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
)

// matcher is a compiled search.
type matcher struct {
	globs []string
	re    *regexp.Regexp
	// Every match holds one of needles, unless there are none. They spare most text the regular expression.
	needles []needle
}

type needle struct {
	text   string
	folded bool
}

// validate reports why the search cannot run, without the cost of compiling it.
func (s search) validate() error {
	_, err := s.parse()
	return err
}

func (s search) parse() (*syntax.Regexp, error) {
	for _, glob := range s.globs {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("`%s` is not a valid glob", glob)
		}
	}
	tree, err := syntax.Parse(s.pattern, syntax.Perl)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("`%s` is not a regular expression (%s)", s.pattern, bad.Code)
	}
	return tree, err
}

func (s search) compile() (*matcher, error) {
	tree, err := s.parse()
	if err != nil {
		return nil, err
	}
	re, err := regexp.Compile(s.pattern)
	return &matcher{globs: s.globs, re: re, needles: needles(tree)}, err
}

// needles returns strings of which every match of re holds at least one, or nil when it knows of none.
func needles(re *syntax.Regexp) []needle {
	switch re.Op {
	case syntax.OpLiteral:
		text, folded := string(re.Rune), re.Flags&syntax.FoldCase != 0
		if !folded && !strings.ContainsRune(text, unicode.ReplacementChar) {
			return []needle{{text, false}}
		}
		if slices.Max(re.Rune) <= unicode.MaxASCII {
			return []needle{{fold(text), true}}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return needles(re.Sub[0])
	case syntax.OpConcat:
		var best []needle
		for _, sub := range re.Sub {
			if found := needles(sub); shortest(found) > shortest(best) {
				best = found
			}
		}
		return best
	case syntax.OpAlternate:
		var all []needle
		for _, sub := range re.Sub {
			found := needles(sub)
			if found == nil {
				return nil
			}
			all = append(all, found...)
		}
		return all
	}
	return nil
}

func shortest(list []needle) int {
	if len(list) == 0 {
		return 0
	}
	return len(slices.MinFunc(list, func(a, b needle) int { return len(a.text) - len(b.text) }).text)
}

// fold maps every character that matches an ASCII letter in any case, the Kelvin sign too, to that letter.
func fold(text string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, text)
}

// haystack is a text that many matchers search. It folds its case once at most.
type haystack struct{ text, folded string }

// mayMatch reports false only when no line of h can match.
func (m *matcher) mayMatch(h *haystack) bool {
	return m.needles == nil || slices.ContainsFunc(m.needles, func(n needle) bool {
		if !n.folded {
			return strings.Contains(h.text, n.text)
		}
		if h.folded == "" {
			h.folded = fold(h.text)
		}
		return strings.Contains(h.folded, n.text)
	})
}

func (m *matcher) matches(line string) bool {
	return m.mayMatch(&haystack{text: line}) && m.re.MatchString(line)
}

// searches reports whether a Sweep or Guard looks at a file. None looks in gavel's own directory, where rulings quote code.
func (m *matcher) searches(file string) bool { return !within(file, ".gavel") && m.covers(file) }

// covers reports whether the globs take in a file. A glob that starts with "!" leaves files out.
func (m *matcher) covers(file string) bool {
	limited, included := false, false
	for _, glob := range m.globs {
		if excluded, ok := strings.CutPrefix(glob, "!"); !ok {
			limited, included = true, included || matchGlob(glob, file)
		} else if matchGlob(excluded, file) {
			return false
		}
	}
	return included || !limited
}

// matchGlob reports whether glob matches a file or, with no wildcard, names a directory above it.
// A glob with no slash matches a file's name in any directory.
func matchGlob(glob, file string) bool {
	if !strings.Contains(glob, "/") && doublestar.MatchUnvalidated(glob, path.Base(file)) {
		return true
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	if strings.HasSuffix(glob, "/") {
		glob += "**"
	}
	return glob == "." || glob == "" || within(file, glob) || doublestar.MatchUnvalidated(glob, file)
}

// within reports whether file is root, or is below it.
func within(file, root string) bool {
	rest, ok := strings.CutPrefix(file, root)
	return ok && (rest == "" || rest[0] == '/')
}
