package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// The most characters that a view shows of each kind of text. JSON has all of it.
const (
	nameLimit     = 80
	pathLimit     = 300
	titleLimit    = 240
	sentenceLimit = 700
	detailLimit   = 2000
	codeWidth     = 160
	codeLines     = 8
)

// count is words.Count with a comma between thousands.
func count(n int, noun string) string { return words.Number(n) + " " + words.Plural(n, noun) }

// some is words.Some for items of any type. It calls show only for those that it lists.
func some[T any](items []T, limit int, show func(T) string) string {
	names := make([]string, len(items))
	copy(names, each(items[:min(limit, len(items))], show))
	return words.Some(names, limit)
}

func clipName(text string) string { return clip(text, nameLimit) }

// place gives "path", "path:12" or "path:12-14".
func place(file string, line, endLine int) string {
	file = clip(file, pathLimit)
	switch {
	case file == "" || line <= 0:
		return file
	case endLine > line:
		return file + ":" + strconv.Itoa(line) + "-" + strconv.Itoa(endLine)
	}
	return file + ":" + strconv.Itoa(line)
}

// titleAndDetail returns a finding's title, safe and short, and the detail that says more than that title does.
func titleAndDetail(fullTitle, fullDetail string) (title, detail string) {
	title, detail = cmp.Or(clip(fullTitle, titleLimit), "(no text)"), strings.TrimSpace(fullDetail)
	if rest, repeats := strings.CutPrefix(detail, title); repeats {
		isWholeLine := rest == "" || rest[0] == '\r' || rest[0] == '\n'
		isWholeSentence := strings.HasPrefix(rest, " ") && strings.ContainsAny(title[len(title)-1:], ".!?")
		if isWholeLine || isWholeSentence {
			return title, strings.TrimSpace(rest)
		}
	}
	if len(fullTitle) > titleLimit && strings.HasSuffix(title, "…") && !strings.HasPrefix(detail, fullTitle) {
		detail = join("\n\n", findings.Shorten(fullTitle, sentenceLimit), detail)
	}
	return title, detail
}

// raisedBy names a group's reviewers, each once.
func raisedBy(g *coordinator.Group, show func(string) string) string {
	if len(g.Sources) == 1 {
		return show(clipName(g.Sources[0].Reviewer))
	}
	names := each(g.Sources, func(s coordinator.Source) string { return s.Reviewer })
	slices.Sort(names)
	return some(slices.Compact(names), 6, func(reviewer string) string { return show(clipName(reviewer)) })
}

// shownRule returns a group's rule, unless that only repeats who raised it, as a check's does.
func shownRule(g *coordinator.Group) string { return when(g.Rule != raisedBy(g, verbatim), g.Rule) }

// verbatim is the escaper for a view that needs no more than Line has done.
func verbatim(text string) string { return text }

