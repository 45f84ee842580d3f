package suppression_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/coordinator/internal/suppression"
	"github.com/gavel/gavel/findings/change"
)

func FuzzAnUnchangedFileGainsNothing(f *testing.F) {
	f.Add("a.py", "\uFEFF# ruff: disable[F401]\r\nimport os  # noqa\n# pylint: disable-next=a")
	f.Add("a.js", "/* global\na */ /* eslint-disable */ f(`\n// eslint-enable\n`) // eslint-disable-next-line")
	f.Add("a.go", "//nolint\nfunc f() {\n\tk := \"İ\" // #nosec G101 gitleaks:allow\n}\n")
	f.Add("a.java", "@SuppressWarnings(\n\"all\")\n#pragma warning disable")
	f.Add("a.ipynb", "\"source\": [\n\"x # noqa\\r\\n\"\n]")
	anyTool := suppression.AnalyzerOf("lint", nil)
	f.Fuzz(func(t *testing.T, name, content string) {
		compared := suppression.Compare(&change.File{Path: name}, func() string { return content }, content, anyTool, false)
		suppression.Settle([]*suppression.File{compared})
		for _, c := range compared.Comments {
			assert.False(t, c.IsNew || c.Gained != nil, c.Text)
			assert.LessOrEqual(t, c.Lines.Last, strings.Count(content, "\n")+1)
		}
	})
}
