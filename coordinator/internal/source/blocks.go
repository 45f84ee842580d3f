package source

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// Block is a part of a file's code, without its comments. Indentation says where it starts and ends.
type Block struct {
	// Head holds the lines that open it, with the annotations above them. A whole file has none.
	Head string
	// Body holds the lines within it, less the indentation of the first.
	Body string
}

// BlocksAt returns the blocks that a line opens or is in, from the innermost to the whole file.
func (t *Text) BlocksAt(line int, language syntax.Language) (blocks []Block) {
	code := t.withoutComments(language)
	for line < code.Len() && (code.statement(line) == "" || isAnnotation(code.statement(line))) {
		line++
	}
	for limit := len(code.content); line > 0 && limit > 0; line-- {
		if code.statement(line) != "" && code.Indent(line) < limit {
			limit = code.Indent(line)
			blocks = append(blocks, code.blockAt(line))
		}
	}
	return append(blocks, Block{Body: code.content})
}

// blockAt returns the block whose head has that line.
func (t *Text) blockAt(line int) Block {
	head, end := Span{t.startOfHead(line), line}, line
	for below := line + 1; below <= t.Len(); below++ {
		if statement := t.statement(below); !t.isWithin(below, line) {
			if opensBody := strings.HasSuffix(statement, ":") || strings.HasSuffix(statement, "{"); !opensBody || !continuesHead(statement) {
				break
			}
			head.Last = below
		}
		end = below
	}
	var body strings.Builder
	margin := ""
	for text := range strings.Lines(t.Lines(Span{head.Last + 1, end}) + "\n") {
		if strings.TrimSpace(text) == "" {
			continue
		}
		if body.Len() == 0 {
			margin = text[:indentOf(text)]
		}
		body.WriteString(strings.TrimPrefix(text, margin))
	}
	return Block{t.Lines(head), body.String()}
}

// startOfHead returns the first line of the head that has a line, or that of its first annotation.
func (t *Text) startOfHead(line int) int {
	for above := line - 1; above > 0; above-- {
		switch statement := t.statement(above); {
		case t.isWithin(above, line):
		case continuesHead(t.statement(line)), isAnnotation(statement):
			line = above
		case !continuesHead(statement): // a closing bracket may end an annotation of several lines
			return line
		}
	}
	return line
}

// isWithin reports whether a line is blank, or indented more than outer.
func (t *Text) isWithin(line, outer int) bool {
	return t.statement(line) == "" || t.Indent(line) > t.Indent(outer)
}

// Opening returns the lines of the body that come before its first condition or loop.
func (b Block) Opening() string {
	if at := branch().FindStringIndex(b.Body); at != nil {
		return b.Body[:at[0]]
	}
	return b.Body
}

// Unconditional returns the lines of the body that no condition guards.
func (b Block) Unconditional() string {
	var kept strings.Builder
	guard := -1 // the indentation of the condition that the line is under
	for line := range strings.Lines(b.Body) {
		if guard >= 0 && (indentOf(line) > guard || continuesHead(strings.TrimSpace(line))) {
			continue
		}
		if guard = -1; condition().MatchString(line) {
			guard = indentOf(line)
		} else {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

const conditionWords = `if|elif|elsif|else|unless|switch|select|case|when|match|except|catch|rescue`

var (
	condition = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[\s}]*(?:` + conditionWords + `)\b|["')] (?:if|unless) `)
	})
	branch = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?:.*\s)?(?:(?:` + conditionWords + `|try|for|while)\b|[=-]> )`)
	})
)

func (t *Text) statement(line int) string { return strings.TrimSpace(t.Lines(Span{line, line})) }

// Indent returns how many spaces and tabs a line starts with.
func (t *Text) Indent(line int) int { return indentOf(t.Lines(Span{line, line})) }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// isAnnotation reports whether a statement says something of the declaration below it.
func isAnnotation(statement string) bool { return words.HasAnyPrefix(statement, "@", "#[", "[") }

// continuesHead reports whether a statement is the rest of a line above it: the end of its brackets, or its brace.
func continuesHead(statement string) bool {
	return statement == "{" || words.HasAnyPrefix(statement, ")", "]", "})")
}
