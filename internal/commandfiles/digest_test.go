package commandfiles_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/commandfiles"
)

func TestALargeFileIsKnownByItsSizeAndTime(t *testing.T) {
	const size = 1 << 30
	file, err := os.Create(filepath.Join(t.TempDir(), "weights"))
	require.NoError(t, err)
	defer file.Close()
	digest := func() [32]byte {
		sum, ok := commandfiles.Digests{}.Of(commandfiles.File{Path: file.Name()})
		require.True(t, ok)
		return sum
	}
	require.NoError(t, file.Truncate(size))
	first := digest()
	assert.Equal(t, first, digest())
	require.NoError(t, file.Truncate(size+1))
	longer := digest()
	assert.NotEqual(t, first, longer)
	later := time.Now().Add(time.Hour)
	require.NoError(t, os.Chtimes(file.Name(), later, later))
	assert.NotEqual(t, longer, digest())
}
