package suppression

import (
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/coordinator/internal/source"
)

// fileLines holds, for each line of a notebook's code, the line of the file that has it. It is nil for any other file.
type fileLines []int

func (l fileLines) line(n int) int {
	if l == nil {
		return n
	}
	return l[min(n, len(l))-1]
}

func (l fileLines) span(s source.Span) source.Span {
	return source.Span{First: l.line(s.First), Last: l.line(s.Last)}
}

const jsonString = `"(?:[^"\\]|\\.)*"`

var (
	// cellSource matches the source of a cell, which is a string or a list of them.
	cellSource = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"source"\s*:\s*(` + jsonString + `|\[(?:[\s,]*` + jsonString + `)*)`)
	})
	sourcePiece = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(jsonString) })
)

// codeOfCells returns the source of a notebook's cells, however its JSON is laid out.
func codeOfCells(notebook string) (string, fileLines) {
	var code strings.Builder
	var inFile fileLines
	number, counted := 1, 0
	for _, cell := range cellSource().FindAllStringSubmatchIndex(notebook, -1) {
		for _, piece := range sourcePiece().FindAllStringIndex(notebook[cell[2]:cell[3]], -1) {
			start, end := cell[2]+piece[0], cell[2]+piece[1]
			number, counted = number+strings.Count(notebook[counted:start], "\n"), start
			text, _ := jsontext.AppendUnquote(nil, notebook[start:end]) // it gives what it can read
			for line := range strings.Lines(string(text)) {
				code.WriteString(strings.TrimSuffix(line, "\n") + "\n")
				inFile = append(inFile, number)
			}
		}
	}
	return code.String(), inFile
}
