package testreport

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// ListsTests reports whether there was a whole report of tests, and not only an exit status.
func (t Tests) ListsTests() bool { return t.report.incomplete == "" && len(t.report.entries) > 0 }

// Results finds a report's tests by their titles, since thousands may have failed. The zero value has none.
type Results struct{ byTitle, skipped []entry }

// Results returns those of the tests.
func (t Tests) Results() Results {
	byTitle := matching(t.report.entries, func(e *entry) bool { return !e.mayBeTodo })
	return Results{byTitle, having(byTitle, skipped)}
}

// Of returns PASS, FAIL or SKIP for a test that an earlier check listed under Failed, or "" if the report does not show it.
// Where the test itself is not listed, its subtests or parameter sets decide, or else a skip of what holds it.
func (r Results) Of(title string) findings.CheckResult {
	var own, parts []status
	start, isSame := titleMatcher(title)
	i, _ := slices.BinarySearchFunc(r.byTitle, start, func(e entry, start string) int { return strings.Compare(e.title, start) })
	for ; i < len(r.byTitle) && strings.HasPrefix(r.byTitle[i].title, start); i++ {
		if e := &r.byTitle[i]; isSame(e.title) {
			own = append(own, e.status)
		} else if isPartOf(e.title, title) {
			parts = append(parts, e.status)
		}
	}
	switch all := slices.Concat(own, parts); {
	case slices.Contains(all, failed), slices.Contains(all, noResult):
		return findings.CheckFail
	case slices.Contains(own, skipped): // one of that name which passes may be in another file
		return findings.CheckSkip
	case slices.Contains(all, passed):
		return findings.CheckPass
	case slices.Contains(parts, skipped), slices.ContainsFunc(r.skipped, func(e entry) bool { return isPartOf(title, e.title) }):
		return findings.CheckSkip
	}
	return ""
}

// isPartOf reports whether a title is that of a test in a module or a group, or of a subtest or a parameter set of a test.
func isPartOf(part, whole string) bool {
	rest, ok := strings.CutPrefix(part, whole)
	return ok && words.HasAnyPrefix(rest, "/", "[", ".", " > ")
}

// lostText matches what a record puts in place of a secret or a piece of one, and the end of a name that was cut.
var lostText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(regexp.QuoteMeta(words.Redacted) + `\w*|x{8,}|…$`) })

// titleMatcher returns a function that reports whether a title is the one that a record has kept, and how such a title starts.
func titleMatcher(kept string) (start string, isSame func(string) bool) {
	pieces := lostText().Split(kept, -1)
	if start, _, _ = strings.Cut(pieces[0], "\uFFFD"); len(pieces) == 1 {
		return start, func(title string) bool { return strings.ToValidUTF8(title, "\uFFFD") == kept }
	}
	for i := range pieces {
		pieces[i] = regexp.QuoteMeta(pieces[i])
	}
	pattern, err := regexp.Compile(`(?s)^` + strings.Join(pieces, ".+") + `$`)
	return start, func(title string) bool { return err == nil && pattern.MatchString(title) }
}
