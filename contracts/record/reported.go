package record

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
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
	// Environment holds variables, as NAME=VALUE. Reviewers and checks are likely to have had them, and may quote a model's key in an error.
	Environment []string
	// Checkout is the project's directory, with the files that git ignores. None of them is shown, but their secrets are masked
	// where a reply, a check or the change repeats them.
	// MainCheckout is the same for the main working tree, if Checkout is a linked one.
	Checkout, MainCheckout fs.FS
	// OtherVersions returns the versions of files that the base or a commit of the change has, and the tree lacks. Each is at its path,
	// in a directory of its own. They may be nil. With them come the messages of the change's commits.
	OtherVersions func() (versions change.Tree, messages []string, err error)
	// IsCheckedOut is set when the files of Checkout are the tree's, which then need not be searched too. IsPartialClone is set when
	// they must not be, since git would fetch each one that it lacks.
	IsCheckedOut, IsPartialClone bool
	// OnlyPrinted spares the reading of what only a next round needs.
	OnlyPrinted bool
}

// SetSources is called before MaskForModels and Seal.
func (r *Record) SetSources(s Sources) {
	if r.sources = s; r.searched == nil {
		r.searched = map[searchedFile]secretLines{}
	}
}

// Follow makes a run the record's last round. Seal then also masks the secrets that it masked.
func (r *Record) Follow(last *Stored) (err error) {
	if last == nil {
		return errors.New("there is no run to follow; give one from Open")
	}
	r.last = last.Record
	r.Previous, err = last.NextRound()
	return err
}

// MaskForModels returns a function that masks, in the redacted text of the change c, the secrets that no line alone can tell.
// It learns them as Seal does, from the inputs so far. It masks no code, and a quote of its result matches the sealed record.
// The brief is prose, so the one that it returns also lacks plain words. It masks those in r's rulings and last round too.
func (r *Record) MaskForModels(c change.Change, tree change.Tree) (mask func(string) string, brief string, err error) {
	sofar := Record{Change: c, last: r.last, sources: r.sources, searched: r.searched}
	if sofar.Facts, err = copyOf(r.Facts); err != nil {
		return nil, "", err
	}
	if err := sofar.redact(tree); err != nil {
		return nil, "", err
	}
	sofar.Replies = r.Replies
	if err := sofar.readFiles(tree); err != nil {
		return nil, "", err
	}
	hideKeys, repeats := redact.HiderOfKeys(r.sources.Environment), sofar.maskRepeatsInCode()
	secrets, err := sofar.reportedSecrets()
	if err != nil {
		return nil, "", err
	}
	if err := secrets.refuseToShow(&r.Policy); err != nil {
		return nil, "", err
	}
	literals := secrets.Literals()
	sofar.repeats = secrets.Repeats
	reportedRepeats := sofar.maskRepeatsInCode()
	r.maskNotes(func(text string) string { return reportedRepeats.MaskPlainWords(repeats.MaskPlainWords(text)) })
	var unscanned map[string]bool
	if r.hasScanner() {
		unscanned = sofar.unscannedWords(r.awaitsScanner())
	}
	return func(text string) string {
		if hideKeys != nil {
			text = hideKeys(text)
		}
		return redact.HideWords(reportedRepeats.Code(literals(repeats.Code(text, 0)), 0), unscanned)
	}, sofar.Brief, nil
}

// maskKeys masks the secrets of the environment, not all of which have a shape that redaction knows.
func (r *Record) maskKeys() {
	hide := redact.HiderOfKeys(r.sources.Environment)
	if hide == nil {
		return
	}
	r.editCode(func(text string, _ int) string { return hide(text) })
	r.maskProse(hide)
	for _, attempt := range r.attempts() {
		attempt.Text = hide(attempt.Text)
		maskAll(reflect.ValueOf(attempt.Failure), hide)
	}
}

// maskScannersSecrets masks, all through the record, the secrets that only a scanner can tell.
func (r *Record) maskScannersSecrets() error {
	hasScanner := r.hasScanner()
	if hasScanner {
		r.restoreHiddenWords()
	}
	secrets, err := r.reportedSecrets()
	if err != nil {
		return err
	}
	if !secrets.IsEmpty() {
		r.maskReported(secrets)
	}
	if hasScanner {
		r.hideUnscannedWords()
	}
	r.maskRepeats()
	return nil
}

// reportedSecrets holds the secrets that the replies report, and that the last round masked.
type reportedSecrets struct {
	*redact.Reported
	// scanners holds the reviewers that report any.
	scanners map[string]bool
	// unread lists those that neither their report nor their commit shows.
	unread []coordinator.ReportedSecret
}

