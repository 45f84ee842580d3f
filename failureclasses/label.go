package failureclasses

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Label returns the usual label of the answer to q.
func (q Question) Label() string {
	switch q {
	case "":
		return ""
	case Saw:
		return "User saw"
	}
	return strings.ToUpper(string(q[:1])) + string(q[1:])
}

// questionOf returns the question that a label stands for, or "" for a note's label.
func questionOf(label string) Question {
	switch phrase(label) {
	case "user saw", "symptom", "symptoms":
		return Saw
	case "law", "laws", "invariant", "invariants":
		return Law
	case "siblings", "sibling sweep":
		return Siblings
	case "mechanism":
		return Mechanism
	case "fixture", "fixtures", "regression":
		return Fixture
	case "sweep", "sweeps":
		return SweepSearch
	case "guard", "guards":
		return GuardSearch
	}
	return ""
}

// label is what may be a label at the start of a line.
type label struct {
	name, rest string
	// marked is set when a colon or emphasis shows that name is a label, and not the start of a sentence.
	marked bool
}

// maxLabel is the length in bytes past which the start of a line is not a label.
const maxLabel = 64

// cutLabel splits a line after its first words: at a colon, a dash, a full stop, the end of emphasis, or its end.
func cutLabel(text string) label {
	if strings.HasPrefix(text, "<") {
		text = strings.NewReplacer("<b>", "**", "</b>", "**", "<strong>", "**", "</strong>", "**").Replace(text)
	}
	text = strings.TrimPrefix(strings.TrimPrefix(text, "[x]"), "[X]")
	start := strings.IndexFunc(text, unicode.IsLetter)
	if start < 0 || strings.ContainsAny(text[:start], "~\"'“|/<") {
		return label{}
	}
	opening := text[len(strings.TrimRight(text[:start], "*_`")):start]
	text = text[start:]
	end := nameEnd(text)
	if end > maxLabel {
		return label{}
	}
	l := label{name: text[:end]}
	rest, open := closeEmphasis(text[end:], opening)
	l.marked = opening != "" && open == ""
	rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
	mark, size := utf8.DecodeRuneInString(rest)
	after, _ := closeEmphasis(rest[size:], open)
	spaced := after == "" || after != strings.TrimLeftFunc(after, unicode.IsSpace)
	switch {
	case mark == ':' || mark == '：':
		l.marked, rest = true, after
	case strings.ContainsRune(".?!-=", mark) && spaced, mark == '–', mark == '—':
		l.marked, rest = opening != "", after
	case rest != "" && (!l.marked || opening == "`"):
		return label{}
	}
	l.rest = strings.TrimSpace(rest)
	return l
}

// nameEnd returns the length of the words, and of any remark in brackets, that text starts with.
func nameEnd(text string) int {
	end, previous := 0, ' '
	for i, r := range text {
		switch {
		case i > maxLabel:
			return i
		case isAlnum(r), r == '(', r == ')', r == '-' && isAlnum(previous):
			end = i + utf8.RuneLen(r)
		case !unicode.IsSpace(r):
			return end
		}
		previous = r
	}
	return end
}

// closeEmphasis cuts the marks that close opening from the start of text, and returns what is still open.
func closeEmphasis(text, opening string) (rest, open string) {
	for opening != "" && text != "" && text[0] == opening[len(opening)-1] {
		text, opening = text[1:], opening[:len(opening)-1]
	}
	return text, opening
}

// isNote reports whether l reads as a label of the writer's own, such as "Owner:" or "**Seen again (May):**".
func (l label) isNote(text string) bool {
	first, _ := utf8.DecodeRuneInString(l.name)
	// A colon with no space after it is part of a path, a link or a test's name.
	apart := l.rest == "" || strings.HasSuffix(text, " "+l.rest)
	return l.marked && apart && unicode.IsUpper(first) && strings.Count(l.name, " ") < 4
}

// ask returns the question in words.
func (q Question) ask() string {
	switch q {
	case Saw:
		return "What did the user see?"
	case Law:
		return "Which law did it break?"
	case Siblings:
		return "Where else does the same assumption live?"
	case Mechanism:
		return "In which one shared place is it fixed?"
	case Fixture:
		return "Which test would have caught it?"
	case SweepSearch:
		return "Which search finds the siblings?"
	default:
		return "Which search flags it in later changes?"
	}
}
