package coordinator

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gavel/gavel/findings"
)

// gaps returns all that was not proven, the most severe first.
func (h *hearing) gaps() []Gap {
	gaps := append([]Gap{}, slices.Concat(
		h.setupGaps(), h.reviewerGaps(), h.checkGaps(), h.suppressionGaps(), h.lingeringGaps(), h.coverageGaps(), h.trustGaps(),
	)...)
	slices.SortStableFunc(gaps, func(a, b Gap) int { return moreSevere(a.Severity, b.Severity) })
	return gaps
}

func (h *hearing) setupGaps() (gaps []Gap) {
	if h.Interrupted {
		gaps = append(gaps, Gap{
			Code: RunInterrupted, Severity: findings.Blocker, Owner: findings.OwnerEnv,
			Message: "The run was stopped before every reviewer and check had finished.", Next: "Run it again.",
		})
	}
	for _, path := range slices.Sorted(maps.Keys(h.Damaged)) {
		gaps = append(gaps, Gap{
			Code: ConfigInvalid, Subject: path, File: path, Severity: findings.Blocker, Owner: findings.OwnerCode,
			Message: withCause("The change would leave "+path+" unreadable", h.Damaged[path]) + ".",
			Next:    "Correct it in this change, or no later change could be judged.",
		})
	}
	if h.GuardProblem != "" {
		gaps = append(gaps, Gap{
			Code: GuardNotRun, Severity: findings.Major, Owner: findings.OwnerHarness,
			Message: withCause("Not every guard of the failure classes could be run", h.GuardProblem) + ".",
			Next:    "Correct the registry on the base branch; gavel classes lint shows the problem.",
		})
	}
	return gaps
}

// suppressionGaps reports findings that the change may have silenced with a comment of its own: those on
// changed code, and those that could not be located.
func (h *hearing) suppressionGaps() (gaps []Gap) {
	for _, d := range h.sorted {
		for _, m := range d.silenced {
			subject := d.path
			if m.line > 0 {
				subject = fmt.Sprintf("%s:%d", d.path, m.line)
			}
			what := fmt.Sprintf("A comment at %s, which the change may have added, silences %s", subject, m.turn.Reviewer)
			gaps = append(gaps, Gap{
				Code: SuppressionAdded, Subject: subject, File: d.path, Line: m.line,
				Severity: max(m.severity, findings.Major), Owner: findings.OwnerCode,
				Message: withCause(what, m.Headline()) + ".",
				Next:    "Remove the suppression and fix the finding, or have a maintainer accept it with gavel dismiss on the suppressed finding.",
			})
		}
	}
	return gaps
}

// coverageGaps reports changed files that the reviewers were not shown, or that none of them says it read.
func (h *hearing) coverageGaps() []Gap {
	read, listed := h.filesRead()
	withheld := map[string]bool{}
	for _, path := range h.Withheld {
		withheld[path] = true
	}
	var unread []string
	for _, f := range h.Change.Files {
		if (withheld[f.Path] || listed && !read[f.Path]) && !h.Policy.Ignore.Match(f.Path) {
			unread = append(unread, f.Path)
		}
	}
	if unread == nil {
		return nil
	}
	gap := Gap{
		Code: FilesNotReviewed, Subject: unread[0], File: unread[0], Files: unread, Severity: findings.Major, Owner: findings.OwnerReviewer,
		Message: fmt.Sprintf("No reviewer read %s: %s.", count(len(unread), "changed file"), some(unread)),
		Next:    "Have a reviewer read them, or list files that need no review under ignore in " + ConfigFile + ".",
	}
	if len(h.Withheld) > 0 {
		gap.Owner = findings.OwnerHarness
		gap.Next = "Split the change, raise packet.max_bytes, or list files that need no review under ignore in " + ConfigFile + "."
	}
	return []Gap{gap}
}

// filesRead returns the changed files that model reviewers say they read, and whether every one of them said.
func (h *hearing) filesRead() (read map[string]bool, listed bool) {
	read = map[string]bool{}
	for _, t := range h.turns {
		if !t.isModel() || t.Status != findings.OK {
			continue
		}
		listed = t.FilesReviewed != nil
		if !listed {
			return nil, false
		}
		for _, cited := range t.FilesReviewed {
			if key := h.paths.resolve(cited, t.policy.Root); key.miss == "" {
				read[key.path] = true
			}
		}
	}
	return read, listed
}
