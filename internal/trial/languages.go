package trial

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// documentedInStrings lists the languages in which gavel cannot tell a docstring from another string.
var documentedInStrings = []string{".jl", ".clj", ".cljs", ".cljc", ".el"}

// CommentsLike maps an extension, or the name of a file with none, to one whose comments are marked in the same way.
type CommentsLike map[string]string

// Check refuses a language that gavel does not know.
func (l CommentsLike) Check() error {
	for _, kind := range slices.Sorted(maps.Keys(l)) {
		if !syntax.Of(l[kind]).IsKnown() {
			return fmt.Errorf("gavel does not know the comments of %q; give --comments-like an extension such as .py, .c or .sql after the =", l[kind])
		}
	}
	return nil
}

func kindOf(name string) string { return cmp.Or(path.Ext(name), path.Base(name)) }

func (l CommentsLike) languageOf(name, content string) syntax.Language {
	return syntax.Of(cmp.Or(l[kindOf(name)], syntax.NameOfLanguage(name, content)))
}

// checkNoCommentIsLeft refuses a fix whose cleaned versions may still differ in a comment, or have one with a giveaway.
func (l CommentsLike) checkNoCommentIsLeft(old, fixed version, giveaways []string) error {
	before, after := l.possibleComments(old), l.possibleComments(fixed)
	var doubtful []string
	giveaways = phrasesOf(giveaways)
	for _, pair := range [][2]map[string]string{{before, after}, {after, before}} {
		for wording, name := range pair[0] {
			if pair[1][wording] == "" || mentions(wording, giveaways) {
				doubtful = append(doubtful, name)
			}
		}
	}
	if doubtful == nil {
		return nil
	}
	name := slices.Min(doubtful)
	why := fmt.Sprintf("gavel cannot tell the comments of %s from its code, and one could give the answer away", name)
	if !l.languageOf(name, cmp.Or(fixed.texts[name], old.texts[name])).IsKnown() {
		why += fmt.Sprintf("; if they are marked as in another language, say so, as with --comments-like %s=.py", kindOf(name))
	}
	return unusableError(why)
}

func phrasesOf(texts []string) (phrases []string) {
	for _, text := range texts {
		if phrase := words.Phrase(text); phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// possibleComments maps the wording of all that may be a comment in a version to its file. In an encoding that cannot
// be edited, that is the whole text.
func (l CommentsLike) possibleComments(v version) map[string]string {
	found, isLockFile := map[string]string{}, new(coordinator.Policy).Skipper()
	for _, name := range slices.Sorted(maps.Keys(v.wide)) {
		found[words.Phrase(v.wide[name])] = name
	}
	for _, name := range slices.Sorted(maps.Keys(v.texts)) {
		switch language := l.languageOf(name, v.texts[name]); {
		case language.IsKnown():
			for _, text := range possibleCommentsIn(language, name, v.texts[name]) {
				found[words.Phrase(text)] = name
			}
		case !isLockFile(change.File{Path: name}):
			found[strings.Join(slices.DeleteFunc(words.Split(v.texts[name]), words.IsNumber), " ")] = name
		}
	}
	delete(found, "")
	return found
}

var (
	// unreadText matches what a compiler or an interpreter passes over: the lines under #if 0, and those after the program's end.
	unreadText = sync.OnceValue(func() *regexp.Regexp {
		const directive = `^[ \t]*#[ \t]*`
		const inner = directive + `if.*?` + directive + `endif`
		return regexp.MustCompile(`(?ms)` + directive + `if[ \t(]+(?:0|false)\b(?:` + inner + `|.)*?` + directive + `e(?:ndif|lse|lif)|^__(?:END__|DATA__|halt_compiler).*`)
	})
	// embeddedComment matches a comment of the code that a long string holds, such as SQL or a script.
	embeddedComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(?:^|\s)(?:--|//|#|/\*|<!--) +\pL.*`) })
)

func possibleCommentsIn(language syntax.Language, name, content string) []string {
	texts := unreadText().FindAllString(content, -1)
	for token := range language.Doubting().Tokens(content) {
		if isForPeople(language, token) {
			texts = append(texts, token.Text)
		}
	}
	for token := range language.Tokens(content) {
		switch {
		case token.Kind != syntax.String:
		case slices.Contains(documentedInStrings, path.Ext(name)):
			texts = append(texts, token.Text)
		case strings.Contains(token.Text, "\n"):
			texts = append(texts, embeddedComment().FindAllString(token.Text, -1)...)
		}
	}
	return texts
}
