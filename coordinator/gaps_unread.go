package coordinator

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// mayLeaveTextUnread reports whether a reply's loose text can raise a gap. A reply in prose alone has a gap of its own.
func mayLeaveTextUnread(reply *findings.Reply) bool {
	return reply.Status == findings.OK && !reply.Unstructured && len(reply.Loose) > 0
}

// unreadTextGaps reports each reviewer whose text, outside its findings, may hold another.
func unreadTextGaps(r *judgedReview) (gaps []Gap) {
	for _, reviewer := range r.reviewers {
		if reviewer.origin != fromRoster || !mayLeaveTextUnread(&reviewer.Reply) {
			continue
		}
		if unread := unreadPassages(r, reviewer); len(unread) > 0 {
			gaps = append(gaps, aboutPart(reviewer.suit(unreadTextGap(reviewer.Reviewer, unread)), reviewer, r.Split))
		}
	}
	return gaps
}

// An unreadPassage is loose text that may hold a finding. why completes "Reviewer a ...".
type unreadPassage struct{ text, why string }

func causeOf(doubt findings.Doubt) string {
	switch doubt {
	case findings.AfterReview:
		return "went on after its review"
	case findings.UnknownKey:
		return "wrote more beside its list of findings"
	default:
		return "has a reservation that is not among its findings"
	}
}

// unreadPassages returns the loose text of a reviewer that nothing accounts for.
//
// Findings account for text only when one of them is as grave as the gap would be, so that one more finding cannot soften
// the verdict. The exception is text that cites a finding's line and itself calls the matter small.
// A sentence that only repeats a small finding comes with no doubt.
func unreadPassages(r *judgedReview, reviewer *reviewerState) (unread []unreadPassage) {
	gapSeverity := findings.Major
	if r.Policy.Gaps[UnreadText] == GapBlocker {
		gapSeverity = findings.Unknown // the least that refuses a change
	}
	hasGraveFinding := reviewer.accountsFor(gapSeverity)
	isLastWord := namesChange(&reviewer.Reply, r.Change)
	treePath := r.treePathsOf(reviewer)
	covered := sync.OnceValue(func() coverage { return coverageOf(reviewer.Findings, treePath) })

	for _, loose := range reviewer.Loose {
		if isLastWord {
			goesOn := loose.Doubt == findings.AfterReview && !loose.Small
			if loose.Doubt != findings.Reservation && !goesOn {
				continue
			}
			loose.Citations = nil
		}
		mayBeCovered := hasGraveFinding || loose.Small
		i := slices.IndexFunc(loose.Citations, func(p findings.Place) bool {
			p.File = treePath(p.File)
			return p.File != "" && (!mayBeCovered || !covered().covers(p))
		})
		switch {
		case i >= 0:
			unread = append(unread, unreadPassage{around(loose.Text, path.Base(loose.Citations[i].File)), "cites a line that none of its findings covers"})
		case loose.Doubt != findings.NoDoubt && !hasGraveFinding:
			unread = append(unread, unreadPassage{loose.Text, causeOf(loose.Doubt)})
		}
	}
	return unread
}

// treePathsOf returns a function that gives the file of the tree that the reviewer means by a path, or "" when there is none.
func (r *judgedReview) treePathsOf(reviewer *reviewerState) func(cited string) string {
	resolved := map[string]string{}
	return func(cited string) string {
		file, known := resolved[cited]
		if !known {
			if p := r.paths.resolve(cited, reviewer.policy.Root); p.found() || p.failure == AmbiguousPath {
				file = p.path
			}
			resolved[cited] = file
		}
		return file
	}
}

func unreadTextGap(reviewer string, unread []unreadPassage) Gap {
	message := fmt.Sprintf("Reviewer %s %s: %s", reviewer, unread[0].why, quoted(unread[0].text))
	if len(unread) > 1 {
		message += fmt.Sprintf(" (and %s)", words.Count(len(unread)-1, "more passage"))
	}
	return Gap{
		Code: UnreadText, Subject: reviewer, Severity: findings.Major, Owner: findings.OwnerReviewer, Message: message + ".",
		Next: "Read that text. To settle it, have the reviewer answer in JSON alone, with every problem in findings and the packet's change id as head.",
	}
}

// longestQuote is the most characters of a reviewer's text that a gap repeats.
const longestQuote = 300

// around returns a long text from a little before the first mention of word.
func around(text, word string) string {
	const lead = longestQuote / 2
	at := strings.Index(text, word)
	if at <= lead {
		return text
	}
	_, rest, _ := strings.Cut(text[at-lead:at], " ")
	return "…" + strings.ToValidUTF8(rest, "") + text[at:]
}

// quoted returns a reviewer's words on one line and in quotation marks. No words give "".
func quoted(text string) string {
	if text == "" {
		return ""
	}
	return "“" + findings.Shorten(strings.Join(strings.Fields(findings.Shorten(text, 4*longestQuote)), " "), longestQuote) + "”"
}

// withRemarks adds what a model wrote beside each review that it finished, and as an aside what it then wrote again.
// Any other text may be a log, with secrets that no finding points to, so only the first line of a malformed reply is added.
func withRemarks(s Reviewer, parts []*reviewerState) Reviewer {
	for _, r := range parts {
		for _, attempt := range attempts(&r.Reply) {
			switch {
			case !r.isModel():
			case attempt.Status == findings.OK, attempt.Status == findings.Contradictory:
				s.Remarks, s.Asides = append(s.Remarks, attempt.Remarks...), append(s.Asides, attempt.Asides...)
			case attempt.Status == findings.Malformed && r.Status == findings.OK:
				s.Asides = slices.Concat(s.Asides, attempt.Remarks, attempt.Asides)
			case attempt.Status == findings.Malformed && len(attempt.Remarks) > 0:
				firstLine, _, _ := strings.Cut(attempt.Remarks[0], "\n")
				s.Remarks = append(s.Remarks, findings.Shorten(firstLine, titleInReason))
			}
		}
	}
	return s
}
