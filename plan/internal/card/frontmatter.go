package card

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gavel/gavel/internal/words"
)

// readFrontMatter makes the file a card, if its front matter has an id or a field.
func (f *File) readFrontMatter(root *section, name, matter string) {
	if matter == "" {
		return
	}
	var keys map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(matter), &keys); err != nil {
		f.refuse(1, "The front matter cannot be read: "+strings.TrimPrefix(err.Error(), "yaml: ")+".", "Correct the YAML. A value with a colon, or one that starts with *, needs quotes.")
		return
	}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		node := keys[key]
		switch label := words.Phrase(key); {
		case label == "id":
			root.id = node.Value
		case label == "title" || label == "name":
			root.title = node.Value
		case label == "phase":
			root.phase = node.Value
			root.addLooseEntries(label, &node)
		case kindOf(label) != otherField:
			found := field{kind: kindOf(label), label: label, line: node.Line}
			f.addEntries(&found, &node, false)
			root.fields = append(root.fields, found)
		default:
			root.addLooseEntries(label, &node)
		}
	}
	if len(root.fields) > 0 {
		root.id = cmp.Or(root.id, idOfFile(name))
	}
}

// addEntries adds each value in a node, however its lists and maps are nested.
func (f *File) addEntries(to *field, node *yaml.Node, inList bool) {
	switch {
	case node.Kind == yaml.AliasNode:
		f.refuse(node.Line, "This field is a YAML alias.", "Write its value out. A glob that starts with * needs quotes.")
	case node.Kind == yaml.ScalarNode && node.Tag != "!!null":
		for text := range strings.Lines(node.Value) {
			to.values = append(to.values, Value{Text: strings.TrimSpace(text), Line: node.Line, Exact: inList})
		}
	}
	for i, child := range node.Content {
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; !isKey || HasDigit(child.Value) || strings.ContainsAny(child.Value, "./") {
			f.addEntries(to, child, node.Kind == yaml.SequenceNode)
		}
	}
}

// addLooseEntries keeps each value under a key that gavel does not know. The key does not label what is in a map below it.
func (s *section) addLooseEntries(label string, node *yaml.Node) {
	if node.Kind == yaml.ScalarNode {
		s.loose = append(s.loose, Loose{Text: node.Value, Line: node.Line, Label: label, Rest: node.Value})
	}
	if node.Kind == yaml.MappingNode {
		label = ""
	}
	for _, child := range node.Content {
		s.addLooseEntries(label, child)
	}
}

// idOfFile returns the start of a file's name, through its first numbers: 01-02 for 01-02-PLAN.md. With none, it is the whole name.
func idOfFile(name string) string {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	name = strings.TrimSuffix(name, path.Ext(name))
	id, end := "", 0
	for part := range strings.SplitSeq(strings.NewReplacer("_", "-", " ", "-").Replace(name), "-") {
		end += len(part) + 1
		if words.IsNumber(part) || id == "" && HasDigit(part) {
			id = name[:end-1]
		} else if id != "" {
			break
		}
	}
	return cmp.Or(id, name)
}
