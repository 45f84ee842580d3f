package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

const (
	// descriptionLimit is the most characters that GitHub takes in a description or a comment.
	descriptionLimit = 65_536
	// bodyLimit is in bytes, which are never fewer than characters. It leaves the author some room.
	bodyLimit = 60_000
	// sectionOverhead is the room kept for the folds, table heads and counts that come with a section's entries.
	sectionOverhead = 2_000
	// maxUnfolded is how many findings, and how many unproven things, show without opening a fold.
	maxUnfolded = 10
)

// PRBody returns the markdown view of d, between the hidden markers that [UpdateBody] looks for.
// It always fits in a GitHub description: whole findings are left out, least severe first, and it says how many.
func PRBody(d *coordinator.Decision) string { return prBody(cmp.Or(d, &coordinator.Decision{}), "") }

func prBody(d *coordinator.Decision, dismissWith string) string {
	b := newBody(d, dismissWith)
	b.fill(bodyLimit - sectionOverhead - len(b.String()))
	return b.String()
}

type body struct {
	d *coordinator.Decision
	// ranked holds every issue, the most severe first, and details an entry for each of the first ones.
	ranked         []issue
	details        budgetedList
	kept, unproven budgetedList
	criteria       budgetedList
	brief          string

	files, checks, reviewers, notes, fixed, suppressed budgetedList
}

func newBody(d *coordinator.Decision, dismissWith string) *body {
	b := &body{d: d, ranked: make([]issue, 0, len(d.Gaps)+len(d.Kept)+len(d.Unverified))}
	var kept, unproven []issue
	for i := range issues(d.Gaps, d.Kept, d.Unverified) {
		i.dismissWith = dismissWith
		b.ranked = append(b.ranked, i)
		if i.kept() && len(kept) < maxUnfolded {
			kept = append(kept, i)
		} else if !i.kept() && len(unproven) < maxUnfolded {
			unproven = append(unproven, i)
		}
	}
	b.kept, b.unproven = newBudgetedList(kept, findingRow), newBudgetedList(unproven, unprovenRow)
	b.details = newBudgetedList(b.ranked, func(i issue) string {
		if i.gap != nil && slices.Contains(unproven[:len(b.unproven.shown)], i) {
			return ""
		}
		return issueDetail(i)
	})
	b.criteria = newBudgetedList(criteriaToShow(d), criterionRow)
	b.files = newBudgetedList(d.Change.Files, fileRow)
	b.checks = newBudgetedList(problemsFirst(d.Checks, passed), checkItem)
	b.reviewers = newBudgetedList(problemsFirst(d.Reviewers, finished), reviewerRow)
	b.notes = newBudgetedList(d.Notes, noteItem)
	b.fixed = newBudgetedList(d.Resolved, fixedItem)
	b.suppressed = newBudgetedList(d.Suppressed, suppressedItem)
	return b
}

// fill gives each section a share, the findings what is left, and then the sections what the findings did not need.
func (b *body) fill(room int) {
	room -= b.kept.fill(min(room, 10_000))
	room -= b.unproven.fill(min(room, 12_000))
	room -= b.criteria.fill(min(room, 6_000))
	others := []*budgetedList{&b.criteria, &b.reviewers, &b.checks, &b.notes, &b.fixed, &b.files}
	for _, s := range others {
		room -= s.fill(min(room, 4_000))
	}
	room -= b.fitBrief(min(room, 6_000))
	room -= b.details.fill(room)
	room -= b.fitBrief(room + len(b.brief))
	for _, s := range others {
		room -= s.fill(room)
	}
	if len(b.details.shown) == b.details.total {
		b.suppressed.fill(min(room, 8_000))
	}
}

// fitBrief shows as much of the brief as fits in room bytes, and returns how many more bytes that takes.
func (b *body) fitBrief(room int) int {
	before, brief := len(b.brief), strings.TrimSpace(b.d.Brief)
	for limit := room; limit > 40; limit = limit * 3 / 4 {
		shown := prose(brief, limit)
		if findings.Shorten(brief, limit) != brief {
			shown += "\n\n_The brief is cut here, to fit the size limit._"
		}
		if len(shown) <= room {
			b.brief = shown
			break
		}
	}
	return len(b.brief) - before
}

func (b *body) String() string {
	d := b.d
	return join("\n\n",
		beginMarker+"\n"+rewriteWarning+"\n## "+verdictAppearance(d.Verdict).emoji+" gavel: "+inline(clipName(string(d.Verdict)))+
			around(" (", join(", ", when(d.Override != nil, "overridden"), when(d.Round > 0, "round "+strconv.Itoa(d.Round))), ")"),
		inline(clip(d.Reason, sentenceLimit)),
		around("**", roundSummary(d), "**"),
		overrideQuote(d.Override),
		b.briefSection(),
		b.criteriaSection(),
		fold("Files in scope", changeSize(&d.Change), b.files.list(tableHead("File", "Change", "Lines"), "file")),
		b.checksSection(),
		b.findingsSection(),
		b.unprovenSection(),
		around("### Fixed: "+count(len(d.Resolved), "blocker")+"\n\n", b.fixed.list("", "fixed blocker"), ""),
		b.reviewersSection(),
		fold("Suppressed", count(len(d.Suppressed), "finding"),
			join("\n\n", around("", inline(suppressedWhy(d.Suppressed)), "."), b.suppressed.list("", "suppressed finding"))),
		around("**Notes**\n\n", b.notes.list("", "note"), ""),
		footerStart+footer(d)+"</sub>",
		endMarker+"\n")
}

