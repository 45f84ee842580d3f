package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// entry is a heading, a line, an item or a row, with the slices that it names.
type entry struct {
	lineOf
	text string
	// label is the phrase of what stands before its slices.
	label   string
	counter counter
	// listed holds the slices that open it or a part of it, and mentioned all that it names.
	listed, mentioned []*slice
	// relates is set when it says of one slice that it comes before or after another.
	relates bool
}

var entrySyntax = sync.OnceValue(func() (s struct{ remark, labelEnd, partEnd, groupEnd, clause, word *regexp.Regexp }) {
	s.remark = regexp.MustCompile(`\([^()]*\)`)
	s.labelEnd = regexp.MustCompile(`:(?:\s|$)|[：—=]| [-–] `)
	s.partEnd = regexp.MustCompile(`[,;+&|∥、，\[\]\n]| and | / `)
	s.groupEnd = regexp.MustCompile(`[;|]|[\])}],? ?[\[({]`)
	s.clause = regexp.MustCompile(`(?s).+?(?:[.;,>→|/] |\n|$)`)
	s.word = regexp.MustCompile(`[\w.-]+`)
	return s
})

func plainText(text string) string { return strings.TrimSpace(markdown.WithoutMarkup(text)) }

// readEntries reads a line as one entry or, if it has several counters that are each before some slices, as one for each.
func (r *resolver) readEntries(text string, at lineOf) []*entry {
	if entries := r.readBareGroups(text, at); entries != nil {
		return entries
	}
	var starts []int
	for _, clause := range entrySyntax().clause.FindAllStringIndex(text, -1) {
		label, rest := r.cutLabel(text[clause[0]:clause[1]])
		c := counterIn(label)
		if standsAlone := c.isWhole && c.word != "" && card.Noun(c.word) == ""; c.exists() && rest != "" || standsAlone {
			starts = append(starts, clause[0])
		}
	}
	if len(starts) < 2 {
		return []*entry{r.readEntry(text, at)}
	}
	starts[0] = 0
	entries := make([]*entry, len(starts))
	for i, end := range append(starts[1:], len(text)) {
		entries[i] = r.readEntry(text[starts[i]:end], at)
	}
	return entries
}

// readBareGroups reads a line that has only ids, as "S1; S2, S3" and "waves: [[1], [2, 3]]" have, as an entry for each group of them.
func (r *resolver) readBareGroups(text string, at lineOf) (entries []*entry) {
	text = strings.ReplaceAll(text, `"`, "")
	if label, rest, _ := strings.Cut(text, ": "); rest != "" && !counterIn(label).exists() && entrySyntax().groupEnd.MatchString(rest) {
		text = rest
	}
	for _, group := range entrySyntax().groupEnd.Split(text, -1) {
		ids, rest := r.cutIDs(strings.Trim(group, " []{}()."))
		listed := r.slicesOfIDs(ids)
		if r.total += len(listed); listed == nil || rest != "" || r.total > maxPairs {
			return nil
		}
		entries = append(entries, &entry{lineOf: at, text: group, listed: listed})
	}
	return entries
}

func (r *resolver) readEntry(text string, at lineOf) *entry {
	label, rest := r.cutLabel(text)
	e := &entry{lineOf: at, text: text, label: words.Phrase(label), counter: counterIn(label)}
	r.readNames(e, rest, e.counter.exists())
	if e.listed == nil && e.mentioned == nil {
		r.readNames(e, label, false)
	}
	if e.counter.exists() {
		r.markListed(e)
	}
	return e
}

// cutLabel cuts text after its label, which ends at a colon or a dash, or before the first id.
func (r *resolver) cutLabel(text string) (label, rest string) {
	syntax := entrySyntax()
	masked := syntax.remark.ReplaceAllStringFunc(text, func(remark string) string { return strings.Repeat("_", len(remark)) })
	end, next := len(text), len(text)
	if at := syntax.labelEnd.FindStringIndex(masked); at != nil {
		end, next = at[0], at[1]
	}
	if r.listedIn(text[:end], false) != nil && !counterIn(text[:end]).isWhole {
		return "", text
	}
	noun, nounStart := "", 0
	for _, at := range syntax.word.FindAllStringIndex(masked[:end], -1) {
		word := strings.Trim(text[at[0]:at[1]], ".-_")
		first, _, _ := strings.Cut(word, "-")
		isBareNumber := noun == "" && strings.Trim(first, "0123456789.") == ""
		if !isBareNumber && (r.namedBy(noun, word) != nil || r.namedBy(noun, first) != nil) {
			if noun == "" {
				nounStart = at[0]
			}
			return text[:nounStart], text[nounStart:]
		}
		noun, nounStart = card.Noun(word), at[0]
	}
	return text[:end], text[next:]
}

