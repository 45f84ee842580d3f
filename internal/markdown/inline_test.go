package markdown

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	east "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"pgregory.net/rapid"
)

// reading is what matters of a table's row: how many cells it has, and the code spans and link targets in them.
type reading struct {
	cells         int
	code, targets []string
}

func goldmarkReading(row string, columns int) (r reading, err error) {
	src := []byte(strings.Repeat("|a", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" + row)
	root := parser.New(parser.WithExtensions(extension.NewTableParser())).Parse(src)
	err = ast.Walk(root.FirstChild().LastChild(), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *east.TableCell:
			r.cells += len(n.Source())
		case *ast.Link:
			r.targets = append(r.targets, n.Destination.Str(src))
		case *ast.CodeSpan:
			r.code = append(r.code, n.Value.Value(src))
		}
		return ast.WalkContinue, nil
	})
	return r, err
}

func TestInlineAndTablesAgreeWithGoldmark(t *testing.T) {
	pieces := []string{"a.go", " ", "`", "``", "` b `", "\\`", " | c", "<!-- `d` -->", "[e](f.go)", "[`g`](<h.go>)", `[i](j.go "k")`, "**", `l\|m`}
	rapid.Check(t, func(t *rapid.T) {
		row := "| x" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "pieces"), "") + " |"
		var got reading
		for _, cell := range splitRow(row, false) {
			got.cells++
			for s := range Spans(cell) {
				switch s.Kind {
				case CodeSpan:
					got.code = append(got.code, s.Content())
				case TargetSpan:
					got.targets = append(got.targets, s.Content())
				}
			}
		}
		want, err := goldmarkReading(row, got.cells+1)
		require.NoError(t, err)
		require.Equal(t, want, got, row)
	})
}

func TestCutLabel(t *testing.T) {
	for line, want := range map[string]Label{
		"**Fix:** bind it":      {"Fix", "bind it", true},
		"<b>User saw</b> twice": {"User saw", "twice", true},
		"Fix - bind it":         {"Fix", "bind it", false},
		"Seen again (May)":      {"Seen again (May)", "", false},
		"`send` retries":        {},
		"~~Fix:~~ no":           {},
		"a.go is wrong":         {},
	} {
		assert.Equal(t, want, CutLabel(line), line)
	}
}

func TestPhraseDropsMarkup(t *testing.T) {
	assert.Equal(t, "user saw it", Phrase("**User** [saw](a.go)<br>`it`!"))
}

func TestWhatAReaderOfCommonMarkWouldSee(t *testing.T) {
	assert.Equal(t, 2, Blocks("A sentence.\n---", NoHTML)[0].UnderlineLevel)
	assert.True(t, Blocks("<details>\na", AllHTML)[0].EndsAtBlank)
	assert.False(t, Blocks("<pre>\na", AllHTML)[0].EndsAtBlank)
}

func TestACodeSpanEndsWithItsParagraph(t *testing.T) {
	var code []string
	for span := range Spans("A stray `.\n\nThen `a\nb`.\n```\nc\n\nd\n```") {
		if span.Kind == CodeSpan {
			code = append(code, span.Raw)
		}
	}
	assert.Equal(t, []string{"`a\nb`", "```\nc\n\nd\n```"}, code)
}
