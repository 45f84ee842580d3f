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
			m.rate(&f, labelLevel(p.value))
			if strings.ContainsAny(p.value, "—–-|.,;(") {
				details = append(details, p.text) // More than the severity is on the line.
			}
		case (role.namesFile() || role == roleLine) && !strings.Contains(p.value, " "):
		case role == roleFix:
			current = &fixes
			fixes = append(fixes, p.value)
		case role == roleTitle && (f.Title == "" || p.label == "title"):
			f.Title = p.value
		case role == roleDetail:
			current = &details
			details = append(details, p.value)
		case p.label == "":
			*current = append(*current, p.text)
		default:
			details = append(details, p.text)
		}
	}
	f.Detail, f.Fix = join(details), join(fixes)
	if f.Detail == "" && it.head.kind != kindHeading {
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
		if strings.HasSuffix(bold, "):") && innerTag(bold) != "" && !hasPlace(bold) && len(words(bold)) <= 3 {
			return "", strings.TrimSpace(after) // "**issue (blocking):**" is all tag.
		}
	}
	if withoutPlace(title) == "" {
		return "", strings.TrimLeft(strings.ReplaceAll(text, "**", ""), " ")
	}
	rest = strings.TrimSpace(rest)
	if aside, after, ok := strings.Cut(rest, ")"); ok && strings.HasPrefix(aside, "(") && hasPlace(aside) {
		rest = after
	} else if withoutPlace(rest) == "" {
		rest = ""
	}
	return withoutPlace(title), strings.TrimLeft(rest, ".:—–- ")
}

// withoutPlace tidies a title: a place at its start or end is shown apart, and emphasis is not shown.
func withoutPlace(title string) string {
	const joints = ".,:—–- "
	title = strings.TrimRight(withoutNumber(strings.ReplaceAll(title, "**", "")), ".: ")
	if before, aside, ok := cutLast(title, " ("); ok && strings.HasSuffix(aside, ")") && opensWithPlace(aside) {
		return before
	}
	if first, rest, _ := strings.Cut(title, " "); opensWithPlace(first) && !opensInLowerCase(rest) {
		return strings.TrimLeft(rest, joints)
	}
	if before, last, ok := cutLast(title, " "); ok && hasPlace(last) {
		before = strings.TrimSuffix(strings.TrimSuffix(before, " in"), " at")
		if trimmed := strings.TrimRight(before, joints); trimmed+" "+last != title {
			return trimmed
		}
	}
	return title
}

// opensWithPlace reports whether the first word or code span of text is a place.
func opensWithPlace(text string) bool {
	if span, ok := strings.CutPrefix(text, "`"); ok {
		return hasPlace(firstOf(span, "`"))
	}
	return hasPlace(firstOf(text, " "))
}

// opensInLowerCase reports whether text goes on with a sentence, as "leaks" does after a place.
func opensInLowerCase(text string) bool { return text != "" && 'a' <= text[0] && text[0] <= 'z' }

type place struct {
	file string
	line int
}

// completeMentions gives the words of a finding to each item that only repeats its title and its place,
// as a summary does, so that the two are shown as one. The item keeps its severity, and is judged by itself.
func completeMentions(items, earlier []findings.Finding) {
	type mention struct {
		place
		title string
	}
	mentions := map[mention][]*findings.Finding{}
	for i := range items {
		if f := &items[i]; f.Line > 0 && f.Fix == "" && (f.Title == "") != (f.Detail == "") {
			key := mention{place{f.File, f.Line}, phrase(f.Title + f.Detail)}
			mentions[key] = append(mentions[key], f)
		}
	}
	for _, list := range [...][]findings.Finding{earlier, items} {
		for i := 0; i < len(list) && len(mentions) > 0; i++ {
			if whole := &list[i]; whole.Title != "" && whole.Detail != "" {
				key := mention{place{whole.File, whole.Line}, phrase(whole.Title)}
				for _, f := range mentions[key] {
					f.Title, f.Detail, f.Fix = whole.Title, whole.Detail, whole.Fix
				}
				delete(mentions, key)
			}
		}
	}
}
