package coordinator

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/criteria"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// quoteEvidence checks that an answer's quote is in its file of the head exactly once, and is the work and not a text about it.
func quoteEvidence(r *locatedReview, reviewer *reviewerState, c criteria.Criterion, a findings.CriterionAnswer) judgedEvidence {
	refuse := func(lacks shortfall, why string) judgedEvidence {
		return judgedEvidence{Evidence{Status: Unproven, Reviewer: reviewer.Reviewer, Detail: why}, lacks}
	}
	if a.Status != findings.Met || a.File == "" || !source.HoldsCode(a.Quote) {
		return refuse(notQuoted, "it quotes no file")
	}
	file := r.file(r.paths.resolve(a.File, reviewer.policy.Root))
	if !file.hasText() {
		return refuse(notQuoted, findings.Shorten(a.File, titleInReason)+" is not a text file of the head")
	}
	if r.holdsBrief(file.path) || restates(c, file.path, a.Quote) {
		return refuse(notQuoted, "it quotes the brief")
	}
	places, language := file.lines().Cite(a.Quote, file.removals().Text), syntax.Of(file.path)
	if language.IsDocumentation || !c.AsksOnlyForDocumentation("") {
		inCode := file.lines().CiteCode(a.Quote, file.removals().Text, language)
		if inCode == nil && places != nil {
			return refuse(notCode, "it quotes a comment in "+file.path)
		}
		places = inCode
	}
	switch {
	case len(places) == 0:
		return refuse(notQuoted, "its quote is not in "+file.path)
	case len(places) > 1:
		return refuse(notQuoted, "its quote is in "+file.path+" more than once")
	case c.AsksThatTestsPass():
		return refuse(needsCheck, "only a check can show that tests pass")
	}
	var blocks source.Blocks
	if !language.IsDocumentation {
		blocks = file.lines().BlocksAt(places[0].First, language)
	}
	switch {
	case isDocument(file.path) && !r.mayBeMetIn(file.path, c):
		return refuse(onlyDocumented, "it quotes "+file.path+", and the criterion asks for more than documentation")
	case isTestOffered(file.path, blocks, a.Quote, c):
		return refuse(needsCheck, "it quotes a test, which shows the criterion only by passing")
	case isUnfinished(a.Quote, blocks, c):
		return refuse(notCode, "what it quotes is unfinished")
	}
	return judgedEvidence{Evidence{Status: Cited, Reviewer: reviewer.Reviewer, File: file.path, Line: places[0].First, Detail: a.Detail}, noShortfall}
}

// holdsBrief reports whether a file of the head is the brief, or has a copy of it.
func (in *Input) holdsBrief(path string) bool {
	return path == in.BriefFile || strings.Contains(words.WithLineFeeds(in.Snapshot.Files[path]), words.WithLineFeeds(strings.TrimSpace(in.Brief)))
}

// isData reports whether a file holds settings or records, and no code.
func isData(file string) bool {
	return slices.Contains([]string{".txt", ".json", ".jsonl", ".yaml", ".yml", ".toml", ".csv"}, strings.ToLower(path.Ext(file)))
}

// restates reports whether a quote only repeats a criterion, from a file that may be a list of tasks.
func restates(c criteria.Criterion, file, quote string) bool {
	minWords := 1
	if isData(file) || path.Ext(file) == ".feature" {
		minWords = 4 // fewer may be a setting that the criterion spells out
	} else if !syntax.Of(file).IsDocumentation {
		return false
	}
	quoted := newBrief(quote)
	return quoted.has(c.Text, minWords) || quoted.has(c.Source, minWords)
}

// isDocument reports whether a file is for people to read: documentation, or notes on the work.
func isDocument(file string) bool {
	return syntax.Of(file).IsDocumentation || glob.CompileIgnoringCase("*{notes,progress,todo,plan,summary}*.txt").Match(file)
}

// testSyntax matches the line that opens a test, or an annotation above it: in any file, and in a file of tests.
var testSyntax = sync.OnceValue(func() (s struct{ anywhere, amongTests *regexp.Regexp }) {
	s.anywhere = regexp.MustCompile("(?m)^(?:x?(?:it|test|describe)[.\\w]*[( ]\\s*[\"'`]|" +
		`#\[(?:cfg\(test\)|[\w:]*test\b)|@\w*[Tt]est\b|\[(?:Fact|Theory|Test)|TEST\w*\(|class .*TestCase\b)`)
	s.amongTests = regexp.MustCompile(`\b(?:[Tt]est(?:[A-Z_(]|\b)|Fuzz|Scenario|(?:it|describe)\b)`)
	return s
})

// isTestFile reports whether a file holds tests or their data.
func isTestFile(file string) bool {
	switch {
	case syntax.Of(file).IsDocumentation:
		return false
	case glob.CompileIgnoringCase("{testdata,__snapshots__,__mocks__}/", "*.feature").Match(file):
		return true
	case isData(file):
		return isTest(path.Dir(file) + "/") // the workflow test.yml is no test
	}
	return isTest(file)
}

