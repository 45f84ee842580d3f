package coordinator

import (
	"fmt"
	"strings"

	"github.com/gavel/gavel/findings"
)

// clause makes text fit inside a sentence.
func clause(text string) string {
	return strings.TrimRight(strings.Join(strings.Fields(text), " "), ".")
}

const causeLength = 300

// withCause adds a cause to a statement, when there is one.
func withCause(statement, cause string) string {
	if cause = clause(findings.Shorten(cause, causeLength)); cause == "" {
		return statement
	}
	return statement + ": " + cause
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// some lists the first few names, and says how many more there are.
func some(names []string) string {
	const most = 8
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
