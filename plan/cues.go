package plan

import (
	"slices"
	"strings"
	"sync"
)

// cue is what some words say of the slices before and after them. The zero value says nothing.
type cue struct {
	direction direction
	// isPlain is set when the words can hardly mean anything but that the two are not built at the same time.
	isPlain bool
}

type direction int8

const (
	unknown     direction = iota
	anyOrder              // "S1 conflicts with S2"
	leftFirst             // "S1 before S2"
	rightFirst            // "S1 after S2"
	independent           // "S1 in parallel with S2"
)

// cues lists the words that relate two slices. A word may also end in "s".
var cues = []struct {
	cue
	words []string
}{
	{cue{rightFirst, true}, []string{"after", "once", "depend", "dependent", "blocked", "wait", "follow"}},
	{cue{rightFirst, false}, []string{
		"need", "require", "use", "using", "reuse", "call", "read", "extend", "build", "from", "when", "assume", "based", "stacked", "relies", "rely",
		"consume", "upstream", "parent", "prerequisite", "blocker", "followup",
	}},
	{cue{leftFirst, true}, []string{"before", "then", "block", "blocking", "unblock", "precede"}},
	{cue{leftFirst, false}, []string{"needed", "required", "used", "first", "enable", "feed"}},
	{cue{anyOrder, true}, []string{"till", "conflict"}},
	{cue{anyOrder, false}, []string{"share", "both", "sequential", "sequentially", "serial", "serially", "order"}},
	{cue{independent, false}, []string{"parallel", "parallelize", "parallelise", "independent", "independently", "concurrent", "concurrently", "alongside", "simultaneously", "unlike"}},
}

// cueOf returns what a word in lower case says, which may follow "not".
func cueOf(word string, isDenied bool) cue {
	if isDenied && word == "without" {
		return cue{direction: rightFirst}
	}
	for _, row := range cues {
		switch {
		case !slices.Contains(row.words, word) && !slices.Contains(row.words, strings.TrimSuffix(word, "s")):
		case !isDenied:
			return row.cue
		case row.direction == independent:
			return cue{anyOrder, true}
		case word == "before", word == "till":
			return cue{rightFirst, true}
		case word == "depend", word == "need", word == "wait", word == "conflict", word == "blocked":
			return cue{direction: independent}
		}
	}
	return cue{}
}

// asWords spells as words the marks and phrases that are cues, and ends each sentence with a line feed.
var asWords = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"-->", " then ", "==>", " then ", "->", " then ", "=>", " then ", "─>", " then ", "→", " then ", "⇒", " then ", "▶", " then ", "►", " then ",
		"<-", " after ", "←", " after ", "∥", " parallel ", "same time", "parallel", "side by side", "parallel", "any order", "parallel",
		"no overlap", "parallel", "No overlap", "parallel",
		"until ", "till ", "Until ", "till ", "ollow-up", "ollowup", "is a prerequisite", "is needed", "is a blocker", "is needed", "goes last", "after everything", "this last", "this after everything",
		"followed by ", " then ", "inally ", "inally then ", "inally, ", "inally then ", "Lastly, ", "then ", "Next, ", "then ", "Afterwards", "then",
		"before anything else", "before everything else", "before any other", "before all other",
		"at the end.", "last.", "do this first", "this before everything", "Do this first", "this before everything",
		"Last step,", "this after everything,", "Last step.", "this after everything.", "Final step,", "this after everything,", "Final step.", "this after everything.",
		"is the last step", "after everything", "is the final step", "after everything",
		"be the last step", "after everything", "be the final step", "after everything", "oes in last", "oes after everything", "hen the rest", " after the others",
		" #", " step ", "the rest", "the others", "The rest", "the others", "remaining ", "other ",
		"prior to", "before", "Prior to", "before", "one at a time", "serially",
		"依赖 ", " needs ", "依赖于", " needs ", "依赖：", " needs ", "依存：", " needs ",
		"épend de", " needs ", "epende de", " needs ", "bhängig von", " needs ", "ависит от", " needs ",
		"после ", " needs ", "После ", " needs ", "之后", " first ", "完成后", " first ", "の後", " first ",
		"n't ", " not ", "n’t ", " not ", "cannot ", "not ", "Cannot ", "not ", ". ", "\n", ";", "\n", "。", "\n")
})

func (c cue) isDirected() bool { return c.direction == leftFirst || c.direction == rightFirst }

func (c cue) weight() (n int) {
	if c.isPlain {
		n += 2
	}
	if c.isDirected() {
		n++
	}
	return n
}
