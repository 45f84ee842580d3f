package coordinator

import (
	"cmp"
	"strings"

	"github.com/gavel/gavel/findings"
)

// Reason says why a finding is unverified or suppressed.
type Reason string

// Why a finding is unverified: it could be neither confirmed nor refuted.
const (
	Stale           Reason = "stale"
	NoClaim         Reason = "no_claim"
	UnknownSeverity Reason = "unknown_severity"
	UnknownRule     Reason = "unknown_rule"
	NoLocation      Reason = "no_location"
	OnlyInHistory   Reason = "only_in_history"
	FileNotFound    Reason = "file_not_found"
	AmbiguousPath   Reason = "ambiguous_path"
	QuoteNotFound   Reason = "quote_not_found"
	LineOutOfRange  Reason = "line_out_of_range"
	OriginUnknown   Reason = "origin_unknown"
)

// Withdrawn is a finding that its reviewer has closed. It is suppressed when a status in JSON says so,
// and unverified when only prose does.
const Withdrawn Reason = "withdrawn"

// Why a finding is suppressed: there is positive evidence that it should not count.
const (
	Dismissed      Reason = "dismissed"
	NotActionable  Reason = "not_actionable"
	Ignored        Reason = "ignored"
	ToolSuppressed Reason = "tool_suppressed"
	TestNotRun     Reason = "test_not_run"
	PreExisting    Reason = "pre_existing"
	OutsideChange  Reason = "outside_change"
)

// Explanation puts a Reason into words.
type Explanation struct {
	// Message says what was found, in a sentence.
	Message string
	// Next is the way forward and Owner who can take it. They are for an unverified finding only.
	Next  string
	Owner findings.Owner
}

// Explain returns the words for r, as they suit a model's finding.
func (r Reason) Explain() Explanation { return r.rule().explain(false) }

// Explain returns the words that every view uses for the group's reason.
func (g *Group) Explain() Explanation { return g.Reason.rule().explain(g.Analyzer) }

func (rule reasonRule) explain(forAnalyzer bool) Explanation {
	e := Explanation{Message: rule.message, Next: rule.next}
	if forAnalyzer {
		e.Next = cmp.Or(rule.nextForAnalyzer, rule.next)
	}
	if rule.next != "" {
		e.Owner = cmp.Or(rule.owner, findings.OwnerReviewer)
	}
	if e.Owner == findings.OwnerReviewer {
		e.Next += " If the finding is wrong, record that with gavel dismiss."
	}
	return e
}

// outcome is one of a decision's lists of findings. They are in order, from the one that counts most.
type outcome int8

const (
	kept outcome = iota
	unverified
	suppressed
)

// rule returns the row of reasonRules for r. No reason means kept, and an unknown one unverified.
func (r Reason) rule() reasonRule {
	if r == "" {
		return reasonRule{outcome: kept}
	}
	for _, rule := range reasonRules {
		if rule.reason == r {
			return rule
		}
	}
	return reasonRule{outcome: unverified}
}

// reasonRule says when a finding is set aside for one reason, and how that is explained.
type reasonRule struct {
	reason        Reason
	outcome       outcome
	applies       func(*judgedFinding) bool
	message, next string
	// nextForAnalyzer replaces a next step that only a model could follow.
	nextForAnalyzer string
	// owner is who can take the next step. Empty means the reviewer.
	owner findings.Owner
}

const (
	withdrawnMessage     = "Its reviewer has closed it."
	outsideChangeMessage = "It is off the changed code."
	runAnalyzerAgain     = "Run the analyzer again on this change, and check its root in .gavel.yaml."
)

