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

// ResultOf returns PASS, FAIL or SKIP for a test that an earlier check listed under Failed, or "" if the report does not show it.
// Where the test itself is not listed, its subtests or parameter sets decide, or else a skip of what holds it.
func (t Tests) ResultOf(title string) findings.CheckResult {
	var own, parts []status
	isInSkipped, isSame := false, titleMatcher(title)
	for _, e := range t.report.entries {
		switch {
		case e.mayBeTodo:
		case isSame(e.title):
			own = append(own, e.status)
		case isPartOf(e.title, title):
			parts = append(parts, e.status)
		case e.status == skipped && isPartOf(title, e.title):
			isInSkipped = true
		}
	}
	switch all := slices.Concat(own, parts); {
	case slices.Contains(all, failed), slices.Contains(all, noResult):
		return findings.CheckFail
	case slices.Contains(own, skipped): // one of that name which passes may be in another file
		return findings.CheckSkip
	case slices.Contains(all, passed):
		return findings.CheckPass
	case slices.Contains(parts, skipped), isInSkipped:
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

// titleMatcher returns a function that reports whether a title is the one that a record has kept.
func titleMatcher(kept string) func(string) bool {
	pieces := lostText().Split(kept, -1)
	for i := range pieces {
		pieces[i] = regexp.QuoteMeta(pieces[i])
	}
	if pattern, err := regexp.Compile(`(?s)^` + strings.Join(pieces, ".+") + `$`); err == nil && len(pieces) > 1 {
		return pattern.MatchString
	}
	return func(title string) bool { return strings.ToValidUTF8(title, "\uFFFD") == kept }
}
