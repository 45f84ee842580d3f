package reply

import (
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
)

// A shape says which kinds of key an object has.
type shape struct{ rated, placed, lined, worded, list bool }

func shapeOf(v value) shape {
	var s shape
	if !v.isObject() {
		return s
	}
	for member := range v.children() {
		switch roleOf(member.key()) {
		case roleSeverity, rolePriority:
			s.rated = s.rated || !member.isObject()
		case roleFile, roleLocation:
			s.placed = true
		case roleLine:
			s.lined = true
		case roleTitle, roleDetail, roleFix:
			s.worded = true
		case roleList:
			s.list = s.list || member.isList()
		}
	}
	return s
}

// marksList reports whether a bare list with such an item is a review.
func (s shape) marksList() bool { return s.rated || s.placed }

// isFinding reports whether the object is a finding wherever in a review it stands.
func (s shape) isFinding() bool { return s.rated && s.placed && s.worded }

// isClaim reports whether a list with such an item is a list of findings, whatever its key.
func (s shape) isClaim(keyIsSeverity bool) bool {
	return s.rated || s.placed && (s.worded || s.lined) || keyIsSeverity && (s.placed || s.worded)
}

// readItem reads one finding by the alias table, on top of what its list says of it.
func (p *passage) readItem(item value, base findings.Finding) findings.Finding {
	f := findings.Finding{PreExisting: base.PreExisting}
	var details, fixes, evidence []string
	isNew := false // by any of its keys, so that a second spelling cannot excuse it
	readPlace(&f, item)
	for member := range item.children() {
		switch roleOf(member.key()) {
		case roleSeverity:
			p.readSeverity(&f, member.prose())
		case rolePriority:
			p.rate(&f, priorityWord(member.prose()))
		case roleBlocking:
			if member.isTrue() {
				p.rate(&f, "blocking")
			}
		case roleTitle:
			if title := member.prose(); f.Title == "" {
				f.Title = title
			} else {
				details = append(details, title)
			}
		case roleDetail:
			details = append(details, member.prose())
		case roleFix:
			fixes = append(fixes, member.prose())
		case roleEvidence:
			evidence = append(evidence, member.prose())
		case roleQuote:
			setOnce(&f.Quote, member.prose())
		case roleRule:
			setOnce(&f.Rule, member.text())
		case roleBrief:
			setOnce(&f.BriefRef, member.prose())
		case rolePreExisting:
			isNew = isNew || !member.isTrue()
			f.PreExisting = !isNew
		}
	}
	f.Detail, f.Fix, f.Evidence = join(details), join(fixes), join(evidence)
	if level, rest := bracketTag(f.Title); level != "" {
		p.rate(&f, level)
		f.Title = rest
	}
	p.rate(&f, base.Level)
	setOnce(&f.File, base.File)
	return f
}

func (p *passage) readSeverity(f *findings.Finding, word string) {
	if roleOf(word) != rolePreExisting {
		p.rate(f, word)
		return
	}
	// Claude Code's review writes this in the place of "important", for a bug that is older than the change.
	f.PreExisting = true
	p.rate(f, "important")
}

// priorityWord spells a numeric priority as the severity words do.
func priorityWord(text string) string {
	if text != "" && isDigit(text[0]) {
		return "P" + strings.TrimSuffix(text, ".0")
	}
	return text
}

// bracketTag splits a severity tag such as "[P1]" off the front of a title.
func bracketTag(title string) (level, rest string) {
	if !strings.HasPrefix(title, "[") {
		return "", title
	}
	tag, rest, ok := strings.Cut(title[1:], "]")
	if !ok || len(tag) > maxKey || findings.ParseSeverity(tag) == findings.Unknown {
		return "", title
	}
	return tag, strings.TrimSpace(rest)
}

func setOnce(field *string, text string) {
	if *field == "" {
		*field = text
	}
}

// join makes paragraphs of the texts that are not empty.
func join(texts []string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
