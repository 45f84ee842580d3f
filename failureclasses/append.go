package failureclasses

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Append adds an unanswered class to the end of the registry src, in its encoding and with its line endings,
// and returns the new file and the class. No byte of src is changed. With no id, the class gets the next number or,
// where every id is a slug, one made from its title.
func Append(src []byte, id, title string) ([]byte, Class, error) {
	r, err := Parse(src)
	if err != nil {
		return nil, Class{}, fmt.Errorf("the registry cannot be read: %w", err)
	}
	title = strings.Join(strings.Fields(title), " ")
	if phrase(title) == "" || strings.Contains(title, "\x00") {
		return nil, Class{}, errors.New("the title has no words: name the kind of bug, as in \"Retries charge twice\"")
	}
	if id, err = r.freeID(id, title); err != nil {
		return nil, Class{}, err
	}
	out := append(slices.Clone(src), encodeLike(src, r.addition(id, strings.ReplaceAll(title, commentOpen, `\`+commentOpen)))...)
	after, err := Parse(out)
	if err != nil || len(after.Classes) != len(r.Classes)+1 || len(after.Find(id)) != 1 {
		return nil, Class{}, fmt.Errorf("a class added at the end would not be read as one: add \"## %s %s\" by hand", id, title)
	}
	return out, after.Find(id)[0], nil
}

// freeID checks the id that was asked for, or picks one that the registry does not even mention.
func (r Registry) freeID(id, title string) (string, error) {
	if id != "" {
		m, ok := firstMention(idPrefix + strings.TrimPrefix(strings.TrimPrefix(id, idPrefix), "fc-"))
		if !ok || idKey(m.id) != idKey(id) {
			return "", fmt.Errorf("%q is not an id: use FC- and a number or a slug, such as FC-12 or FC-double-charge", id)
		}
		if taken := r.Find(id); len(taken) > 0 {
			return "", fmt.Errorf("%s is taken on line %d: choose another id", taken[0].ID, taken[0].Line)
		}
		return m.id, nil
	}
	taken := map[string]bool{}
	for _, text := range r.lines {
		for m := range mentions(text) {
			taken[idKey(m.id)] = true
		}
	}
	highest, width, numbered := 0, 2, len(r.Classes) == 0
	for _, c := range r.Classes {
		if n, err := strconv.ParseUint(c.ID[len(idPrefix):], 10, 31); err == nil && int(n) >= highest {
			highest, width, numbered = int(n), len(c.ID)-len(idPrefix), true
		}
	}
	slug := words(title)
	for n := 1; ; n++ {
		switch {
		case numbered:
			id = fmt.Sprintf("%s%0*d", idPrefix, width, highest+n)
		case n == 1:
			id = idPrefix + strings.Join(slug[:min(len(slug), 4)], "-")
		default:
			id = fmt.Sprintf("%s%s-%d", idPrefix, strings.Join(slug[:min(len(slug), 4)], "-"), n)
		}
		if !taken[idKey(id)] {
			return id, nil
		}
	}
}

// addition returns the text to append: a row where a table of classes ends the file, and else a section.
func (r Registry) addition(id, title string) string {
	var out strings.Builder
	lines := r.lines
	if lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	} else {
		out.WriteString("\n")
	}
	endsBlank := len(lines) == 0 || strings.TrimSpace(lines[len(lines)-1]) == ""
	if r.lastTable != nil && !endsBlank {
		return out.String() + scaffoldRow(r.lastTable, id, title)
	}
	if r.unclosed.closer != "" {
		out.WriteString(r.unclosed.closer + "\n\n")
	} else if !endsBlank {
		out.WriteString("\n")
	}
	level := 2
	for _, c := range r.Classes {
		level = cmp.Or(c.level, level)
	}
	fmt.Fprintf(&out, "%s %s %s\n\n", strings.Repeat("#", level), id, title)
	for _, q := range Questions() {
		fmt.Fprintf(&out, "- %s: TODO <!-- %s -->\n", q.Label(), q.ask())
	}
	return out.String()
}

func scaffoldRow(header []string, id, title string) string {
	cells := make([]string, len(header))
	idColumn, titleColumn := -1, -1
	for i, name := range header {
		switch q := questionOf(name); {
		case slices.Contains(Questions(), q):
			cells[i] = "TODO"
		case q == "" && (idColumn < 0 || phrase(name) == "id"):
			idColumn = i
		case titleColumn < 0 && isTitleColumn(name):
			titleColumn = i
		}
	}
	if titleColumn < 0 {
		titleColumn = idColumn
	}
	cells[idColumn] = id
	cells[titleColumn] = strings.TrimSpace(cells[titleColumn] + " " + strings.ReplaceAll(title, "|", `\|`))
	return "| " + strings.Join(cells, " | ") + " |\n"
}

// encodeLike encodes text as src is encoded, with its line endings.
func encodeLike(src []byte, text string) []byte {
	encoding := unicode.UTF8
	if bytes.HasPrefix(src, []byte{0xFF, 0xFE}) {
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(src, []byte{0xFE, 0xFF}) {
		encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	// Neither direction fails: both replace what is not valid.
	old, _ := encoding.NewDecoder().Bytes(src)
	if crlf := bytes.Count(old, []byte("\r\n")); 2*crlf > bytes.Count(old, []byte("\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	out, _ := encoding.NewEncoder().Bytes([]byte(text))
	return out
}
