package record_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
)

func TestAReportSaysWhichSuppressionsItsToolObeys(t *testing.T) {
	sarif := func(tool string) string {
		return `{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"` + tool + `"}},"results":[]}]}`
	}
	const diagnostic = `{"message":"Old","severity":"INFO","source":{"name":"ruff"},"location":{"path":"a.js","range":{"start":{"line":1}}}}`
	for _, c := range []struct {
		reviewer, report string
		// files lists those in which a suppression raises the gap.
		files []string
	}{
		{"lint", sarif("ruff"), []string{"ruff.py"}},
		{"eslint", sarif("Ruff 0.14"), []string{"ruff.py"}},
		{"ruff", sarif("ruff") + "\n" + sarif("mypy"), []string{"mypy.py", "ruff.py"}},
		{"mypy", `{"source":{"name":"ruff"},"diagnostics":[]}`, []string{"ruff.py"}},
		{"mypy", `[{"code":"I001","severity":"info","message":"Old","filename":"a.js","location":{"row":1}}]`, []string{"ruff.py"}},
		{"ruff", `[{"filePath":"a.js","messages":[]}]`, []string{"a.js"}},
		{"mypy", diagnostic, []string{"mypy.py", "ruff.py"}},
		{"mypy", sarif("converter"), []string{"mypy.py"}},
		{"lint", sarif("converter"), []string{"a.js", "mypy.py", "ruff.py"}},
	} {
		files := map[string]string{"ruff.py": "import os  # noqa", "mypy.py": "f()  # type: ignore", "a.js": "f()\n/* global f */"}
		var raised []string
		for _, gap := range review(t, addedFiles(files, map[string]string{c.reviewer: c.report})).Decision.Gaps {
			if gap.Code == coordinator.SuppressionAdded {
				raised = append(raised, gap.File)
			}
		}
		assert.ElementsMatch(t, c.files, raised, c)
	}
}

func TestARenameThatMakesCodeOfASuppression(t *testing.T) {
	for from, want := range map[string]coordinator.Verdict{"testdata/a.py": coordinator.Warn, "a.txt": coordinator.Warn, "b.py": coordinator.Allow} {
		r := record.Request{
			Tree:    treeOf(map[string]string{"a.py": "import os  # noqa\n"}),
			Patch:   "diff --git a/" + from + " b/a.py\nrename from " + from + "\nrename to a.py\n",
			Replies: map[string]string{"ruff": `{"diagnostics":[]}`},
		}
		d := review(t, r).Decision
		assert.Equal(t, want, d.Verdict, from)
		assert.Equal(t, want == coordinator.Warn, slices.ContainsFunc(d.Gaps, func(g coordinator.Gap) bool { return g.Code == coordinator.SuppressionAdded }), from)
	}
}
