package failureclasses

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
)

// reference is a word, code span or link target of an answer, which may name a path.
type reference struct {
	// paths holds the ways to read it as a path from the tree's root, the most literal first.
	paths []string
	// test is the name after "::".
	test string
	// loose marks an ordinary word in a sentence. It can name a file, such as Makefile,
	// but "the tests pass" does not name the directory tests.
	loose bool
	// argument marks a word of a command. A directory there is where the command looked, and not what it found.
	argument bool
}

// maxPath is the length past which a word is not taken for a path.
const maxPath = 1024

// references returns whatever in an answer may name a path, for a registry that is kept at registryPath.
func references(answer, registryPath string) []reference {
	var refs []reference
	all := slices.Collect(spans(answer))
	for i, s := range all {
		switch s.kind {
		case codeSpan:
			refs = appendCode(refs, strings.TrimSpace(s.content()))
		case targetSpan:
			// The text of a link may name a test, which its target must not stand in for.
			if i == 0 || !strings.Contains(all[i-1].raw[strings.LastIndexByte(all[i-1].raw, '[')+1:], "::") {
				refs = append(refs, readTarget(s.content(), registryPath)...)
			}
		case proseSpan:
			mayStandAlone := len(all) == 1 || strings.Contains(s.raw, "\n")
			for clause := range strings.FieldsFuncSeq(withoutTags(s.raw), func(r rune) bool { return r == ';' || r == '\n' || r == '|' }) {
				refs = appendClause(refs, clause, mayStandAlone)
			}
		case commentSpan:
		}
	}
	return slices.DeleteFunc(refs, func(ref reference) bool { return len(ref.paths) == 0 })
}

// appendCode adds a code span and, since it may be a command, its words. They never stand in for a test that it names.
func appendCode(refs []reference, code string) []reference {
	refs = append(refs, readReference(code, true))
	if fields := strings.Fields(code); len(fields) > 1 && !strings.Contains(fields[0], "::") {
		for _, field := range fields {
			ref := readReference(field, false)
			ref.argument = !strings.Contains(fields[0], "/")
			refs = append(refs, ref)
		}
	}
	return refs
}

// appendClause adds the words of a clause. In a list of single words, each is deliberate, if mayStandAlone.
func appendClause(refs []reference, clause string, mayStandAlone bool) []reference {
	items := strings.Split(strings.TrimPrefix(strings.TrimSpace(clause), "- "), ", ")
	alone := mayStandAlone && !slices.ContainsFunc(items, func(item string) bool { return len(strings.Fields(item)) > 1 })
	for _, item := range items {
		for field := range strings.FieldsSeq(item) {
			if containsAny(field, "::", "{") {
				refs = append(refs, readReference(field, alone))
				continue
			}
			for word := range strings.SplitSeq(field, ",") {
				refs = append(refs, readReference(word, alone))
			}
		}
	}
	return refs
}

func readTarget(target, registryPath string) []reference {
	target, _, _ = strings.Cut(target, "#")
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	ref := readReference(target, true)
	if len(ref.paths) == 0 {
		return nil
	}
	if !strings.HasPrefix(target, "/") {
		ref.paths = slices.Insert(ref.paths, 0, path.Join(path.Dir(registryPath), ref.paths[0]))
	}
	return []reference{ref}
}

func readReference(text string, deliberate bool) reference {
	if len(text) > maxPath || strings.Contains(text, "://") {
		return reference{}
	}
	text, test, named := cutTestName(strings.ReplaceAll(text, `\_`, "_"))
	ref := reference{test: trimTestName(test, text)}
	bare := strings.TrimSuffix(strings.TrimSuffix(trimPunctuation(text), "'s"), "’s")
	unmarked := trimPunctuation(strings.Trim(withoutLine(bare), "*_"))
	for _, spelling := range []string{text, bare, withoutLine(bare), trimPunctuation(strings.Trim(withoutLine(bare), "*")), unmarked} {
		if p := cleanPath(strings.TrimSuffix(spelling, "/...")); strings.ContainsFunc(p, isAlnum) && !slices.Contains(ref.paths, p) {
			ref.paths = append(ref.paths, p)
		}
	}
	ref.loose = !deliberate && !named && !strings.ContainsAny(unmarked, `/\.`)
	return ref
}

// cutTestName splits "path::name", or "file.ext:name" or "file.ext#name" where the name is not a line's number.
func cutTestName(text string) (file, name string, named bool) {
	if file, name, named = strings.Cut(text, "::"); named {
		return file, name, true
	}
	at := strings.IndexAny(text, ":#")
	if at > 0 && withoutLine(text) == text && strings.Contains(text[:at], ".") && strings.IndexFunc(text[at+1:], unicode.IsLetter) == 0 {
		return text[:at], text[at+1:], true
	}
	return text, "", false
}

func trimPunctuation(word string) string {
	return strings.TrimRight(strings.TrimLeft(word, `([<"'“‘«`), `.,;:!?)]>"'”’»`)
}

// withoutLine cuts ":12", ":12-14/20" or "#L12" from a path.
func withoutLine(word string) string {
	for i := range len(word) - 1 {
		number := strings.TrimPrefix(word[i+1:], "L")
		if (word[i] == ':' || word[i] == '#') && number != "" && isNumber(number[:1]) {
			return word[:i]
		}
	}
	return word
}

// trimTestName cuts the punctuation of the sentence around "before::name" from name.
func trimTestName(name, before string) string {
	opened := before[:len(before)-len(strings.TrimLeft(before, `([<"'“‘«*_`))]
	name = strings.TrimRight(strings.TrimSpace(name), ".,;:")
	for range []rune(opened) {
		if runes := []rune(name); len(runes) > 0 && !isAlnum(runes[len(runes)-1]) {
			name = strings.TrimRight(string(runes[:len(runes)-1]), ".,;:")
		}
	}
	if strings.Count(name, ")") > strings.Count(name, "(") {
		name = strings.TrimSuffix(name, ")")
	}
	return strings.Trim(strings.TrimSuffix(name, "()"), `"'`)
}
