package criteria

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

var subjectSyntax = sync.OnceValue(func() (s struct{ pointer, testsPass, testsSkipped, support, forTests, tests *regexp.Regexp }) {
	const support = `(?:fixture|fake|mock|stub|helper|factory|factories|benchmark|test data|test config\w*)s?`
	// A pointer only says where a behaviour is specified or served, as "per docs/spec.md" and "GET /docs" do.
	s.pointer = regexp.MustCompile(`(?i:\b(?:as (?:documented|described|explained|specified|defined) in|per|according to)|[(;,.] ?see) (?:the )?\S+|\b(?:GET|POST) /\S+`)
	s.testsPass = regexp.MustCompile(`\b(?:tests?|specs|test suite) (?:(?:still|all|must|should|are|is|stays?|continues? to) )*` +
		`(?:pass|passes|passing|green)(?:$| (?:and|with|without|in|on|for|after|locally|unchanged)\b)`)
	s.testsSkipped = regexp.MustCompile(`\btests? (?:is|are|must be) (?:skipped|disabled)\b`)
	s.support = regexp.MustCompile(`\b` + support + `\b`)
	s.forTests = regexp.MustCompile(`\b(?:test )?` + support + `\b|\b(?:for|to) (?:\w+ )?tests\b|\bopenapi spec\b`)
	s.tests = regexp.MustCompile(`\b(?:tests?|tested|specs?|cover\w*|assert\w*)\b`)
	return s
})

// subject returns the words of the criterion that say what is asked for.
func (c Criterion) subject() string { return subjectSyntax().pointer.ReplaceAllString(c.Text, " ") }

// AsksThatTestsPass reports whether the criterion is about the result of tests, which no text can show.
func (c Criterion) AsksThatTestsPass() bool {
	return subjectSyntax().testsPass.MatchString(words.Phrase(c.Text))
}

// AsksToSkipTests reports whether the criterion is that some tests do not run.
func (c Criterion) AsksToSkipTests() bool {
	return subjectSyntax().testsSkipped.MatchString(words.Phrase(c.Text))
}

// AsksForTestSupport reports whether the criterion asks for no test, but for something that is kept with the tests:
// a fixture, a fake, documentation or that very file.
func (c Criterion) AsksForTestSupport(file string) bool {
	syntax, subject := subjectSyntax(), c.subject()
	phrase := words.Phrase(strings.ReplaceAll(subject, file, " "))
	if syntax.tests.MatchString(syntax.forTests.ReplaceAllString(phrase, " ")) {
		return false
	}
	return syntax.support.MatchString(phrase) || strings.Contains(subject, shortName(file)) || c.AsksOnlyForDocumentation("")
}

// shortName returns the least with which a text names a file. One in capitals, such as SECURITY.md, needs no extension.
func shortName(file string) string {
	_, name := path.Split(file)
	if stem := strings.TrimSuffix(name, path.Ext(name)); stem == strings.ToUpper(stem) && len(stem) > len("API") {
		return stem
	}
	return name
}
