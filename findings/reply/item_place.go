package reply

import (
	"strings"

	"github.com/gavel/gavel/findings"
)

// readPlace fills in whatever f lacks of its place, from a string, an object or the first of a list.
func readPlace(f *findings.Finding, v value) {
	switch {
	case v.isList():
		readPlace(f, v.first())
	case v.isString() && f.File == "":
		var line, end int
		f.File, line, end = splitPlace(v.text())
		setLines(f, line, end)
	case v.isObject():
		// A key for the line outranks an ending on the path, and a key for the file outranks a looser one.
		for _, wanted := range [...]role{roleLine, roleEndLine, roleFile, roleLocation} {
			for member := range v.children() {
				if roleOf(member.key()) == wanted {
					readPlacePart(f, wanted, member)
				}
			}
		}
		if v.key() != "" {
			readLines(f, v)
		}
	}
}

func readPlacePart(f *findings.Finding, part role, v value) {
	switch {
	case part == roleLine:
		readLines(f, v)
	case part == roleEndLine:
		end, _ := parseLines(v.text())
		if end > f.Line && f.Line > 0 {
			f.EndLine = end
		}
	case f.File != "" && v.isString():
		// A second key, such as "location": "line 12" beside "file".
		if file, line, end := splitPlace(v.text()); file == f.File {
			setLines(f, line, end)
		} else if line, end, rest := cutLines(v.text()); rest == "" {
			setLines(f, line, end)
		}
	default:
		readPlace(f, v)
	}
}

// readLines reads a number, a text such as "L12-14", a list of them, or an object with a start and an end.
func readLines(f *findings.Finding, v value) {
	switch {
	case v.isObject():
		setLines(f, lineOf(v.get("start"))+lineOf(v.get("begin")), lineOf(v.get("end")))
	case v.isList() && !v.first().isObject() && !v.first().isList():
		var numbers []string
		for item := range v.children() {
			numbers = append(numbers, item.text())
		}
		line, end := parseLines(strings.Join(numbers, ","))
		setLines(f, line, end)
	case v.isList():
		readLines(f, v.first())
	default:
		line, end := parseLines(v.text())
		setLines(f, line, end)
	}
}

func lineOf(v value) int {
	if v.isObject() {
		v = v.get("line")
	}
	line, _ := parseLines(v.text())
	return line
}

// setLines gives f a range, unless it has one. An end that is not after the start is dropped.
func setLines(f *findings.Finding, line, end int) {
	if f.Line > 0 || line <= 0 {
		return
	}
	f.Line = line
	if end > line {
		f.EndLine = end
	}
}
