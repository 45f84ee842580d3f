package prose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel/gavel/findings"
	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// A claim is a finding, with what is needed to tell whether another repeats it.
type claim struct {
	findings.Finding
	id string
	// inRow is set for a table's row, inSummary for an item of a closing list, and inActions for one of a list of what to do.
	// Each of those is joined once another has absorbed it.
	inRow, inSummary, inActions, joined bool
	// shaped is set when a heading or a place shows that it is a finding, and not only a tag.
	shaped bool
}

// addClaim writes an entry as a finding of that level, which may be empty.
func (r *reader) addClaim(n *node, s scope, level string) {
	isUnrated := level == ""
	if isUnrated {
		level = r.impliedLevel(n)
	}
	position := len(r.claims)
	r.claims = append(r.claims, claim{})
	body := r.readOwnFindings(n, s, level)
	if isUnrated {
		r.readBlockingWords(n.wholeText(), s) // Its own words are all that says how severe it is.
	}
	c := claim{id: n.id, inRow: n.kind == row, inSummary: s.inSummary && n.isItem(), inActions: s.inActions && n.isItem()}
	reading.Rate(&c.Finding, level)
	c.locate(n, body, s.file)
	c.write(n, body)
	// An approval closes what is listed from an earlier round, and what has a remark such as "Fixed: it is bound now".
	isPast := r.approves() && (s.earlier || n.hasChild((*node).opensAsClosed))
	isChecked := s.checked && s.level != "" && n.isHarmlessRemark()
	if n.isWithdrawn(s.closed || isPast || isChecked) {
		c.Closed = findings.ClosedInProse
		r.readWorkLeft(n.wholeText())
	}
	c.shaped = c.File != "" || s.level != "" || s.section == findingsSection
	r.claims[position] = c
}

// impliedLevel returns what an entry with no severity's word shows all the same, if anything: by its colour, or because
// the reviewer approves in spite of it, or says that nothing blocks.
func (r *reader) impliedLevel(n *node) string {
	switch {
	case n.isRed():
		return ""
	case words.HasAnyPrefix(n.text, "🟠", "🟡"):
		return "medium"
	case words.HasAnyPrefix(n.text, "🟢", "🔵"):
		return "non-blocking"
	case r.Stance == findings.Objects, n.isUnticked() && statement.HasReservation(withoutOrnaments(n.text)):
		return ""
	case r.approves(), r.deniesBlockers && !statement.HasReservation(n.wholeText()):
		return "non-blocking"
	}
	return ""
}

func (n *node) isRed() bool { return words.HasAnyPrefix(n.text, "🔴", "🚨", "⛔") }

// readOwnFindings reads the parts of an entry that are findings of their own. It takes them out of the entry, and returns
// the rest of its body in order.
func (r *reader) readOwnFindings(n *node, s scope, level string) (body []*node) {
	n.children = slices.DeleteFunc(n.children, func(child *node) bool {
		if child.isApartFrom(level, s.inCode) {
			r.readAll([]*node{child}, scope{file: s.file, inCode: s.inCode})
			return true
		}
		// What only follows a small finding may be about something else.
		if child.adopted && findings.ParseSeverity(level) < findings.Major {
			if child.cites {
				r.flag(findings.LooseText{Text: child.text, Small: true})
			}
			if child.kind == paragraph {
				r.InferObjection(statement.FirstSentence(child.text, statement.SaysTestsFail))
			}
		}
		inner := s
		inner.inCode = s.inCode || child.kind == code
		body = append(body, child)
		if under := r.readOwnFindings(child, inner, level); child.kind != code {
			body = append(body, under...)
		}
		return false
	})
	return body
}

// isApartFrom reports whether a part of a finding of that level is a finding too: it has a higher severity, or a severity
// and a line or a heading of its own. In a code block, a log's "error:" and "warning:" are not.
func (n *node) isApartFrom(level string, inCode bool) bool {
	switch own := n.severity(); {
	case own == "", n.field.Is(word.FixField) && !statement.IsBlocker(own), inCode && word.Lookup(own).Is(word.TagOnly, word.Everyday):
		return false
	case statement.IsHigher(own, level):
		return true
	case inCode, n.label != "":
		return false
	}
	return n.cites || n.kind == heading && !n.isBadge()
}

// write fills in a finding's title, detail and fix.
func (c *claim) write(head *node, body []*node) {
	var lead string
	if head.label != "" && !head.field.Is(word.OtherField) {
		body = append([]*node{head}, body...)
	} else {
		c.Title, lead = splitTitle(head)
	}
	details, fixes := []string{lead}, []string(nil)
	current := &details
	for _, n := range body {
		switch {
		case n.field.Is(word.RatingField, word.PlaceField, word.LineField, word.EndLineField) && !strings.Contains(n.value, " "):
		case n.field.Is(word.FixField):
			current, fixes = &fixes, append(fixes, n.value)
		case n.field.Is(word.TitleField) && (c.Title == "" || n.label == "title"):
			c.Title = n.value
		case n.field.Is(word.DetailField):
			current, details = &details, append(details, n.value)
		case n.label == "":
			*current = append(*current, n.text)
		default:
			details = append(details, n.text)
		}
	}
	c.Detail, c.Fix = reading.Paragraphs(details...), reading.Paragraphs(fixes...)
	// An item of one line is the finding's detail, unless it is a suggestion about no file, on which nobody can act.
	if isVague := c.Severity == findings.Suggestion && c.File == ""; c.Detail == "" && head.kind != heading && !isVague {
		c.Title, c.Detail = "", c.Title
	}
}

// locate offers the tree the files in a finding's labels, else the file that it is listed under, else every path in its words.
func (c *claim) locate(head *node, body []*node, listedUnder string) {
	var labelled, others []place.Mention
	var line, endLine int
	for _, n := range append([]*node{head}, body...) {
		switch {
		case n.kind == code && n != head:
		case n.field.Is(word.PlaceField):
			labelled = append(labelled, place.FindNamed(n.value)...)
		case n.field.Is(word.LineField) && line == 0:
			line, endLine = place.Lines(n.value)
		case n.field.Is(word.EndLineField) && line > 0 && endLine == 0:
			line, endLine = place.Lines(strconv.Itoa(line) + "-" + n.value)
		default:
			others = append(others, place.Find(n.text)...)
		}
	}
	if len(labelled) == 0 && !head.cites {
		labelled = place.FindNamed(listedUnder)
	}
	if len(labelled) == 0 {
		labelled = others
	}
	if len(labelled) > 0 && labelled[0].Line == 0 {
		if line == 0 && !slices.ContainsFunc(others, place.Mention.Cites) {
			line, endLine = place.FirstLines(head.wholeText())
			line = cmp.Or(line, head.openingLine())
		}
		labelled[0].Line, labelled[0].EndLine = line, endLine
	}
	place.Offer(&c.Finding, labelled)
}