// reasonRules is in order: the first that applies decides, and a finding to which none applies is kept.
// A rule may suppress only on positive evidence. What cannot be checked is unverified.
var reasonRules = []reasonRule{
	// A person's ruling.
	{
		reason: Dismissed, outcome: suppressed,
		applies: func(f *judgedFinding) bool { return f.ruling != nil },
		message: "A ruling dismissed it.",
	},

	// It only gives a gap an id.
	{
		reason: TestNotRun, outcome: suppressed,
		applies: (*judgedFinding).standsForTests,
		message: "A check_not_run gap reports it.",
	},

	// The finding's own fields.
	{
		reason: Withdrawn, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.Closed == findings.ClosedInProse },
		message: withdrawnMessage,
		next:    "Have the reviewer leave closed findings out, or list them in its JSON with the status fixed.",

		nextForAnalyzer: "Have the analyzer write SARIF or rdjson.",
	},
	{
		reason: Withdrawn, outcome: suppressed,
		applies: func(f *judgedFinding) bool { return f.Closed == findings.ClosedByStatus },
		message: withdrawnMessage,
	},
	{
		reason: NoClaim, outcome: unverified,
		applies: func(f *judgedFinding) bool { return blank(f.Title) && lacksDetailAndFix(f) },
		message: "It has no text.",
		next:    "Ask the reviewer what the problem is.",

		nextForAnalyzer: "Look its rule up in the documentation of the analyzer.",
	},
	{
		reason: NotActionable, outcome: suppressed,
		applies: func(f *judgedFinding) bool { return f.severity == findings.Suggestion && lacksDetailAndFix(f) },
		message: "It is a suggestion with neither detail nor fix.",
	},
	{
		reason: Stale, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.stale },
		message: "It comes from a review of another version of the change.",
		next:    "Run the reviewer again on this change.",
	},
	{
		reason: UnknownSeverity, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.severity == findings.Unknown && f.isLocated() },
		message: "It has no severity that gavel knows.",
		next:    "Ask the reviewer for one, or set its default_severity or severity map in .gavel.yaml.",

		nextForAnalyzer: "Set the default_severity or severity map of the analyzer in .gavel.yaml.",
	},
	{
		reason: UnknownRule, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.unlistedRule && f.reviewer.isModel() },
		message: "Its rule is not in the catalogue.",
		next:    "Ask the reviewer to use a listed rule, or add it under rules in .gavel.yaml.",
	},

	// Evidence that the change need not answer for it.
	{
		reason: Ignored, outcome: suppressed,
		applies: func(f *judgedFinding) bool { return f.reviewer.Analyzer && f.file.ignored },
		message: "Its file is under ignore.",
	},
	{
		reason: OutsideChange, outcome: suppressed,
		applies: isInFileOutside,
		message: outsideChangeMessage,
	},
	{
		reason: ToolSuppressed, outcome: suppressed,
		applies: func(f *judgedFinding) bool { return f.Suppression != findings.NotSuppressed },
		message: "The analyzer itself suppresses it.",
	},
	{
		reason: PreExisting, outcome: suppressed,
		applies: func(f *judgedFinding) bool { return inBaseline(f) || f.PreExisting && f.offChangedCode() },
		message: "It was there before the change.",
	},

	// It could not be located.
	{
		reason: NoLocation, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.locateFailure == NoLocation },
		message: "It cites neither a file nor words of the brief.",
		next:    "Ask the reviewer for a file and line.",

		nextForAnalyzer: "Read its message, which may be about the whole project or how the analyzer is set up.",
	},
	{
		reason: OnlyInHistory, outcome: unverified,
		applies: func(f *judgedFinding) bool { return !f.isLocated() && f.Trace != nil && f.Trace.Commit != "" },
		message: "It is in an earlier commit, at a place that the tree no longer has.",
		next:    "Revoke the secret and rewrite the commits that have it, or have a maintainer use gavel dismiss.",
		owner:   findings.OwnerCode,
	},
	{
		reason: FileNotFound, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.locateFailure == FileNotFound },
		message: "The file that it cites is not in the tree.",
		next:    "Ask the reviewer for the real path.",

		nextForAnalyzer: "Run the analyzer on this tree, set its root in .gavel.yaml, or list generated files under ignore there.",
	},
	{
		reason: AmbiguousPath, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.locateFailure == AmbiguousPath },
		message: "Its path fits more than one file.",
		next:    "Ask the reviewer for the whole path, or set its root in .gavel.yaml.",

		nextForAnalyzer: "Set its root in .gavel.yaml to the directory that the analyzer runs in, or to . for the top of the tree.",
	},
	{
		reason: QuoteNotFound, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.locateFailure == QuoteNotFound },
		message: "The code that it quotes is not in that file.",
		next:    "Ask the reviewer to quote the code exactly.",

		nextForAnalyzer: runAnalyzerAgain,
	},
	{
		reason: LineOutOfRange, outcome: unverified,
		applies: func(f *judgedFinding) bool { return f.locateFailure == LineOutOfRange },
		message: "The file has no such line.",
		next:    "Ask the reviewer for the right line, or a quote.",

		nextForAnalyzer: runAnalyzerAgain,
	},

	// An analyzer reports on all that it sees, not only on the change.
	{
		reason: OutsideChange, outcome: suppressed,
		applies: func(f *judgedFinding) bool {
			return mayPredateChange(f) && (f.severity <= findings.Major || f.reviewer.policy.Scope == ChangedLines)
		},
		message: outsideChangeMessage,
	},
	{
		reason: OriginUnknown, outcome: unverified,
		applies: mayPredateChange,
		message: "It is off the changed code, and nothing shows whether the change caused it.",
		next:    "Give the analyzer's report on the base with --baseline, or set its scope to changed-lines in .gavel.yaml.",
		owner:   findings.OwnerHarness,
	},
}

// mayPredateChange reports whether f is an analyzer's finding off the changed code, with no baseline to show that it is new.
func mayPredateChange(f *judgedFinding) bool {
	return f.reviewer.Analyzer && f.offChangedCode() && !baselineCovers(f)
}

func lacksDetailAndFix(f *judgedFinding) bool { return blank(f.Detail) && blank(f.Fix) }

func blank(text string) bool { return strings.TrimSpace(text) == "" }
