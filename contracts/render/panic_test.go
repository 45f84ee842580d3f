package render

import (
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/internal/seeded"
)

func TestNilIsAnErrorAndNoPanic(t *testing.T) {
	for _, f := range Formats() {
		require.Error(t, Decision(io.Discard, nil, f, Options{}), f)
		require.Error(t, Decision(nil, allowed(), f, Options{}), f)
		require.Error(t, Gate(io.Discard, nil, f, Options{}), f)
		require.Error(t, Gate(nil, &failureclasses.Report{}, f, Options{}), f)
		require.Error(t, ClassList(nil, nil, f, Options{}), f)
	}
	assert.Contains(t, PRBody(nil), "⛔")
	assert.Contains(t, SummaryComment(nil, SummaryOptions{}), "⛔")
	assert.Contains(t, LineComment(nil, nil, Suggestion{}), "/gavel dismiss")
	assert.Empty(t, slices.Collect(Annotations(nil)))
	assert.Empty(t, Annotation{}.Markdown())
}

func TestAnyValueCanBeShown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var d coordinator.Decision
		var r failureclasses.Report
		var classes []failureclasses.Class
		seeded.Fill(t, hostile(), &d, &r, &classes)
		for _, f := range []Format{FormatText, FormatMarkdown, FormatSARIF, FormatRDJSON, FormatGitHub, FormatGitLab, FormatJSON} {
			require.NoError(t, Decision(io.Discard, &d, f, Options{}), f)
		}
		for _, f := range GateFormats() {
			require.NoError(t, Gate(io.Discard, &r, f, Options{}), f)
		}
		for _, f := range ClassFormats() {
			require.NoError(t, ClassList(io.Discard, classes, f, Options{}), f)
			require.NoError(t, ClassAnswers(io.Discard, "", classes, f, Options{}), f)
		}
		_, err := UpdateBody(d.Brief, beginMarker+d.Reason+endMarker+"\n")
		require.NoError(t, err)
	})
}
