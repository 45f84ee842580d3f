package findings

import "time"

// Reply is what one reviewer answered. The zero value is a reviewer that never did.
type Reply struct {
	// Reviewer is the name on the roster.
	Reviewer string
	// Status says whether the reviewer finished. Empty means Missing.
	Status Status
	// Cause says in a short clause why Status is not OK, such as "the stream has no closing event".
	Cause string
	// Owner is whose problem a Status other than OK is. Empty means OwnerReviewer.
	Owner Owner

	// Findings holds every whole finding, in the reviewer's order, whatever the Status.
	Findings []Finding
	// Stance is the verdict that the reviewer stated itself.
	Stance Stance
	// Objection holds the words from which Objects was inferred, where the reviewer stated no such verdict.
	Objection string
	// Holds is set if its objection is that the change must not be merged as it is, which is more than a request for changes.
	Holds bool
	// Remarks holds what the reviewer wrote beside its review and its findings, in order.
	// Asides holds the same of its thinking, its earlier messages, and fields such as its name.
	Remarks, Asides []string
	// Loose holds the passages of those that may hold a finding.
	Loose []LooseText
	// Heads holds each commit or change id that a review in the reply names.
	Heads []string
	// HeadsInProse holds each commit that its prose gives as the head. One can make the reply stale, and nothing more.
	HeadsInProse []string
	// FilesReviewed is nil unless the reviewer listed the files that it read.
	FilesReviewed []string
	// Previous holds what the reviewer says of its blockers of earlier rounds.
	Previous []PreviousAnswer
	// Criteria holds its answers about the criteria of the brief. It is nil unless the reply has that key.
	Criteria []CriterionAnswer

	// Analyzer is set for the formats of static analysis, such as SARIF and rdjson.
	Analyzer bool
	// Tools names the programs that such a report says it is from. An empty name stands for any that it may leave unnamed.
	Tools []string
	// Partial holds the reasons to think that an analyzer's finished report leaves findings out.
	Partial []Partial
	// Unstructured is set for a review in prose alone, which cannot show that it is whole.
	Unstructured bool
	// Lost says what a reply that is not OK showed of findings that could not be read, and so are not in Findings.
	Lost Loss

	// CostUSD and Duration are what the reply's envelope reported, and 0 when it did not.
	CostUSD  float64
	Duration time.Duration

	// Part is the part of a large change that the reviewer was asked about, from 1, and 0 for a reply to all of it.
	Part int
	// Reused is set for a reply that an earlier round has paid for.
	Reused bool

	// Earlier holds the attempts that came before this one, oldest first. Their findings count too.
	Earlier []Reply
}

// Partial is a sign that a report may not be whole. It does not hold when gavel ran the analyzer itself,
// with Option, if there is one, set to 0.
type Partial struct {
	// Cause is a short clause, and Remedy a sentence.
	Cause, Remedy string
	Option        string
}

// Status says how a reviewer's turn ended. Only OK can lead to a pass.
type Status string

// The statuses. A reviewer gets the first that fits.
const (
	// Missing is a reviewer that was expected and left no reply.
	Missing Status = "missing"
	// Failed is a reply, envelope or process that says it did not finish.
	Failed Status = "failed"
	// Empty is a reply of no bytes, or only white space.
	Empty Status = "empty"
	// Truncated is a reply that ends inside its JSON or a thinking tag, or a stream with no closing event.
	Truncated Status = "truncated"
	// Malformed is a reply in which no review can be read, or whose review is invalid.
	Malformed Status = "malformed"
	// Stale is a review of some other change. The coordinator decides it, from Reply.Heads.
	Stale Status = "stale"
	// Contradictory asks for changes and lists no finding. The coordinator decides it, from Reply.Stance.
	Contradictory Status = "contradictory"
	// OK is a finished review.
	OK Status = "ok"
)

// Loss is the worst that could be seen of findings that could not be read.
type Loss int8

// The losses.
const (
	LostNothing Loss = iota
	LostFinding      // part of a finding, or a blocking word
	LostBlocker      // a blocking word was given as a severity
)

// Stance is a reviewer's own verdict. It never overrules the reviewer's findings.
type Stance int8

// The stances. Where a reply states several, the greatest counts.
const (
	NoStance Stance = iota
	Approves
	Objects
)

// Owner names who can resolve a problem, so that "the code is broken" reads apart from "it could not be checked".
type Owner string

// The owners.
const (
	OwnerCode     Owner = "code"     // the change under review
	OwnerReviewer Owner = "reviewer" // the reviewer's reply
	OwnerProvider Owner = "provider" // the model's service, by its envelope's error fields
	OwnerEnv      Owner = "env"      // the machine: a missing program, a time-out, a signal
	OwnerHarness  Owner = "harness"  // gavel, or how it is set up
)
