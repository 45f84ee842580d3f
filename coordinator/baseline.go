package coordinator

import (
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// baselineKey is a finding of a reviewer's report on the base, at the line where its code stands now.
type baselineKey struct {
	reviewer, rule, words string
	line                  int
}

// baselineKey knows a finding by its rule or, where that or its file is lacking, by its words too.
func (d *docket) baselineKey(reviewer string, f *findings.Finding, line int) baselineKey {
	key := baselineKey{reviewer: reviewer, rule: f.Rule, line: line}
	if f.Rule == "" || d.miss != "" {
		key.words = f.Title + f.Detail
	}
	return key
}

func (h *hearing) fileBaselines() {
	for _, t := range h.turns {
		for _, baseline := range h.Baselines {
			if baseline.Reviewer == t.Reviewer && baseline.Status == findings.OK {
				t.baselined = true
				h.fileBaseline(t, baseline.Findings)
			}
		}
	}
}

// fileBaseline follows each finding on the base through renames and line shifts. One whose line the change
// rewrote is left out, as is one that was suppressed there: either way, the change answers for it now.
func (h *hearing) fileBaseline(t *turn, old []findings.Finding) {
	byCitation := map[string]*docket{}
	for i := range old {
		f := &old[i]
		d, seen := byCitation[f.File]
		if !seen {
			d = h.dockets[h.paths.resolve(f.File, t.policy.Root)]
			byCitation[f.File] = d
		}
		if d == nil || d.miss == AmbiguousPath || d.changed != nil && d.changed.Status == change.Added || f.Suppression != findings.NotSuppressed {
			continue
		}
		line, stands := f.Line, true
		if d.binary {
			line, stands = 0, d.changed == nil
		} else if line > 0 {
			line, stands = d.lines().Forward(line)
		}
		if !stands {
			continue
		}
		if d.baseline == nil {
			d.baseline = map[baselineKey]bool{}
		}
		d.baseline[d.baselineKey(t.Reviewer, f, line)] = true
	}
}

func (d *docket) inBaseline(m *member) bool {
	return d.baseline != nil && m.side != inRemovals && m.miss == d.miss && d.baseline[d.baselineKey(m.turn.Reviewer, m.Finding, m.line)]
}
