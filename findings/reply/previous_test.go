package reply_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/reply"
)

func TestAnswersAboutEarlierBlockers(t *testing.T) {
	fixed, open := []findings.PreviousAnswer{{ID: "a1", Status: findings.Fixed}}, []findings.PreviousAnswer{{ID: "a1", Status: findings.StillOpen}}
	for previous, want := range map[string][]findings.PreviousAnswer{
		`[{"id": "a1", "status": "Fixed"}]`:           fixed,
		`{"a1": "fixed"}`:                             fixed,
		`[{"id": "a1", "status": "resolved"}]`:        {{ID: "a1"}},
		`[{"id": "a1", "status": "open"}]`:            open,
		`[{"id": "a1", "status": "still_open"}]`:      open,
		`[{"id": "a1", "status": "not fixed"}]`:       open,
		`[{"id": "a1", "status": "partially fixed"}]`: open,
		`[{"id": "a1", "status": "unknown"}]`:         open,
		`[{"id": "a1", "fixed": false}]`:              open,
		`{"id": "a1", "status": "open"}`:              open,
		`{"a1": {"status": "open"}}`:                  open,
		`[{"id": "a1", "status": "remediated"}]`:      {{ID: "a1"}},
		`[{"status": "open"}]`:                        {{Status: findings.StillOpen}},
		`["none"]`:                                    nil,
		`[]`:                                          nil,
	} {
		r, err := reply.Parse("a", `{"findings": [], "previous": `+previous+`}`)
		require.NoError(t, err, previous)
		assert.Equal(t, want, r.Previous, previous)
	}
}
