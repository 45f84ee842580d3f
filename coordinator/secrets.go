package coordinator

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/words"
)

// ReportedSecret is what is known of a secret that a scanner has found.
type ReportedSecret struct {
	// Reviewer is the scanner, and Shown the text that its report gives. That may be masked already.
	Reviewer, Shown string
	// Lines holds the code that the scanner cites. Where its line cannot be trusted, File holds all that the secret may be in.
	Lines, File string
	// Commit is set for a secret that was found in the history, and Cited is then its place in that commit.
	Commit string
	Cited  findings.Place
	// Changed is its file, if the change edits that.
	Changed *change.File
}

// ReportedSecrets returns the secrets that the replies and baselines report, so that a caller can mask them before it decides.
func ReportedSecrets(in Input) (secrets []ReportedSecret) {
	if !slices.ContainsFunc(slices.Concat(in.Replies, in.Baselines), reportsSecret) {
		return nil
	}
	r := locate(&in)
	for _, file := range r.files {
		for _, f := range file.findings {
			if f.Secret {
				secrets = append(secrets, secretsAt(r, f)...)
			}
		}
	}
	for _, baseline := range in.Baselines {
		for i := range baseline.Findings {
			if f := &baseline.Findings[i]; f.Secret {
				changed := r.paths.changed[r.paths.resolve(f.File, in.Policy.Reviewers[baseline.Reviewer].Root).path]
				removed := linesOf(changed, f, change.Add)
				secrets = append(secrets, ReportedSecret{Reviewer: baseline.Reviewer, Shown: f.Evidence, Lines: removed})
			}
		}
	}
	return secrets
}

func reportsSecret(reply findings.Reply) bool {
	for _, attempt := range attempts(&reply) {
		for i := range attempt.Findings {
			if attempt.Findings[i].Secret {
				return true
			}
		}
	}
	return false
}

// reportersOfSecrets returns Previous.ReportedSecrets for the next round.
func reportersOfSecrets(in *Input) (reviewers []string) {
	for _, reply := range slices.Concat(in.Replies, in.Baselines) {
		hasReported := in.Previous != nil && slices.Contains(in.Previous.ReportedSecrets, reply.Reviewer)
		if reportsSecret(reply) || hasReported && reply.Status != findings.OK {
			reviewers = append(reviewers, reply.Reviewer)
		}
	}
	slices.Sort(reviewers)
	return slices.Compact(reviewers)
}

// secretsAt returns each place that the secret of f may be in.
func secretsAt(r *locatedReview, f *judgedFinding) (secrets []ReportedSecret) {
	secret := ReportedSecret{Reviewer: f.reviewer.Reviewer, Shown: f.Evidence, Changed: f.file.changed}
	if f.Trace != nil {
		secret.Commit, secret.Cited = f.Trace.Commit, findings.Place{File: f.File, Line: f.Line, EndLine: f.EndLine}
	}
	add := func(lines, file string) {
		secret.Lines, secret.File = lines, file
		secrets = append(secrets, secret)
	}
	readings := []readTree{f.read}
	if f.read == readEither {
		readings = []readTree{readHead, readMerge}
	}
	for _, read := range readings {
		at := locateAsRead(f.file.fileText, &f.Finding, read)
		switch {
		case !at.hasLines():
			add("", f.file.content)
		case f.LineUnsure || f.stale:
			add(f.file.textOf(at.side).Lines(at.Span), f.file.content)
		default:
			add(f.file.textOf(at.side).Lines(at.Span), "")
		}
	}
	if f.locateFailure == AmbiguousPath {
		for _, changed := range r.paths.changedByBase()[path.Base(strings.ReplaceAll(f.File, `\`, "/"))] {
			add(linesOf(changed, &f.Finding, change.Remove), "")
		}
	}
	return secrets
}

// linesOf returns those of f's lines that a file's hunks show, on the side that has no lines of the other kind.
func linesOf(changed *change.File, f *findings.Finding, other change.Op) string {
	if changed == nil {
		return ""
	}
	var cited []change.Line
	for line := range changed.Lines() {
		number := line.New
		if other == change.Add {
			number = line.Old
		}
		if line.Op != other && number >= f.Line && number <= max(f.Line, f.EndLine) {
			cited = append(cited, line)
		}
	}
	return joinLines(cited)
}

// MaskedLine is a line of code, less its indentation, with a marker in the place of a secret.
type MaskedLine struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// MaskedLines returns those of a text.
func MaskedLines(text string) (masked []MaskedLine) {
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.Contains(line, words.Redacted) {
			masked = append(masked, MaskedLine{number, strings.TrimSpace(line)})
		}
	}
	return masked
}

// maskedLines returns Previous.Masked for the findings of the next round.
func maskedLines(next []PreviousFinding, r *locatedReview) (masked map[string][]MaskedLine) {
	seen := map[string]bool{}
	for _, p := range next {
		if p.Blocker == nil || seen[p.File] {
			continue
		}
		seen[p.File] = true
		content := r.Snapshot.Files[p.File]
		if f := r.paths.changed[p.File]; f != nil && f.Status == change.Deleted {
			content = joinLines(slices.Collect(f.Lines()))
		}
		if lines := MaskedLines(content); lines != nil {
			if masked == nil {
				masked = map[string][]MaskedLine{}
			}
			masked[p.File] = lines
		}
	}
	return masked
}
