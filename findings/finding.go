// Package findings is gavel's vocabulary: what a reviewer said (Reply), each claim in it (Finding),
// and what a test run showed (Check). It checks nothing; package coordinator judges it.
package findings

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel/gavel/internal/words"
)

// Finding is one claim about a change, as its reviewer made it. Nothing in it has been checked.
type Finding struct {
	// Level is the reviewer's own word for the severity, and empty when it gave none.
	// A policy's default severity and severity map act on it.
	Level string
	// Rule names the kind of problem, such as an analyzer's rule id.
	Rule string
	// File is the path as the reviewer spelled it, less any ":12-14" ending.
	File string
	// Line and EndLine count from 1. A Line of 0 means the whole file, and an EndLine of 0 a single line.
	Line, EndLine int
	// Column is where on Line an analyzer says that the problem starts, in its own unit. It is 0 when there is none.
	Column int
	// Title and Detail state the claim, and Fix the remedy. An analyzer's message is a Detail.
	Title, Detail, Fix string
	// Quote is text that the reviewer promises is code from File. One that is not there unverifies the finding.
	Quote string
	// Evidence may be code or prose, so it can strengthen the finding and never weakens it.
	Evidence string
	// BriefRef cites the words of the brief that the change does not meet.
	BriefRef string
	// Candidates holds the words of a finding in prose that may be its place, the likeliest first.
	// The first that is a file of the tree is used instead of File and Line.
	Candidates []Place
	// Head is the change id or commit that the review which lists the finding names, if it names one.
	Head string
	// Trace holds the other places that an analyzer gives. It is nil when there are none.
	Trace *Trace
	// Edit is the exact change to File that an analyzer offers. It is nil when there is none, or more than one.
	Edit *Edit

	Severity    Severity
	Suppression Suppression
	Closed      Closure
	// PreExisting is the reviewer's word that the problem is older than the change.
	PreExisting bool
	// New is an analyzer's word that its own baseline lacks the problem.
	New bool
	// LineUnsure marks a Line that need not be where the problem is: a placeholder, or a line of an earlier commit.
	LineUnsure bool
	// Secret marks a secret scanner's finding. Its lines hold a secret, and so may its Evidence.
	Secret bool
	// Unreadable marks a list item that could not be understood. Detail holds its text,
	// and no policy gives it a severity.
	Unreadable bool
}

// Place is a path as a reviewer spelled it, with lines as in a Finding.
type Place struct {
	File          string
	Line, EndLine int
}

// Trace is the further locations of a finding, and the steps of its data flow.
type Trace struct {
	Places []Place
	// Commit is set when the finding's own lines are those of an earlier commit.
	Commit string
}

// All returns the places of a trace, which may be nil.
func (t *Trace) All() []Place {
	if t == nil {
		return nil
	}
	return t.Places
}

// Closure says whether, and how, the reviewer has taken back its own finding.
type Closure int8

// The closures.
const (
	Open Closure = iota
	// ClosedInProse is a tick, a remark such as "Fixed", or a heading such as "Resolved". Prose is easily misread.
	ClosedInProse
	// ClosedByStatus is a JSON status, or the whole name of a list, that is exactly a word for closed.
	ClosedByStatus
)

// Suppression says whether, and where, an analyzer was told to keep quiet about a finding.
type Suppression int8

// The kinds of suppression.
const (
	NotSuppressed Suppression = iota
	// SuppressedExternally is a suppression kept outside the source, such as in the tool's own store.
	SuppressedExternally
	// SuppressedInSource is a comment in the code, which the change under review may have written.
	SuppressedInSource
)

// A headline that is made from other text has at most maxHeadline characters. A sentence shorter than
// minHeadline says too little to stand alone.
const minHeadline, maxHeadline = 24, 160

// Headline returns the finding's title or, when it has none, the first sentence of its other text.
func (f *Finding) Headline() string {
	if f.Title != "" {
		return f.Title
	}
	first, _, _ := strings.Cut(strings.TrimSpace(cmp.Or(f.Detail, f.Fix)), "\n")
	opening := first[:min(len(first), maxHeadline)]
	for end := minHeadline; end < len(opening); {
		stop := strings.IndexByte(opening[end:], '.')
		if stop < 0 {
			break
		}
		end += stop + 1
		if words.EndsSentence(first[:end], first[end:]) {
			return first[:end]
		}
	}
	return Shorten(first, maxHeadline)
}

// Shorten cuts text to at most limit characters for display, at a word boundary where there is one,
// and ends a cut text with an ellipsis.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := 0
	for range limit - 1 {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	next, size := utf8.DecodeRuneInString(text[end:])
	if end+size == len(text) {
		return text
	}
	if space := strings.LastIndexFunc(text[:end], unicode.IsSpace); space > end/2 && !unicode.IsSpace(next) {
		end = space
	}
	return strings.TrimRightFunc(text[:end], unicode.IsSpace) + "…"
}
