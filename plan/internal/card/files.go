package card

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// notFiles lists the words that answer "Files:" and name none.
var notFiles = []string{"none", "n/a", "na", "no", "tbd", "todo", "unknown", "various", "etc", "and/or", "and", "new", "same"}

// maxPath is the length in bytes past which a word is not read as a path.
const maxPath = 1024

func (f *File) addFiles(card *Card, v Value) {
	found := f.filesIn(v)
	for _, name := range found {
		card.addFile(name, v)
	}
	if card.FilesLine == 0 {
		card.FilesLine = v.Line
	}
	if slices.ContainsFunc(found, hasLostCharacter) {
		f.refuseEncoding(v.Line)
	}
	hasWords := strings.Count(v.Text, " ") >= len(found)
	if hasWords || strings.Contains(v.Text, ":") {
		card.Loose = append(card.Loose, Loose{Text: v.Text, Line: v.Line})
		card.Named = append(card.Named, PathsIn("", v.Text, v.Line)...)
	}
	if hasWords || !strings.ContainsAny(v.Text, "./") {
		card.FilesOf = append(card.FilesOf, owners(v.Text)...)
	}
}

// addFile adds a path that v declares. It may be short for one beside the last that has a directory, as the second is in
// "store/db.go, cache.go" and in "src/api/a.go, api/b.go".
func (c *Card) addFile(name string, v Value) {
	c.Files = append(c.Files, name)
	for _, other := range otherSpellings(name) {
		c.Named = append(c.Named, Path{Name: other, Line: v.Line, Use: MayChange, Written: name})
	}
	first, _, hasDir := strings.Cut(strings.TrimSuffix(name, "/"), "/")
	dir := c.lastDir
	if hasDir {
		dir = dir[:max(strings.LastIndex(dir, "/"+first+"/")+1, 0)]
	}
	if isAnchored := first == "" || strings.Contains(v.Text, "./"+name); dir != "" && !isAnchored && len(dir+name) <= maxPath {
		c.Named = append(c.Named, Path{Name: dir + name, Line: v.Line, Use: MayChange, Written: name})
	}
	if hasDir && name[0] != '!' {
		c.lastDir, _ = path.Split(dir + name)
	}
}

// otherSpellings returns the paths from the root that a path may mean, if it starts on someone's machine or at an alias such
// as "@/", or ends in a second extension as "cart.c/h" does.
func otherSpellings(name string) (others []string) {
	if dir, last := path.Split(name); glob.IsFileName(strings.TrimSuffix(dir, "/")) {
		stem := strings.TrimSuffix(dir, path.Ext(path.Clean(dir))+"/")
		return []string{path.Clean(dir), stem + "." + strings.TrimPrefix(last, ".")}
	}
	if rest, isAliased := strings.CutPrefix(name, "@/"); isAliased {
		return []string{"**/" + rest}
	} else if !words.HasAnyPrefix(name, "/home/", "/Users/", "/workspace", "~/", "C:/") {
		return nil
	}
	for _, rest, found := strings.Cut(name[1:], "/"); found && rest != ""; _, rest, found = strings.Cut(rest, "/") {
		others = append(others, rest)
	}
	return others
}

// directoryLabels say where a card's work is, so that its files may be written from there.
var directoryLabels = []string{"package", "directory", "dir", "folder", "working directory", "workdir", "cwd", "root", "module", "workspace", "app", "service"}

// FilesInOwnDirectory returns the path that each of the card's files has if it starts at a directory that the card names.
func (c *Card) FilesInOwnDirectory() (paths []Path) {
	for _, l := range c.Loose {
		dir := strings.Trim(l.Rest, "`*/ ")
		if !slices.Contains(directoryLabels, l.Label) || dir == "" || strings.Contains(dir, " ") {
			continue
		}
		for _, name := range c.Files {
			paths = append(paths, Path{Name: path.Join(dir, name), Line: c.FilesLine, Use: MayChange, Written: name})
		}
	}
	return paths
}

