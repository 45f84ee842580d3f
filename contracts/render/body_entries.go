package render

import (
	"path"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// badge keeps its mark and its word on one line of a narrow cell.
func badge(s findings.Severity) string { return severityAppearance(s).emoji + "\u00A0" + s.String() }

// findingRow puts the place under the title: in a column of its own, a long path squeezes every title.
func findingRow(i issue) string {
	return tableRow(badge(i.severity()), findingCell(i.group), raisedBy(i.group, inline))
}

func findingCell(g *coordinator.Group) string {
	title, _ := titleAndDetail(g.Title, g.Detail)
	return join("<br>", inline(title), join(" · ", code(place(g.File, g.Line, g.EndLine)), inline(historyText(g.History))))
}

// unprovenRow says what is not proven, who can settle it, and how.
func unprovenRow(i issue) string {
	why, what := i.explain(), ""
	if i.gap != nil {
		what = gapText(i)
	} else {
		what = findingCell(i.group) + "<br>Unverified: " + inline(why.Message)
	}
	return tableRow(badge(i.severity()), what, inline(clipName(string(why.Owner))), inline(why.Next))
}

func gapText(i issue) string {
	g, message := i.gap, i.explain().Message
	subject := when(!strings.Contains(message, g.Subject), code(clipName(g.Subject)))
	return join("<br>", inline(message), join(" · ", code(clipName(string(g.Code))), subject, gapPlaces(g, 20, code)))
}

func issueDetail(i issue) string {
	if i.gap != nil {
		return "---\n\n" + badge(i.severity()) + " · " + join("<br>", gapText(i), inline(nextStep(i.explain())))
	}
	g, why := i.group, i.explain()
	title, detail := titleAndDetail(g.Title, g.Detail)
	facts := join(" · ", code(place(g.File, g.Line, g.EndLine)),
		around("raised by ", raisedBy(g, inline), ""), around("rule ", code(clipName(shownRule(g))), ""),
		inline(historyText(g.History)), around("grounded by ", inline(clipName(string(g.Grounding))), ""), around("id ", code(clipName(g.ID)), ""))
	unverified := join(" ", "**Unverified** ("+code(clipName(string(g.Reason)))+"):", inline(why.Message), inline(nextStep(why)))
	return join("\n\n", "---", badge(i.severity())+" · **"+inline(title)+"**<br>"+facts, citedCode(g), prose(detail, detailLimit),
		labelled("**Fix:**", prose(g.Fix, detailLimit/2)), when(i.unverified, unverified), mergedFindings(g))
}

// labelled puts a label on the first line of a paragraph, and above any other block.
func labelled(label, blocks string) string {
	if strings.Contains(blocks, "\n") {
		return label + "\n\n" + blocks
	}
	return around(label+" ", blocks, "")
}

func citedCode(g *coordinator.Group) string {
	lines := dedent(excerpt(g.Code, codeLines, codeWidth))
	switch {
	case len(lines) == 0:
		return ""
	case g.Removed:
		return codeBlock("diff", indent("- ", strings.Join(lines, "\n")))
	}
	return codeBlock(language(g.File), strings.Join(lines, "\n"))
}

// language returns the file's extension, which forges take as a language, unless they would draw or apply the block.
func language(file string) string {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(file), "."))
	if len(extension) > 5 || strings.ContainsFunc(extension, func(r rune) bool { return !isASCIIAlphanumeric(r) }) {
		return ""
	}
	switch extension {
	case "math", "stl", "mmd", "glql", "puml", "d2", "erd", "vega", "bpmn", "dbml", "ditaa", "umlet":
		return ""
	}
	return extension
}

// mergedFindings quotes the members of a group whose words are not the group's own.
func mergedFindings(g *coordinator.Group) string {
	const shown = 4
	var others []*coordinator.Source
	for i := range g.Sources {
		if s := &g.Sources[i]; s.Title != g.Title || s.Detail != g.Detail || s.Fix != g.Fix {
			others = append(others, s)
		}
	}
	items := each(others[:min(len(others), shown)], func(s *coordinator.Source) string {
		title, detail := titleAndDetail(s.Title, s.Detail)
		head := code(clipName(s.Reviewer)) + " (" + join(", ", s.Severity.String(), code(clipName(s.Rule))) + "): " + inline(title)
		return listItem("- ", join("\n\n", head, prose(detail, sentenceLimit), labelled("Fix:", prose(s.Fix, sentenceLimit/2))))
	})
	return fold("In other words", count(len(others), "merged finding"),
		join("\n\n", strings.Join(items, "\n"), leftOut(len(others)-shown, "merged finding", "")))
}

func noteItem(note string) string { return "- " + inline(clip(note, sentenceLimit)) }

func suppressedItem(g coordinator.Group) string {
	title, _ := titleAndDetail(g.Title, g.Detail)
	return "- " + join(" · ", g.Severity.String(), inline(title), code(place(g.File, g.Line, g.EndLine)), raisedBy(&g, inline),
		join(": ", inline(reasonText(g.Reason)), inline(clip(g.Dismissal, sentenceLimit))), code(clipName(g.ID)))
}

func fileRow(f coordinator.FileSummary) string {
	lines := "+" + words.Number(f.Added) + " -" + words.Number(f.Removed)
	if f.Binary {
		lines = "binary"
	}
	return tableRow(code(clip(f.Path, pathLimit)), join(" from ", inline(clipName(string(f.Status))), code(clip(f.OldPath, pathLimit))), lines)
}

func checkItem(c *findings.Check) string {
	mark := "❓"
	if passed(c) {
		mark = "✅"
	} else if c.Result == findings.CheckFail {
		mark = "❌"
	}
	head := mark + " " + join(" · ", code(clipName(c.Name))+" **"+inline(clipName(string(c.Result)))+"**", inline(clip(c.Summary, titleLimit)),
		around("owner: ", inline(clipName(string(c.Owner))), ""), checkRun(c, code))
	tests := func(label string, names []string) string {
		return around(label, some(names, 10, func(test string) string { return code(clipName(test)) }), "")
	}
	output := strings.Join(excerpt(c.Output, 12, codeWidth), "\n")
	return listItem("- ", join("\n\n", join("<br>", head, tests("Failed: ", c.Failed), tests("Flaky: ", c.Flaky)), when(output != "", codeBlock("", output))))
}

func reviewerRow(r *coordinator.Reviewer) string {
	status := inline(clipName(string(r.Status)))
	if !finished(r) {
		status = around("**", status, "**")
	}
	return tableRow(code(clipName(r.Name)), status, when(finished(r) || r.Findings > 0, words.Number(r.Findings)), reviewerFacts(r))
}
