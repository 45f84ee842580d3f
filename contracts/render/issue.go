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

// issue is a gap, a kept finding or an unverified one. Exactly one of gap and group is set.
type issue struct {
	gap        *coordinator.Gap
	group      *coordinator.Group
	unverified bool
}

func (i issue) severity() findings.Severity {
	if i.gap != nil {
		return known(i.gap.Severity)
	}
	return known(i.group.Severity)
}

func (i issue) kept() bool { return i.group != nil && !i.unverified }

// issues yields the most severe first. Within a severity the gaps lead, being few and easily crowded out.
func issues(gaps []coordinator.Gap, kept, unverified []coordinator.Group) iter.Seq[issue] {
	return func(yield func(issue) bool) {
		for s := findings.Blocker; s >= findings.Suggestion; s-- {
			for i := range gaps {
				if known(gaps[i].Severity) == s && !yield(issue{gap: &gaps[i]}) {
					return
				}
			}
			for list, groups := range [...][]coordinator.Group{kept, unverified} {
				for i := range groups {
					if known(groups[i].Severity) == s && !yield(issue{group: &groups[i], unverified: list == 1}) {
						return
					}
				}
			}
		}
	}
}

// explain says what is not proven, who can settle it and how. A kept finding has no such words.
func (i issue) explain() coordinator.Explanation {
	switch {
	case i.gap != nil:
		return coordinator.Explanation{Message: clip(i.gap.Message, sentenceLimit), Next: clip(i.gap.Next, sentenceLimit), Owner: i.gap.Owner}
	case i.unverified:
		return i.group.Reason.Explain()
	}
	return coordinator.Explanation{}
}

// nextStep gives "Next (reviewer): Ask again."
func nextStep(e coordinator.Explanation) string {
	return around("Next"+around(" (owner: ", name(string(e.Owner)), ")")+": ", e.Next, "")
}

// report is an issue, or the verdict, as the formats for other programs need it.
// Its file is raw, detail and fix are untrusted, and the other strings have been through Line.
type report struct {
	id, rule      string
	severity      findings.Severity
	file          string
	line, endLine int
	// code holds the text of the lines from line on, as far as it is known.
	code string

	title, detail, fix string
	// status says why the issue is not proven, and credit who raised it.
	status, credit string
}

// message puts a report into words, with one escaper for its lines and another for its longer texts.
func (r *report) message(line func(string) string, long func(string, int) string, separator string) string {
	return join(separator, line(r.title), long(r.detail, detailLimit), labelled("Fix:", long(r.fix, detailLimit/2)), line(r.status), line(r.credit))
}

// reporter places issues. Consumers drop what has no place, so those stand on the anchor, a changed file.
type reporter struct {
	d       *coordinator.Decision
	anchor  string
	changed map[string]bool
}

func newReporter(d *coordinator.Decision) *reporter {
	r := &reporter{d: d, anchor: ".gavel.yaml", changed: make(map[string]bool, len(d.Change.Files))}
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
			best, r.anchor = rank, f.Path
		}
	}
	return r
}

// all yields a report for each issue, the most severe first.
func (r *reporter) all(yield func(report) bool) {
	repeats := map[string]int{}
	for i := range issues(r.d.Gaps, r.d.Kept, r.d.Unverified) {
		var next report
		if i.gap != nil {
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
func (r *reporter) withVerdict(yield func(report) bool) {
	if r.d.Verdict != coordinator.Allow || r.d.Override != nil {
		verdict := report{
			id: digest("verdict", string(r.d.Verdict)), rule: "gavel/verdict", severity: findings.Suggestion,
			file: r.anchor, line: 1, endLine: 1, title: "gavel: " + verdictWords(r.d),
		}
		if !yield(verdict) {
			return
		}
	}
	r.all(yield)
}

func (r *reporter) gap(i issue, repeats map[string]int) report {
	g, why := i.gap, i.explain()
	id := digest(string(g.Code), g.Subject, g.File)
	repeats[id]++
	if repeats[id] > 1 {
		id = digest(id, strconv.Itoa(repeats[id]))
	}
	out := report{
		id: id, rule: "gavel/" + name(string(g.Code)), severity: i.severity(),
		title: "Not proven: " + why.Message, status: nextStep(why),
	}
	file := g.File
	if file == "" && len(g.Files) > 0 {
		file = g.Files[0]
	}
	r.put(&out, file, g.Line, 0)
	return out
}

func (r *reporter) finding(i issue) report {
	g := i.group
	out := report{id: name(g.ID), rule: cmp.Or(clip(g.Rule, 200), "gavel/finding"), severity: i.severity(), fix: g.Fix}
	out.title, out.detail = words(g.Title, g.Detail)
	out.credit = i.severity().String() + around(", raised by ", raisedBy(g, verbatim), "") + around(" (id ", out.id, ")") + "."
	// An unverified finding may cite a file or a line that does not exist.
	lineExists := !i.unverified || g.Code != "" || g.Reason == coordinator.OriginUnknown
	fileExists := r.changed[g.File] || g.Reason == coordinator.QuoteNotFound || g.Reason == coordinator.LineOutOfRange
	switch {
	case lineExists:
		r.put(&out, g.File, g.Line, g.EndLine)
		out.code = when(!g.Removed, g.Code)
	case fileExists:
		r.put(&out, g.File, 0, 0)
	default:
		r.put(&out, "", 0, 0)
	}
	if i.unverified {
		why := i.explain()
		moved := out.file != g.File || g.Line > 0 && out.line != g.Line
		out.title = "Unverified: " + out.title
		out.status = join(" ", when(moved, around("It cites ", place(g.File, g.Line, g.EndLine), ".")),
			strings.TrimSuffix(why.Message, ".")+" ("+name(string(g.Reason))+").", nextStep(why))
	}
	return out
}

func (r *reporter) put(out *report, file string, line, endLine int) {
	if !r.changed[file] && (file == "." || !fs.ValidPath(file)) {
		file, line, endLine = r.anchor, 0, 0
	}
	out.file, out.line = file, max(line, 1)
	out.endLine = max(endLine, out.line)
}

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(append([]byte(part), 0))
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
