package record_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts/receipt"
	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/rulings"
	"github.com/gavel/gavel/internal/rundir"
)

// testdata/v1 is what the first format versions stored, for examples/unverified. It is never regenerated:
// if this fails, a user's runs or rulings have stopped opening. Raise Engine, or add a migration.
func TestWhatVersion1StoredStillOpens(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile("testdata/v1/" + name)
		require.NoError(t, err)
		return data
	}
	public, err := receipt.ParsePublicKey(read("key.pub"))
	require.NoError(t, err)
	run, err := rundir.Read("testdata/v1/run")
	require.NoError(t, err)
	v := verify(t, run, public)
	require.Equal(t, record.Verified, v.Status, v.Cause)
	assert.Equal(t, coordinator.Allow, v.Verdict)

	entries, err := rulings.Parse("rulings.jsonl", string(read("rulings.jsonl")))
	require.NoError(t, err)
	v.Record.Rulings = []coordinator.Ruling{entries[0].Ruling}
	d := evaluate(t, v.Record).Decision
	assert.Equal(t, coordinator.Dismissed, d.Suppressed[0].Reason)
	assert.Equal(t, coordinator.Persisting, d.Kept[0].History)
}
