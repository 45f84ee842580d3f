package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// beforeStatement may come before the words with which a sentence states a dependency, and afterStatement after its ids.
var (
	beforeStatement = []string{
		"this", "it", "is", "must", "should", "can", "will", "be", "only", "also", "do", "done", "note",
		"start", "starts", "begin", "land", "lands", "merge", "come", "comes", "run", "runs", "build", "built",
	}
	afterStatement = []string{"is", "are", "has", "have", "been", "done", "merged", "merges", "land", "lands", "landed", "complete", "finished", "in", "first"}
)

// statedNeeds returns the ids after which a sentence says that its card comes: "This slice depends on S1.", "Start once S1 is done".
func (r *resolver) statedNeeds(sentence string) string {
	const longestLabel = 2
	all := strings.Fields(sentence)
	for len(all) > 0 && (slices.Contains(beforeStatement, words.Phrase(all[0])) || card.Noun(all[0]) != "") {
		all = all[1:]
	}
	for n := min(len(all), longestLabel); n > 0; n-- {
		label := words.Phrase(strings.Join(all[:n], " "))
		if !card.IsNeedsLabel(label) && label != "once" && label != "wait for" {
			continue
		}
		// "Needs S3 buckets" and "After S3 lands, drop the flag" may say something else.
		ids, rest := r.cutIDs(strings.Join(all[n:], " "))
		saysMore := slices.ContainsFunc(words.Split(rest), func(word string) bool { return !slices.Contains(afterStatement, word) })
		isPlainLabel := n > 1 && !words.IsNumber(ids)
		if endsClause(rest) || !saysMore || isPlainLabel {
			return ids
		}
	}
	return ""
}

// unnamedWait matches the phrase of a sentence that waits for other cards, which it describes: "once both channels are merged".
var unnamedWait = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:once|after|until|when|wait\w* for) (?:\w+ ){1,6}(?:merged|lands?|landed|shipped|implemented|in place)\b|` +
		`\b(?:needs|requires|depends on|blocked by|after|waits for) (?:the other (?:two|three|four)|the others|both)$`)
})

// waitsForUnnamedWork reports whether a line of a card, which names no other, says that some must be built before it.
func waitsForUnnamedWork(l card.Loose) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(l.Text), ". "), func(sentence string) bool {
		mayWait := words.ContainsAny(sentence, "merged", "land", "shipped", "implemented", "in place", "other", "both")
		isOfItself := words.ContainsAny(sentence, "once this ", "after this ", "when this ", "until this ")
		return mayWait && !isOfItself && unnamedWait().MatchString(words.Phrase(sentence))
	})
}

// readLoose returns the dependencies that the loose text of a slice states, and links it with the other slices that it names.
func (r *resolver) readLoose(s *slice) (needs []card.Value) {
	for _, l := range s.card.Loose {
		if l.IsCode {
			if words.ContainsAny(l.Text, "->", "→") { // it may be a graph of the cards
				l.IsInDoubt = true
				r.readLinks(s.source, l, subject{})
			}
			continue
		}
		r.readSequence(s.source, l, ofCard(s))
		named, _ := r.readLinks(s.source, l, ofCard(s))
		if len(named) == 0 && saysAlone(l) {
			s.aloneLine = l.Line
		}
		if len(named) == 0 && len(s.card.Needs) == 0 && waitsForUnnamedWork(l) {
			r.link(r.slices[:s.position], []*slice{s}, link{cue: cue{direction: leftFirst}, source: s.source, line: l.Line})
		}
		if isOther := func(other *slice) bool { return other != s }; !slices.ContainsFunc(named, isOther) && !strings.Contains(l.Text, "depends on") {
			continue
		}
		s.namesOthers = append(s.namesOthers, l.Line)
		text := markdown.Plain(l.Text)
		if l.Line == s.Line {
			text = strings.NewReplacer("(", ". ", "[", ". ", "—", ". ", " - ", ". ", ", after ", ". after ").Replace(text)
		}
		for sentence := range strings.SplitSeq(text, ". ") {
			if ids := r.statedNeeds(sentence); ids != "" {
				needs = append(needs, card.Value{Text: ids, Line: l.Line})
			}
		}
	}
	return needs
}

// readStatements reads each sentence outside the cards that starts with one of the file's own: "S2 depends on S1",
// "S2 also touches a.go", "Every slice edits a.go". In a list of dependencies, "S2: S1" is one too.
func (r *resolver) readStatements(source *sourceFile, l card.Loose, listsNeeds bool) (statesNeeds bool) {
	for sentence := range strings.SplitSeq(markdown.Plain(l.Text), ". ") {
		if opening := strings.Fields(strings.ToLower(sentence)); len(opening) > 2 && saysEveryCard(opening[0], opening[1]) {
			r.mentionInAll(source, sentence, l.Line)
		}
		subject, rest := r.cutIDs(sentence)
		noun, id, _ := strings.Cut(subject, " ")
		if card.Noun(noun) == "" {
			id = subject
		}
		s := r.namedBy(card.Noun(noun), id)
		if s == nil || s.source != source {
			continue
		}
		s.card.Named = append(s.card.Named, changedIn(rest, l.Line)...)
		rest, isList := strings.CutPrefix(rest, ":")
		v := card.Value{Text: r.statedNeeds(rest), Line: l.Line}
		if v.Text == "" && isList && listsNeeds {
			v.Text = rest
		}
		if r.isForAll(v, []*slice{s}) {
			s.card.Needs, statesNeeds = append(s.card.Needs, v), true
		}
	}
	return statesNeeds
}

func saysEveryCard(first, second string) bool {
	return slices.Contains([]string{"every", "each", "all", "both"}, first) && card.Noun(second) != ""
}

func (r *resolver) mentionInAll(source *sourceFile, sentence string, line int) {
	paths := changedIn(sentence, line)
	if r.total += len(paths) * len(source.slices); r.total > maxPairs {
		return
	}
	for _, s := range source.slices {
		s.card.Named = append(s.card.Named, paths...)
	}
}

// changedIn returns the paths that a sentence says are changed.
func changedIn(sentence string, line int) []card.Path {
	return slices.DeleteFunc(card.PathsIn("", sentence, line), func(p card.Path) bool { return p.Use != card.Changes })
}
