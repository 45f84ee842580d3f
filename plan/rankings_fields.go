package plan

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// rankByFields orders the cards by each label that has a counter on several of them: "Batch: 2", or "(week 2)" in a title.
func (r *resolver) rankByFields() {
	var fields entriesByName
	for _, s := range r.slices {
		for _, l := range s.card.Loose {
			if at := (lineOf{s.source, l.Line}); !r.listsStage[at] && !card.IsOutOfScope(l.Label) {
				for name, value := range r.valuesIn(l, at) {
					fields.add(name, value, s)
				}
			}
		}
	}
	for i, label := range fields.names {
		hasCounter := slices.ContainsFunc(fields.entries[i], func(e *entry) bool { return e.counter.isWhole })
		isScenario := label == "when" && (slices.Contains(fields.names, "given") || slices.Contains(fields.names, "then"))
		if isStage := labelsStage(label) && !isScenario; !hasCounter && !isStage {
			continue
		}
		kind := forCounter
		if slices.Contains(orderLabels, label) {
			kind = forOrder
		} else if slices.Contains(phaseWords, label) {
			kind = forStages
		}
		steps := stepsOf(r.withRowsBelow(fields.entries[i]))
		if r.addRanking(steps, kind, fields.entries[i][0].lineOf); hasCounter && labelsStage(label) && label != "step" {
			r.addLoneStep(steps, fields.entries[i][0])
		}
	}
}

// valuesIn yields each value in a line of a card that may place it, with the name of what it gives: "Size: M | Batch: 2".
// With no label, that is the word of a counter: "Batch 2", "Labels: api, sprint-2".
func (r *resolver) valuesIn(l card.Loose, at lineOf) iter.Seq2[string, *entry] {
	return func(yield func(string, *entry) bool) {
		if l.IsCode || onlyDescribes(l) {
			return
		}
		if cells := markdown.Header(l.Text); strings.HasPrefix(l.Text, "|") && len(cells) == 2 {
			l.Label, l.Rest = markdown.Phrase(cells[0]), cells[1]
		}
		for i, text := range fieldEnd().Split(cmp.Or(l.Rest, l.Text), -1) {
			label := l.Label
			if name, rest, hasLabel := strings.Cut(text, ":"); hasLabel && i > 0 {
				label, text = words.Phrase(name), rest
			} else if i > 0 || l.Rest == "" {
				label = ""
			}
			value := r.valueEntry(text, at)
			isFirstOrTag := i == 0 || strings.ContainsAny(text, ")]")
			switch word := value.counter.word; {
			case value.label == "":
				continue
			case label != "" && !labelsAttribute(label):
			case value.counter.countsStages():
				label = word
			case label == "" && isFirstOrTag && value.counter.mayCountStages():
				label = word
			default:
				continue
			}
			if !yield(label, value) {
				return
			}
		}
	}
}

// onlyDescribes reports whether a line has one label, such as "Goal", and no word of a schedule. Most lines do, and need no more reading.
func onlyDescribes(l card.Loose) bool {
	return labelsAttribute(l.Label) && !strings.Contains(l.Rest, ":") && !words.ContainsAny(strings.ToLower(l.Rest), stageWords...)
}

var fieldEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` [|·•—] |[,;.] | \*\*|[(\[]`) })

// withRowsBelow gives the value of each card that is a row to the rows right below it, which may have left theirs empty.
func (r *resolver) withRowsBelow(entries []*entry) []*entry {
	for i, e := range entries {
		above, end := e.listed[0], len(r.slices)
		if i+1 < len(entries) {
			end = max(entries[i+1].listed[0].position, above.position+1)
		}
		for _, s := range r.slices[above.position+1 : end] {
			if s.source != above.source || s.Line != above.Line+1 || s.card.Wave.Declared {
				break
			}
			e.mentioned, above = append(e.mentioned, s), s
		}
	}
	return entries
}

// valueEntry reads the value of a field or a cell, up to a remark. One that is long, or is an id, has no label.
func (r *resolver) valueEntry(value string, at lineOf) *entry {
	const longest = 40
	value, e := strings.Trim(partsOf(plainText(value))[0], " *_"), &entry{lineOf: at}
	noun, id, _ := strings.Cut(value, " ")
	isCardsID := r.byKey[card.Key(value)] != nil && !words.IsNumber(value)
	namesCard := isCardsID || isPlanNoun(noun) && r.namedBy(card.Noun(noun), id) != nil
	if isID := namesCard || strings.Contains(value, "#"); len(value) <= longest && !isID {
		e.label, e.counter = words.Phrase(value), counterAtStart(value)
	}
	return e
}

// rankByWaves orders the waves that the plan declares. Each phase counts its own.
func (r *resolver) rankByWaves() {
	var phases entriesByName
	for _, s := range r.slices {
		if !s.card.Wave.Declared {
			continue
		}
		phase, number := r.aboveWave[s], s.card.Wave.Number
		for _, key := range r.groupKeys[s.position] {
			if prefixAmong(key, phaseWords) != "" && r.aboveWave[s] == "" {
				phase += key + " "
			}
		}
		phases.add(phase, &entry{lineOf: lineOf{s.source, s.Line}, label: strconv.Itoa(number), counter: counter{numbers: []int{number}}}, s)
	}
	for _, entries := range phases.entries {
		steps := stepsOf(r.withRowsBelow(entries))
		r.addRanking(steps, forStages, entries[0].lineOf)
		r.addLoneStep(steps, entries[0])
	}
}

// entriesByName holds lists of entries, in the order in which their names were first added.
type entriesByName struct {
	names   []string
	entries [][]*entry
	index   map[string]int
}

// add adds an entry for the slice s.
func (b *entriesByName) add(name string, e *entry, s *slice) {
	if b.index == nil {
		b.index = map[string]int{}
	}
	if _, isKnown := b.index[name]; !isKnown {
		b.index[name], b.names, b.entries = len(b.names), append(b.names, name), append(b.entries, nil)
	}
	e.listed = []*slice{s}
	b.entries[b.index[name]] = append(b.entries[b.index[name]], e)
}
