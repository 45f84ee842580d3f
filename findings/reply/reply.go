// Package reply reads what a reviewer printed, in any format that gavel knows, into a findings.Reply.
//
// No format is named by the caller: each is recognised by its shape. A reply is read in three steps. It is cut into
// parts: JSON values, thinking and prose. Each part is given to the reader of its format, which says what it is: the review,
// a finding or loose text. Then all of them are handed on. A reader marks what looks closed or harmless, and deletes nothing.
//
// A reply is OK only on positive evidence of a finished review, so whatever is not understood gets another status.
package reply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/jsondoc"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// The limits on one reply. Going past one is the only cause of an error.
const (
	MaxBytes    = 256 << 20           // the size of the text
	MaxFindings = reading.MaxFindings // the number of findings
	MaxDepth    = jsondoc.MaxDepth    // the nesting of JSON
)

var (
	errTooLarge = fmt.Errorf("the reply is larger than the limit of %d MiB", MaxBytes>>20)
	errTooMany  = fmt.Errorf("the reply holds more than the limit of %d findings", MaxFindings)
)

// Read is Parse for the bytes of a file: UTF-8, or UTF-16 that starts with a byte-order mark.
func Read(reviewer string, raw []byte) (findings.Reply, error) {
	if len(raw) > MaxBytes {
		return findings.Reply{Reviewer: reviewer}, errTooLarge
	}
	return Parse(reviewer, words.DecodeValid(raw))
}

// Parse reads a reply from UTF-8 text with no byte-order mark. The result shares memory with text.
//
// The status is Failed, Empty, Truncated, Malformed or OK, and every whole finding is returned
// whichever it is. The error names the limit that the reply is past.
func Parse(reviewer, text string) (findings.Reply, error) {
	if len(text) > MaxBytes {
		return findings.Reply{Reviewer: reviewer}, errTooLarge
	}
	var limit budget
	result, err := read(reading.Text{Role: reading.Answer, Body: text}, 0, &limit)
	if err == nil && len(result.Findings) > MaxFindings {
		err = errTooMany
	}
	if err != nil {
		return findings.Reply{Reviewer: reviewer}, err
	}
	if limit.isSpent() && result.Status != findings.Failed {
		result.Status, result.Cause = findings.Malformed, limit.cause()
	}
	return handOn(reviewer, &result), nil
}

// handOn makes a Reply of all that the parts said, and settles what depends on the whole.
func handOn(reviewer string, result *reading.Result) findings.Reply {
	if !slices.ContainsFunc(result.Findings, isRatedBlocker) {
		result.InferObjection(result.Announced)
	}
	if len(result.Findings) == 0 {
		result.InferObjection(result.Counted)
	}
	r := result.Reply
	settleRestated(&r)
	r.Reviewer, r.Analyzer = reviewer, r.Analyzer && !result.ByModel
	if r.Status == "" {
		r.Status, r.Owner, r.Lost = findings.OK, "", findings.LostNothing // What was broken was no review.
		settleHold(&r)
	} else {
		r.Owner = cmp.Or(r.Owner, findings.OwnerReviewer)
	}
	return r
}

// settleHold looks for words that keep the change from being merged, in an objection or in a finding's own text.
// They count whatever the findings are rated.
func settleHold(r *findings.Reply) {
	if r.Analyzer {
		return
	}
	held := ""
	if r.Stance == findings.Objects {
		held = statement.FirstHold(r.Objection, statement.Requested)
		for _, remark := range r.Remarks {
			for line := range strings.Lines(remark) {
				held = cmp.Or(held, statement.FirstHold(line, statement.Requested))
			}
		}
	}
	for i := 0; i < len(r.Findings) && held == ""; i++ {
		held = holdIn(&r.Findings[i], r.Stance)
	}
	if held != "" {
		r.Stance, r.Objection, r.Holds = findings.Objects, held, true
	}
}

// holdIn returns the sentence by which a finding that is rated below a blocker keeps the change from being merged, or "".
// A small one must insist, and beside an approval it must deny the merge.
func holdIn(f *findings.Finding, stance findings.Stance) string {
	least := statement.Requested
	switch {
	case f.Closed != findings.Open, f.Severity > findings.Major:
		return ""
	case f.Severity < findings.Major && stance == findings.Approves:
		least = statement.Denied
	case f.Severity < findings.Major:
		least = statement.Demanded
	}
	return cmp.Or(statement.FirstHold(f.Title, least), statement.FirstHold(f.Detail, least), statement.FirstHold(f.Fix, least))
}

// settleRestated takes the doubt from each sentence that only repeats a finding, since the reviewer has rated that matter small.
func settleRestated(r *findings.Reply) {
	const mostFindings = 10 // Each is compared with every doubt.
	for i, loose := range r.Loose {
		isRestated := func(f findings.Finding) bool {
			return f.Severity <= findings.Minor && f.Closed == findings.Open && statement.Restates(loose, f)
		}
		if loose.Doubt >= findings.Hedge && slices.ContainsFunc(r.Findings[:min(len(r.Findings), mostFindings)], isRestated) {
			r.Loose[i].Doubt = findings.NoDoubt
		}
	}
}

func isRatedBlocker(f findings.Finding) bool { return statement.IsBlocker(f.Level) }
