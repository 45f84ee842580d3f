package render

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

const (
	textWidth = 100
	// A list shows textFull entries in full, goes on to textListed in a line each, and counts the rest.
	textFull   = 20
	textListed = 50
	textDetail = 600
)

// textView writes for a person at a terminal. Each untrusted string goes through Line by itself.
type textView struct {
	out printer
	palette
	d           *coordinator.Decision
	dismissWith string
}

func (v textView) write() {
	d := v.d
	v.line("", v.paint(verdictAppearance(d.Verdict).style, clipName(string(d.Verdict))), clip(d.Reason, sentenceLimit))
	if d.Override != nil {
		v.line("", v.paint(yellow, overrideText(d.Override)))
		v.line("", "The verdict is the same, and this one change passes.")
	}
	v.line("", v.paint(bold, roundSummary(d)))
	v.reviewers()
	v.checks()
	v.criteria()
	v.fixed()
	v.issues("Findings", countSeverities(d.Kept, nil), issues(nil, d.Kept, nil))
	v.issues("Not proven", countSeverities(d.Unverified, d.Gaps), issues(d.Gaps, nil, d.Unverified))

	v.out.print("\n")
	v.fact("Suppressed", suppressedWhy(d.Suppressed))
	for _, note := range d.Notes[:min(len(d.Notes), textListed)] {
		v.fact("Note", clip(note, sentenceLimit))
	}
	v.more(len(d.Notes)-textListed, "")
	v.fact("Policy", clip(d.PolicySource, pathLimit))
	v.fact("Change", join(" ", clipName(d.Change.ID), "("+changeSize(&d.Change)+")"))
}

// line writes the parts that are not empty, two spaces apart, or nothing if all are.
func (v textView) line(margin string, parts ...string) {
	// Joining or wrapping safe texts can bring "::" to the start of a line.
	v.out.print(around(margin, breakLeadingCommand(strings.TrimRight(join("  ", parts...), " ")), "\n"))
}

func (v textView) heading(title, summary string) {
	v.out.print("\n")
	v.line("", v.paint(bold, title)+around(" (", summary, ")"))
}

func (v textView) fact(label, value string) {
	v.line("", around(v.paint(faint, label+":")+" ", value, ""))
}

func (v textView) more(n int, which string) {
	if n > 0 {
		v.line("  ", v.paint(faint, andMore(n, which)))
	}
}

func andMore(n int, which string) string {
	return "… and " + words.Number(n) + " more" + around(" (", which, ")") + ". --format json has them all."
}

func (v textView) reviewers() {
	if len(v.d.Reviewers) == 0 {
		return
	}
	v.heading("Reviewers", "")
	shown := problemsFirst(v.d.Reviewers, finished)[:min(len(v.d.Reviewers), textListed)]
	names := column(shown, func(r *coordinator.Reviewer) string { return clipName(r.Name) })
	statuses := column(shown, func(r *coordinator.Reviewer) string { return clipName(string(r.Status)) })
	for i, r := range shown {
		color := red
		if finished(r) {
			color = green
		}
		// A reviewer that did not finish has not found "0 findings".
		v.line("  ", names[i], v.paint(color, statuses[i]), when(finished(r) || r.Findings > 0, count(r.Findings, "finding")),
			v.paint(faint, around("(", reviewerFacts(r), ")")))
	}
	v.more(len(v.d.Reviewers)-len(shown), "")
	for _, r := range shown {
		v.line("  ", v.paint(faint, around(clipName(r.Name)+" also wrote: ", remarks(r), "")))
	}
}

func (v textView) checks() {
	if len(v.d.Checks) == 0 {
		return
	}
	v.heading("Checks", "")
	shown := problemsFirst(v.d.Checks, passed)[:min(len(v.d.Checks), textListed)]
	names := column(shown, func(c *findings.Check) string { return clipName(c.Name) })
	results := column(shown, func(c *findings.Check) string { return clipName(string(c.Result)) })
	for i, c := range shown {
		color := red
		if passed(c) {
			color = green
		}
		v.line("  ", names[i], v.paint(color, results[i]), clip(c.Summary, titleLimit), v.paint(faint, around("(", checkRun(c, verbatim), ")")))
		v.line("    ", around("Failed: ", some(c.Failed, 5, clipName), ""))
		v.line("    ", around("Flaky: ", some(c.Flaky, 5, clipName), ""))
		for _, line := range excerpt(c.Output, 8, codeWidth) {
			v.line("    ", v.paint(faint, "|")+" "+line)
		}
	}
	v.more(len(v.d.Checks)-len(shown), "")
}