// suppressedWhy gives "3 outside change, 1 dismissed", the commonest reason first.
func suppressedWhy(groups []coordinator.Group) string {
	counts := map[coordinator.Reason]int{}
	for i := range groups {
		counts[groups[i].Reason]++
	}
	reasons := slices.SortedFunc(maps.Keys(counts), func(a, b coordinator.Reason) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	return some(reasons, 8, func(r coordinator.Reason) string { return words.Number(counts[r]) + " " + reasonText(r) })
}

func reasonText(r coordinator.Reason) string {
	switch r {
	case coordinator.PreExisting:
		return "there before the change"
	case coordinator.OutsideChange:
		return "off the changed code"
	case coordinator.ToolSuppressed:
		return "suppressed by the analyzer"
	case coordinator.Ignored:
		return "in ignored files"
	default:
		return strings.ReplaceAll(string(r), "_", " ")
	}
}

// changeSize gives "3 files, +20 -4".
func changeSize(c *coordinator.ChangeSummary) string {
	added, removed := 0, 0
	for i := range c.Files {
		added, removed = added+c.Files[i].Added, removed+c.Files[i].Removed
	}
	return count(len(c.Files), "file") + ", +" + words.Number(added) + " -" + words.Number(removed)
}

// reviewerFacts gives what is known of a reviewer besides its status and findings. Only measured figures are given.
func reviewerFacts(r *coordinator.Reviewer) string {
	cost := fmt.Sprintf("$%.2f", r.CostUSD)
	if r.CostUSD < 0.01 {
		cost = "under $0.01"
	}
	duration := time.Duration(r.DurationMS) * time.Millisecond
	if duration >= time.Second {
		duration = duration.Round(100 * time.Millisecond)
	}
	return join(", ", when(r.Optional, "optional"), when(r.Builtin, "built in"), when(r.Attempts > 1, count(r.Attempts, "attempt")),
		when(r.Parts > 1, count(r.Parts, "part")), when(r.Reused, "reused"), when(r.PartsReused > 0 && !r.Reused, fmt.Sprint(r.PartsReused, " reused")),
		when(r.DurationMS > 0, duration.String()), when(r.CostUSD > 0, cost))
}

// problemsFirst moves the items that are not fine to the front, so that shortening a list never hides them.
func problemsFirst[T any](items []T, fine func(*T) bool) []*T {
	var problems, others []*T
	for i := range items {
		if fine(&items[i]) {
			others = append(others, &items[i])
		} else {
			problems = append(problems, &items[i])
		}
	}
	return append(problems, others...)
}

func finished(r *coordinator.Reviewer) bool { return r.Status == findings.OK }
func passed(c *findings.Check) bool         { return c.Result == findings.CheckPass }

// checkRun says how gavel ran a check, with show applied to the command and the directory.
func checkRun(c *findings.Check, show func(string) string) string {
	command := strings.Join(each(c.Command, func(word string) string {
		if word == "" || strings.ContainsAny(word, " \t\n\"'") {
			return strconv.Quote(word)
		}
		return word
	}), " ")
	run := join(" in ", show(clip(command, pathLimit)), show(clip(c.Directory, pathLimit)))
	if c.ExitStatus != nil {
		return join(", ", run, "exit "+strconv.Itoa(*c.ExitStatus))
	}
	return run
}

// overrideText says who waived the verdict and why.
func overrideText(o *coordinator.Override) string {
	if o == nil {
		return ""
	}
	return "Overridden by " + clipName(o.By) + ": " + clip(o.Reason, sentenceLimit)
}

// verdictText gives the verdict, its cause, the round and any override as one safe line.
func verdictText(d *coordinator.Decision) string {
	return join(" ", clipName(string(d.Verdict))+":", clip(d.Reason, sentenceLimit), roundSummary(d), overrideText(d.Override))
}

// gapPlaces names the files that a gap is about, unless its message already has.
func gapPlaces(g *coordinator.Gap, limit int, show func(string) string) string {
	message := clip(g.Message, sentenceLimit)
	unnamed := func(file string) bool { return !strings.Contains(message, file) }
	at := place(g.File, g.Line, 0)
	return join(", ", when(unnamed(at), show(at)), when(slices.ContainsFunc(g.Files, unnamed),
		some(g.Files, limit, func(file string) string { return show(clip(file, pathLimit)) })))
}

// dedent takes off the indentation that all the lines share.
func dedent(lines []string) []string {
	shared, first := "", true
	for _, line := range lines {
		margin := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if line == "" || line == "…" {
			continue
		}
		if first {
			shared, first = margin, false
		}
		for !strings.HasPrefix(margin, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return each(lines, func(line string) string { return strings.TrimPrefix(line, shared) })
}

// remarks returns the start of what a reviewer wrote beside its review, on one line.
func remarks(r *coordinator.Reviewer) string {
	return clip(strings.Join(r.Remarks[:min(len(r.Remarks), titleLimit)], " "), titleLimit)
}
