package criteria

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// idPrefixes start the ids that make a criterion anywhere in a brief.
var idPrefixes = []string{"AC", "FR", "NFR", "SC", "REQ", "DOD"}

var idSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\[(]?(?:#(\d+)|(([A-Za-z]{1,5})(?:[-_]?|\s?#|-[A-Z]+-)\d+(?:[.-]\d+)*[a-z]?|(AC) \d+))(?:\s*([:.)\]–—]|- )+|\s|$)`)
})

var firstWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z][\w.-]*`) })

// cutID cuts the id that text starts with. It has one of idPrefixes, or is a number after "#", or has a mark after it.
func cutID(text string) (id, rest string) {
	plain := markdown.Plain(text)
	m := idSyntax().FindStringSubmatch(plain)
	if m == nil {
		return "", plain
	}
	number, prefix, isMarked := m[1], m[3]+m[4], m[5] != "" || strings.HasPrefix(text, "**"+m[2]+"**")
	isOwnKind := isMarked && prefix == strings.ToUpper(prefix)
	if number == "" && !isOwnKind && !hasKnownPrefix(m[2]) {
		return "", plain
	}
	return number + m[2], strings.TrimLeft(plain[len(m[0]):], " :")
}

func hasKnownPrefix(id string) bool {
	prefix := id[:max(strings.IndexAny(id, "-_# 0123456789"), 0)]
	return slices.Contains(idPrefixes, strings.ToUpper(prefix))
}

// Reference is a place at which a text names criteria by their ids.
type Reference struct {
	// Text is the id or, for a range, all of it: "FR-001 to FR-004".
	ID, Text string
}

var referenceSyntax = sync.OnceValue(func() *regexp.Regexp {
	id := `(?:` + strings.Join(idPrefixes, "|") + `)(?:[-_]?|-[A-Z]+-)\d+(?:[.-]\d+)*[a-z]?\b`
	return regexp.MustCompile(`\b(` + id + `)(?:(?: to | through | ?(?:–|\.\.) ?)(?:` + id + `|\d+))?`)
})

// References returns the ids of the usual kinds, such as FR-001, that are anywhere in a text.
func References(text string) (found []Reference) {
	for _, m := range referenceSyntax().FindAllStringSubmatch(text, -1) {
		found = append(found, Reference{ID: m[1], Text: m[0]})
	}
	return found
}

// ownID returns the id that text starts with. Outside a list of criteria, only the usual kinds of id count.
func ownID(text string, inCriteria bool) string {
	if id, _ := cutID(text); inCriteria || hasKnownPrefix(id) {
		return id
	}
	return ""
}

func withoutID(text string) string {
	_, rest := cutID(text)
	if label, name, found := strings.Cut(rest, ":"); found && isScenario(label+":") {
		return strings.TrimSpace(name)
	}
	return rest
}

// startsOwnCriterion reports whether text is a criterion by how it starts.
func startsOwnCriterion(text string, inCriteria bool) bool {
	return isScenario(text) || ownID(text, inCriteria) != ""
}

func isPlaceholder(text string) bool {
	return slices.Contains([]string{"", "none", "n a", "tbd", "todo", "no response"}, words.Phrase(text))
}
