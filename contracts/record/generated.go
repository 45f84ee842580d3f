package record

import (
	"maps"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/findings/reply"
)

// A secret scanner never reads the lines that a change removes, a packet may be made before it has read any, and it may fail.
// In a project that has one, the generated words of the lines that it has not read are hidden.

// hasScanner reports whether a secret scanner is among the reviewers, by its command, its name or the start of its report.
func (r *Record) hasScanner() bool {
	const toolIsNamedWithin = 1024
	for name, attempt := range r.attempts() {
		isReport := attempt.isRead() && attempt.parsed.reply.Analyzer
		if reply.NamesSecretScanner(name) || isReport && reply.NamesSecretScanner(attempt.Text[:min(len(attempt.Text), toolIsNamedWithin)]) {
			return true
		}
	}
	return len(r.sources.Scanners) > 0
}

// isScanner reports whether a reviewer is a secret scanner by its command or its name.
func (r *Record) isScanner(reviewer string) bool {
	return slices.Contains(r.sources.Scanners, reviewer) || reply.NamesSecretScanner(reviewer)
}

func (r *Record) hasFinished(reviewer string) bool {
	return slices.ContainsFunc(r.Replies, func(recording Recording) bool {
		if recording.Reviewer != reviewer {
			return false
		}
		report, err := recording.reply()
		return err == nil && report.Status == findings.OK
	})
}

// awaitsScanner reports whether such a scanner has no finished report.
func (r *Record) awaitsScanner() bool {
	isAwaited := func(reviewer string) bool { return r.isScanner(reviewer) && !r.hasFinished(reviewer) }
	return slices.ContainsFunc(r.sources.Scanners, isAwaited) ||
		slices.ContainsFunc(r.Replies, func(recording Recording) bool { return isAwaited(recording.Reviewer) })
}

// unscannedWords returns the generated words that only the change's removed lines have or, with anyLine, that any
// line of the change or of a cited file has. It leaves out digests, and what is in those files' paths.
func (r *Record) unscannedWords(anyLine bool) map[string]bool {
	unscanned, shown := map[string]bool{}, map[string]bool{}
	add := func(text string, isShown bool) {
		for word, isDigest := range redact.GeneratedWords(text) {
			if isShown {
				shown[word] = true
			} else if !isDigest {
				unscanned[word] = true
			}
		}
	}
	for _, f := range r.Change.Files {
		add(f.Path+"\n"+f.OldPath, true)
		for line := range f.Lines() {
			add(line.Text, !anyLine && line.Op != change.Remove)
		}
	}
	if anyLine {
		for path, content := range r.Snapshot.Files {
			add(path, true)
			add(content, false)
		}
	}
	maps.DeleteFunc(unscanned, func(word string, _ bool) bool { return shown[word] })
	return unscanned
}

// hideUnscannedWords hides the generated words that the change takes out of the project or, if a scanner has not finished, all.
func (r *Record) hideUnscannedWords() {
	if unscanned := r.unscannedWords(r.awaitsScanner()); len(unscanned) > 0 {
		r.maskCode(func(text string, _ int) string { return redact.HideWords(text, unscanned) })
	}
}

// restoreHiddenWords puts back into the replies the words that a packet hid for want of a scanner's report. Their quotes
// then match the code, and whichever of those words is a secret is masked in both.
func (r *Record) restoreHiddenWords() {
	var words *strings.Replacer
	for _, attempt := range r.attempts() {
		if !redact.HasMarker(attempt.Text) {
			continue
		}
		if words == nil {
			var pairs []string
			for word := range r.unscannedWords(true) {
				pairs = append(pairs, redact.Marker(word), word)
			}
			words = strings.NewReplacer(pairs...)
		}
		attempt.mask(words.Replace)
	}
}
