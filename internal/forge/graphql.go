package forge

import "strings"

// selection is the fields of a node as GraphQL asks for them, and those that an answer must have, as needing takes them.
type selection struct{ query, needed string }

// neededAt returns the paths of the needed fields, for nodes at a path.
func (s selection) neededAt(path string) (paths []string) {
	for field := range strings.FieldsSeq(s.needed) {
		paths = append(paths, path+"."+field)
	}
	return paths
}

// nodePage is one page of a list.
type nodePage[Node any] struct {
	Nodes    []Node
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
}

// pageOf selects a page of a list, under the name "list". field is the list's own name, with its arguments.
func pageOf(field string, node selection) selection {
	return selection{
		"list: " + field + " { pageInfo { hasNextPage endCursor } nodes { " + node.query + " } }",
		"list.pageInfo.hasNextPage " + strings.Join(node.neededAt("list.nodes"), " "),
	}
}

// allNodes reads every page of a list. read is given the cursor of the page before, or nil.
func allNodes[Node any](read func(after *string) (nodePage[Node], error)) (nodes []Node, _ error) {
	var after *string
	for {
		page, err := read(after)
		if nodes = append(nodes, page.Nodes...); err != nil || !page.PageInfo.HasNextPage {
			return nodes, err
		}
		after = &page.PageInfo.EndCursor
	}
}
