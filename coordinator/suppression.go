package coordinator

import (
	"math"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/findings/change"
)

// reach says which findings a suppression can silence.
type reach int8

const (
	reachesNothing  reach = iota
	reachesNextLine       // those on its own line or the next
	reachesBelow          // those in a block or the file
	endsReach             // it ends another's reach, which removing it extends
)

// suppressionMarks lists, in lower case, what marks a suppression for the analyzers that report suppressed findings.
// The first row that a line holds decides.
var suppressionMarks = []struct {
	reach reach
	marks []string
}{
	{reachesBelow, []string{
		"lint-disable ", "lint-disable\t", "lint-disable*",
		"nolintbegin", "#nosec", "gosec:disable", "checkov:skip", "rubocop:disable", "rubocop:todo",
		"warning disable", "#disable warning", "warning(disable", "warning(suppress", "diagnostic ignored",
		"@suppress", "@file:suppress", "suppressmessage", "gsl::suppress",
	}},
	{endsReach, []string{"lint-enable", "nolintend", "warning restore", "#enable warning", "warning(pop", "diagnostic pop"}},
	{reachesNextLine, []string{"lint-disable-line", "lint-disable-next-line", "nolintnextline", "nosem", "lgtm[", "codeql[", "deepcode ignore"}},
}

func reachOf(line string) reach {
	line = strings.ToLower(line) + " " // a mark may end with a space
	for _, row := range suppressionMarks {
		if slices.ContainsFunc(row.marks, func(mark string) bool { return strings.Contains(line, mark) }) {
			return row.reach
		}
	}
	return reachesNothing
}

// suppressions says where a changed file has them.
type suppressions struct {
	// byLastLine holds the lines of each that reaches the next line.
	byLastLine map[int]source.Span
	// firstOld is the line of the first that reaches below and that the change leaves alone.
	firstOld int
	// isEdited is set when the change adds or edits one that reaches below, or removes the end of one.
	isEdited bool
}

// suppressionAge says whether the change has a part in silencing some code.
type suppressionAge int8

const (
	unknownSuppression suppressionAge = iota
	oldSuppression
	editedSuppression
)

// suppressionOf judges the suppressions that could reach some lines of a changed file. One that is for a single line
// counts as edited when that line is, since it was written for other code.
func (t *fileText) suppressionOf(code source.Span) suppressionAge {
	if t.cache.suppressions == nil {
		t.cache.suppressions = findSuppressions(t)
	}
	s, age := t.cache.suppressions, unknownSuppression
	if s.isEdited {
		return editedSuppression
	}
	if s.firstOld <= code.First {
		age = oldSuppression
	}
	for _, line := range []int{code.First - 1, code.First, code.Last} {
		if comment, ok := s.byLastLine[line]; ok {
			if t.lineMap().Near(comment.First, max(comment.Last, code.First), 0) {
				return editedSuppression
			}
			age = oldSuppression
		}
	}
	return age
}

func findSuppressions(t *fileText) *suppressions {
	s := &suppressions{byLastLine: map[int]source.Span{}, firstOld: math.MaxInt}
	for line := range t.changed.Lines() {
		s.isEdited = s.isEdited || line.Op == change.Remove && reachOf(line.Text) == endsReach
	}
	text := t.lines()
	for line := 1; line <= text.Len(); line++ {
		switch reachOf(text.Lines(source.Span{First: line, Last: line})) {
		case reachesNextLine:
			comment := suppressionAt(text, line)
			s.byLastLine[comment.Last] = comment
		case reachesBelow:
			if comment := suppressionAt(text, line); t.lineMap().Near(comment.First, comment.Last, 0) {
				s.isEdited = true
			}
			s.firstOld = min(s.firstOld, line)
		default:
		}
	}
	return s
}

// maxSuppressionLines bounds the search for the end of a suppression.
const maxSuppressionLines = 50

// suppressionAt returns the lines of the suppression that is marked on a line. Its list of rules may run on to the end of
// a block comment, or of an annotation's arguments.
func suppressionAt(text *source.Text, line int) source.Span {
	own, rest, _ := strings.Cut(text.Lines(source.Span{First: line, Last: line + maxSuppressionLines}), "\n")
	for _, pair := range [][2]string{{"/*", "*/"}, {"(", ")"}} {
		inside, _, isClosed := strings.Cut(rest, pair[1])
		// A comment may have opened on an earlier line, and an annotation cannot have.
		isOpen := strings.Count(own, pair[0]) > strings.Count(own, pair[1]) || pair[0] == "/*" && !strings.Contains(own, "*/")
		if isOpen && isClosed && !strings.Contains(inside, pair[0]) {
			return source.Span{First: line, Last: line + 1 + strings.Count(inside, "\n")}
		}
	}
	return source.Span{First: line, Last: line}
}
