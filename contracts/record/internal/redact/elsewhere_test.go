package redact

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// stillIn returns the secrets that a later version of a masked file has.
func stillIn(masked, later string) *Reported {
	numbered := func(yield func(int, string) bool) {
		for i, line := range strings.Split(masked, "\n") {
			if HasMarker(line) && !yield(i+1, line) {
				return
			}
		}
	}
	secrets := NewReported()
	secrets.AddMasks(maps.Collect(FindMasked(numbered, strings.Split(later, "\n"))))
	return secrets
}

func TestSecretsOnAdjacentLinesStayMasked(t *testing.T) {
	const secrets = "login(a, 'tulip')\nlogin(b, 'orchid')\nlogin(c, 'violet')\nlogin(d, 'crocus')\n"
	const file = "start()\n" + secrets + "end()\n"
	first := NewReported()
	first.Add("tulip\norchid\nviolet\ncrocus", secrets, file)
	for _, later := range []string{file, "begin()\n" + secrets + "end()\n", "a()\nb()\n" + secrets + "finish()\n"} {
		second := stillIn(first.Code(file, 0), later)
		assert.Equal(t, first.Code(later, 0), second.Code(later, 0))
	}
}

func TestTwoSecretsOnOneLineStayMasked(t *testing.T) {
	const file = "start()\nlogin('tulip', 'orchid')\nend()\n"
	first := NewReported()
	first.Add("tulip", "", file)
	first.Add("orchid", "", file)
	second := stillIn(first.Code(file, 0), file)
	assert.Equal(t, first.Code(file, 0), second.Code(file, 0))

	const edited = "start()\nlogin('tulip', 'violet')\nend()\n"
	third := stillIn(first.Code(file, 0), edited)
	assert.Contains(t, third.Code(edited, 0), "violet")
}
