package posting

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// restater writes one reviewer's attempts in the JSON that gavel asks for, with only words that a summary can show and
// the repository's own code. The rest may be anything that the model read on the machine.
type restater struct {
	record *record.Record
	// groups holds the group of each of the reviewer's findings, by its index over all attempts.
	groups       map[int]coordinator.Group
	isSuppressed map[int]bool
	// unread is the text beside the review that a gap quotes.
	unread string
}

// newRestater takes a decision on the one reviewer's attempts.
func newRestater(r *record.Record, reviewer string, d *coordinator.Decision) *restater {
	s := &restater{record: r, groups: map[int]coordinator.Group{}, isSuppressed: map[int]bool{}}
	counting := len(d.Kept) + len(d.Unverified)
	for i, g := range slices.Concat(d.Kept, d.Unverified, d.Suppressed) {
		for _, source := range g.Sources {
			if source.Reviewer == reviewer {
				s.groups[source.Index], s.isSuppressed[source.Index] = g, i >= counting
			}
		}
	}
	for _, gap := range d.Gaps {
		if from, to := strings.Index(gap.Message, "“"), strings.LastIndex(gap.Message, "”"); gap.Code == coordinator.UnreadText && from >= 0 {
			s.unread = "\n\n" + gap.Message[from+len("“"):to]
		}
	}
	return s
}

type object = map[string]any

func (s *restater) restate(attempts []record.Attempt, edit textEdit) (restated []record.Attempt) {
	index := 0
	for i, attempt := range attempts {
		reply, _ := attempt.Reply() // it has been judged
		review, listed := s.answers(&reply, edit), []object{}
		for _, f := range reply.Findings {
			listed, index = append(listed, s.finding(f, index, edit)), index+1
		}
		review["findings"] = listed
		text, _ := json.Marshal(review, json.Deterministic(true)) // on an error, the text is judged differently
		if i == len(attempts)-1 {
			text = append(text, s.unread...)
		}
		restated = append(restated, record.Attempt{Text: string(text), Prose: reply.Unstructured})
	}
	return restated
}

// answers returns all of a review but its findings.
func (s *restater) answers(reply *findings.Reply, edit textEdit) object {
	var previous, criteria []object
	for _, a := range reply.Previous {
		if a.Status == findings.StillOpen { // the memory has what the other answers resolved
			previous = append(previous, object{"id": a.ID, "status": "open"})
		}
	}
	for _, a := range reply.Criteria {
		status := map[findings.CriterionAnswerStatus]string{findings.Met: "met", findings.Unmet: "unmet", findings.Unsure: "unsure"}[a.Status]
		if a.Quote != "" && !hasCode(s.record, a.File, a.Quote) {
			a.Quote = missingCode
		}
		shown := map[findings.CriterionAnswerStatus]int{findings.Unmet: shownDetail, findings.Unsure: shownDoubt}[a.Status]
		criteria = append(criteria, withoutZeros(object{
			"id": a.ID, "status": status, "file": a.File, "line": a.Line, "quote": a.Quote, "test": a.Test, "detail": edit(a.Detail, shown),
		}))
	}
	isOutsideChange := func(name string) bool {
		return !slices.ContainsFunc(s.record.Change.Files, func(f change.File) bool {
			return strings.Contains(name, path.Base(f.Path)) || strings.Contains(name, path.Base(f.Source()))
		})
	}
	review := withoutZeros(object{
		"previous": previous, "criteria": criteria, "files_reviewed": slices.DeleteFunc(slices.Clone(reply.FilesReviewed), isOutsideChange),
		"verdict": map[findings.Stance]string{findings.Approves: "approve", findings.Objects: "request_changes"}[reply.Stance],
	})
	if reply.Heads != nil {
		review["head"] = reply.Heads[0]
	}
	return review
}

// missingCode takes the place of a quote that is not in its file.
const missingCode = "the_quoted_code(was, not, found)"

func (s *restater) finding(f findings.Finding, index int, edit textEdit) object {
	g := s.groups[index]
	if i := slices.IndexFunc(f.Candidates, func(p findings.Place) bool { return path.Base(p.File) == path.Base(g.File) }); i >= 0 {
		f.Line, f.EndLine = f.Candidates[i].Line, f.Candidates[i].EndLine
	}
	if g.Reason == coordinator.QuoteNotFound {
		f.Quote = missingCode
	} else if f.Quote != "" && !hasCode(s.record, g.File, f.Quote) {
		f.Quote = s.codeOf(g)
	}
	if f.Evidence != "" && !hasCode(s.record, g.File, f.Evidence) {
		f.Evidence = s.codeOf(g)
	}
	if g.Grounding != coordinator.ByBrief {
		f.BriefRef = ""
	}
	if s.isSuppressed[index] { // a summary lists it by its title
		f.Title, f.Detail, f.Fix = f.Headline(), "", ""
	}
	return withoutZeros(object{
		"severity": f.Level, "rule_key": edit(f.Rule, shownRule), "file": g.File, "line": f.Line, "end_line": f.EndLine,
		"title": edit(f.Title, shownTitle), "detail": edit(f.Detail, shownDetail), "recommended_action": edit(f.Fix, shownFix),
		"quote": f.Quote, "evidence": f.Evidence, "brief_ref": f.BriefRef,
		"pre_existing": f.PreExisting, "status": map[bool]string{true: "fixed"}[f.Closed != findings.Open],
	})
}

// codeOf returns the lines at which a group was located, or "" if it counts and no quote located it.
func (s *restater) codeOf(g coordinator.Group) string {
	lines, last := strings.Split(s.record.Snapshot.Files[g.File], "\n"), cmp.Or(g.EndLine, g.Line)
	switch {
	case g.Grounding != "" && g.Grounding != coordinator.ByQuote:
		return ""
	case g.Removed, g.Line < 1, last > len(lines):
		return g.Code
	}
	return strings.Join(lines[g.Line-1:last], "\n")
}

func withoutZeros(o object) object {
	maps.DeleteFunc(o, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
	return o
}