// RequireScanners is an error if one of those reviewers, which reported a secret in the last round, has not finished in this one.
// Without that round's run, nothing could then keep the secret out of a packet or a quote.
func (r *Record) RequireScanners(reviewers []string) error {
	for _, name := range reviewers {
		_, isListed := r.Policy.Reviewers[name]
		isNamed := slices.ContainsFunc(r.Replies, func(recording Recording) bool { return recording.Reviewer == name })
		if (isListed || isNamed) && !r.hasFinished(name) {
			return fmt.Errorf("%s reported a secret in the last round and has not finished in this one, so gavel could not keep it out of "+
				"what it shows; make %[1]s run, and review again", name)
		}
	}
	return nil
}

func (r *Record) reportedSecrets() (*reportedSecrets, error) {
	if r.Previous != nil && r.last == nil {
		isOther := func(name string) bool { return !r.isScanner(name) }
		if err := r.RequireScanners(slices.DeleteFunc(slices.Clone(r.Previous.ReportedSecrets), isOther)); err != nil {
			return nil, err
		}
	}
	in, err := r.Input()
	if err != nil {
		return nil, err
	}
	secrets := &reportedSecrets{Reported: redact.NewReported(), scanners: map[string]bool{}}
	for _, secret := range coordinator.ReportedSecrets(in) {
		past, err := r.linesInThePast(secret)
		if err != nil {
			return nil, err
		}
		if secret.Commit != "" && secret.Changed != nil {
			secret.File += "\n" + removedLines(*secret.Changed)
		}
		secrets.Add(secret.Shown, cmp.Or(past, secret.Lines), secret.File)
		if secret.Commit != "" && past == "" && redact.HidesSecret(secret.Shown) {
			secrets.AddAnyLiteralOf(secret.File)
			secrets.unread = append(secrets.unread, secret)
		}
		secrets.scanners[secret.Reviewer] = true
	}
	secrets.AddMasks(r.lastRoundsMasks())
	return secrets, nil
}

// refuseToShow is an error if a packet would show the file of an unread secret. To mask all that may be that secret would keep
// the file's code from its reviewers.
func (s *reportedSecrets) refuseToShow(policy *coordinator.Policy) error {
	isSkipped := policy.Skipper()
	for _, secret := range s.unread {
		if f := secret.Changed; f != nil && f.Hunks != nil && !isSkipped(*f) {
			return fmt.Errorf("%s reports a secret in %q at commit %q, which gavel cannot read, so a packet could not leave it out; "+
				"review in a clone that has that commit, or give the report unredacted", secret.Reviewer, f.Path, secret.Commit)
		}
	}
	return nil
}

// lastRoundsMasks maps the lines that the last round masked to their masked forms. If that round lacked a scanner's report
// and this one has it, the report decides for the lines that are still there.
func (r *Record) lastRoundsMasks() map[string]string {
	if r.last == nil {
		return nil
	}
	now := r.codeByPath()
	if last := (Record{Replies: r.last.Replies, sources: r.sources}); last.awaitsScanner() && !r.awaitsScanner() {
		for path := range now {
			now[path] = ""
		}
		for _, f := range r.Change.Files {
			now[f.Path] = removedLines(f)
		}
	}
	mayBeRenamed := map[string]bool{}
	for _, f := range slices.Concat(r.last.Change.Files, r.Change.Files) {
		mayBeRenamed[f.Path], mayBeRenamed[f.Source()] = true, true
	}
	earlier := map[string][]coordinator.MaskedLine{}
	for path, code := range r.last.codeByPath() {
		if !redact.HasMarker(code) {
			continue
		}
		if present, isShown := now[path]; isShown {
			now[path] = withoutPlainLinesOf(code, present)
		} else if !mayBeRenamed[path] {
			continue
		}
		earlier[path] = coordinator.MaskedLines(code)
	}
	return masksOf(earlier, now)
}

// withoutPlainLinesOf empties each line of later that an earlier version showed with no mask. A short digest may fit one by chance.
func withoutPlainLinesOf(earlier, later string) string {
	plain := map[string]string{}
	for line := range strings.Lines(earlier) {
		if !redact.HasMarker(line) {
			plain[strings.TrimSpace(line)] = ""
		}
	}
	return redact.ReplaceLines(later, 0, plain)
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

// maskProse applies mask to the texts beside the code and the replies. It leaves the policy and the ids of the change
// as they are, since the change chooses the text that is masked.
func (r *Record) maskProse(mask func(string) string) {
	r.masks = append(r.masks, mask)
	for _, texts := range []any{&r.Brief, &r.Checks, &r.GuardHits, &r.Rulings, r.Previous, r.Override} {
		maskAll(reflect.ValueOf(texts), mask)
	}
}

func (r *Record) maskReported(secrets *reportedSecrets) {
	r.repeats = secrets.Repeats
	r.maskCode(secrets.Code)
	r.maskProse(secrets.Text)
	r.maskPiecesInChecks(secrets.Generated())
	for reviewer, attempt := range r.attempts() {
		if secrets.scanners[reviewer] {
			attempt.mask(secrets.Report, secrets.Text)
		} else {
			attempt.mask(secrets.Text)
		}
	}
}
