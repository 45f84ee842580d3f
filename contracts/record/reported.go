package record

import (
	"errors"
	"cmp"
	"maps"
	"reflect"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
)

// Sources is what a caller knows, beyond a record's inputs, that helps to keep secrets out of it. All of it is optional.
type Sources struct {
	// Scanners names the reviewers that are secret scanners, whether or not they have answered.
	Scanners []string
	// TreeAt returns the project at a commit, or nil if it has no such commit. A report on the history cites lines there.
	TreeAt func(commit string) (change.Tree, error)
}

// SetSources is called before MaskForModels and Seal.
func (r *Record) SetSources(s Sources) { r.sources = s }

// Follow makes a run the record's last round. Seal then also masks the secrets that it masked.
func (r *Record) Follow(last *Stored) (err error) {
	if last == nil {
		return errors.New("there is no run to follow; give one from Open")
	}
	r.last = last.Record
	r.Previous, err = last.NextRound()
	return err
}

// MaskForModels returns a function that masks, in the redacted text of the change c, the secrets that no line alone can tell:
// those that other lines or the last round show, those that the replies so far report, and the generated words that no scanner has read.
// It masks no code, and a quote of its result matches the sealed record.
func (r *Record) MaskForModels(c change.Change, tree change.Tree) (func(string) string, error) {
	sofar := Record{Facts: coordinator.Facts{Brief: r.Brief}, Change: c, last: r.last, sources: r.sources}
	if err := sofar.redact(tree); err != nil {
		return nil, err
	}
	sofar.Policy, sofar.Replies = r.Policy, r.Replies
	if err := sofar.Prefetch(tree); err != nil {
		return nil, err
	}
	sofar.Snapshot = sofar.prefetched
	repeats := sofar.maskRepeatsInCode()
	secrets, _, err := sofar.reportedSecrets()
	if err != nil {
		return nil, err
	}
	literals := secrets.Literals()
	var unscanned map[string]bool
	if r.hasScanner() {
		unscanned = sofar.unscannedWords(r.awaitsScanner())
	}
	return func(text string) string { return redact.HideWords(literals(repeats.Code(text, 0)), unscanned) }, nil
}

// maskScannersSecrets masks, all through the record, the secrets that only a scanner can tell.
func (r *Record) maskScannersSecrets() error {
	hasScanner := r.hasScanner()
	if hasScanner {
		r.restoreHiddenWords()
	}
	secrets, scanners, err := r.reportedSecrets()
	if err != nil {
		return err
	}
	if !secrets.IsEmpty() {
		r.maskReported(secrets, scanners)
	}
	if hasScanner {
		r.hideUnscannedWords()
	}
	r.maskRepeats()
	return nil
}

// reportedSecrets returns the secrets that the replies report and the last round masked, and the names of the scanners that report any.
func (r *Record) reportedSecrets() (secrets *redact.Reported, scanners map[string]bool, err error) {
	in, err := r.Input()
	if err != nil {
		return nil, nil, err
	}
	secrets, scanners = redact.NewReported(), map[string]bool{}
	for _, secret := range coordinator.ReportedSecrets(in) {
		past, err := r.linesInThePast(secret)
		if err != nil {
			return nil, nil, err
		}
		secrets.Add(secret.Shown, cmp.Or(past, secret.Lines), secret.File)
		if secret.Commit != "" && past == "" {
			secrets.AddAnyLiteralOf(secret.Shown, secret.File)
		}
		scanners[secret.Reviewer] = true
	}
	if r.last != nil {
		r.addLastRoundsSecrets(secrets)
	}
	return secrets, scanners, nil
}

// addLastRoundsSecrets takes in what the last round masked. If that round lacked a scanner's report and this one has it,
// the report decides for the lines that are still there.
func (r *Record) addLastRoundsSecrets(secrets *redact.Reported) {
	last := Record{Replies: r.last.Replies, sources: r.sources}
	if isNowScanned := last.awaitsScanner() && !r.awaitsScanner(); !isNowScanned {
		now := r.codeByPath()
		for path, earlier := range r.last.codeByPath() {
			secrets.AddStillIn(earlier, now[path])
		}
	}
	removedBefore := map[string][]string{}
	for _, f := range r.last.Change.Files {
		removedBefore[f.Source()] = removedLines(f)
	}
	for _, f := range r.Change.Files {
		earlier := r.last.Snapshot.Files[f.Source()] + "\n" + strings.Join(removedBefore[f.Source()], "\n")
		secrets.AddMaskedIn(earlier, removedLines(f))
	}
}

// codeByPath returns all that the record has of each file after the change: its text, or else what its hunks show.
func (r *Record) codeByPath() map[string]string {
	code := map[string]string{}
	maps.Copy(code, r.Snapshot.Files)
	for _, f := range r.Change.Files {
		if _, isCited := code[f.Path]; isCited {
			continue
		}
		var shown strings.Builder
		for line := range f.Lines() {
			if line.Op != change.Remove {
				shown.WriteString(line.Text + "\n")
			}
		}
		code[f.Path] = shown.String()
	}
	return code
}

// linesInThePast returns the lines that a report on the history cites, as its commit has them, or "" if that cannot be read.
func (r *Record) linesInThePast(secret coordinator.ReportedSecret) (string, error) {
	if secret.Commit == "" || r.sources.TreeAt == nil {
		return "", nil
	}
	past := secret.Cited
	tree, err := r.sources.TreeAt(secret.Commit)
	if tree == nil || err != nil {
		return "", err
	}
	content, found, err := change.ReadFile(tree, past.File)
	if !found {
		return "", err
	}
	_, content = cutLines(redactFile(past.File, content, 0), past.Line-1)
	lines, _ := cutLines(content, max(past.EndLine-past.Line, 0)+1)
	return lines, err
}

func removedLines(f change.File) (removed []string) {
	for line := range f.Lines() {
		if line.Op == change.Remove {
			removed = append(removed, line.Text)
		}
	}
	return removed
}

// maskReported leaves the policy and the ids of the change as they are, since the change chooses the text that is masked.
func (r *Record) maskReported(secrets *redact.Reported, scanners map[string]bool) {
	r.maskCode(secrets.Code)
	for _, texts := range []any{&r.Brief, &r.Checks, &r.GuardHits, &r.Rulings, r.Previous, r.Override} {
		maskAll(reflect.ValueOf(texts), secrets.Text)
	}
	r.maskPiecesInChecks(secrets.Generated())
	for reviewer, attempt := range r.attempts() {
		if scanners[reviewer] {
			attempt.mask(secrets.Report, secrets.Text)
		} else {
			attempt.mask(secrets.Text)
		}
	}
}
