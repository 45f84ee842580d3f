package criteria

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A criterion may ask for a result in any order of words: "Code passes lint", "No failing tests", "The full suite is green".
// So a result is a stretch that has only the words of one, among them what is run and that it passes.

var (
	// toolWords maps a word for something that is run to the name of a check that shows it.
	toolWords = map[string]string{
		"lint": "lint", "linter": "lint", "linters": "lint", "linting": "lint", "build": "build", "builds": "build", "compiles": "build", "compile": "build",
		"compiler": "build", "typecheck": "typecheck", "typechecks": "typecheck", "precommit": "pre-commit",
		"vet": "vet", "mypy": "mypy", "pyright": "pyright", "ruff": "ruff", "eslint": "eslint", "tsc": "tsc", "clippy": "clippy",
	}
	suiteWords = strings.Fields("test tests specs suite suites pytest jest vitest ci checks")
	// testKinds each name a part of the tests, which may have a check or a directory of its own.
	testKinds = strings.Fields("unit integration e2e smoke")
	// resultWords are all the others, beside leadInWords, that a criterion has if it asks only that something passes.
	resultWords = strings.Fields(`pass passes passed passing green succeed succeeds successfully clean cleanly exit exits return returns code status zero no
		longer fail fails failing without with error errors failure failures warning warnings report reports show shows run runs running still now locally
		new existing current command commands full whole entire there including include included ones old unchanged unmodified modification modifications
		changes continue continues keep keeps stay stays remain remains after pipeline hook hooks under project not do does don doesn isn t break broken regressions`)
	// The words of a result may also have these among them, which ask for more.
	workWords = strings.Fields("written added updated from")

	asOneWord = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("type checking", "typecheck", "type checker", "typecheck", "type checks", "typecheck", "type check", "typecheck",
			"type errors", "typecheck errors", "pre commit", "precommit", "end to end", "e2e")
	})
	// passes captures the word after it, which may show that something is passed on.
	passes = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:pass(?:e[sd]|ing)?|green|succeeds?|(?:is|are) clean|cleanly|successfully|no longer (?:fails?|warns|reports \w+))\b ?(\w*)|` +
			`\b(?:exits?|returns?) (?:with )?(?:(?:exit|code|status) )*(?:0|zero)\b|\b(?:no|0|zero|without) (?:\w+ ){0,2}(?:errors?|fail(?:ures?|ing)|warnings?|regressions)\b|` +
			`(?:\bnot|n t) (?:fail|break|broken)\b`)
	})
	passesOn = strings.Fields("the a an its their it them this that through to along over by")
	// conditionWords start a clause that says when something happens, and asks for nothing itself.
	conditionWords = strings.Fields("after when if once before")
)

// saysItPasses reports whether a phrase says that something passes, and not that it passes a value on.
func saysItPasses(phrase string) bool {
	return slices.ContainsFunc(passes().FindAllStringSubmatch(strings.ReplaceAll(phrase, "es the test", "es test"), -1), func(match []string) bool {
		return !slices.Contains(passesOn, match[1])
	})
}

func isWordOfResult(word string) bool {
	return toolWords[word] != "" || slices.Contains(slices.Concat(suiteWords, testKinds, resultWords), word) || isLeadIn(word)
}

// resultsIn returns what a phrase says must pass, and whether it says so of anything. Tests that it picks by other words get no Run.
func resultsIn(phrase string) (runs []Run, isResult bool) {
	if !saysItPasses(phrase) {
		return nil, false
	}
	all := strings.Fields(asOneWord().Replace(phrase))
	for start, end := 0, 0; start < len(all); start = end + 1 {
		for end = start; end < len(all) && (isWordOfResult(all[end]) || slices.Contains(workWords, all[end])); {
			end++
		}
		stretch := all[start:end]
		subject := subjectOf(stretch)
		if subject < 0 || !saysItPasses(strings.Join(stretch, " ")) {
			continue
		}
		if isCondition := start > 0 && slices.ContainsFunc(stretch[:subject], isConditionWord); !isCondition {
			isOfAll := len(stretch) == len(all) || slices.Contains(stretch[:subject], "all") || slices.Contains(stretch[:subject], "and")
			runs, isResult = append(runs, runsOf(stretch, isOfAll)...), true
		}
	}
	return runs, isResult
}

// subjectOf returns the index of the first word for something that is run, or -1. "Build a report" and "password checks" have none.
func subjectOf(stretch []string) int {
	for i, word := range stretch {
		isVerb := strings.HasPrefix(word, "build") && i+1 < len(stretch) && slices.Contains(passesOn, stretch[i+1])
		isOtherCheck := word == "checks" && !slices.Contains(stretch[:i], "all")
		if isRun := toolWords[word] != "" || slices.Contains(suiteWords, word); isRun && !isVerb && !isOtherCheck {
			return i
		}
	}
	return -1
}

func isConditionWord(word string) bool { return slices.Contains(conditionWords, word) }

// runsOf returns the tools and the kinds of tests that some words name. With isOfAll, tests of no kind are all of them.
func runsOf(stretch []string, isOfAll bool) (runs []Run) {
	namesSuite := slices.ContainsFunc(stretch, func(word string) bool { return slices.Contains(suiteWords, word) && word != "ci" && word != "checks" })
	hasKind := false
	for _, word := range stretch {
		switch isKind := slices.Contains(testKinds, word) && namesSuite; {
		case toolWords[word] != "":
			runs = append(runs, Run{Command: toolWords[word]})
		case isKind && word == "unit": // any run of all the tests has those
			runs, hasKind = append(runs, Run{Command: word, IsOfTests: true}), true
		case isKind:
			runs, hasKind = append(runs, Run{Command: word, Paths: []string{word + "/"}}), true
		}
	}
	if isOfTests := namesSuite || runs == nil; isOfTests && isOfAll && !hasKind {
		runs = append(runs, Run{IsOfTests: true})
	}
	return runs
}

// asksForMoreThanRuns reports whether a criterion has words that the passing of its commands does not show.
func asksForMoreThanRuns(text string) bool {
	prose, _ := cutCommands(strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		return !strings.Contains(word, "`") && (strings.Contains(word, "/") || IsTestFile(strings.Trim(word, ".,()")))
	}), " "))
	return slices.ContainsFunc(strings.Fields(asOneWord().Replace(prose)), func(word string) bool { return !isWordOfResult(word) })
}
