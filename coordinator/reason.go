package coordinator

import "github.com/gavel/gavel/findings"

// Reason says why a finding is unverified or suppressed.
type Reason string

// Why a finding is unverified: it could be neither confirmed nor refuted.
const (
	Stale           Reason = "stale"
	NoClaim         Reason = "no_claim"
	UnknownSeverity Reason = "unknown_severity"
	UnknownRule     Reason = "unknown_rule"
	NoLocation      Reason = "no_location"
	FileNotFound    Reason = "file_not_found"
	AmbiguousPath   Reason = "ambiguous_path"
	QuoteNotFound   Reason = "quote_not_found"
	LineOutOfRange  Reason = "line_out_of_range"
	OriginUnknown   Reason = "origin_unknown"
)

// Why a finding is suppressed: there is positive evidence that it should not count.
const (
	Dismissed      Reason = "dismissed"
	NotActionable  Reason = "not_actionable"
	Ignored        Reason = "ignored"
	ToolSuppressed Reason = "tool_suppressed"
	PreExisting    Reason = "pre_existing"
	OutsideChange  Reason = "outside_change"
)

// Explanation puts a Reason into words.
type Explanation struct {
	// Message says what was found, in a sentence.
	Message string
	// Next is the way forward and Owner who can take it. A suppressed finding has neither.
	Next  string
	Owner findings.Owner
}

// Explain returns the words that every view uses for r.
func (r Reason) Explain() Explanation {
	const askOrDismiss = " If the finding is wrong, record that with gavel dismiss."
	reviewer := func(message, next string) Explanation {
		return Explanation{Message: message, Next: next + askOrDismiss, Owner: findings.OwnerReviewer}
	}
	switch r {
	case Stale:
		return reviewer("It comes from a review of another version of the change.", "Run the reviewer again on this change.")
	case NoClaim:
		return reviewer("It has no text.", "Ask the reviewer what the problem is.")
	case UnknownSeverity:
		return reviewer("It has no severity that gavel knows.",
			"Ask the reviewer for one, or set its default_severity or severity map in .gavel.yaml.")
	case UnknownRule:
		return reviewer("Its rule is not in the catalogue.", "Ask the reviewer to use a listed rule, or add it under rules in .gavel.yaml.")
	case NoLocation:
		return reviewer("It cites neither a file nor words of the brief.", "Ask the reviewer for a file and line.")
	case FileNotFound:
		return reviewer("The file that it cites is not in the tree.", "Ask the reviewer for the real path.")
	case AmbiguousPath:
		return reviewer("Its path fits more than one file.", "Ask the reviewer for the whole path, or set its root in .gavel.yaml.")
	case QuoteNotFound:
		return reviewer("The code that it quotes is not in that file.", "Ask the reviewer to quote the code exactly.")
	case LineOutOfRange:
		return reviewer("The file has no such line.", "Ask the reviewer for the right line, or a quote.")
	case OriginUnknown:
		return Explanation{
			Message: "It is off the changed code, and nothing shows whether the change caused it.",
			Next:    "Give the analyzer's report on the base with --baseline, or set its scope to changed-lines in .gavel.yaml.",
			Owner:   findings.OwnerHarness,
		}
	case Dismissed:
		return Explanation{Message: "A ruling dismissed it."}
	case NotActionable:
		return Explanation{Message: "It is a suggestion with neither detail nor fix."}
	case Ignored:
		return Explanation{Message: "Its file is under ignore."}
	case ToolSuppressed:
		return Explanation{Message: "The analyzer itself suppresses it."}
	case PreExisting:
		return Explanation{Message: "It was there before the change."}
	case OutsideChange:
		return Explanation{Message: "It is off the changed code."}
	}
	return Explanation{}
}

// bucket is one of a decision's lists of findings.
type bucket int8

const (
	keptBucket bucket = iota
	unverifiedBucket
	suppressedBucket
	buckets
)

// bucket returns where a finding with that reason goes. One that is not listed leaves it unverified.
func (r Reason) bucket() bucket {
	switch r {
	case "":
		return keptBucket
	case Dismissed, NotActionable, Ignored, ToolSuppressed, PreExisting, OutsideChange:
		return suppressedBucket
	default:
		return unverifiedBucket
	}
}
