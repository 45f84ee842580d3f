package render

import (
	"iter"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
)

// issue is a gap, a kept finding or an unverified one. Exactly one of gap and group is set.
type issue struct {
	gap        *coordinator.Gap
	group      *coordinator.Group
	unverified bool
	// dismissWith, if set, takes the place of gavel dismiss in its next step.
	dismissWith string
}

// byComment takes the place of gavel dismiss on a pull request.
func byComment(d *coordinator.Decision) string {
	return "the comment /gavel dismiss " + clipName(d.Change.ID)
}

// commentSteps turns the next steps for a command line into those for a pull request.
var commentSteps = strings.NewReplacer(
	"give its reviewer the packet of this round, which asks where", "comment /gavel review, and its reviewer is asked where",
	"add --fresh", "comment /gavel review",
)

func (i issue) severity() findings.Severity {
	if i.gap != nil {
		return i.gap.Severity.OrUnknown()
	}
	return i.group.Severity.OrUnknown()
}

func (i issue) kept() bool { return i.group != nil && !i.unverified }

// issues yields the most severe first. Within a severity the gaps come first, so that many findings cannot push them out of a view.
func issues(gaps []coordinator.Gap, kept, unverified []coordinator.Group) iter.Seq[issue] {
	return func(yield func(issue) bool) {
		for s := findings.Blocker; s >= findings.Suggestion; s-- {
			for i := range gaps {
				if gaps[i].Severity.OrUnknown() == s && !yield(issue{gap: &gaps[i]}) {
					return
				}
			}
			for list, groups := range [...][]coordinator.Group{kept, unverified} {
				for i := range groups {
					if groups[i].Severity.OrUnknown() == s && !yield(issue{group: &groups[i], unverified: list == 1}) {
						return
					}
				}
			}
		}
	}
}

// explain says what is not proven, who can settle it and how. A kept finding has no such words.
func (i issue) explain() (why coordinator.Explanation) {
	switch {
	case i.gap != nil:
		why = coordinator.Explanation{Message: clip(i.gap.Message, sentenceLimit), Next: clip(i.gap.Next, sentenceLimit), Owner: i.gap.Owner}
	case i.unverified:
		why = i.group.Explain()
	}
	if i.dismissWith != "" {
		why.Next = strings.Replace(why.Next, "gavel dismiss", i.dismissWith, 1)
		if i.gap != nil && i.gap.Code == coordinator.NotReportedAgain {
			why.Next = commentSteps.Replace(why.Next)
		}
	}
	return why
}

// nextStep gives "Next (reviewer): Ask again."
func nextStep(e coordinator.Explanation) string {
	return around("Next"+around(" (owner: ", clipName(string(e.Owner)), ")")+": ", e.Next, "")
}
