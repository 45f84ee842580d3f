package trace

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestASearchCountsAsStringsCountDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "aaaaaaaaaaaaaaaaaaaaaaa", "total:=price;"}), 1, 80)
		own, other := newText(languageOf("a.go"), strings.Join(pieces.Draw(t, "own"), ""), commented), strings.Join(pieces.Draw(t, "other"), "")
		wanted := map[Digest]string{}
		for _, code := range []string{own.code, other} {
			for range 10 {
				from := rapid.IntRange(0, len(code)-1).Draw(t, "from")
				part := code[from:rapid.IntRange(from+1, len(code)).Draw(t, "to")]
				wanted[digestOf(part)] = part
			}
		}
		found := newSearch(slices.Collect(maps.Keys(wanted))...).in(own)
		for digest, part := range wanted {
			require.Len(t, found[digest], strings.Count(own.code, part), part)
			var read Digest
			written, _ := digest.MarshalText()
			require.NoError(t, read.UnmarshalText(written))
			require.Equal(t, digest, read)
		}
	})
}
