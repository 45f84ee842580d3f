package source

import (
	"strings"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// Blocks is how the blocks of code start that a line opens or is in. Indentation says which those are.
type Blocks struct {
	// Heads holds the line that opens each, and the annotations above it.
	Heads string
	// Statements holds the lines directly within each that always run: those before its first condition.
	Statements string
}

// BlocksAt returns the blocks of a line, without their comments.
func (t *Text) BlocksAt(line int, language syntax.Language) Blocks {
	var heads, statements strings.Builder
	code := t.withoutComments(language)
	line = code.nextNonBlank(line)
	outermost := len(code.content)
	for inHead := true; line > 0 && (inHead || outermost > 0); line-- {
		text := code.Lines(Span{line, line})
		statement := strings.TrimSpace(text)
		if statement == "" {
			continue
		}
		isAnnotation := inHead && words.HasAnyPrefix(statement, "@", "#[")
		if inHead = isAnnotation || indentOf(text) < outermost; inHead {
			heads.WriteString(statement + "\n")
			outermost = min(outermost, indentOf(text))
			code.writeStatements(&statements, line)
		}
	}
	return Blocks{heads.String(), statements.String()}
}

// writeStatements writes the lines directly within the block that a line opens, up to its first condition.
func (t *Text) writeStatements(out *strings.Builder, head int) {
	first := t.nextNonBlank(head + 1)
	outer, inner := indentOf(t.Lines(Span{head, head})), indentOf(t.Lines(Span{first, first}))
	for line := first; line <= t.Len(); line = t.nextNonBlank(line + 1) {
		text := t.Lines(Span{line, line})
		if indentOf(text) <= outer || isConditional(text) {
			return
		}
		if indentOf(text) == inner {
			out.WriteString(text[inner:] + "\n")
		}
	}
}

// nextNonBlank returns the first line from that one on that is not blank, or the one after the last.
func (t *Text) nextNonBlank(line int) int {
	for line <= t.Len() && strings.TrimSpace(t.Lines(Span{line, line})) == "" {
		line++
	}
	return line
}

func isConditional(statement string) bool {
	return words.ContainsAny(" "+strings.TrimSpace(statement), " if ", " if(", " case ", " when ", " match ", " try", " for ", " while ", " => ", " -> ")
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
