package prose

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/place"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/words"
)

// withoutOrnaments takes any check box, emoji and spaces off the front of text.
func withoutOrnaments(text string) string {
	if hasCheckBox(text) {
		text = text[len("[ ] "):]
	}
	return strings.TrimLeftFunc(text, func(r rune) bool {
		isSymbol := r > unicode.MaxLatin1 && !words.IsAlphanumeric(r) && !strings.ContainsRune("【（", r)
		return isSymbol || r == ' ' || r == 'ℹ'
	})
}

func hasCheckBox(text string) bool { return words.HasAnyPrefix(text, "[ ] ", "[x] ", "[X] ") }

// idPattern matches a finding's number, between any marks of emphasis.
var idPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		coded    = `\[?(?P<id>[A-Z]{1,8}(?:-[A-Z]{1,8})?-?\d{1,3})\]?` // "C3", "[WR-01]"
		named    = `(?P<noun>\pL+ ?)?#?(?P<id>\d{1,3})`                // "Finding 3", "#3"
		ordinal  = `(?P<id>\d{1,3}(?:[.-]\d{1,2})*|[A-Z]|[IVX]{2,4}|[一二三四五六七八九十]{1,2})[.)、]`
		emphasis = `[*_]*`
	)
	return regexp.MustCompile(`^(?P<open>` + emphasis + `)(?:` + ordinal + `|` + coded + `|` + named + `)[.):：]?(?P<close>` + emphasis + `)(?:\s+[-—–]+)?(?:\s+|$|(?P<next>[^\x00-\x7f]))`)
})

// cutID splits a finding's number off the front of text, after any ornaments. Emphasis that is still open stays in the rest.
func cutID(text string) (id, rest string) {
	const reach = 40
	text = withoutOrnaments(text)
	opening := text[:min(len(text), reach)]
	if !strings.ContainsAny(opening, "0123456789.)、") {
		return "", text
	}
	match, part := idPattern().FindStringSubmatch(opening), map[string]string{}
	for i, matched := range match {
		part[idPattern().SubexpNames()[i]] += matched
	}
	isCount := part["noun"] == "" && words.IsNumber(part["id"]) && !strings.ContainsAny(match[0], "#.)、")
	isOtherNoun := part["noun"] != "" && !word.Lookup(part["noun"]).Is(word.Problem)
	if part["id"] == "" || isCount || isOtherNoun {
		return "", text
	}
	if statement.Level(part["id"]) != "" {
		return "", text // "P1", "HIGH-1"
	}
	if rest = text[len(match[0])-len(part["next"]):]; part["close"] == "" {
		rest = part["open"] + rest
	}
	return strings.ToLower(part["id"]), withoutOrnaments(rest)
}

// openingLine returns the line that opens the node's text, as "L33" or "`33-35`:" does, or 0.
func (n *node) openingLine() int {
	lines, isLine := strings.CutPrefix(n.id, "l")
	if !isLine && strings.HasPrefix(n.text, "`") {
		lines, _, isLine = strings.Cut(n.text, "`:")
	}
	if !isLine {
		return 0
	}
	line, _ := place.Lines(lines)
	return line
}