const foldEnd = "</details>"

// fold hides markdown under a line of gavel's own words: markdown's escapes do not work in a summary.
func fold(title, summary string, markdown string) string {
	return around("<details><summary><b>"+title+"</b>"+around(": ", summary, "")+"</summary>\n\n", markdown, "\n\n"+foldEnd)
}

func (b *body) briefSection() string {
	headline := briefHeadline(b.d.Brief)
	return join("\n\n", around("**What was asked, and why:** ", headline, ""), fold("The whole brief", "", when(b.brief != headline, b.brief)))
}

func (b *body) checksSection() string {
	good := countFunc(b.d.Checks, passed)
	return fold("Checks", words.Number(good)+" of "+words.Number(b.checks.total)+" passed"+when(good < b.checks.total, " ⚠️"), b.checks.list("", "check"))
}

func (b *body) reviewersSection() string {
	good := countFunc(b.d.Reviewers, finished)
	return fold("Reviewers", words.Number(good)+" of "+words.Number(b.reviewers.total)+" finished"+when(good < b.reviewers.total, " ⚠️"),
		b.reviewers.list(tableHead("Reviewer", "Status", "Findings", "Notes"), "reviewer"))
}

func countFunc[T any](items []T, match func(*T) bool) int {
	n := 0
	for i := range items {
		if match(&items[i]) {
			n++
		}
	}
	return n
}

func (b *body) findingsSection() string {
	if len(b.d.Kept) == 0 {
		// Under any other verdict, "none" would read as a clean review.
		return when(b.d.Verdict == coordinator.Allow, "**Findings:** none.")
	}
	return b.issueSection("Findings", tableHead("Severity", "Finding", "Raised\u00A0by"), countSeverities(b.d.Kept, nil), &b.kept)
}

func (b *body) unprovenSection() string {
	if b.unproven.total == 0 {
		return ""
	}
	return b.issueSection("Not proven", tableHead("Severity", "What", "Owner", "Next step"), countSeverities(b.d.Unverified, b.d.Gaps), &b.unproven)
}

// issueSection shows the first issues as rows, folds their detail beneath, and counts what is in neither.
func (b *body) issueSection(title, head string, all *severityCounts, rows *budgetedList) string {
	kept, unfolded := rows == &b.kept, len(rows.shown)
	var details []string
	var omitted severityCounts
	seen, further := 0, 0
	for n, i := range b.ranked {
		if i.kept() != kept {
			continue
		}
		seen++
		switch {
		case n < len(b.details.shown):
			details = append(details, b.details.shown[n])
			further = max(seen-unfolded, 0)
		case seen > unfolded:
			omitted.add(i.severity())
		}
	}
	noun := "item"
	if kept {
		noun = "finding"
	}
	return join("\n\n", "### "+title+": "+all.String(), around(head+"\n", strings.Join(rows.shown, "\n"), ""),
		fold("Details", "the above"+when(further > 0, " and "+words.Number(further)+" more")+", in full", join("\n\n", details...)),
		leftOut(omitted.sum(), noun, omitted.String()))
}

func overrideQuote(o *coordinator.Override) string {
	if o == nil {
		return ""
	}
	return "> **Overridden** by " + code(clipName(o.By)) + ": " + inline(clip(o.Reason, sentenceLimit)) +
		"\n>\n> The verdict is the same, and only change " + code(clipName(o.For)) + " passes."
}

// briefHeadline returns the brief's first line that has words, less its heading marks.
func briefHeadline(brief string) string {
	for line := range strings.Lines(brief) {
		line = strings.TrimSpace(line)
		if strings.Trim(line, "#-=*_`~ ") != "" && !strings.HasPrefix(line, "<!--") {
			if marks, title, _ := strings.Cut(line, " "); strings.Trim(marks, "#") == "" {
				line = title
			}
			return escapeInline(clip(line, titleLimit), true)
		}
	}
	return ""
}

func footer(d *coordinator.Decision) string {
	commit := func(id string) string { return code(id[:min(len(id), 12)]) }
	return join(" · ", code(clipName(d.Change.ID)),
		around("commit ", commit(d.Change.Commit), ""), around("merge base ", commit(d.Change.MergeBase), ""),
		around("policy: ", inline(clip(d.PolicySource, pathLimit)), ""))
}
