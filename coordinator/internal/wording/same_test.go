package wording_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/coordinator/internal/wording"
)

func TestSameMatchesRewordings(t *testing.T) {
	for _, p := range rewordings {
		assert.True(t, wording.Same(claim("a", 1, p.a), claim("b", 1, p.b)), p.name)
	}
}

func TestSameRefusesOtherProblemsEvenWithOneFix(t *testing.T) {
	for _, p := range slices.Concat(otherProblems, nearMisses) {
		a, b := claim("a", 1, p.a), claim("a", 1, p.b)
		a.Fix, b.Fix = "Validate the value before using it.", "Validate the value before using it."
		assert.False(t, wording.Same(a, b), p.name)
	}
}

func TestSameNeedsWords(t *testing.T) {
	assert.False(t, wording.Same(wording.Claim{}, wording.Claim{}))
	assert.False(t, wording.Same(claim("a", 1, injection), wording.Claim{}))
	assert.False(t, wording.Same(wording.Claim{}, claim("a", 1, injection)))
	assert.False(t, wording.Same(wording.Claim{Title: "!!"}, wording.Claim{Title: "??"}))
}

func TestSameReadsAClaimWholeOrNotAtAll(t *testing.T) {
	long := claim("a", 1, injection+strings.Repeat(" The id is in the query.", 1000))
	more := long
	more.Detail += " It also allows XSS."
	assert.True(t, wording.Same(long, long))
	assert.False(t, wording.Same(long, more))
}

func BenchmarkSame(b *testing.B) {
	x, y := claim("a", 1, rewordings[0].a), claim("b", 1, rewordings[0].b)
	b.ReportAllocs()
	for b.Loop() {
		wording.Same(x, y)
	}
}
