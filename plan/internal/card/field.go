package card

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// kind is a kind of field.
type kind int8

const (
	otherField kind = iota
	filesField
	needsField
	blocksField
	budgetField
	waveField
)

// labels lists the labels of each kind of field, as labelOf spells them.
var labels = [...][]string{
	filesField: {"files", "file", "paths", "path", "touches", "file set", "write set", "owns"},
	needsField: {
		"dependencies", "dependency", "depends on", "dependson", "depends upon", "depend on", "depends", "deps", "needs", "requires",
		"blocked by", "blockedby", "after", "prerequisites", "prerequisite", "prereqs", "predecessors",
		"depends on tasks", "task dependencies", "hard dependencies", "blocked on", "waits for", "waits on", "builds on",
	},
	blocksField: {"blocks", "unblocks"},
	budgetField: {
		"budget", "time budget", "estimate", "est", "estimated time", "time estimate", "estimated effort", "effort", "time", "timebox",
		"duration", "minutes", "hours", "estimated minutes", "estimated hours",
	},
	waveField: {"wave"},
}

// changeWords say that a file is changed.
var changeWords = []string{
	"new", "create", "created", "add", "added", "modify", "modified", "change", "changed", "edit", "edited", "update", "updated",
	"delete", "deleted", "remove", "removed", "rename", "move", "touch", "touched", "write",
}

// fileWords may go with "files" in a label, as in "Files to modify", or label a part of that field, as in "Modify: a.go".
var fileWords = append([]string{
	"to", "and", "or", "likely", "key", "target", "in", "scope", "expected", "affected", "owned", "involved", "allowed",
	"test", "tests", "source",
}, changeWords...)

// labelOf returns the words of a label, without a remark in brackets.
func labelOf(text string) string {
	text, _, _ = strings.Cut(text, "(")
	return markdown.Phrase(text)
}

func kindOf(label string) kind {
	if label == "" {
		return otherField
	}
	for k, known := range labels {
		if slices.Contains(known, label) {
			return kind(k)
		}
	}
	if !strings.Contains(label, "file") {
		return otherField
	}
	others := slices.DeleteFunc(strings.Fields(label), func(word string) bool { return slices.Contains(fileWords, word) })
	if len(others) == 1 && strings.TrimSuffix(others[0], "s") == "file" {
		return filesField
	}
	return otherField
}

// field is a label and what it says.
type field struct {
	kind  kind
	label string
	// line is the label's, and offset is where it starts in that line.
	line, offset int
	values       []Value
}

func (f field) isFiles() bool { return f.kind == filesField }

func values(fields []field) (all []Value) {
	for _, f := range fields {
		all = append(all, f.values...)
	}
	return all
}

func (f *field) add(text string, line int) {
	if text = strings.TrimSpace(text); text != "" {
		f.values = append(f.values, Value{Text: text, Line: line})
	}
}

// splitFields returns the fields in one line. Several may share it: "HIGH; 30 min. Dependencies: none. Core: 0."
// runsOn is set when the last of them reaches the end of the line. loose holds what is between them and after them.
func splitFields(text string, line int) (found []field, loose []Loose, runsOn bool) {
	valueStart, budget := 0, ""
	endField := func(end int) {
		if runsOn {
			found[len(found)-1].add(strings.TrimRight(text[valueStart:end], " ,;|·("), line)
		} else if len(found) > 0 {
			loose = append(loose, looseText(text[valueStart:end], line, ""))
		}
		valueStart = end
	}
	for _, c := range clauses(text) {
		c.end = c.start + len(strings.TrimRightFunc(text[c.start:c.end], unicode.IsSpace))
		label, rest := cutLabel(text[c.start:c.end])
		k := kindOf(label)
		switch {
		case k != otherField:
			endField(c.start)
			found, runsOn = append(found, field{kind: k, label: label, line: line, offset: c.start}), true
			valueStart = c.end - len(rest)
		case label != "" && c.isSentence && !slices.Contains(fileWords, label):
			endField(c.start)
			runsOn = false
		case budget == "" && startsWithDuration(text[c.start:c.end]):
			budget = text[c.start:c.end]
			if runsOn && found[len(found)-1].kind != budgetField && c.start > valueStart {
				endField(c.start)
				runsOn = false
			}
		}
	}
	endField(len(text))
	if budget != "" && len(found) > 0 && !slices.ContainsFunc(found, func(f field) bool { return f.kind == budgetField }) {
		unlabelled := field{kind: budgetField, line: line, offset: found[0].offset, values: []Value{{Text: budget, Line: line}}}
		found = slices.Insert(found, 0, unlabelled)
	}
	return found, loose, runsOn
}

// IsNeedsLabel reports whether a phrase, such as "depends on", labels the dependencies of a card.
func IsNeedsLabel(phrase string) bool { return slices.Contains(labels[needsField], phrase) }

func isFieldLine(text string) bool {
	label, _ := cutLabel(text)
	return kindOf(label) != otherField
}

// clause is a part of a line that may start with a label.
type clause struct {
	start, end int
	// isSentence is set after a full stop or a bar. There a label that is not known also ends the field before it.
	isSentence bool
}