// filesIn returns the paths and globs in one line of files, with their braces expanded.
func (f *File) filesIn(v Value) (files []string) {
	found := []string{v.Text}
	if !v.Exact || strings.ContainsAny(v.Text, " ,") && !glob.IsFileName(v.Text) {
		found = paths(v.Text)
	}
	for _, written := range found {
		expanded, ok := glob.Expand(withWildcards(strings.ReplaceAll(written, ", ", ",")))
		if !ok || len(written) > maxPath {
			f.refuse(v.Line, "A path here is too long, or its braces give too many paths.", "Name a directory, or use a * in its place.")
			continue
		}
		for _, p := range expanded {
			if p = cleanPath(p); p != "" {
				files = append(files, p)
			}
			// An @ points an agent to a file, but may also start the name of a directory.
			if bare := strings.TrimLeft(p, "@/"); strings.HasPrefix(p, "@") && bare != "" {
				files = append(files, cleanPath(bare))
			}
		}
	}
	return files
}

// ownerWords may go with an id in an entry that means the files of that card.
var ownerWords = []string{"same", "as", "those", "of", "the", "files", "file", "from", "in", "all", "everything", "plus", "also", "see"}

// owners returns what may be the ids of the cards whose files a line takes for its own: "S1's files", "same as S1".
func owners(line string) (ids []string) {
	for _, entry := range entriesOf(line) {
		if slices.ContainsFunc(entry, word.opensRemark) {
			break
		}
		others := slices.DeleteFunc(entry, func(w word) bool {
			return Noun(w.text) != "" || slices.Contains(ownerWords, strings.ToLower(w.text))
		})
		if len(others) == 1 && !looksLikePath(others[0].text) {
			id, _ := cutWord(others[0].text)
			ids = append(ids, id)
		}
	}
	return ids
}

// word is a word of a field, or a code span.
type word struct {
	text string
	// isLabel is set on a word before a colon, as in "Modify:".
	isCode, isLabel bool
}

// opensRemark reports whether the word is a dash or the like, and no path.
func (w word) opensRemark() bool {
	return !strings.ContainsFunc(w.text, isPathRune) && strings.ContainsAny(w.text, "-–—#")
}

func entriesOf(line string) [][]word { return entries(withoutRemarks(withLinkedPaths(line))) }

// paths returns the paths in one line of a Files field. An entry of one word is a path. In a longer one, such as
// "a.go and its test", only what looks like a path is. What is in brackets is a remark.
func paths(line string) (found []string) {
	inRemark := false
	for _, entry := range entriesOf(line) {
		before := len(found)
		if len(entry) > 0 && entry[0].isLabel && isOneOf(strings.ToLower(entry[0].text), fileWords) {
			entry = entry[1:]
		}
		for _, w := range entry {
			isFirst := len(found) == before && !inRemark
			switch {
			case !strings.ContainsFunc(w.text, isPathRune):
				inRemark = inRemark || !isFirst && w.opensRemark()
			case looksLikePath(w.text), isFirst && mayBePath(w, len(entry)):
				found = append(found, w.text)
			}
		}
		// The words may be one path or several, so both count.
		if joined := spacedPath(entry); joined != "" && !inRemark {
			found = append(found, joined)
		}
	}
	if strings.HasPrefix(line, "|") { // a row's other cells say what is done
		found = slices.DeleteFunc(found, func(name string) bool { return isOneOf(strings.ToLower(name), fileWords) })
	}
	return found
}

func isPathRune(r rune) bool { return words.IsAlphanumeric(r) || r == '*' || r == '.' }

func looksLikePath(text string) bool {
	if strings.Contains(text, "://") {
		return fileOfPage(text) != ""
	}
	name, _, _ := strings.Cut(text, ":")
	return strings.ContainsAny(name, `/\*`) || glob.IsFileName(withoutSuffix(name))
}

// mayBePath reports whether a word is a path, given that nothing before it in its entry is.
func mayBePath(w word, wordsInEntry int) bool {
	if words.IsNumber(w.text) || strings.Contains(w.text, " ") {
		return false
	}
	return wordsInEntry == 1 || w.isCode || strings.ContainsFunc(path.Ext(w.text), unicode.IsLetter)
}

