package record

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply"
)

// Recording is all that one reviewer answered about the change, or about one part of it.
type Recording struct {
	Reviewer string `json:"reviewer"`
	// Part is the part of Facts.Split that it was asked about, from 1. It is 0 for a reply to the whole change.
	Part int `json:"part,omitzero"`
	// Asked is a digest of what a model was asked and of its configuration, by which a later round knows that it can
	// reuse the attempts. Reused is set in that round.
	Asked  string `json:"asked,omitempty"`
	Reused bool   `json:"reused,omitzero"`
	// Files holds a digest of each of the reviewer's programs, prompts and settings, which must also be the same in that round.
	Files []string `json:"files,omitempty"`
	// Attempts holds its replies. The last gives its status, and the findings of all count. They are oldest first,
	// except that a failed attempt to restate a finished review comes before that review.
	Attempts []Attempt `json:"attempts"`
	// Baseline is its report on the base of the change.
	Baseline *Attempt `json:"baseline,omitempty"`
}

// Attempt is one reply as it came, with secrets redacted. Make it with NewAttempt.
type Attempt struct {
	Text string `json:"text"`
	// Prose is set when Text restates in JSON a review that came as prose, so that it is still judged as prose.
	Prose bool `json:"prose,omitzero"`
	// Failure is set when something other than the text shows that the reviewer did not finish.
	Failure *Failure `json:"failure,omitempty"`

	// parsed spares a large reply from being parsed twice.
	parsed *parsedText
}

// parsedText is a reply, with the text that it was read from.
type parsedText struct {
	text  string
	reply findings.Reply
}

// Failure says why a reviewer has no reply, or why the one that it has is not finished.
type Failure struct {
	// Status is findings.Missing or findings.Failed.
	Status findings.Status `json:"status"`
	Owner  findings.Owner  `json:"owner,omitempty"`
	Cause  string          `json:"cause"`
}

// NewAttempt redacts and reads a reviewer's reply. The error is for one that is over a limit.
func NewAttempt(text string) (Attempt, error) {
	a := Attempt{Text: Redact(text)}
	parsed, secrets, err := read(a.Text)
	if !parsed.Analyzer && unescaped(a.Text) != a.Text { // a model may also spell one outside its findings
		_, elsewhere := secretsIn(a.Text)
		secrets = append(secrets, elsewhere...)
	}
	if secrets != nil {
		a.Text = Redact(piecesOf(secrets).mask(a.Text))
		parsed, _, err = read(a.Text)
	}
	a.parsed = &parsedText{a.Text, parsed}
	return a, err
}

func read(text string) (parsed findings.Reply, secrets []string, err error) {
	parsed, err = reply.Parse("", text)
	// An analyzer's report with no escapes reads exactly as it is written, and may be very long.
	if !parsed.Analyzer || mayHoldEscapes(text) {
		secrets = redactFindings(&parsed, nil)
	}
	return parsed, secrets, err
}

// readStored reads the text of a stored attempt. An earlier gavel knew fewer kinds of secret, and stored the others in
// both a reply and the files that it quotes. Those stay in the findings, so that the quotes still match.
func readStored(text string) (parsed findings.Reply, err error) {
	if Redact(text) == text {
		parsed, _, err = read(text)
		return parsed, err
	}
	parsed, err = reply.Parse("", text)
	redactFindings(&parsed, wordsOf(text))
	return parsed, err
}

// Absent returns the attempt of a reviewer that left no reply.
func Absent(cause string) Attempt {
	return Attempt{Failure: &Failure{Status: findings.Missing, Cause: cause}}
}

// isRead reports whether NewAttempt has redacted and read the text as it is now.
func (a Attempt) isRead() bool { return a.parsed != nil && a.parsed.text == a.Text }

// Reply returns what the attempt says, with no reviewer's name.
func (a Attempt) Reply() (parsed findings.Reply, err error) {
	if a.isRead() {
		parsed = a.parsed.reply
	} else if parsed, err = readStored(a.Text); err != nil {
		return findings.Reply{}, err
	}
	if a.Prose {
		markAsProse(&parsed)
	}
	// A reply that reports its own failure knows better than an exit status whose fault that was.
	if f := a.Failure; f != nil && (parsed.Status != findings.Failed || f.Status != findings.Failed) {
		parsed.Status, parsed.Owner, parsed.Cause = cmp.Or(f.Status, findings.Failed), f.Owner, f.Cause
	}
	return parsed, nil
}

// markAsProse takes from a reply the authority that only JSON has.
func markAsProse(r *findings.Reply) {
	r.Unstructured, r.Findings = true, slices.Clone(r.Findings)
	for i, f := range r.Findings {
		if f.Closed == findings.ClosedByStatus {
			r.Findings[i].Closed = findings.ClosedInProse
		}
	}
}

// reply joins a reviewer's attempts into one reply.
func (r Recording) reply() (joined findings.Reply, err error) {
	var earlier []findings.Reply
	for i, attempt := range r.Attempts {
		if i > 0 {
			earlier = append(earlier, joined)
		}
		if joined, err = attempt.Reply(); err != nil {
			return findings.Reply{}, fmt.Errorf("reviewer %s: %w", r.Reviewer, err)
		}
	}
	joined.Reviewer, joined.Part, joined.Reused, joined.Earlier = r.Reviewer, r.Part, r.Reused, earlier
	return joined, nil
}
