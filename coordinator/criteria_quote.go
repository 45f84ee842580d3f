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

// lookUpQuote checks that an answer's quote is in its file of the head exactly once, and is the work and not a text about it.
// If it quotes a test, it also returns the names that a check may report for that.
func lookUpQuote(r *locatedReview, reviewer *reviewerState, c criteria.Criterion, a findings.CriterionAnswer) (_ judgedEvidence, tests []string) {
	refuse := func(lacks shortfall, why string) (judgedEvidence, []string) {
		return judgedEvidence{Evidence{Status: Unproven, Reviewer: reviewer.Reviewer, Detail: why}, lacks}, tests
	}
	if c.AsksForARun {
		return refuse(needsCheck, "only a check can show that tests pass")
	}
	if a.Status != findings.Met || a.File == "" || !source.HoldsCode(a.Quote) {
		return refuse(notQuoted, "it quotes no file")
	}
	file := r.file(r.paths.resolve(a.File, reviewer.policy.Root))
	cited := judgedEvidence{Evidence{Status: Cited, Reviewer: reviewer.Reviewer, File: file.path, Detail: a.Detail}, noShortfall}
	switch {
	case r.holdsBrief(file.path) || restates(c, file.path, a.Quote):
		return refuse(notQuoted, "it quotes the brief")
	case c.AsksForRemoval() && r.showsRemoval(file.fileText, a.Quote, c):
		return cited, nil
	case c.IsStillDeclaredIn(a.Quote):
		return refuse(notCode, "it quotes what is to be removed")
	case !file.hasText():
		return refuse(notQuoted, findings.Shorten(a.File, titleInReason)+" is not a text file of the head")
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
	case isDocument(file.path) && !r.mayBeMetIn(file.path, c):
		return refuse(onlyDocumented, "it quotes "+file.path+", and the criterion asks for more than documentation")
	}
	var blocks []source.Block
	if cited.Line = places[0].First; !language.IsDocumentation {
		blocks = file.lines().BlocksAt(cited.Line, language)
	}
	if isTestCode(file.path, blocks) && !c.AsksToSkipTests() {
		tests = testsOf(file.path, blocks, a)
		switch check := checkThatDidNotPass(r.checks, tests); {
		case !r.mayBeMetByTest(file.path, c):
			return refuse(needsCheck, "it quotes a test, which shows the criterion only by passing")
		case check != "":
			return refuse(notPassed, "it quotes a test that was skipped or failed in "+check)
		case countsAsSkipped(blocks):
			return refuse(notPassed, "it quotes a test that is skipped")
		}
	}
	if isUnfinished(a.Quote, blocks, c) || isUnfinished(shortFunctionAt(file.lines(), cited.Line, blocks), nil, c) {
		return refuse(notCode, "what it quotes is unfinished")
	}
	return cited, tests
}

// showsRemoval reports whether the change took a quote out of a file, which has it nowhere now, and that is the work.
func (in *Input) showsRemoval(file *fileText, quote string, c criteria.Criterion) bool {
	if isOfNamedFile := file.deleted() && c.SpeaksOf(strings.TrimSuffix(file.path, path.Ext(file.path))); !isOfNamedFile && !c.SpeaksOf(quote) {
		return false
	}
	if isDocument(file.path) && !in.mayBeMetIn(file.path, c) {
		return false
	}
	if isTestCode(file.path, nil) && !in.mayBeMetByTest(file.path, c) {
		return false
	}
	hasOnlyMoved := !c.Names(file.path) && in.addsElsewhere(file.path, quote)
	return !hasOnlyMoved && file.removals().CiteRemoved(quote, source.New(file.content), syntax.Of(file.path))
}

// addsElsewhere reports whether the change adds the first line of a quote to another file of code.
func (in *Input) addsElsewhere(path, quote string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(quote, "-")), "\n")
	for _, f := range in.Change.Files {
		for line := range f.Lines() {
			isOtherCode := f.Path != path && !isDocument(f.Path)
			if line.Op == change.Add && strings.TrimSpace(line.Text) == strings.TrimSpace(first) && isOtherCode {
				return true
			}
		}
	}
	return false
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

// mayBeMetByTest reports whether the text of a test can meet a criterion: if that, or the brief's title, asks for tests.
func (in *Input) mayBeMetByTest(file string, c criteria.Criterion) bool {
	return c.AsksForTests() || c.Names(file) || titleOf(in.Brief).AsksForTests()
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

// isProductText reports whether markdown is itself a product: what an agent is told, a template, a licence, or a site's page if that is asked for.
func isProductText(file string, c criteria.Criterion) bool {
	isLike := func(patterns ...string) bool { return glob.CompileIgnoringCase(patterns...).Match(file) }
	if isLike("*.mdx", "content/") {
		return words.ContainsAny(" "+words.Phrase(c.Text)+" ", " page ", " post ", " site ", " website ")
	}
	return isLike("skill.md", "*template*", "licen[sc]e*", "{skills,agents,commands,prompts}/") && !isLike("{doc,docs}/", "{readme,changelog}*")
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
func isUnfinished(quote string, blocks []source.Block, c criteria.Criterion) bool {
	quote = withoutOtherTODOs(quote, c)
	return slices.ContainsFunc(unfinishedMarks(), func(mark unfinishedMark) bool {
		isStub := func(b source.Block) bool {
			return mark.inStatements != nil && b.Head != "" && mark.inStatements.MatchString(b.Opening())
		}
		isMarked := mark.inQuote.MatchString(quote) || slices.ContainsFunc(blocks, isStub)
		return isMarked && !words.ContainsAny(strings.ToLower(c.Text), mark.askedWith...)
	})
}

// shortFunctionAt returns the text of a function that starts on a line and has one statement, or "". A TODO there is about all of it.
func shortFunctionAt(text *source.Text, line int, blocks []source.Block) string {
	if len(blocks) == 0 || testName(blocks[0]) == "" || strings.Count(blocks[0].Body, "\n") > 1 {
		return ""
	}
	const withComment = 2
	function, _, _ := strings.Cut(text.Lines(source.Span{First: line, Last: line + withComment}), "\n\n")
	return function
}

// todoBesideCode captures the words of a TODO that follows a call or a condition on its line, or is right above one.
var todoBesideCode = sync.OnceValue(func() *regexp.Regexp {
	const code, todo = `(?:\w\(|\bif\b)`, `(?://|#)\s*TODO\b(.+)`
	return regexp.MustCompile(code + `.*` + todo + `|` + todo + `\n[^#/\n]*` + code)
})

// withoutOtherTODOs takes the mark off each TODO that is beside working code, and speaks of other work than the criterion.
func withoutOtherTODOs(quote string, c criteria.Criterion) string {
	const stemLength = 4
	ownWork := " " + words.Phrase(c.Text) + " implement stub placeholder real actual this "
	isOfOwnWork := func(word string) bool {
		return len(word) >= stemLength && strings.Contains(ownWork, " "+word[:stemLength])
	}
	for _, m := range todoBesideCode().FindAllStringSubmatch(quote, -1) {
		if note := words.Split(m[1] + m[2]); len(note) > 1 && !slices.ContainsFunc(note, isOfOwnWork) {
			quote = strings.Replace(quote, m[0], strings.Replace(m[0], "TODO", "", 1), 1)
		}
	}
	return quote
}
