package render

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"iter"
	"strconv"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// Annotation is a finding, a gap or the verdict, with a place in a file, as the formats for other programs need it.
type Annotation struct {
	// ID is the same from one run to the next. It and Rule are safe as by Line.
	ID, Rule string
	Severity findings.Severity
	// File is not escaped. Line and EndLine are at least 1.
	File          string
	Line, EndLine int

	// code holds the text of the lines from Line on, as far as it is known.
	code string
	// detail and fix are not yet escaped. The other strings are safe as by Line.
	title, detail, fix string
	// status says why the issue is not proven, and credit who raised it.
	status, credit string
}

// Annotations yields one for each gap, kept finding and unverified finding of d, the most severe first.
func Annotations(d *coordinator.Decision) iter.Seq[Annotation] {
	return newAnnotator(cmp.Or(d, &coordinator.Decision{})).all
}

// Markdown returns the annotation's text, safe to post as a comment.
func (r Annotation) Markdown() string { return r.message(inline, prose, "\n\n") }

// message puts an annotation into words, with one escaper for its lines and another for its longer texts.
func (r Annotation) message(line func(string) string, long func(string, int) string, separator string) string {
	return join(separator, line(r.title), long(r.detail, detailLimit), labelled("Fix:", long(r.fix, detailLimit/2)), line(r.status), line(r.credit))
}

// annotator makes annotations. Other programs drop one that has no place, so it puts those in fallbackFile, a changed file.
type annotator struct {
	d            *coordinator.Decision
	fallbackFile string
	changed      map[string]bool
	dismissWith  string
}

func newAnnotator(d *coordinator.Decision) *annotator {
	r := &annotator{d: d, fallbackFile: ".gavel.yaml", changed: make(map[string]bool, len(d.Change.Files))}
	best := -1
	for _, f := range d.Change.Files {
		r.changed[f.Path] = true
		rank := 1
		if f.Status == change.Deleted {
			rank = 0
		} else if f.Added > 0 {
			rank = 2
		}
		if rank > best {
			best, r.fallbackFile = rank, f.Path
		}
	}
	return r
}

// all yields an annotation for each issue, the most severe first.
func (r *annotator) all(yield func(Annotation) bool) {
	repeats := map[string]int{}
	for i := range issues(r.d.Gaps, r.d.Kept, r.d.Unverified) {
		var next Annotation
		if i.dismissWith = r.dismissWith; i.gap != nil {
			next = r.gap(i, repeats)
		} else {
			next = r.finding(i)
		}
		if !yield(next) {
			return
		}
	}
}

// withVerdict is all, led by the verdict for a format that has no other room for it. A plain ALLOW needs no entry.
func (r *annotator) withVerdict(yield func(Annotation) bool) {
	if r.d.Verdict != coordinator.Allow || r.d.Override != nil {
		verdict := Annotation{
			ID: digest("verdict", string(r.d.Verdict)), Rule: "gavel/verdict", Severity: findings.Suggestion,
			File: r.fallbackFile, Line: 1, EndLine: 1, title: "gavel: " + verdictText(r.d),
		}
		if !yield(verdict) {
			return
		}
	}
	r.all(yield)
}

func (r *annotator) gap(i issue, repeats map[string]int) Annotation {
	g, why := i.gap, i.explain()
	id := digest(string(g.Code), g.Subject, g.File)
	repeats[id]++
	if repeats[id] > 1 {
		id = digest(id, strconv.Itoa(repeats[id]))
	}
	out := Annotation{
		ID: id, Rule: "gavel/" + clipName(string(g.Code)), Severity: i.severity(),
		title: "Not proven: " + why.Message, status: nextStep(why),
	}
	file := g.File
	if file == "" && len(g.Files) > 0 {
		file = g.Files[0]
	}
	r.setPlace(&out, file, g.Line, 0)
	return out
}

func (r *annotator) finding(i issue) Annotation {
	g := i.group
	out := Annotation{ID: clipName(g.ID), Rule: cmp.Or(clip(g.Rule, 200), "gavel/finding"), Severity: i.severity(), fix: g.Fix}
	out.title, out.detail = titleAndDetail(g.Title, g.Detail)
	out.credit = i.severity().String() + around(", raised by ", raisedBy(g, verbatim), "") + around(" (id ", out.ID, ")") + "."
	// An unverified finding may cite a file or a line that does not exist.
	lineExists := !i.unverified || g.Code != "" || g.Reason == coordinator.OriginUnknown
	fileExists := r.changed[g.File] || g.Reason == coordinator.QuoteNotFound || g.Reason == coordinator.LineOutOfRange
	switch {
	case lineExists:
		r.setPlace(&out, g.File, g.Line, g.EndLine)
		out.code = when(!g.Removed, g.Code)
	case fileExists:
		r.setPlace(&out, g.File, 0, 0)
	default:
		r.setPlace(&out, "", 0, 0)
	}
	if i.unverified {
		why := i.explain()
		moved := out.File != g.File || g.Line > 0 && out.Line != g.Line
		out.title = "Unverified: " + out.title
		out.status = join(" ", when(moved, around("It cites ", place(g.File, g.Line, g.EndLine), ".")),
			strings.TrimSuffix(why.Message, ".")+" ("+clipName(string(g.Reason))+").", nextStep(why))
	}
	return out
}

func (r *annotator) setPlace(out *Annotation, file string, line, endLine int) {
	if !r.changed[file] && (file == "." || !fs.ValidPath(file)) {
		file, line, endLine = r.fallbackFile, 0, 0
	}
	out.File, out.Line = file, max(line, 1)
	out.EndLine = max(endLine, out.Line)
}

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(append([]byte(part), 0))
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
