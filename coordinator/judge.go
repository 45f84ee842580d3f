package coordinator

import (
	"strings"

	"github.com/gavel/gavel/findings"
)

// judgeForm makes a member of a finding, with its severity and any reason that needs no look at the tree.
// Like judge, it considers no other finding, so nothing that another reviewer says can soften it.
func (h *hearing) judgeForm(t *turn, index int, f *findings.Finding, rule string, stale bool) member {
	severity := t.policy.severityOf(f)
	least, listed := h.rules[rule]
	if listed && severity != findings.Unknown {
		severity = max(severity, least)
	}
	m := newMember(t, index, f, severity)
	m.rule = rule
	switch {
	case stale:
		m.reason = Stale
	case blank(f.Title) && blank(f.Detail) && blank(f.Fix):
		m.reason = NoClaim
	case severity == findings.Unknown:
		m.reason = UnknownSeverity
	case len(h.rules) > 0 && rule != "" && !listed && t.isModel():
		m.reason = UnknownRule
	case severity == findings.Suggestion && blank(f.Detail) && blank(f.Fix):
		m.reason = NotActionable
	}
	return m
}

// judge settles the reason of a located finding: a ruling comes first, then its form, then the tree.
func (d *docket) judge(m *member) {
	m.ruling = d.rulingOn(m.statement(), m.spot)
	if m.ruling != nil {
		m.reason = Dismissed
	} else if m.reason == "" {
		m.reason = d.weigh(m)
	}
	if m.reason == ToolSuppressed && m.Suppression == findings.SuppressedInSource && (m.changed || m.miss != "") {
		d.silenced = append(d.silenced, m)
	}
}

// weigh holds a claim against the tree. It suppresses only on positive evidence.
func (d *docket) weigh(m *member) Reason {
	offChange := m.miss == "" && m.side != nowhere && !m.changed
	switch {
	case m.turn.Analyzer && d.ignored:
		return Ignored
	case m.Suppression != findings.NotSuppressed:
		return ToolSuppressed
	case d.inBaseline(m), m.PreExisting && offChange:
		return PreExisting
	case m.miss != "":
		return m.miss
	case !m.turn.Analyzer || !offChange || m.turn.baselined:
		return ""
	case m.severity <= findings.Major || m.turn.policy.Scope == ChangedLines:
		return OutsideChange
	}
	return OriginUnknown
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// counts reports whether the finding bears on the verdict.
func (m *member) counts() bool { return m.reason.bucket() != suppressedBucket }