// readNames adds to an entry the slices that a text names. A remark in brackets counts only where nothing else does.
func (r *resolver) readNames(e *entry, text string, numbersAreIDs bool) {
	if r.total > maxPairs {
		return
	}
	bare := entrySyntax().remark.ReplaceAllString(text, "")
	list := bare
	if at := entrySyntax().labelEnd.FindStringIndex(bare); at != nil && r.listedIn(bare[:at[0]], numbersAreIDs) != nil {
		list = bare[:at[0]] // a description follows
	}
	listed := r.listedIn(list, numbersAreIDs)
	mentioned, relates := r.mentionedIn(bare)
	if listed == nil && mentioned == nil {
		mentioned, _ = r.mentionedIn(text)
	}
	for _, remark := range entrySyntax().remark.FindAllString(text, -1) {
		if ids, rest := r.cutIDs(remark[1:]); rest == ")" && !card.HasDigit(ids[:min(len(ids), 1)]) { // "the store (S1)"
			mentioned = append(mentioned, r.slicesOfIDs(ids)...)
		}
	}
	e.listed, e.mentioned, e.relates = append(e.listed, listed...), append(e.mentioned, mentioned...), relates
	r.total += len(listed) + len(mentioned)
}

// listedIn returns the slices whose id opens a part of a text, or whose title is one.
func (r *resolver) listedIn(text string, numbersAreIDs bool) (listed []*slice) {
	for _, part := range entrySyntax().partEnd.Split(entrySyntax().remark.ReplaceAllString(text, ""), -1) {
		part = strings.TrimLeftFunc(part, func(r rune) bool { return !words.IsAlphanumeric(r) })
		ids, rest := r.cutIDs(part)
		isDottedID := strings.Contains(ids, ".") && endsClause(rest)
		if isBareNumber := ids != "" && card.HasDigit(ids[:1]); ids != "" && !isBareNumber {
			named := r.slicesOfIDs(ids)
			listed, numbersAreIDs = append(listed, named...), numbersAreIDs || named != nil
		} else if isBareNumber && (numbersAreIDs || isDottedID) {
			listed = append(listed, r.slicesOfIDs(ids)...)
		} else if phrase := words.Phrase(part); phrase != "" {
			listed = append(listed, r.named[strings.TrimPrefix(phrase, "the ")]...)
		}
		if len(listed) > maxPairs {
			break
		}
	}
	return listed
}

// slicesOfIDs returns the slices in a result of cutIDs. "Step 2" and "Phase 2" are not the card "Task 2".
func (r *resolver) slicesOfIDs(ids string) []*slice {
	found := r.scan(r.slices[0], ids, false).cards
	first, rest, _ := strings.Cut(ids, " ")
	if noun := card.Noun(first); noun != "" && found != nil && noun != found[0].card.Noun {
		isNumber := rest != "" && card.HasDigit(rest[:1])
		isOtherNoun := noun == "step" || found[0].card.Noun != ""
		if card.IsGroupNoun(noun) || isNumber && isOtherNoun {
			return nil
		}
	}
	return found
}

// mentionedIn returns the slices that a text names as prose does, and whether it orders some of them by others.
func (r *resolver) mentionedIn(text string) (mentioned []*slice, relates bool) {
	all := r.titles.tokensOf(asWords().Replace(text))
	for _, run := range r.runsIn(all, r.slicesAmong(all, subject{}), subject{}) {
		hasBothSides := run.named != nil && mentioned != nil
		relates = relates || run.isDirected() && hasBothSides
		mentioned = append(mentioned, run.named...)
	}
	return mentioned, relates
}

// markListed keeps the slices of an entry from being read as prose that relates them, if it only lists them.
func (r *resolver) markListed(e *entry) {
	if len(e.listed) > 0 && len(e.mentioned) <= len(e.listed) {
		r.listsStage[e.lineOf] = true
	}
}

// declare reads a label such as "Phase 2" as the name of some slices. If "Wave 2" is before ids alone, it is their declared wave.
func (r *resolver) declare(label, list string, at lineOf) {
	ids, rest := r.cutIDs(strings.TrimSpace(list))
	if ids == "" || !endsClause(rest) || r.total > maxPairs {
		return
	}
	label = words.Phrase(entrySyntax().remark.ReplaceAllString(label, ""))
	noun, id, _ := strings.Cut(label, " ")
	number, err := strconv.Atoi(id)
	found := r.scan(r.slices[0], ids, false)
	listed := found.cards
	if listed != nil && found.unknown != nil {
		r.notes = append(r.notes, fmt.Sprintf("%s lists %s, which no card has as its id.", at, short(words.Some(found.unknown, 5))))
	}
	if r.total += len(listed); err != nil || !card.IsGroupNoun(noun) {
		if id != "" && listed != nil && r.sections[label] == nil {
			r.sections[label], r.startsSection[noun] = slices.SortedFunc(slices.Values(listed), byPosition), true
		}
		return
	}
	for _, s := range listed {
		if r.addToGroup(card.Key(label), s); noun == "wave" && !s.card.Wave.Declared {
			s.card.Wave.Declared, s.card.Wave.Number = true, number
		}
	}
}
