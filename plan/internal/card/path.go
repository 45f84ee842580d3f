package card

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/markdown"
)

// cleanPath spells a path with forward slashes, and without a line number, a test's name or a leading "./".
func cleanPath(p string) string {
	if p = strings.TrimSpace(p); strings.Contains(p, `\`) {
		p = strings.NewReplacer(`\_`, "_", `\[`, "[", `\]`, "]", `\`, "/").Replace(p)
	}
	if strings.Contains(p, "://") {
		p = fileOfPage(p)
	}
	p, _, _ = strings.Cut(p, "#L")
	if before, _, ok := strings.Cut(p, ":"); ok && len(before) > len("C") {
		p = before
	}
	p = withoutSuffix(p)
	if p == "" || slices.Contains(notFiles, strings.ToLower(p)) {
		return ""
	}
	p = strings.TrimSuffix(strings.TrimSuffix(p, "..."), "…")
	clean := path.Clean(p)
	if isAnchoredGlob := strings.HasPrefix(p, "./") && strings.ContainsAny(clean, "*?") && !strings.Contains(clean, "/"); isAnchoredGlob {
		clean = "/" + clean
	}
	if strings.HasSuffix(p, "/") && clean != "/" {
		clean += "/"
	}
	return clean
}

// withoutSuffix drops what is joined to the end of a file's name, as in "a.go(new)" and "a.go's".
func withoutSuffix(p string) string {
	name := strings.LastIndexByte(p, '/') + 1
	if end := strings.IndexAny(p[name:], "('’#!)"); end > 0 && !glob.IsFileName(p) && glob.IsFileName(p[:name+end]) {
		return p[:name+end]
	}
	return p
}

// withWildcards puts a wildcard for each part of a path that its writer left open: api/<name>.go, api/{name}.go, api/.../a.go.
// A placeholder alone, such as <TBD>, is no path.
func withWildcards(p string) string {
	if !strings.ContainsAny(p, "<{…") && !strings.Contains(p, ".../") {
		return p
	}
	p = strings.NewReplacer(`\<`, "<", `\>`, ">").Replace(p)
	if inner := strings.Trim(p, "<>"); p == "<"+inner+">" && isSurelyPath(inner) && !strings.Contains(inner, ">") {
		return inner
	}
	names := strings.Split(p, "/")
	for i, name := range names {
		for _, marks := range [][2]string{{"<", ">"}, {"{{", "}}"}, {"${", "}"}, {"{", "}"}} {
			before, rest, _ := strings.Cut(name, marks[0])
			if inner, after, isClosed := strings.Cut(rest, marks[1]); isClosed && !strings.Contains(inner, ",") {
				name = before + "*" + after
			}
		}
		if name == "*" && names[i] != "*" || strings.Replace(name, "…", "...", 1) == "..." {
			name = "**"
		}
		names[i] = name
	}
	if p = strings.Join(names, "/"); p == "**" {
		return ""
	}
	return p
}

// withLinkedPaths replaces each link whose target is a path with the paths that it means, as code.
func withLinkedPaths(line string) string {
	if !strings.Contains(line, "](") {
		return line
	}
	// A link's text starts after the link before it, so no byte is searched twice.
	var done, pending strings.Builder
	for span := range markdown.Spans(line) {
		if span.Kind != markdown.TargetSpan {
			pending.WriteString(span.Raw)
			continue
		}
		text := pending.String()
		if open := openingBracket(text); open >= 0 {
			text = text[:open] + linkedPaths(text[open+1:], span.Content())
		}
		done.WriteString(text + " ")
		pending.Reset()
	}
	return done.String() + pending.String()
}

// openingBracket returns where the last square bracket that is still open is in text, or -1.
func openingBracket(text string) int {
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		if text[i] == ']' {
			depth++
		}
		if text[i] == '[' {
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return -1
}

// linkedPaths returns a link's text if that ends with its target, both if the text is another path, and otherwise the target.
func linkedPaths(text, target string) string {
	u, err := url.Parse(target)
	if err != nil {
		return text
	}
	target = u.Path
	if u.Host != "" {
		target = fileOfPage(target)
	}
	target = strings.TrimPrefix(strings.ReplaceAll("/"+target, "/..", ""), "/")
	target, shown := strings.TrimPrefix(cleanPath(target), "/"), cleanPath(strings.Trim(text, "`*"))
	isShortForm := !strings.Contains(strings.Trim(shown, "/"), "/") && strings.HasSuffix(target, "/"+shown)
	switch {
	case target == "" || strings.HasSuffix("/"+shown, "/"+target):
		return text
	case looksLikePath(shown) && !isShortForm:
		return text + ", `" + target + "`"
	}
	return "`" + target + "`"
}

// fileOfPage returns the file whose page on a forge has some address, such as /owner/name/blob/main/api/a.go, or "".
func fileOfPage(address string) string {
	_, inRevision, _ := strings.Cut(address, "/blob/")
	_, file, _ := strings.Cut(inRevision, "/")
	return file
}

// withSpacedMarks puts spaces around the dashes, arrows and other signs that people join to a path, as in "a.go—add a route".
func withSpacedMarks(prose string) string {
	isMark := func(r rune) bool {
		return r > unicode.MaxASCII && unicode.In(r, unicode.Punct, unicode.Symbol) && !strings.ContainsRune("…’\uFFFD", r)
	}
	prose = strings.ReplaceAll(strings.ReplaceAll(prose, "->", " → "), "=>", " → ")
	prose = strings.ReplaceAll(prose, "](", " ") // a link whose target markdown does not accept
	if !strings.ContainsFunc(prose, isMark) {
		return prose
	}
	var spaced strings.Builder
	for _, r := range prose {
		if isMark(r) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return spaced.String()
}

// spacedPath returns the path with spaces that an entry may start with, such as docs/My Guide.md, or "".
func spacedPath(entry []word) string {
	const mostWords = 5
	var parts []string
	for _, w := range entry[:min(len(entry), mostWords)] {
		if w.isCode || w.text == "" {
			break
		}
		if parts = append(parts, w.text); !isSurelyPath(w.text) {
			continue
		}
		first := parts[0]
		mayStart := strings.Contains(first, "/") || unicode.IsUpper(rune(first[0])) && !isOneOf(strings.ToLower(first), fileWords)
		if len(parts) > 1 && mayStart && !entry[0].isLabel {
			return strings.Join(parts, " ")
		}
		break
	}
	return ""
}
