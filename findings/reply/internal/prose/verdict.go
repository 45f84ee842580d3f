package prose

import (
	"cmp"
	"strings"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/reading"
	"github.com/gavel/gavel/findings/reply/internal/statement"
)

// readVerdicts looks for the reviewer's verdict, and the commit that it names, at any depth and inside findings too.
func (r *reader) readVerdicts(nodes []*node) {
	for _, n := range nodes {
		if n.kind == code {
			continue
		}
		verdict, stated := n.statedVerdict()
		switch verdict {
		case statement.Unfinished:
			r.Fail(reading.Failure{Cause: "the reviewer gave no verdict", Words: stated})
		case statement.Unclear, statement.Leans:
			r.unclear = cmp.Or(r.unclear, stated)
		}
		r.verdict, r.deniesBlockers = max(r.verdict, verdict), r.deniesBlockers || n.deniesBlockers()
		if commit := strings.Trim(n.value, "`"); n.field.Is(word.HeadField) && reading.IsCommitID(commit) {
			r.HeadsInProse = append(r.HeadsInProse, commit)
		}
		if n.kind != row {
			r.readVerdicts(n.children)
		}
	}
}

func (r *reader) approves() bool {
	return r.verdict == statement.Leans || r.verdict == statement.Approves
}

// givesUnknownVerdict reports whether the only verdict is a few unknown words. A whole sentence is an account, and takes no side.
func (r *reader) givesUnknownVerdict() bool {
	const mostWords = 5
	return r.verdict == statement.Unclear && len(word.Split(r.unclear)) <= mostWords
}

// statedVerdict returns the verdict in a node's text or, for a heading such as "Verdict", in the first text under it.
func (n *node) statedVerdict() (verdict statement.Verdict, text string) {
	if refuses := n.isBareRefusal() || statement.Refuses(n.text); refuses && !n.isOverNone() && !isChoice(n.text) {
		return statement.Objects, n.text
	}
	if n.isVerdict() || len(n.children) == 0 {
		return n.verdict, n.text
	}
	switch first := n.children[0]; {
	case first.isVerdict(), first.isCount(), first.kind == code, first.content == noneText && first.level != "":
	case n.section == verdictSection:
		return statement.ReadVerdict(first.text), first.text
	case n.section == looseVerdictSection:
		return statement.ReadPossibleVerdict(first.text), first.text
	}
	return statement.NoVerdict, ""
}

// isOverNone reports whether the node heads an empty list, as "Before you merge" over "Nothing." does.
func (n *node) isOverNone() bool {
	isOpenItem := func(child *node) bool { return child.isItem() && child.content != noneText }
	return len(n.children) > 0 && n.children[0].content == noneText && !n.hasChild(isOpenItem)
}

// isBareRefusal reports whether a line is only a word such as "REJECTED", and is not the heading of a list.
func (n *node) isBareRefusal() bool {
	term := word.Lookup(n.text)
	isAlone := n.kind == paragraph || n.kind == heading && len(n.children) == 0
	return isAlone && term.Is(word.Refusal) && !term.Is(word.WeakVerdict, word.Severity)
}

// deniesBlockers reports whether a node says that nothing blocks: "Blockers: none". "Critical: none" leaves room for a "high".
func (n *node) deniesBlockers() bool {
	saysNone := n.content == noneText || n.isOverNone()
	return saysNone && statement.IsBlocker(n.level) && word.Lookup(n.level).Is(word.Problem, word.Refusal)
}

// isChoice reports whether a text offers verdicts to choose from, as a template does: "approve | request changes".
func isChoice(text string) bool {
	before, after, found := strings.Cut(text, " | ")
	before = before[strings.LastIndexByte(before, ':')+1:]
	return found && statement.ReadPossibleVerdict(before) != statement.NoVerdict && statement.ReadPossibleVerdict(after) != statement.NoVerdict
}

// labelledVerdict reads the text after a label. "Final verdict" can only be the review's own, and "Test verdict" or "Status" may be.
func labelledVerdict(label, value string) statement.Verdict {
	const mostWords = 4
	terms := word.Split(label, word.VerdictField, word.LooseVerdictField)
	if terms.Ends(word.Measure) && word.Split(value, word.PlainApproval).Opens(word.PlainApproval) {
		return statement.ReadPossibleVerdict(value) // "Quality: approved with remarks"
	}
	if len(terms) > mostWords || !terms.Ends(word.VerdictField, word.LooseVerdictField) {
		return plainVerdict(value)
	}
	isOwn, verdict := terms[:len(terms)-1].HasOnly(word.VerdictQualifier), statement.ReadVerdict(value)
	switch {
	case isChoice(value), place.Cites(statement.FirstClause(value)):
		return statement.NoVerdict
	case terms.Ends(word.PlainApproval) && verdict == statement.Unclear:
		return statement.Leans // "**Approved** with one remark"
	case isOwn && terms.Ends(word.VerdictField), strings.EqualFold(value, "unable"):
		return verdict
	case isOwn || terms.Has(word.VerdictField):
		return statement.ReadPossibleVerdict(value)
	}
	return plainVerdict(value)
}

// plainVerdict reads a text that opens or ends with a verdict that needs no label, such as "LGTM".
func plainVerdict(text string) statement.Verdict {
	last := strings.LastIndex(text, ". ")
	if statement.PlainlyApproves(text) || last >= 0 && statement.PlainlyApproves(text[last:]) {
		return statement.Approves
	}
	return statement.NoVerdict
}
