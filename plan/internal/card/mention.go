package card

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gavel/gavel/internal/glob"
)

// Path is a path or a glob that a card names, with what the card does to it.
type Path struct {
	Name string
	Line int
	Use  Use
	// Written is set on a guess at the whole path of one among the card's files, which is written so.
	Written string
}

// Use is what a card does to a path. The greater it is, the surer it is that the card changes it.
type Use int8

// The uses.
const (
	leavesAlone Use = iota // "do not touch a.go"
	Reads                  // "see a.go"
	MayChange              // nothing that gavel understands says which
	Changes                // "it also touches a.go"
	Declares               // it is among the card's files
)

// The words that say what is done to the paths after them, beside changeWords. One that is missing can only keep more slices apart.
var (
	readingWords = []string{
		"read", "see", "ref", "reference", "spec", "design", "context", "source", "input", "related", "example", "pattern", "follow", "following",
		"use", "using", "import", "call", "like", "per", "mirror", "run", "command", "verify", "verification", "check", "expected",
	}
	// proseVerbs say that a file is changed in a sentence, though not as a label.
	proseVerbs  = []string{"extend", "append", "replace", "rewrite", "register", "patch", "implement", "wire", "fix", "bump"}
	denialWords = []string{"not", "no", "never", "don", "doesn", "won", "without", "avoid", "exclude", "excluded", "forbidden", "unchanged", "untouched"}
	// betweenVerbAndPath may come before a path that a verb is still about: "add a route to the file a.go and b.go".
	betweenVerbAndPath = []string{"the", "file", "files", "and", "or", "also", "both", "a", "new", "is", "are", "be", "must", "will", "gets", "needs", "to"}
	// otherNames look like the names of files.
	otherNames = []string{"Node.js", "Next.js", "Vue.js", "React.js", "Nuxt.js", "Express.js", "Chart.js", "Three.js", "D3.js", "res.json", "response.json"}
)

// PathsIn returns the paths that are among the words of a text, which is under label.
func PathsIn(label, text string, line int) (found []Path) {
	if !strings.ContainsAny(text, "./") && !strings.Contains(text, "file") {
		return nil
	}
	for sentence := range strings.SplitSeq(sentenceEnds().Replace(text), ". ") {
		all := strings.FieldsFunc(label+" "+strings.ReplaceAll(sentence, "**", " "), endsPath)
		verb := verbReader{use: MayChange}
		for i, word := range all {
			name := strings.TrimRight(word, ".")
			if !isPathInProse(name, verb.governs) {
				verb.read(strings.ToLower(name))
			} else if use := verb.useOfPath(all[i+1:]); use != leavesAlone {
				found = append(found, Path{Name: cleanPath(name), Line: line, Use: use})
			}
		}
	}
	return found
}

var sentenceEnds = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("; ", ". ", "。", ". ", ", but ", ". ") })

func endsPath(r rune) bool {
	return !IsIDRune(r) && !strings.ContainsRune(`/\*`, r) && !unicode.Is(unicode.Latin, r)
}

// isPathInProse reports whether a word is a file's name or, if a verb says that it is changed, any path.
func isPathInProse(word string, isChanged bool) bool {
	if len(word) > maxPath || strings.HasPrefix(word, "//") || slices.Contains(otherNames, word) {
		return false
	}
	if isChanged && strings.Contains(strings.Trim(word, "*"), "/") && word[0] != '/' {
		return isSurelyPath(word) || path.Ext(word) != ""
	}
	isName := strings.ContainsAny(word, "./") && !strings.Contains(word, "*")
	if isChanged && strings.HasSuffix(word, "file") {
		isName = true // Makefile
	}
	isEndingAlone := word == path.Ext(word) && len(word) <= len(".jsonl")
	return isName && !isEndingAlone && glob.IsFileName(word)
}

// verbReader follows the words of a sentence, to tell what it says of a path.
type verbReader struct {
	// use is that of a path which no verb governs.
	use Use
	// hasVerb is set after a verb of change, and governs while the next word would be the thing or the place that it changes.
	hasVerb, governs bool
	// isDenied is set from a word such as "not" to the end of the verb and the paths that follow it at once.
	isDenied bool
}

func (v *verbReader) read(word string) {
	switch isVerb := isOneOf(word, changeWords) || isOneOf(word, proseVerbs); {
	case slices.Contains(denialWords, word):
		*v = verbReader{use: Reads, isDenied: true}
	case isVerb && v.isDenied:
		v.governs = true
	case isVerb && word != "new":
		*v = verbReader{use: MayChange, hasVerb: true, governs: true}
	case v.hasVerb && slices.Contains([]string{"in", "into", "to"}, word):
		v.governs = true
	case isOneOf(word, readingWords):
		*v = verbReader{use: Reads}
	case !slices.Contains(betweenVerbAndPath, word):
		v.governs, v.isDenied = false, false
	}
}

// useOfPath returns the use of a path that comes next, and is followed by rest, as in "a.go is changed too".
func (v *verbReader) useOfPath(rest []string) Use {
	switch {
	case v.governs && v.isDenied:
		return leavesAlone
	case v.governs:
		return Changes
	}
	for i, word := range rest {
		word = strings.ToLower(strings.TrimRight(word, "."))
		if isPassive := i > 0 && strings.HasSuffix(word, "ed") && isOneOf(word, changeWords); isPassive && v.use == MayChange {
			return Changes
		}
		if !slices.Contains(betweenVerbAndPath, word) {
			break
		}
	}
	return v.use
}
