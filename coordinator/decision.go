package coordinator

import (
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// DecisionSchema is the value of Decision.Schema.
const DecisionSchema = "gavel.decision/v1"

// Decision is the one value that every view and the exit status come from.
// Its lists are never nil, and are sorted with the most severe first.
type Decision struct {
	Schema  string  `json:"schema"`
	Verdict Verdict `json:"verdict"`
	// Reason gives the verdict's cause in one sentence.
	Reason string `json:"reason"`
	// Override is set when someone has waived the verdict for this change.
	Override *Override `json:"override,omitempty"`
	// Round counts the reviews of this change. It is 0 unless a previous run was given.
	Round int `json:"round,omitzero"`
	// Notes holds sentences that a reader should see, and that do not bear on the verdict.
	Notes []string `json:"notes"`
	// PolicySource says where the policy came from.
	PolicySource string `json:"policy_source"`

	Change ChangeSummary `json:"change"`
	// Brief is what the change was meant to do, as markdown.
	Brief     string           `json:"brief,omitempty"`
	Reviewers []Reviewer       `json:"reviewers"`
	Checks    []findings.Check `json:"checks"`
	// Criteria holds those of the brief, in its order.
	Criteria []Criterion `json:"criteria"`

	// Each finding that was read is a Source in exactly one Group of Kept, Unverified or Suppressed.
	Kept       []Group `json:"kept"`
	Unverified []Group `json:"unverified"`
	Suppressed []Group `json:"suppressed"`
	Gaps       []Gap   `json:"gaps"`
	// Resolved holds the blockers of earlier rounds that this one has settled, by place.
	Resolved []Resolved `json:"resolved"`
}

// Verdict is gavel's answer. Any value but Allow and Warn, the zero value included, refuses the change.
type Verdict string

// The verdicts, from most to least severe.
const (
	Block     Verdict = "BLOCK"
	NotProven Verdict = "NOT_PROVEN"
	Warn      Verdict = "WARN"
	Allow     Verdict = "ALLOW"
)

// Softer reports whether v lets through more than other does.
func (v Verdict) Softer(other Verdict) bool {
	leniency := map[Verdict]int{NotProven: 1, Warn: 2, Allow: 3}
	return leniency[v] > leniency[other]
}

// FailOn names the mildest verdict that fails a build. Empty means FailOnBlock.
type FailOn string

// The thresholds. FailOnBlock fails NOT_PROVEN too.
const (
	FailOnBlock FailOn = "block"
	FailOnWarn  FailOn = "warn"
	FailOnNever FailOn = "never"
)

// ExitStatus returns the process exit status of v: 0 to pass, 3 for NOT_PROVEN, and 1 otherwise.
func (v Verdict) ExitStatus(failOn FailOn) int {
	switch {
	case failOn == FailOnNever, v == Allow, v == Warn && failOn != FailOnWarn:
		return 0
	case v == NotProven:
		return 3
	}
	return 1
}

// ExitStatus returns the verdict's exit status, or 0 under an override.
func (d *Decision) ExitStatus(failOn FailOn) int {
	if d.Override != nil {
		return 0
	}
	return d.Verdict.ExitStatus(failOn)
}

// Override is the emergency exit: it passes one change whatever its verdict, and leaves the verdict as it is.
type Override struct {
	Reason string `json:"reason"`
	By     string `json:"by"`
	// For is the id of the one change that it applies to.
	For string `json:"for"`
}

// ChangeSummary identifies the reviewed change. Its fields are those of change.Change.
type ChangeSummary struct {
	ID        string        `json:"id"`
	MergeBase string        `json:"merge_base,omitempty"`
	Commit    string        `json:"commit,omitempty"`
	Files     []FileSummary `json:"files"`
}

// FileSummary is one changed file, with its counts of lines.
type FileSummary struct {
	Path    string        `json:"path"`
	OldPath string        `json:"old_path,omitempty"`
	Status  change.Status `json:"status"`
	Binary  bool          `json:"binary,omitzero"`
	Added   int           `json:"added"`
	Removed int           `json:"removed"`
}

// Reviewer says how one reviewer did.
type Reviewer struct {
	Name   string          `json:"name"`
	Status findings.Status `json:"status"`
	// Findings counts what it raised, over all attempts.
	Findings int  `json:"findings"`
	Optional bool `json:"optional,omitzero"`
	// Builtin marks one of gavel's own sources, which is not on the roster.
	Builtin bool `json:"builtin,omitzero"`
	// Attempts is set when the reviewer was asked more than once.
	Attempts int `json:"attempts,omitzero"`
	// Parts is set when it was asked about the change in parts. Status is then that of the first which is not OK.
	Parts int `json:"parts,omitzero"`
	// Reused is set when its whole answer is an earlier round's. PartsReused counts the parts whose answers are.
	Reused      bool `json:"reused,omitzero"`
	PartsReused int  `json:"parts_reused,omitzero"`
	// CostUSD and DurationMS are set only where the reviewer's envelope reported them. A reused answer adds nothing.
	CostUSD    float64 `json:"cost_usd,omitzero"`
	DurationMS int64   `json:"duration_ms,omitzero"`
	// Remarks holds what a model wrote beside its review and its findings, in each reply that it finished.
	// Asides holds the same of its thinking, its earlier messages and a reply that it wrote again. Neither counts as a finding.
	Remarks []string `json:"remarks,omitempty"`
	Asides  []string `json:"asides,omitempty"`
}

// Group is one issue: the findings that say the same thing and were judged the same way.
type Group struct {
	// ID is unique in a decision. It survives line shifts, and does not depend on unrelated findings.
	ID string `json:"id"`
	// Severity is the highest among the sources.
	Severity findings.Severity `json:"severity"`
	// File, Line and EndLine give the best-grounded place. File is the reviewer's own spelling when it
	// names no file, and Line is 0 for a whole file.
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitzero"`
	EndLine int    `json:"end_line,omitzero"`
	Rule    string `json:"rule,omitempty"`
	// Title, Detail and Fix are the words of the most severe source.
	Title  string `json:"title"`
	Detail string `json:"detail,omitempty"`
	Fix    string `json:"fix,omitempty"`
	// Code holds the first few cited lines, from the tree itself, starting at Line. It is empty for a secret that a scanner reports.
	Code string `json:"code,omitempty"`
	// Removed is set when Code is what the change took out: at Line, or with the whole file.
	Removed bool `json:"removed,omitzero"`

	// Grounding is set for a kept group, and Reason for the others.
	Grounding Grounding `json:"grounding,omitempty"`
	Reason    Reason    `json:"reason,omitempty"`
	// Analyzer is set for an unverified group that only analyzers raised, since its next step differs.
	Analyzer bool `json:"analyzer,omitzero"`
	// Dismissal is the reason given by the ruling that dismissed the group.
	Dismissal string `json:"dismissal,omitempty"`
	// History is set when a previous run was given.
	History History  `json:"history,omitempty"`
	Sources []Source `json:"sources"`
}

// Source is one reviewer's finding, in that reviewer's words.
type Source struct {
	Reviewer string `json:"reviewer"`
	// Index is the finding's place among its reviewer's, from 0.
	Index    int               `json:"index"`
	Severity findings.Severity `json:"severity"`
	Rule     string            `json:"rule,omitempty"`
	Title    string            `json:"title"`
	Detail   string            `json:"detail,omitempty"`
	Fix      string            `json:"fix,omitempty"`
	// CitedLine is the line that the reviewer gave, when the finding was located at another.
	CitedLine int `json:"cited_line,omitzero"`
}

// Grounding says what ties a kept finding to the facts.
type Grounding string

// The groundings.
const (
	ByQuote Grounding = "quote" // its quoted code is there
	ByLine  Grounding = "line"  // its line exists
	ByFile  Grounding = "file"  // its file exists
	ByBrief Grounding = "brief" // it cites words of the brief
	ByCheck Grounding = "check" // a check failed
)

// History says whether the previous round had a finding.
type History string

// The histories.
const (
	New        History = "new"
	Persisting History = "persisting"
)

// Gap is something that was not proven and is not a finding.
type Gap struct {
	Code GapCode `json:"code"`
	// Subject is the reviewer, check, path or finding id that the gap is about, if any.
	Subject  string            `json:"subject"`
	Severity findings.Severity `json:"severity"`
	Owner    findings.Owner    `json:"owner"`
	// Message says what is not proven, and Next what to do about it. Each is one or two sentences.
	Message string `json:"message"`
	Next    string `json:"next"`
	// Retry is set when asking the reviewers again, with nothing else changed, may clear the gap.
	Retry bool `json:"retry,omitzero"`
	// File and Line place a gap that has a place.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitzero"`
	// Files lists every path of a gap that is about several.
	Files []string `json:"files,omitempty"`
	// Parts lists the parts of a large change whose replies raise a reviewer's gap.
	Parts []int `json:"parts,omitempty"`
}

// GapCode names a kind of gap. A reviewer whose status is not ok raises "reviewer_" and that status.
type GapCode string

// The other kinds of gap.
const (
	NoReviewers       GapCode = "no_reviewers"
	ReviewerObjects   GapCode = "reviewer_objects"
	UnstructuredReply GapCode = "unstructured_reply"
	UnreadText        GapCode = "unread_text"
	AttemptLost       GapCode = "attempt_lost"
	FilesNotReviewed  GapCode = "files_not_reviewed"
	TrustPathChanged  GapCode = "trust_path_changed"
	ConfigInvalid     GapCode = "config_invalid"
	SuppressionAdded  GapCode = "suppression_added"
	ContentNotShown   GapCode = "content_not_shown"
	ReportPartial     GapCode = "report_partial"
	BaselineMissing   GapCode = "baseline_missing"
	CheckNotRun       GapCode = "check_not_run"
	CheckFlaky        GapCode = "check_flaky"
	NotReportedAgain  GapCode = "not_reported_again"
	LastRoundLost     GapCode = "last_round_lost"
	GuardNotRun       GapCode = "guard_not_run"
	RunInterrupted    GapCode = "run_interrupted"
	TreeChanged       GapCode = "tree_changed"
	CriterionUnproven GapCode = "criterion_unproven"
	OutsideSlice      GapCode = "outside_slice"
)
