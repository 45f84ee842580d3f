package render

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/coordinator"
)

func TestOnAPullRequestANextStepIsAComment(t *testing.T) {
	d := &coordinator.Decision{Gaps: []coordinator.Gap{{Code: coordinator.NotReportedAgain, Next: "Record that with gavel dismiss 3fa2."}}}
	d.Change.ID = "c0ffee"
	for _, format := range []Format{FormatText, FormatMarkdown, FormatGitHub} {
		for _, onPullRequest := range []bool{false, true} {
			var view strings.Builder
			require.NoError(t, Decision(&view, d, format, Options{OnPullRequest: onPullRequest}))
			assert.Equal(t, onPullRequest, strings.Contains(view.String(), "/gavel dismiss c0ffee 3fa2"), view.String())
		}
	}
}
