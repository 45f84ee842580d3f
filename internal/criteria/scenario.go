package criteria

import (
	"strings"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

func isScenario(text string) bool {
	label, _, found := strings.Cut(text, ":")
	name := strings.TrimRight(words.Phrase(label), "0123456789 ")
	return found && (name == "scenario" || name == "scenario outline")
}

// isExample reports whether a line opens a scenario by Gherkin's other word for one.
func isExample(line markdown.Line, below []markdown.Line) bool {
	return strings.HasPrefix(line.Text, "Example: ") && len(below) > 0 && words.HasAnyPrefix(below[0].Text, "Given ", "When ", "Then ")
}

// isStep reports whether text is a step of a scenario.
func isStep(text string) bool {
	return words.HasAnyPrefix(words.Phrase(text), "given ", "when ", "then ", "and ", "but ")
}

// isScenario reports whether the criterion is a scenario. d may be nil.
func (d *draft) isScenario() bool {
	return d != nil && (isScenario(d.text[0]) || d.isExample)
}

// takesInScenario reports whether a line is more of the scenario: a step, a step's table or text, or its examples.
func (d *draft) takesInScenario(line markdown.Line, inCriteria bool) bool {
	opensExamples := strings.HasPrefix(markdown.Plain(line.Text), "Examples:")
	switch {
	case line.Fenced, isStep(line.Text), opensExamples:
		return true
	case isRow(line):
		return d.takesRow(line)
	default: // under a heading of criteria, any other line is a criterion itself
		return !inCriteria && !line.OpensBlock
	}
}

// takesRow reports whether the last line of the criterion is right above a row, introduces its table, or is a row too.
func (d *draft) takesRow(row markdown.Line) bool {
	if len(d.more) == 0 {
		return false
	}
	last := d.more[len(d.more)-1]
	isInSameTable := isRow(last) && !row.OpensBlock
	return last.Number == row.Number-1 || endsInColon(last.Text) || isInSameTable
}
