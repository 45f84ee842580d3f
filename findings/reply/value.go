package reply

import (
	"iter"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A value is a part of a document. The zero value is an absent one, on which every method works.
type value struct {
	doc   *document
	node  *node
	index int32
}

func (d *document) value(i int32) value { return value{d, d.node(i), i} }

// kind is the first byte of the value's JSON, and 0 for an absent value.
func (v value) kind() byte {
	if v.node == nil {
		return 0
	}
	return v.doc.text[v.node.start]
}

func (v value) exists() bool   { return v.node != nil }
func (v value) isObject() bool { return v.kind() == '{' }
func (v value) isList() bool   { return v.kind() == '[' }
func (v value) isString() bool { return v.kind() == '"' }
func (v value) isNull() bool   { return v.kind() == 'n' }
func (v value) isTrue() bool   { return v.is("true") }
func (v value) isFalse() bool  { return v.is("false") }

// is compares a scalar with a word, in any case.
func (v value) is(word string) bool { return strings.EqualFold(v.text(), word) }

// whole reports whether the value was read to its end.
func (v value) whole() bool { return v.node != nil && v.node.end != 0 }

// filled reports whether the value says anything: it is not absent, null, false, 0, "", [] or {}.
func (v value) filled() bool {
	if v.isObject() || v.isList() {
		return v.first().exists()
	}
	return v.text() != "" && !v.isFalse() && !v.is("0")
}

// raw returns the value's JSON.
func (v value) raw() string {
	switch {
	case v.node == nil:
		return ""
	case v.whole():
		return v.doc.text[v.node.start:v.node.end]
	case v.doc.cut():
		return v.doc.text[v.node.start:]
	}
	return v.doc.text[v.node.start:v.doc.end]
}

// verbatim returns a string's content or another scalar's spelling. It is empty for null and for containers.
func (v value) verbatim() string {
	switch v.kind() {
	case 0, 'n', '{', '[':
		return ""
	case '"':
		if raw := v.raw(); v.whole() && strings.IndexByte(raw, '\\') < 0 {
			return raw[1 : len(raw)-1]
		}
		return unquote(v.raw())
	}
	return v.raw()
}

// text is verbatim without the white space around it.
func (v value) text() string { return strings.TrimSpace(v.verbatim()) }

// unquote decodes a string that the decoder has accepted. Of a cut one it gives what there is.
func unquote(quoted string) string {
	text, _ := jsontext.AppendUnquote(nil, quoted)
	return string(text)
}

// integer returns a whole number, or otherwise.
func (v value) integer(otherwise int) int {
	if text := v.text(); text != "" {
		if n, err := strconv.Atoi(strings.TrimSuffix(text, ".0")); err == nil {
			return n
		}
	}
	return otherwise
}

// amount returns a measured quantity, and 0 for anything that cannot be one.
func (v value) amount() float64 {
	const implausible = 1e12
	if n, err := strconv.ParseFloat(v.text(), 64); err == nil && n > 0 && n < implausible {
		return n
	}
	return 0
}

// key returns the name of an object's member.
func (v value) key() string {
	switch n := v.node; {
	case n == nil || n.keySize == 0:
		return ""
	case n.keySize < 0:
		return unquote(v.doc.text[n.key : n.key-n.keySize])
	default:
		return v.doc.text[n.key+1 : n.key+n.keySize-1]
	}
}

// named reports whether a member has the name, in any case.
func (v value) named(name string) bool {
	if size := int(v.node.keySize); size >= 0 && size != len(name)+len(`""`) {
		return false
	}
	key := v.key()
	return key == name || strings.EqualFold(key, name)
}

// children yields an object's members or a list's items.
func (v value) children() iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.node == nil {
			return
		}
		for i := v.index + 1; i < v.node.next; {
			child := v.doc.value(i)
			if !yield(child) {
				return
			}
			i = child.node.next
		}
	}
}

func (v value) first() value {
	if v.node == nil || v.index+1 == v.node.next {
		return value{}
	}
	return v.doc.value(v.index + 1)
}

func (v value) count() int {
	n := 0
	for range v.children() {
		n++
	}
	return n
}

// get follows a path of keys, in any case. A key that stands twice is noted in the document.
func (v value) get(path ...string) value {
	for _, name := range path {
		var found value
		for member := range v.children() {
			switch {
			case !member.named(name):
			case found.exists():
				v.doc.repeated = name
			default:
				found = member
			}
		}
		v = found
	}
	return v
}

// each yields the items of the list under a key, and of every repeat of that key.
func (v value) each(name string) iter.Seq[value] {
	return func(yield func(value) bool) {
		for member := range v.children() {
			if !member.isList() || !member.named(name) {
				continue
			}
			for item := range member.children() {
				if !yield(item) {
					return
				}
			}
		}
	}
}

// noteRepeats notes a key that stands twice in any object under v, whether or not a reader needs that key.
func (v value) noteRepeats() {
	seen := map[string]int32{} // the last object that had each key
	for i := v.index; i < v.node.next; i++ {
		object := v.doc.value(i)
		if !object.isObject() {
			continue
		}
		for member := range object.children() {
			key := member.key()
			if last, ok := seen[key]; ok && last == i {
				v.doc.repeated = key
				return
			}
			seen[key] = i
		}
	}
}

// prose returns the text of a scalar, or all the strings in a container, one a line.
func (v value) prose() string {
	if !v.isObject() && !v.isList() {
		return v.text()
	}
	var lines []string
	for i := v.index; i < v.node.next; i++ {
		if part := v.doc.value(i); part.isString() && part.text() != "" {
			lines = append(lines, part.text())
		}
	}
	return strings.Join(lines, "\n")
}