// entries cuts a line into words, and groups them at each comma, semicolon, bar and "and". Braces keep their commas.
func entries(line string) [][]word {
	found := [][]word{nil}
	add := func(w word) {
		if w.text == "and" && !w.isCode {
			found = append(found, nil)
		} else if w.text != "" {
			found[len(found)-1] = append(found[len(found)-1], w)
		}
	}
	for span := range markdown.Spans(line) {
		switch code := span.Content; {
		case span.Kind == markdown.CodeSpan && !isList(code()):
			add(word{text: code(), isCode: true})
		case span.Kind == markdown.CodeSpan:
			found = append(append(found, entries(strings.ReplaceAll(code(), "`", ""))...), nil)
		case span.Kind == markdown.ProseSpan:
			for _, text := range splitOutsideBraces(withSpacedMarks(markdown.WithoutTags(span.Raw))) {
				if strings.Contains(separators, text) {
					found = append(found, nil)
				} else {
					add(word{text: withoutPunctuation(text, text == line), isLabel: strings.HasSuffix(strings.TrimRight(text, "*"), ":")})
				}
			}
		}
	}
	return found
}

const separators = ",;|\n，；、"

// isList reports whether a code span holds several paths, and not one with a space in it.
func isList(code string) bool {
	parts := splitOutsideBraces(code)
	return len(parts) > 1 && (strings.ContainsAny(code, separators) || slices.ContainsFunc(parts[:len(parts)-1], isSurelyPath))
}

// splitOutsideBraces returns the words and the separators of text.
func splitOutsideBraces(text string) (parts []string) {
	depth, start := 0, 0
	lastClose := strings.LastIndexByte(text, '}')
	for i, r := range text + " " {
		if isDigit(r) || 'a' <= r && r <= 'z' { // most of a path, and never a separator
			continue
		}
		inBraces := depth > 0 && i <= lastClose
		switch isSeparator := strings.ContainsRune(separators, r); {
		case r == '{' && i < lastClose:
			depth++
		case r == '}' && depth > 0:
			depth--
		case !inBraces && (isSeparator || unicode.IsSpace(r)):
			if start < i {
				parts = append(parts, text[start:i])
			}
			if start = i + len(string(r)); isSeparator {
				parts = append(parts, string(r))
			}
		}
	}
	return parts
}

// withoutPunctuation drops the quotes, emphasis and full stop around a word. The stars of a glob stay.
func withoutPunctuation(text string, isAlone bool) string {
	if !strings.HasSuffix(text, "/...") {
		text = strings.TrimRight(text, ".:")
	}
	text = strings.Trim(strings.ReplaceAll(text, `\*`, "*"), `"'“”‘’`)
	if text == "**" && !isAlone {
		return "" // emphasis around a code span
	}
	// Two stars are a glob only as a whole name. One at each end of a file's name is emphasis too.
	if !words.HasAnyPrefix(text+"/", "**/", "**.") {
		text = strings.TrimPrefix(text, "**")
	}
	if !strings.HasSuffix("/"+text, "/**") {
		text = strings.TrimRight(strings.TrimSuffix(text, "**"), ":")
	}
	if inner := strings.Trim(text, "*"); text == "*"+inner+"*" && glob.IsFileName(inner) && inner[0] != '.' {
		text = inner
	}
	// A bracket that is not closed in the word opens a link or a list.
	if strings.Count(text, "[") != strings.Count(text, "]") || strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = strings.Trim(text, `[]"'`)
	}
	return text
}

// withoutRemarks drops what is in round brackets after a space, outside code spans. The path app/(shop)/page.tsx stays.
func withoutRemarks(line string) string {
	if !strings.Contains(line, "(") {
		return line
	}
	var kept []byte
	var opened []int // where in kept each open bracket is, or -1 for one that is part of a word
	for span := range markdown.Spans(line) {
		for i := range len(span.Raw) {
			c := span.Raw[i]
			kept = append(kept, c)
			switch {
			case span.Kind != markdown.ProseSpan:
			case c == '(' && (len(kept) == 1 || strings.IndexByte(" `*", kept[len(kept)-2]) >= 0):
				opened = append(opened, len(kept)-1)
			case c == '(':
				opened = append(opened, -1)
			case c == ')' && len(opened) > 0:
				if start := opened[len(opened)-1]; start >= 0 && !strings.HasPrefix(span.Raw[i+1:], "/") {
					kept = kept[:start]
				}
				opened = opened[:len(opened)-1]
			}
		}
	}
	return string(kept)
}
