package criteria

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// In the words of a clause, testMark takes the place of a test's name, and codeMark that of anything else in backticks or quotes.
const testMark, codeMark = "<test>", "<code>"

// clause is a part of a criterion, between full stops, semicolons, dashes or brackets.
type clause struct {
	// words are in lower case. names holds what each mark among them replaces.
	words, names []string
}

var testSyntax = sync.OnceValue(func() (s struct{ name, token, passes, shows, alone, denies, changesTest *regexp.Regexp }) {
	const (
		filler = `(?:(?:the|a|new|existing|all|both|then|and|unit|integration|regression|e2e|tests?|cases?) )*`
		list   = `(?:` + filler + `<(?:test|code)> )+(?:tests? )?`
	)
	s.name = regexp.MustCompile(`^(?:[^\s:]+::)*(?:Test[A-Z_0-9]\S*|test_\S+|test[A-Z]\S*|\S+Tests?[#.]\w+|\S*tests?::\S+)$`)
	s.token = regexp.MustCompile(`"[^"\n]+"|“[^”\n]+”|[;()|–—\n]|[^\s;()|–—]+(?:\(\))?`)
	s.passes = regexp.MustCompile(`^` + list + `(?:(?:must|should|still|all|both|now|is|are|stays?) )*(?:pass|passes|passing|succeeds?|green|no longer fails?|stops? failing) (?:in ci )?$`)
	s.shows = regexp.MustCompile(`(?:^| )(?:see|(?:tested|verified|covered|shown|proven|proved|checked)(?: by| in| with)?) ` + list + `$|` +
		`^` + list + `(?:shows?|covers?|proves?|verif(?:y|ies)|checks?) [^<]*$`)
	s.alone = regexp.MustCompile(`^` + list + `$`)
	s.denies = regexp.MustCompile(`\b(?:not|never|no longer|n t)(?: be)? $`)
	s.changesTest = regexp.MustCompile(`(?i)\b(?:remov|delet|drop|renam|replac|skip|disabl|fail|flak|mov|gone\b|no longer\b)`)
	return s
})

// namedTests returns the tests whose passing, by a criterion's own words, shows it: "TestA and `b` pass", "see TestA", "(TestA)".
// If it says anything else of a test, as in "TestA is removed", a pass shows nothing, and there are none.
func namedTests(text string) (names []string) {
	if !words.ContainsAny(text, "test", "Test") {
		return nil
	}
	patterns, namesATest := testSyntax(), false
	mayBeAboutTheTest := patterns.changesTest.MatchString(text)
	for _, c := range clauses(text) {
		said, hasTest := strings.Join(c.words, " ")+" ", slices.Contains(c.words, testMark)
		switch {
		case patterns.passes.MatchString(said):
			names = append(names, c.names...)
		case !hasTest:
		case patterns.shows.MatchString(said):
			before := said[:patterns.shows.FindStringIndex(said)[0]] + " "
			if strings.Contains(before, testMark) || patterns.denies.MatchString(before) {
				return nil
			}
			names = append(names, c.names[strings.Count(before, codeMark):]...)
		case patterns.alone.MatchString(said) && !mayBeAboutTheTest:
			names = append(names, c.names...)
		default:
			return nil
		}
		namesATest = namesATest || hasTest
	}
	if !namesATest {
		return nil // a criterion about `export` is not shown by a group of tests with that name
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// testsIn returns each test that a criterion names in whatever words, unless it is about removing, renaming or skipping tests.
func testsIn(text string) (names []string) {
	if !words.ContainsAny(text, "test", "Test") || testSyntax().changesTest.MatchString(text) {
		return nil
	}
	speaksOfTests := false // a setting may be called test_mode
	for _, c := range clauses(text) {
		names = append(names, slices.DeleteFunc(c.names, func(name string) bool { return !IsTestName(name) })...)
		speaksOfTests = speaksOfTests || words.ContainsAny(" "+strings.Join(c.words, " "), " test", " pass", " add", " cover", " assert", " green", " succe")
	}
	if !speaksOfTests {
		return nil
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// clauses cuts text into clauses.
func clauses(text string) []clause {
	all := []clause{{}}
	for span := range markdown.Spans(text) {
		if span.Kind == markdown.CodeSpan {
			all[len(all)-1].addName(span.Content())
		}
		if span.Kind != markdown.ProseSpan {
			continue
		}
		for _, token := range testSyntax().token.FindAllString(span.Raw, -1) {
			c, word := &all[len(all)-1], strings.Trim(token, `.,:()*"“”'`)
			switch {
			case IsTestName(word), word != "" && words.HasAnyPrefix(token, `"`, "“"):
				c.addName(word)
			default:
				c.words = append(c.words, words.Split(word)...)
			}
			if strings.Trim(token, ";()|–—\n-") == "" || strings.HasSuffix(token, ".") {
				all = append(all, clause{})
			}
		}
	}
	return all
}

// addName adds what is in backticks or quotes. It is a test's name if it is shaped like one, or follows the word "test".
func (c *clause) addName(name string) {
	before := " " + strings.Join(c.words[max(len(c.words)-2, 0):], " ")
	followsTest := slices.ContainsFunc([]string{" test", " tests", " tested by", " test case", " test cases"}, func(lead string) bool {
		return strings.HasSuffix(before, lead)
	})
	mark := codeMark
	if IsTestName(name) || followsTest && !glob.IsFileName(name) {
		mark = testMark
	}
	c.words, c.names = append(c.words, mark), append(c.names, name)
}

// IsTestName reports whether a word is shaped as the name of a test is.
func IsTestName(word string) bool {
	return words.ContainsAny(word, "test", "Test") && testSyntax().name.MatchString(word) && !glob.IsFileName(word)
}
