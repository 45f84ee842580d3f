package failureclasses

import (
	"fmt"
	"slices"
	"strings"
)

// Laws is a parsed file of laws.
type Laws struct {
	path string
	// ids lists the laws in order. known holds the key of each id, and the phrase of each title.
	ids   []string
	known map[string]bool
}

// ParseLaws reads the file of laws that is kept at path. A law is a heading, bullet, table row or paragraph
// that starts with its id, as "### L2. Fail closed" does. It fails as Parse does.
func ParseLaws(path string, src []byte) (*Laws, error) {
	text, err := decode(src)
	if err != nil {
		return nil, err
	}
	laws := &Laws{path: path, known: map[string]bool{}}
	lines := readDocument(text).lines
	// Where the laws are headings, other text that starts with an id only talks about one.
	for _, kind := range []lineKind{headingLine, proseLine} {
		for _, l := range lines {
			if l.kind == kind {
				laws.read(words(l.text))
			}
		}
		if len(laws.ids) > 0 {
			break
		}
	}
	return laws, nil
}

func (l *Laws) read(w []string) {
	if len(w) > 1 && (w[0] == "law" || isNumber(w[0])) {
		w = w[1:]
	}
	if len(w) == 0 || lawKey(w[0]) == "" || l.known[lawKey(w[0])] {
		return
	}
	l.ids, l.known[lawKey(w[0])] = append(l.ids, strings.ToUpper(w[0])), true
	if len(w) > 1 {
		l.known[strings.Join(w[1:], " ")] = true
	}
}

// lawKey returns a string that is equal for two spellings of a law's id, or "" when a lower-case word is not one.
func lawKey(word string) string {
	if number, ok := strings.CutPrefix(word, "l"); ok && isNumber(number) {
		return "L" + strings.TrimLeft(number, "0")
	}
	return ""
}

// citation is what a Law answer claims.
type citation struct {
	// cited holds the ids that the answer gives as existing laws, and fresh those that it gives to new ones.
	cited, fresh []string
	// proposes is set by the word "proposed", and stated when the new law is spelled out too.
	proposes, stated bool
}

func readCitation(answer string) citation {
	var c citation
	w := words(answer)
	at := slices.IndexFunc(w, func(word string) bool { return word == "proposed" || word == "propose" || word == "proposal" })
	c.proposes = at >= 0 && (at == 0 || w[at-1] != "not")
	for i, word := range w {
		switch {
		case lawKey(word) == "":
			c.stated = c.stated || c.proposes && i != at && !slices.Contains([]string{"a", "new", "law", "none", "fits", "tbd", "todo"}, word)
		case c.proposes && i >= at-1:
			c.fresh = append(c.fresh, word)
		default:
			c.cited = append(c.cited, word)
		}
	}
	return c
}

// lacks returns those of ids that are not laws, once each and in capitals.
func (l *Laws) lacks(ids []string) []string {
	var unknown []string
	for _, id := range ids {
		if l == nil || !l.known[lawKey(id)] {
			unknown = append(unknown, strings.ToUpper(id))
		}
	}
	slices.Sort(unknown)
	return slices.Compact(unknown)
}

// awaits reports whether c proposes a law that has not been accepted since.
func (l *Laws) awaits(c citation) bool {
	return c.proposes && (len(c.fresh) == 0 || len(l.lacks(c.fresh)) > 0)
}

// choice says which laws there are to cite.
func (l *Laws) choice() string {
	const listed = 12
	switch n := len(l.ids); {
	case n == 0:
		return fmt.Sprintf("%s has no laws yet, so write", l.path)
	case n > listed:
		return fmt.Sprintf("Cite a law of %s (%s to %s), or write", l.path, l.ids[0], l.ids[n-1])
	}
	return fmt.Sprintf("Cite a law of %s (%s), or write", l.path, strings.Join(l.ids, ", "))
}
