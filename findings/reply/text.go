package reply

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply/internal/cut"
	"github.com/gavel/gavel/findings/reply/internal/prose"
	"github.com/gavel/gavel/findings/reply/internal/reading"
)

// maxNesting bounds the texts inside texts: an envelope's answer, a review's summary in that, and so on.
const maxNesting = 6

// read reads a reply, or a text that is depth levels inside one, and then the texts inside that.
func read(text reading.Text, depth int, limit *budget) (reading.Result, error) {
	var result reading.Result
	limit.charge(textCost)
	body := cut.Clean(strings.ReplaceAll(text.Body, prose.ReviewMark, "\uFFFD"))
	switch {
	case limit.isSpent():
		return result, nil
	case depth > maxNesting:
		result.Flag(findings.Malformed, "the review is wrapped in too many envelopes")
		return result, nil
	case body == "" && depth > 0:
		result.Flag(findings.Empty, "the envelope holds no answer")
	case body == "":
		result.Flag(findings.Empty, "the reply is empty")
	default:
		var err error
		if result, err = readParts(body, text.Role, limit); err != nil {
			return result, err
		}
	}

	inner := result.Texts
	result.Texts = nil
	for _, text := range inner {
		part, err := read(text, depth+1, limit)
		if err != nil {
			return result, err
		}
		result.Add(&part)
	}
	return restrict(result, text.Role), nil
}

// restrict keeps as much of what a text says as its role lets count.
func restrict(r reading.Result, role reading.Role) reading.Result {
	if role == reading.Answer || role == reading.Closing {
		return r
	}
	kept := reading.Result{Reply: findings.Reply{Findings: r.Findings, Loose: r.Loose, Lost: r.Lost}, ByModel: len(r.Findings) > 0}
	kept.Remarks, kept.Asides = r.Remarks, r.Asides
	if role != reading.Remark {
		kept.Remarks, kept.Asides = nil, slices.Concat(r.Remarks, r.Asides)
	}
	for _, answer := range r.Criteria {
		if answer.Status == findings.Unmet { // it is to be a finding
			kept.Criteria = append(kept.Criteria, answer)
		}
	}
	for i, loose := range kept.Loose {
		// A review in the text is no review, so nothing is after or beside one.
		if loose.Doubt < findings.Hedge || role != reading.Remark {
			kept.Loose[i].Doubt = findings.NoDoubt
		}
	}
	if role != reading.Thinking {
		kept.Announced, kept.Counted = r.Announced, r.Counted
		if r.Stance == findings.Objects {
			kept.Stance, kept.Objection = r.Stance, r.Objection
		}
		if r.Admission != "" {
			kept.Admit(r.Admission)
		}
	}
	return kept
}
