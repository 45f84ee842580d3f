package reply

import (
	"strings"

	"github.com/gavel/gavel/findings"
)

// finding writes an item as a finding.
func (m *markdown) finding(it *item) findings.Finding {
	var f findings.Finding
	m.rate(&f, it.level)
	it.locate(&f)

	var lead string
	f.Title, lead = splitTitle(it.head)
	details, fixes := []string{lead}, []string(nil)
	current := &details
	for _, p := range it.body {
		switch role := roleOf(p.label); {
		case p.isSeverityLabel():
			if m.rate(&f, labelLevel(p.value)); strings.ContainsAny(p.value, "—–-|.,;(") {
				details = append(details, p.text) // More than the severity is on the line.
			}
		case (role.namesFile() || role == roleLine) && !strings.Contains(p.value, " "):
		case role == roleFix:
			current = &fixes
			fixes = append(fixes, p.value)
		case role == roleTitle && f.Title == "":
			f.Title = p.value
		case role == roleDetail:
			current = &details
			details = append(details, p.value)
		case p.kind == kindCode:
			*current = append(*current, strings.Trim(p.text, "\n"))
		default:
			details = append(details, p.text)
		}
	}
	if f.Detail, f.Fix = join(details), join(fixes); f.Detail == "" && it.head.kind != kindHeading {
		f.Title, f.Detail = "", f.Title
	}
	return f
}

// locate gives f the item's first path with a line, or else what its labels and headings say.
func (it *item) locate(f *findings.Finding) {
	parts := append([]*part{it.head}, it.body...)
	for _, p := range parts {
		file, line, end := findPlace(p.text)
		switch role := roleOf(p.label); {
		case p.kind == kindCode:
		case line > 0 && (f.File == "" || f.File == file):
			f.File = file
			setLines(f, line, end)
		case role.namesFile():
			setOnce(&f.File, pathIn(p.value))
		case role == roleLine:
			line, end = parseLines(strings.Trim(p.value, "`*"))
			setLines(f, line, end)
		}
	}
	if f.File == "" && it.file != "" {
		f.File = it.file
		_, rest := leadingTag(it.head.text)
		if rest = opening(rest); rest != "" && !isDigit(rest[0]) {
			line, end := parseLines(rest)
			setLines(f, line, end)
		}
	}
}

// splitTitle returns a heading, a bold opening or a first line as the title, and the rest of the part's text.
func splitTitle(p *part) (title, rest string) {
	text := withoutNumber(strings.TrimLeftFunc(p.text, isOrnament))
	isBold := strings.HasPrefix(text, "**")
	if level, after := leadingTag(text); level != "" {
		text = after
		isBold = strings.Count(text, "**")%2 == 1
	}
	title, rest, _ = strings.Cut(text, "\n")
	if bold, after, ok := strings.Cut(strings.TrimPrefix(text, "**"), "**"); ok && isBold && p.kind != kindHeading {
		title, rest = bold, after
	}
	if withoutPlace(title) == "" {
		return "", strings.TrimLeft(strings.ReplaceAll(text, "**", ""), " ")
	}
	rest = strings.TrimSpace(rest)
	if aside, after, ok := strings.Cut(rest, ")"); ok && strings.HasPrefix(aside, "(") && hasPlace(aside) {
		rest = after
	}
	return withoutPlace(title), strings.TrimLeft(rest, ".:—–- ")
}

// withoutPlace tidies a title: the place at its end is shown apart, and emphasis is not shown.
func withoutPlace(title string) string {
	title = strings.TrimRight(withoutNumber(strings.ReplaceAll(title, "**", "")), ".: ")
	for _, separator := range [...]string{" (", " — ", " - ", ": "} {
		before, after, ok := cutLast(title, separator)
		if ok && !strings.Contains(after, " ") && hasPlace(after) {
			return before
		}
	}
	if !strings.Contains(title, " ") && hasPlace(title) {
		return ""
	}
	return title
}
