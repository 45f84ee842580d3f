// Package prose reads what a reviewer wrote in markdown or plain text, in four steps.
//
//	outline.go   cuts the text into a tree of nodes, and marks.go reads what each line says by itself
//	entry.go     joins the lines that belong together, so that a finding runs until the next starts
//	classify.go  says of each entry whether it is a section, a finding or loose text, and unrated.go does where it has no severity
//	repeat.go    joins repeated findings
//
// No node is dropped. What is in no finding is loose text, which loose.go hands on and objection.go reads for a refusal.
package prose

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// ReviewMark is a line that shows where a review in JSON was taken out of the text.
const ReviewMark = "\uFFFC"

// Read returns the findings, the verdict and the loose text of some prose. Unless the reply has a review in JSON
// beside it, the prose may be a review by itself. The result is then Reviewed and Unstructured.
func Read(text string, besideReview bool) reading.Result {
	if strings.TrimSpace(text) == "" {
		return reading.Result{}
	}
	nodes, last := parse(withoutYAML(withoutGitHubMarks(text)), 0)
	if len(nodes) == 1 && nodes[0].isTitleOfReview() {
		nodes[0].marks = &marks{verdict: nodes[0].verdict}
	}
	r := reader{besideReview: besideReview, first: firstText(nodes), last: last}
	r.foundNothing = strings.Contains(text, ": []") && isEmptyListInYAML(flatten(text))
	root := node{children: nodes, marks: &noMarks}
	r.hasSeverities = root.hasSeverityAnywhere()
	if opensClean := r.first != nil && statement.SaysNoFindings(r.first.text); opensClean && !besideReview && !root.any((*node).isUnticked) {
		r.verdict = statement.Leans
	}
	if last != nil {
		r.checkEnd(last)
	}
	nodes = entries(nodes, true)
	r.readVerdicts(nodes)
	r.readAll(nodes, scope{})
	r.finish()
	return r.Result
}

// withoutGitHubMarks writes a cross and a caution as signs, and takes away the mark of a note, which would be read as a severity.
func withoutGitHubMarks(text string) string {
	return strings.NewReplacer(":x: ", "❌ ", "> [!NOTE]\n", "", "> [!CAUTION]\n> ", "> ⚠ ").Replace(text)
}

type reader struct {
	reading.Result
	besideReview bool
	// first and last are the nodes that open and end the text, where a conclusion is likely.
	first, last *node
	// hasSeverities is set when the reviewer rates anything, and foundNothing when it says that it found nothing.
	hasSeverities, foundNothing bool
	// deniesBlockers is set when it says that none of its findings blocks.
	deniesBlockers bool
	verdict        statement.Verdict
	// unclear holds the words of a verdict that is no plain approval or refusal.
	unclear string
	// reservation is the first loose text that names a harm or a doubt, in a review that is only prose.
	reservation string
	claims      []claim
	remarks     strings.Builder
	// afterReview is set once the place of a review in JSON has been passed.
	afterReview bool
}

// finish hands on all that was read, and says whether the prose is a review by itself: it has a verdict, says that it
// found nothing, or lists findings. One tag with no place is too little.
func (r *reader) finish() {
	if r.remarks.Len() > 0 {
		r.Remarks = []string{strings.TrimSpace(r.remarks.String())}
	}
	claims := joinRepeats(r.claims)
	r.Expect(len(claims))
	for i := range claims {
		r.Findings = append(r.Findings, claims[i].Finding)
	}
	r.ByModel = len(claims) > 0
	switch {
	case r.verdict == statement.Objects:
		r.Take(findings.Objects)
	case r.unclear != "" && (r.besideReview || r.givesUnknownVerdict()):
		r.InferObjection(r.unclear)
	case r.approves() && !r.besideReview:
		r.Take(findings.Approves)
	case r.foundNothing && r.reservation != "" && len(claims) == 0:
		r.InferObjection(r.reservation) // It says that it found nothing, and names a problem too.
	}
	listsFindings := len(claims) > 1 || slices.ContainsFunc(claims, func(c claim) bool { return c.shaped })
	isReview := r.verdict >= statement.Neutral || r.foundNothing || listsFindings
	r.Reviewed, r.Unstructured = isReview && !r.besideReview, isReview && !r.besideReview
}

// isTitleOfReview reports whether a heading's severity is only part of the change's name, as in "Review of #7: critical fixes".
// A section such as "Summary" must follow it at once.
func (n *node) isTitleOfReview() bool {
	name, _, hasSubject := strings.Cut(n.text, ":")
	isOfReview := hasSubject && slices.Contains(words.Split(name), "review")
	isOverSections := len(n.children) > 0 && n.children[0].kind == heading && n.children[0].section != noSection
	return isOfReview && isOverSections && n.level != ""
}

// firstText returns the first paragraph or item that is under no severity heading, or nil.
func firstText(nodes []*node) *node {
	switch {
	case len(nodes) == 0, nodes[0].level != "":
		return nil
	case nodes[0].kind == code:
		return firstText(nodes[1:])
	case nodes[0].kind == heading:
		return firstText(nodes[0].children)
	}
	return nodes[0]
}

// checkEnd reads the last node, which may show that the reply was cut off.
func (r *reader) checkEnd(last *node) {
	lastLine := last.text[strings.LastIndexByte(last.text, '\n')+1:]
	isSeverityHeading := last.kind == heading && last.level != "" && last.section == findingsSection
	switch {
	case isSeverityHeading && last.content != noneText && !last.closed:
		r.Flag(findings.Truncated, "the reply ends with a severity heading that has nothing under it")
	case last.kind == paragraph && last.level == "" && statement.IsAPIError(lastLine):
		r.Fail(reading.Failure{Cause: "the reply ends with an error", Words: lastLine})
	}
}