// clauses cuts a line after each mark that may end a field, outside code spans.
func clauses(text string) []clause {
	found, offset := []clause{{}}, 0
	for span := range markdown.Spans(text) {
		for i := 0; span.Kind == markdown.ProseSpan && i < len(span.Raw); i++ {
			rest := span.Raw[i:]
			if words.IsAlphanumeric(rune(rest[0])) && rest[0] <= unicode.MaxASCII {
				continue
			}
			isSentence := words.HasAnyPrefix(rest, ". ", "| ", "· ", ".** ") || strings.HasPrefix(rest, " **") && strings.Contains(rest[:min(len(rest), maxLabel)], ":")
			opensRemark := strings.HasPrefix(rest, " (") && isFieldLine(rest[2:min(len(rest), maxLabel)])
			if isSentence || opensRemark || words.HasAnyPrefix(rest, "; ", ", ", "— ") {
				i += strings.IndexByte(rest, ' ')
				if opensRemark {
					i++
				}
				found[len(found)-1].end = offset + i + 1
				found = append(found, clause{start: offset + i + 1, isSentence: isSentence})
			}
		}
		offset += len(span.Raw)
	}
	found[len(found)-1].end = len(text)
	return found
}

// maxLabel is the length in bytes past which the start of a clause is not a label.
const maxLabel = 64

// cutLabel returns the label that text starts with, if any, and the end of text that follows it.
func cutLabel(text string) (label, rest string) {
	if name, value, ok := strings.Cut(text, ":"); ok && strings.Contains(name, "_") && kindOf(words.Phrase(name)) != otherField {
		return words.Phrase(name), value // as in YAML: depends_on
	}
	found := markdown.CutLabel(text)
	// With no colon or emphasis, a label is a whole line, or has a dash after it.
	mayBeLabel := found.Rest != "" || found.Name == text
	if found.Marked || mayBeLabel && kindOf(labelOf(found.Name)) != otherField {
		return labelOf(found.Name), text[len(text)-min(len(text), len(found.Rest)):]
	}
	start := strings.TrimLeft(text, "*_")
	for _, verb := range []string{"depends on ", "blocked by "} {
		if len(start) > len(verb) && strings.EqualFold(start[:len(verb)], verb) {
			return strings.TrimSpace(verb), start[len(verb):]
		}
	}
	return "", text
}

// fieldReader reads the lines of one section, and knows whether the next may go on with the last field.
type fieldReader struct {
	isOpen bool
	// depth is that of the label. wantsList is set when nothing followed it on its line, and underHeading when it is a heading.
	depth                   int
	wantsList, underHeading bool
	// otherLabel is a label or a heading that gavel does not know, while the lines are under it.
	otherLabel string
}

// readHeading reads a heading that may be a label, and reports whether it is.
func (r *fieldReader) readHeading(s *section, line markdown.Line) bool {
	label, rest := cutLabel(line.Text)
	if kindOf(label) == otherField {
		return false
	}
	f := field{kind: kindOf(label), label: label, line: line.Number}
	f.add(rest, line.Number)
	s.fields, *r = append(s.fields, f), fieldReader{isOpen: true, wantsList: true, underHeading: true}
	return true
}

// listsUnderLabel reports whether a line is in a list that belongs to the open field.
func (r *fieldReader) listsUnderLabel(line markdown.Line) bool {
	takesList := r.wantsList || r.depth > 0
	return r.isOpen && takesList && line.Depth > r.depth
}

// awaitsValue reports whether the last label of s has nothing after it yet.
func (r *fieldReader) awaitsValue(s *section) bool {
	return r.isOpen && len(s.fields[len(s.fields)-1].values) == 0
}

func (r *fieldReader) read(s *section, line markdown.Line) {
	found, loose, runsOn := splitFields(line.Text, line.Number)
	if line.Fenced {
		found, loose = nil, nil
	}
	if len(found) > 0 {
		line.Text = strings.TrimSpace(line.Text[:found[0].offset])
	}
	if r.isOpen = r.isOpen && r.goesOn(&s.fields[len(s.fields)-1], line); r.isOpen {
		s.fields[len(s.fields)-1].add(line.Text, line.Number)
	} else {
		r.readLoose(s, line)
	}
	if len(found) > 0 {
		s.fields, s.loose = append(s.fields, found...), append(s.loose, loose...)
		*r = fieldReader{isOpen: runsOn, depth: line.Depth, wantsList: len(found[len(found)-1].values) == 0}
	}
}

// goesOn reports whether a line with no field of its own is more of the open field f.
func (r *fieldReader) goesOn(f *field, line markdown.Line) bool {
	label, _ := cutLabel(line.Text)
	isOtherLabel := label != "" && !HasDigit(label) && !slices.Contains(fileWords, label)
	switch {
	case r.listsUnderLabel(line), r.underHeading && f.kind == needsField && !line.Fenced:
		return true
	case line.Fenced:
		return r.wantsList && (len(f.values) == 0 || !line.OpensBlock)
	case isOtherLabel:
		return false
	case r.underHeading, !line.OpensBlock:
		return true
	case line.OpensItem: // beside the label's own item
		isMoreFiles := f.kind == filesField && slices.Contains(fileWords, label)
		return isMoreFiles || r.wantsList && line.Depth == r.depth
	}
	return r.wantsList && len(f.values) == 0
}