// column pads each item's text to the widest.
func column[T any](items []T, show func(T) string) []string {
	cells, width := each(items, show), 0
	for _, c := range cells {
		width = max(width, utf8.RuneCountInString(c))
	}
	return each(cells, func(c string) string { return fmt.Sprintf("%-*s", width, c) })
}

// issues writes a list under a title. left starts as the counts of all of it, and ends as those of what is not shown.
func (v textView) issues(title string, left *severityCounts, list iter.Seq[issue]) {
	if left.sum() == 0 {
		return
	}
	v.heading(title, left.String())
	for n, entry := range textEntries(list) {
		if n <= textFull {
			v.out.print("\n")
		}
		if entry.dismissWith = v.dismissWith; entry.gap != nil {
			v.gap(entry.issue)
		} else {
			v.finding(entry.issue, n < textFull)
			v.repeats(entry)
		}
		left.remove(entry.severity(), 1+entry.repeats)
	}
	v.more(left.sum(), left.String())
}

// repeats gives the place and the id of the findings that share an entry, and their titles unless all are the same.
func (v textView) repeats(entry *textEntry) {
	if entry.repeats == 0 {
		return
	}
	first := entry.group
	v.line(textMargin, words.Number(entry.repeats)+" more of "+clipName(first.Rule)+" from "+raisedBy(first, verbatim)+":")
	titlesDiffer := slices.ContainsFunc(entry.listed, func(g *coordinator.Group) bool { return g.Title != first.Title })
	for _, g := range entry.listed {
		v.line(textMargin+"  ", v.paint(cyan, place(g.File, g.Line, g.EndLine)),
			when(titlesDiffer, clip(g.Title, titleLimit)), v.paint(faint, "id "+clipName(g.ID)))
	}
	if unlisted := entry.repeats - len(entry.listed); unlisted > 0 {
		v.line(textMargin+"  ", v.paint(faint, andMore(unlisted, "")))
	}
}

const textMargin = "    "

func (v textView) severity(i issue) string {
	return v.paint(severityAppearance(i.severity()).style, i.severity().String())
}

func (v textView) gap(i issue) {
	g, why := i.gap, i.explain()
	v.line("  ", v.severity(i), v.paint(bold, why.Message), v.paint(faint, "["+clipName(string(g.Code))+"]"))
	v.line(textMargin, v.paint(cyan, gapPlaces(g, 5, verbatim)))
	v.line(textMargin, nextStep(why))
}

func (v textView) finding(i issue, full bool) {
	g, why := i.group, i.explain()
	title, detail := titleAndDetail(g.Title, g.Detail)
	at := v.paint(cyan, place(g.File, g.Line, g.EndLine))
	if !full {
		v.line("  ", v.severity(i), at, title, v.paint(faint, join(" · ", clipName(string(g.Reason)), "id "+clipName(g.ID))))
		return
	}
	v.line("  ", v.severity(i), v.paint(bold, title))
	v.line(textMargin, at, v.paint(faint, join(" · ",
		around("raised by ", raisedBy(g, verbatim), ""), clipName(shownRule(g)), historyText(g.History), "id "+clipName(g.ID))))
	v.code(g)
	v.paragraphs(detail)
	v.paragraphs(around("Fix: ", strings.TrimSpace(g.Fix), ""))
	if i.unverified {
		v.line(textMargin, v.paint(magenta, "Unverified:")+" "+why.Message, v.paint(faint, "["+clipName(string(g.Reason))+"]"))
		v.line(textMargin, nextStep(why))
	}
}

// code numbers the cited lines, or marks them with a minus where the change took them out.
func (v textView) code(g *coordinator.Group) {
	lines := dedent(excerpt(g.Code, codeLines, codeWidth))
	width := len(strconv.Itoa(g.Line + len(lines) - 1))
	for n, line := range lines {
		label := when(g.Line > 0 && n < codeLines, strconv.Itoa(g.Line+n))
		if g.Removed {
			label = "-"
		}
		v.line(textMargin, v.paint(faint, fmt.Sprintf("%*s |", width, label))+" "+strings.ReplaceAll(line, "\t", "    "))
	}
}

func (v textView) paragraphs(text string) {
	for _, line := range excerpt(findings.Shorten(text, textDetail), 12, textDetail) {
		for _, row := range wrap(line, textWidth-len(textMargin)) {
			v.line(textMargin, row)
		}
	}
}

// wrap breaks a line at spaces into rows of at most width columns. A longer word stays whole.
func wrap(line string, width int) []string {
	var rows []string
	row := ""
	for word := range strings.SplitAfterSeq(line, " ") {
		if row != "" && columnsOf(row+strings.TrimSuffix(word, " ")) > width {
			rows, row = append(rows, row), ""
		}
		row += word
	}
	return append(rows, row)
}
