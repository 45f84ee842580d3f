package plan

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

// titleWords is how many words of a title are compared. Those are enough to know a longer one by, and keep the work linear.
const titleWords = 40

// titleTree holds the titles of a plan word by word, in lower case.
type titleTree struct {
	next map[titleStep]int
	// slices holds, for each node, those whose title ends there, in the plan's order. Node 0 is the root.
	slices [][]*slice
}

type titleStep struct {
	from int
	word string
}

// indexTitles adds each title, and the start of one that goes on with a remark or a second sentence.
func indexTitles(all []*slice) *titleTree {
	t := &titleTree{next: map[titleStep]int{}, slices: [][]*slice{nil}}
	for _, s := range all {
		title, _, _ := strings.Cut(asWords().Replace(strings.TrimPrefix(s.Title, "The ")), "\n")
		at, written := 0, tokensInAnyScript(title)
		for _, word := range written[:min(len(written), titleWords)] {
			if word == "(" {
				t.add(at, s)
			}
			step := titleStep{at, strings.ToLower(word)}
			if at = t.next[step]; at == 0 {
				at, t.next[step], t.slices = len(t.slices), len(t.slices), append(t.slices, nil)
			}
		}
		t.add(at, s)
	}
	return t
}

func (t *titleTree) add(node int, s *slice) { t.slices[node] = append(t.slices[node], s) }

// at returns the longest title that some tokens start with, as they write it, and every slice that has it.
func (t *titleTree) at(rest []string) (written []string, titled []*slice) {
	for n, node := 0, 0; n < len(rest); n++ {
		if node = t.next[titleStep{node, strings.ToLower(rest[n])}]; node == 0 {
			break
		}
		if t.slices[node] != nil {
			written, titled = rest[:n+1], t.slices[node]
		}
	}
	return written, titled
}

// tokensOf is tokens, but keeps the words in other scripts that are in a title.
func (t *titleTree) tokensOf(sentence string) []string {
	all := tokensInAnyScript(sentence)
	if !slices.ContainsFunc(all, isOtherScript) {
		return all
	}
	var kept []string
	for len(all) > 0 {
		written, _ := t.at(all)
		if written == nil && !isOtherScript(all[0]) {
			written = all[:1]
		}
		kept, all = append(kept, written...), all[max(len(written), 1):]
	}
	return kept
}

// meansCard reports whether the words of a title mean the card s, and not the thing that it builds. One word must keep its
// letter case, since "tests" need not be the card "Tests". Several that keep it count even where no slice is expected,
// as does a title in a script whose cues gavel does not know.
func meansCard(written []string, s *slice, isExpected bool) bool {
	keepsCase := strings.Contains(s.Title, written[0])
	switch {
	case slices.ContainsFunc(written, isOtherScript):
		return true
	case len(written) == 1:
		return keepsCase && isExpected
	}
	return keepsCase || isExpected
}

// has reports whether s is among some slices that are in the plan's order.
func has(list []*slice, s *slice) bool {
	if s == nil {
		return false
	}
	_, found := slices.BinarySearchFunc(list, s, byPosition)
	return found
}

func without(list []*slice, s *slice) []*slice {
	return slices.DeleteFunc(slices.Clone(list), func(other *slice) bool { return other == s })
}

// readTitles reads the titles in an entry that says more than one: "S1 and the Store", "Store must be merged", "Store (for the schema)".
func (sc *scanner) readTitles(entry string) {
	for _, joiner := range []string{"(and ", " and ", " + ", " & "} {
		entry = strings.ReplaceAll(entry, joiner, ",")
	}
	for _, part := range splitEntries(entry) {
		part, _, _ = strings.Cut(part, "(")
		title := words.Split(strings.TrimPrefix(strings.TrimSpace(part), "and "))
		for len(title) > 0 && isStatementWord(title[len(title)-1]) {
			title = title[:len(title)-1]
		}
		if found := sc.titled(strings.Join(title, " ")); !slices.Contains(found, sc.from) {
			sc.add(found...)
		}
	}
}

func isStatementWord(word string) bool {
	return slices.Contains(beforeStatement, word) || slices.Contains(afterStatement, word)
}
