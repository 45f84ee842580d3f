package trace

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/internal/syntax"
)

// Spacing identifies the white space of some lines that changes what they do: that in a string, that between the words
// of a command, and the depth of indented blocks.
type Spacing struct {
	Sum uint32 `json:"sum"`
	// Breaks identifies where the lines end, and Written all their text. Sum says nothing about lines that have been
	// wrapped another way, or that have not been touched.
	Breaks  uint32 `json:"breaks"`
	Written uint32 `json:"written"`
}

func (s Spacing) differsFrom(other Spacing) bool {
	return s.Sum != other.Sum && s.Breaks == other.Breaks && s.Written != other.Written
}

// spacing returns the Spacing of the lines that hold some code.
func (t *text) spacing(code extent) Spacing {
	lines := t.spanOf(code)
	if s, isKnown := t.spacings[lines]; isKnown {
		return s
	}
	var breaks, meaningful []byte
	for n := lines.First; n <= lines.Last; n++ {
		if t.line(n) != "" {
			breaks = binary.AppendUvarint(breaks, uint64(len(t.line(n))))
			meaningful = t.appendSpacing(meaningful, n)
		}
	}
	if t.spacings == nil {
		t.spacings = map[source.Span]Spacing{}
	}
	t.spacings[lines] = Spacing{crc32.ChecksumIEEE(meaningful), crc32.ChecksumIEEE(breaks), crc32.ChecksumIEEE([]byte(t.written.Lines(lines)))}
	return t.spacings[lines]
}

func (t *text) appendSpacing(data []byte, n int) []byte {
	line := t.written.Lines(lineSpan(n))
	switch {
	case t.language.NestsByIndent:
		data = binary.AppendUvarint(data, uint64(t.depth(n)))
	case t.language.NeedsTabs && strings.HasPrefix(line, "\t"):
		data = append(data, '\t')
	}
	for token := range t.language.Tokens(line) {
		if token.Kind == syntax.String {
			data = append(data, token.Text...)
		} else if t.language.SplitsAtSpaces {
			data = append(data, strings.Join(strings.Fields(withoutOperators.Replace(token.Text)), " ")...)
		}
	}
	return data
}

// withoutOperators takes out of a command the marks around which spaces are optional.
var withoutOperators = strings.NewReplacer(">", " ", "<", " ", "|", " ", "&", " ", ";", " ", "(", " ", ")", " ")

// depth returns how many indented blocks a line is in. It is the same whatever the width of an indent.
func (t *text) depth(n int) int {
	if t.depths == nil {
		t.depths = make([]int, t.lineCount()+1)
		var indents []int
		for i := 1; i <= t.lineCount(); i++ {
			if t.line(i) != "" {
				indent := t.written.Indent(i)
				t.depths[i], _ = slices.BinarySearch(indents, indent)
				indents = append(indents[:t.depths[i]], indent)
			}
		}
	}
	return t.depths[n]
}
