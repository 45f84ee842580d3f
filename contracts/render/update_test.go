package render

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestUpdateBody(t *testing.T) {
	old, fresh := PRBody(blocked()), PRBody(allowed())
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	noEnd, noBegin := strings.TrimSuffix(old, endMarker+"\n"), strings.TrimPrefix(old, beginMarker+"\n")
	pair := beginMarker + "\nmine\n" + endMarker + "\n"

	for name, c := range map[string]struct{ description, want string }{
		"empty":              {"", fresh},
		"no final newline":   {"Mine", "Mine\n\n" + fresh},
		"in the middle":      {"Above\n\n" + old + "Below ", "Above\n\n" + fresh + "Below "},
		"CRLF":               {crlf("Above\n" + old + "Below\n"), crlf("Above\n" + fresh + "Below\n")},
		"CRLF, first time":   {"Above\r\n", crlf("Above\n\n" + fresh)},
		"ends in CR":         {"Above\r", "Above\r" + crlf("\n\n"+fresh)},
		"BOM":                {"\uFEFF" + old, "\uFEFF" + fresh},
		"under HTML":         {"</details>\n" + old, "</details>\n" + fresh},
		"template's pair":    {"A\n" + beginMarker + "\n" + endMarker + "\nB", "A\n" + fresh + "B"},
		"twice":              {old + "Mine\n" + old, fresh + "Mine\n\n"},
		"beside a bare pair": {pair + old, pair + fresh},
		"after a lost end":   {noEnd + "\nMine\n" + old, noEnd + "\nMine\n" + fresh},
		"open fence":         {"````\ncode", "````\ncode\n````\n\n" + fresh},
		"open comment":       {"<!-- hint\n", "<!-- hint\n-->\n\n" + fresh},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := UpdateBody(c.description, fresh)
			require.NoError(t, err)
			assert.Equal(t, c.want, got)
		})
	}

	for name, description := range map[string]string{
		"fenced":          "```\n" + pair + "```\n",
		"fenced in list":  "- a\n  ~~~\n" + indent("  ", pair) + "  ~~~\n",
		"indented":        indent("    ", pair),
		"quoted":          indent("> ", old) + "\n",
		"pre":             "<pre>\n" + pair + "</pre>\n",
		"in a sentence":   "From `" + beginMarker + "` to `" + endMarker + "`.\n",
		"lost end":        noEnd + "\nMine\n",
		"lost begin":      "Mine\n\n" + noBegin,
		"reversed":        endMarker + "\nMine\n" + beginMarker + "\n",
		"halves of two":   noEnd + "\nMine\n\n" + noBegin,
		"text at the end": noEnd + "\nMine\n" + endMarker + "\n",
	} {
		t.Run(name, func(t *testing.T) {
			got, err := UpdateBody(description, old)
			require.NoError(t, err)
			got, err = UpdateBody(got, fresh)
			require.NoError(t, err)
			assert.Equal(t, description+"\n"+fresh, got)
		})
	}
}

func TestUpdatesKeepTheAuthorsTextAndDoNotPileUp(t *testing.T) {
	old, fresh := PRBody(blocked()), PRBody(allowed())
	rapid.Check(t, func(t *rapid.T) {
		description := hostile().Filter(func(s string) bool { return len(authorsText(s)) == 1 }).Draw(t, "description")
		want, err := UpdateBody(description, fresh)
		require.NoError(t, err)
		require.True(t, strings.HasPrefix(want, description))
		got, err := UpdateBody(description, old)
		require.NoError(t, err)
		got, err = UpdateBody(got, fresh)
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestUpdateBodyFitsBesideALongDescription(t *testing.T) {
	body, description := PRBody(crowded(1000)), strings.Repeat("é", 30_000)
	got, err := UpdateBody(description, body)
	require.NoError(t, err)
	assert.LessOrEqual(t, utf8.RuneCountInString(got), descriptionLimit)
	assert.Contains(t, got, "The error of call 0 is not checked")
	assert.Equal(t, []string{description + "\n\n", "\n"}, authorsText(got))

	_, err = UpdateBody(strings.Repeat("x", 65_000), body)
	require.ErrorContains(t, err, "shorten it")
	_, err = UpdateBody("", "no markers")
	require.Error(t, err)
}
