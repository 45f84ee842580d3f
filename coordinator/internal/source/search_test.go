package source

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The index takes over from scanning after enough misses, and must give the same answers.
func TestIndexAgreesWithScanning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(n int) string {
		letters := make([]byte, n)
		for i := range letters {
			letters[i] = "abc"[random.IntN(3)]
		}
		return string(letters)
	}
	var lines []string
	for range 300 {
		lines = append(lines, word(random.IntN(12)))
	}
	content := strings.Join(lines, "\n")
	indexed := New(content)
	for range 2 * scanBudget {
		indexed.Find(Quote{"absent"}, 1)
	}
	require.NotNil(t, indexed.search.index)

	hits := 0
	for range 2000 {
		quote, line := Quote{word(1 + random.IntN(8)), word(4)}[:1+random.IntN(2)], random.IntN(320)
		want, found := New(content).Find(quote, line)
		got, _ := indexed.Find(quote, line)
		require.Equal(t, want, got, "%q near line %d", quote, line)
		if found {
			hits++
		}
	}
	assert.Greater(t, hits, 1000)
}

func TestLines(t *testing.T) {
	text := New("\uFEFFone\r\n\r\n  three")
	assert.Equal(t, 3, text.Len())
	assert.Equal(t, "one\n\n  three", text.Lines(Span{-1, 9}))
	assert.Equal(t, []int{3}, text.WithKey("three"))
	assert.Zero(t, New("").Len())
}
