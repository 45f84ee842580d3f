package coordinator

import (
	"strings"

	"github.com/gavel/gavel/findings"
)

// judge settles the severity and the reason of one located finding. It looks at no other finding,
// so nothing that another reviewer says can soften it.
func (h *hearing) judge(d *docket, m *member) {
	m.severity = m.turn.policy.severityOf(m.Finding)
	stated, listed := m.severity != findings.Unknown, true
	if len(h.rules) > 0 && m.Rule != "" {
		var least findings.Severity
		if least, listed = h.rules[m.rule]; listed && stated {
			m.severity = max(m.severity, least)
		}
	}
	m.ruling = d.rulingOn(m.statement(), m.spot)
	switch {
	case m.ruling != nil:
		m.reason = Dismissed
	case m.stale:
		m.reason = Stale
	case blank(m.Title) && blank(m.Detail) && blank(m.Fix):
		m.reason = NoClaim
	case !stated:
		m.reason = UnknownSeverity
	case !listed && m.turn.isModel():
		m.reason = UnknownRule
	case m.severity == findings.Suggestion && blank(m.Detail) && blank(m.Fix):
		m.reason = NotActionable
	default:
		m.reason = d.weigh(m)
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
