package record_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings/change"
)

func BenchmarkUnchanged(b *testing.B) {
	const files, line = 2000, "\tsession.token, err = store.Load(ctx, key, \"orders\") // see https://example.com/orders\n"
	root, content := b.TempDir(), strings.Repeat(line, 100)
	for i := range files {
		dir := filepath.Join(root, fmt.Sprint("part", i/20))
		require.NoError(b, os.MkdirAll(dir, 0o700))
		require.NoError(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".go")), []byte(content), 0o600))
	}
	b.SetBytes(int64(files * len(content)))
	for b.Loop() {
		var r record.Record
		r.SetSources(record.Sources{Checkout: os.DirFS(root), IsCheckedOut: true})
		require.NoError(b, r.Seal(change.FS(os.DirFS(root))))
	}
}
