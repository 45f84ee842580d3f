package card

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// Loose is a line, a cell or a remark that no field took. It is kept so that each path and id in it can be accounted for.
type Loose struct {
	Text string
	Line int
	// Label is the label that gavel does not know, on its line or above it. Rest is Text without that label.
	Label, Rest string
	// IsCode is set in a fenced block.
	IsCode bool
	// IsInDoubt is set where its writer may not mean it, as in a comment.
	IsInDoubt bool
}

// looseText returns a text that may start with a label of its own, and is otherwise under the label given.
func looseText(text string, line int, under string) Loose {
	if label, rest := cutLabel(text); label != "" {
		return Loose{Text: text, Line: line, Label: label, Rest: rest}
	}
	return Loose{Text: text, Line: line, Label: under, Rest: text}
}

// addLoose keeps a loose text, and sorts its paths by how surely the card changes them.
func (f *File) addLoose(card *Card, l Loose) {
	card.Loose = append(card.Loose, l)
	if isSample := l.IsCode && strings.Contains(l.Text, " "); isSample && !strings.HasPrefix(l.Text, "git add ") {
		return
	}
	if IsOutOfScope(l.Label) {
		return
	}
	if IsGroupNoun(l.Label) { // "Phase: 2"
		if id := cmp.Or(readHeading(l.Rest).id, readHeading(l.Label+" "+l.Rest).id); id != "" {
			card.Groups = append(slices.Clip(card.Groups), Key(l.Label+" "+id))
		}
	}
	label := strings.Fields(l.Label)
	saysOther := func(word string) bool { return isOneOf(word, readingWords) || slices.Contains(denialWords, word) }
	opens, isList := false, false
	if l.Label != "" && !slices.ContainsFunc(label, saysOther) {
		opens, isList = listsPaths(l.Rest)
	}
	switch {
	case strings.HasPrefix(l.Text, "@") && !strings.Contains(l.Text, " ") && l.Label == "": // an agent is to read it
		card.Named = append(card.Named, PathsIn("read", l.Text, l.Line)...)
	case opens && saysChange(label):
		f.addFiles(card, Value{Text: l.Rest, Line: l.Line})
	case isList:
		for _, name := range f.filesIn(Value{Text: l.Rest, Line: l.Line}) {
			if isSurelyPath(name) { // the branch feat/x is not
				card.Named = append(card.Named, Path{Name: name, Line: l.Line, Use: MayChange})
			}
		}
	case l.Text != l.Rest: // it has its own label
		card.Named = append(card.Named, PathsIn("", l.Text, l.Line)...)
	default:
		card.Named = append(card.Named, PathsIn(l.Label, l.Text, l.Line)...)
	}
}

// IsOutOfScope reports whether a label or a sentence is about what a card leaves to others.
func IsOutOfScope(text string) bool {
	return words.ContainsAny(strings.ToLower(text), "out of scope", "not in scope", "non goals")
}

func isSurelyPath(name string) bool {
	return glob.IsFileName(name) || strings.HasSuffix(name, "/") || strings.Contains(name, "*")
}

// listsPaths reports whether a text opens with a path, and whether it holds paths alone, up to a dash or a colon that starts a remark.
func listsPaths(text string) (opens, isList bool) {
	for _, entry := range entriesOf(text) {
		for _, w := range entry {
			if !strings.ContainsFunc(w.text, isPathRune) && !w.opensRemark() {
				continue
			}
			if !looksLikePath(w.text) {
				return opens, opens && w.opensRemark()
			}
			if opens = true; w.isLabel {
				return true, true
			}
		}
	}
	return opens, opens
}

// saysChange reports whether a label says that its paths are changed, as "Also edits" and "Shared files" do.
func saysChange(label []string) bool {
	isChange := func(word string) bool { return isOneOf(word, changeWords) || strings.TrimSuffix(word, "s") == "file" }
	isOther := func(word string) bool {
		return !isChange(word) && !slices.Contains(fileWords, word) && !slices.Contains([]string{"also", "other", "shared"}, word)
	}
	return slices.ContainsFunc(label, isChange) && !slices.ContainsFunc(label, isOther)
}

// isOneOf reports whether a word is in a list, as it is or without the ending of "edits" or "modifies".
func isOneOf(word string, list []string) bool {
	stems := []string{word, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es"), strings.TrimSuffix(word, "ies") + "y"}
	return slices.ContainsFunc(stems, func(stem string) bool { return slices.Contains(list, stem) })
}

// readLoose keeps a line that is in no field. A label alone on its line goes with the list below it.
func (r *fieldReader) readLoose(s *section, line markdown.Line) {
	if line.Text == "" {
		return
	}
	l := Loose{Text: line.Text, Line: line.Number, IsCode: true}
	if !line.Fenced {
		l = looseText(line.Text, line.Number, r.otherLabel)
	}
	if l.Rest == "" {
		r.otherLabel = l.Label
	} else if line.Depth == 0 {
		r.otherLabel = ""
	}
	s.loose = append(s.loose, l)
}