// isTestOffered reports whether a quote is offered in place of a test's result. No text shows that a test runs, so from a test
// only its skip counts, and from the rest of its file only what supports the tests, each where the criterion asks for that.
func isTestOffered(file string, blocks source.Blocks, quote string, c criteria.Criterion) bool {
	switch {
	case c.AsksToSkipTests() && words.ContainsAny(strings.ToLower(quote), "skip", "ignore", "disabled", "go:build"):
		return false
	case testSyntax().anywhere.MatchString(blocks.Heads):
		return true
	}
	return isTestFile(file) && (testSyntax().amongTests.MatchString(blocks.Heads) || !c.AsksForTestSupport(file))
}

// mayBeMetIn reports whether a file of documentation can meet a criterion, where otherwise it only says that code does.
// It can if the criterion asks for nothing else, or does not say what it is about and the file is the work itself.
func (in *Input) mayBeMetIn(file string, c criteria.Criterion) bool {
	switch {
	case c.AsksOnlyForDocumentation(file):
		return true
	case c.AsksForDocumentation():
		return false
	}
	return isProductText(file, c) || !c.IsFromPlan() && in.isDocumentationAlone(file)
}

// isProductText reports whether markdown is itself a product: what an agent is told, a template, or a site's page if that is asked for.
func isProductText(file string, c criteria.Criterion) bool {
	isLike := func(patterns ...string) bool { return glob.CompileIgnoringCase(patterns...).Match(file) }
	if isLike("*.mdx", "content/") {
		return words.ContainsAny(" "+words.Phrase(c.Text)+" ", " page ", " post ", " site ", " website ")
	}
	return isLike("skill.md", "*template*", "{skills,agents,commands,prompts}/") && !isLike("{doc,docs}/", "{readme,changelog}*")
}

// isDocumentationAlone reports whether the work as a whole is documentation: by its card's files, or by its title and its change.
func (in *Input) isDocumentationAlone(quotedFile string) bool {
	mayBeCode := func(file string) bool {
		return !syntax.Of(file).IsDocumentation && !words.HasAnyPrefix(strings.TrimPrefix(file, "/")+"/", "doc/", "docs/")
	}
	if in.Card != nil && len(in.Card.Files) > 0 {
		return !slices.ContainsFunc(in.Card.Files, mayBeCode)
	}
	changesCode := slices.ContainsFunc(in.Change.Files, func(f change.File) bool { return mayBeCode(f.Path) })
	return !changesCode && titleOf(in.Brief).AsksOnlyForDocumentation(quotedFile)
}

// titleOf returns the first line of a brief, which says what the work as a whole is.
func titleOf(brief string) criteria.Criterion {
	line, _, _ := strings.Cut(strings.TrimSpace(brief), "\n")
	return criteria.Criterion{Text: strings.TrimLeft(line, "# ")}
}

// unfinishedMark is one way in which a text shows that work is not done.
type unfinishedMark struct {
	// inQuote matches it in a quote, and inStatements, if it is set, as a statement that makes a stub of its whole block.
	inQuote, inStatements *regexp.Regexp
	// askedWith holds the words with which a criterion asks for just that.
	askedWith []string
}

var unfinishedMarks = sync.OnceValue(func() []unfinishedMark {
	const stub = `\b(?:todo|unimplemented)!\(|(?:raise|throw|throw new) NotImplemented`
	const notImplemented = `(?i:\bnot (?:yet )?implemented\b)`
	return []unfinishedMark{{
		inQuote:   regexp.MustCompile(`(?:^|[^.\w])(?:TODO|FIXME)[:(]|(?://|#|--|/\*)\s*(?:TODO|FIXME)\b`),
		askedWith: []string{"todo comment", "fixme", "stub"},
	}, {
		inQuote:   regexp.MustCompile(`[-*] \[ \] `),
		askedWith: []string{"checklist", "box", "template"},
	}, {
		inQuote:      regexp.MustCompile(stub + `|` + notImplemented + `|\bdef .*:\s+pass\s*$`),
		inStatements: regexp.MustCompile(`(?m)^(?:` + stub + `|[\w.]+[ (].*` + notImplemented + `)`),
		askedWith:    []string{"not implemented", "notimplemented", "stub", "abstract", "interface", "501"},
	}}
})

// isUnfinished reports whether a quote has a TODO or an open box, or is of a stub, and the criterion does not ask for that.
func isUnfinished(quote string, blocks source.Blocks, c criteria.Criterion) bool {
	return slices.ContainsFunc(unfinishedMarks(), func(mark unfinishedMark) bool {
		isInStub := mark.inStatements != nil && mark.inStatements.MatchString(blocks.Statements)
		return (isInStub || mark.inQuote.MatchString(quote)) && !words.ContainsAny(strings.ToLower(c.Text), mark.askedWith...)
	})
}
