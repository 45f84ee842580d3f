package criteria

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

var subjectSyntax = sync.OnceValue(func() (s struct{ pointer, testsSkipped, noneSkipped, removal, place, declaration *regexp.Regexp }) {
	// A pointer only says where a behaviour is specified or served, as "per docs/spec.md" and "GET /docs" do.
	s.pointer = regexp.MustCompile(`(?i:\b(?:as (?:documented|described|explained|specified|defined) in|per|according to|matches|links? to)|[(;,.] ?see) (?:the )?\S+|` +
		`(?i:\b(?:as|the|which is|that is) documented\b|\bdocs (?:endpoint|route|command))|\b(?:GET|POST) /\S+`)
	s.testsSkipped = regexp.MustCompile(`\btests? (?:is|are|must be) (?:skipped|disabled)\b`)
	s.noneSkipped = regexp.MustCompile(`\bno (?:\w+ ){0,2}tests? (?:\w+ ){0,2}(?:skipped|disabled)\b|\b(?:no|without) (?:\w+ )?(?:skipped|skipping|disabled) (?:\w+ )?tests\b|` +
		`\btests\b.* (?:(?:no|zero|without) skips|(?:none|nothing|zero|not) (?:\w+ )?skipped)\b`)
	s.removal = regexp.MustCompile(`^(?:remove|delete|drop) |\b(?:removed|deleted|dropped|gone)(?:$| from\b)|\bno longer\b|^no .*\b(?:remains?|left)\b`)
	// place matches the end of a criterion that says what something is removed from.
	s.place = regexp.MustCompile(` (?:from|in|of) .*`)
	s.declaration = regexp.MustCompile(`\b(?:def|func|function|fn|class|type|const)\s+(\w+)`)
	return s
})

// subject returns the words of the criterion that say what is asked for.
func (c Criterion) subject() string { return subjectSyntax().pointer.ReplaceAllString(c.Text, " ") }

// AsksThatNoTestIsSkipped reports whether the criterion is that every test runs.
func (c Criterion) AsksThatNoTestIsSkipped() bool {
	return subjectSyntax().noneSkipped.MatchString(words.Phrase(c.Text))
}

// AsksToSkipTests reports whether the criterion is that some tests do not run.
func (c Criterion) AsksToSkipTests() bool {
	return subjectSyntax().testsSkipped.MatchString(words.Phrase(c.Text))
}

// AsksForTests reports whether the criterion is about tests, so that writing one can meet it.
func (c Criterion) AsksForTests() bool {
	return words.ContainsAny(" "+words.Phrase(c.subject())+" ",
		" test", "tests ", " spec ", " specs ", " cover", " assert", " fixture", " benchmark", " regression", " e2e ", " fuzz", " mock", " fake ", "测试", "テスト")
}

// AsksForRemoval reports whether the criterion is that something is gone, which leaves nothing in the head to quote.
func (c Criterion) AsksForRemoval() bool {
	return subjectSyntax().removal.MatchString(words.Phrase(c.Text))
}

// IsStillDeclaredIn reports whether the criterion is that something is removed, and some code declares that.
func (c Criterion) IsStillDeclaredIn(code string) bool {
	if !c.AsksForRemoval() || strings.Contains(c.Text, "no longer") && !strings.Contains(c.Text, "no longer exist") {
		return false
	}
	subject := strings.FieldsFunc(subjectSyntax().place.ReplaceAllString(c.Text, ""), func(r rune) bool { return r != '_' && !words.IsAlphanumeric(r) })
	return slices.ContainsFunc(subjectSyntax().declaration.FindAllStringSubmatch(code, -1), func(match []string) bool { return slices.Contains(subject, match[1]) })
}

// sayNothingOfCode lists the words of a criterion for a removal that any code may have.
var sayNothingOfCode = strings.Fields(`a an the is are be no not if in of or and for to from with when return returns
	remove removed delete deleted drop dropped gone longer remain remains left`)

// SpeaksOf reports whether the criterion shares a word with some code. Words that start alike count as one.
func (c Criterion) SpeaksOf(code string) bool {
	const stemLength = 4
	stem := func(word string) string { return strings.TrimSuffix(word[:min(len(word), stemLength)], "s") }
	inCode := map[string]bool{}
	for _, word := range words.Split(words.SplitCamelCase(code)) {
		inCode[stem(word)] = true
	}
	return slices.ContainsFunc(words.Split(words.SplitCamelCase(c.Text)), func(word string) bool {
		return inCode[stem(word)] && !slices.Contains(sayNothingOfCode, word)
	})
}

// Names reports whether the criterion has the name of a file.
func (c Criterion) Names(file string) bool { return strings.Contains(c.subject(), shortName(file)) }

// shortName returns the least with which a text names a file. One in capitals, such as SECURITY.md, needs no extension.
func shortName(file string) string {
	_, name := path.Split(file)
	if stem := strings.TrimSuffix(name, path.Ext(name)); stem == strings.ToUpper(stem) && len(stem) > len("API") {
		return stem
	}
	return name
}
