package criteria

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
)

// Section is the part of a document that is under one heading or label.
type Section struct {
	// Title is the line that opens it. It runs from Line to End, counted from 1.
	Title     string
	Line, End int
	// Parent is the section around it. The whole document is one, and is its own.
	Parent *Section
}

// newDocument returns the section that is a whole document.
func newDocument() *Section {
	s := &Section{}
	s.Parent = s
	return s
}

var everyCard = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:every|each|all|any|per) (?:slice|card|task|stor(?:y|ie)|ticket|item|pr|change)s?\b|^(?:global|shared|common) `)
})

// IsForEveryCard reports whether the title says that its criteria apply to each card of a plan.
func (s *Section) IsForEveryCard() bool { return everyCard().MatchString(s.label()) }

// IsDefinitionOfDone reports whether the title is just that, which teams use for what holds of all their work.
func (s *Section) IsDefinitionOfDone() bool {
	return slices.Contains([]string{"definition of done", "dod", "definition of done dod"}, s.label())
}

// FromPlanTitle heads, in a card's brief, the criteria that the plan gives outside that card.
const FromPlanTitle = "Acceptance criteria (from the rest of the plan)"

// IsFromPlan reports whether the criterion is under FromPlanTitle, and so may be about more than the card's own work.
func (c Criterion) IsFromPlan() bool { return c.Section != nil && c.Section.Title == FromPlanTitle }

// AsksForNothing reports whether the section, or one around it, lists what no change is to meet, such as risks.
func (s *Section) AsksForNothing() bool {
	for ; s != s.Parent; s = s.Parent {
		if hasAnySuffix(s.label(), "risks", "mitigations", "questions", "dependencies", "assumptions", "references", "glossary", "non goals", "out of scope", "not in scope") {
			return true
		}
	}
	return false
}

func (s *Section) label() string {
	label, _, _ := strings.Cut(s.Title, ":")
	return strings.Trim(markdown.Phrase(label), "0123456789 ")
}
