package reply

import (
	"slices"
	"strings"
)

func isTableRule(line string) bool {
	return strings.Contains(line, "-") && strings.Contains(line, "|") && strings.Trim(line, "|-: \t") == ""
}

func cellsOf(line string) []string {
	line = strings.ReplaceAll(strings.TrimSpace(line), `\|`, "¦")
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(strings.TrimSpace(cell), "¦", "|")
	}
	return cells
}

// tableParts makes a bullet of each row of the table that lines start with, and returns how many lines the table takes.
// It stands in for goldmark's extension, which pads every row to the header's width and so can take quadratic space.
func tableParts(lines []string) (rows []*part, size int) {
	header := cellsOf(lines[0])
	roles := make([]role, len(header))
	for i, name := range header {
		roles[i] = columnRole(name)
	}
	counts := slices.ContainsFunc(header, func(name string) bool {
		return slices.Contains([]string{"count", "total", "meaning", "definition"}, phrase(name))
	})
	hasClaims := slices.Contains(roles, roleTitle) || slices.Contains(roles, roleDetail)
	for size = 2; size < len(lines) && strings.Contains(lines[size], "|"); size++ {
		switch cells := cellsOf(lines[size]); {
		case len(cells) == 2 && !hasClaims && roleOf(phrase(cells[0])).describesFinding() && tagLevel(cells[0]) == "":
			// A table of one finding's fields.
			rows = append(rows, newPart(kindParagraph, 0, cells[0]+": "+cells[1]))
		case hasPlace(lines[size]) || !counts && !isTally(cells):
			rows = append(rows, rowPart(cells, roles, hasClaims))
		}
	}
	return rows, size
}

func columnRole(name string) role {
	said := words(name)
	for _, key := range append([]string{strings.Join(said, "")}, said...) {
		switch role := roleOf(key); {
		case key == "sev":
			return roleSeverity
		case measures.has(key):
			return roleEvidence // Their "high" is no severity.
		case role.describesFinding():
			return role
		}
	}
	return roleNone
}

// isTally reports whether a row says nothing but a severity and how many findings have it.
func isTally(cells []string) bool {
	return all(cells, func(cell string) bool {
		return isCount(cell) || headingLevel(cell) != "" || deniesProblems(cell) || exactStance(phrase(cell)) != 0
	})
}

// rowPart writes a row as a bullet with labelled children, so that it is read as any other item is.
// In a table of claims, a severity word near the start of a row counts whatever its column is called,
// and beside a place so does a word that can be nothing but a severity.
func rowPart(cells []string, roles []role, hasClaims bool) *part {
	row, placed := &part{kind: kindBullet}, slices.ContainsFunc(cells, hasPlace)
	for i, cell := range cells {
		column := roleNone
		if i < len(roles) {
			column = roles[i]
		}
		label := ""
		switch {
		case cell == "" || column != roleLine && column != rolePriority && isCount(cell):
			continue
		case column == roleSeverity || column == rolePriority || i < 2 && column == roleNone && hasClaims && tagLevel(cell) != "",
			placed && vocabulary(" critical blocker ").has(tagLevel(cell)):
			label = "severity"
		case column.namesFile():
			label = "file"
		case column == roleLine:
			label = "line"
		case column == roleFix:
			label = "fix"
		case row.text == "" && (column == roleTitle || column == roleDetail):
			row.text, row.placed = cell, hasPlace(cell)
			continue
		}
		row.children = append(row.children, &part{text: cell, label: label, value: cell, placed: givesPlace(label, cell, cell)})
	}
	return row
}
