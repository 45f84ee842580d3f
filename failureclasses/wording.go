package failureclasses

import (
	"slices"
	"strings"
)

// isPlaceholder reports whether an answer says nothing: each of its lines is empty, a bare "none" or a promise to answer.
func isPlaceholder(answer string) bool {
	for text := range strings.Lines(answer) {
		if !isBlank(text) && phrase(text) != "none" {
			return false
		}
	}
	return true
}

// isBlank is isPlaceholder for one line, except that "none" says something.
func isBlank(text string) bool {
	seen := strings.ToLower(plain(strings.TrimPrefix(strings.TrimSpace(text), "- ")))
	if strings.HasPrefix(seen, "<") && strings.HasSuffix(strings.TrimRight(seen, "."), ">") && strings.Count(seen, "<") == 1 &&
		!strings.ContainsAny(seen, "/`=") && !strings.Contains(text, "`") {
		return true
	}
	switch phrase(seen) {
	case "", "tbd", "t b d", "tba", "tbc", "todo", "to do", "fixme", "wip", "xxx", "n a", "na", "not applicable", "unknown", "pending",
		"later", "to be determined", "to be decided", "to be done", "none yet":
		return true
	}
	// "TODO: ask Kim" is a promise, and "TODO items vanished" an answer.
	seen = strings.TrimLeft(seen, "([")
	for _, word := range []string{"tbd", "todo", "fixme"} {
		if rest, ok := strings.CutPrefix(seen, word); ok && (strings.HasPrefix(rest, ". ") || startsAside(rest)) {
			return true
		}
	}
	return false
}

func startsAside(text string) bool {
	return slices.ContainsFunc([]string{":", ",", ";", "(", " (", " -", " –", " —", "—", "]", ")"}, func(mark string) bool {
		return strings.HasPrefix(text, mark)
	})
}

// saysNone reports whether a Siblings answer claims that there are none.
func saysNone(answer string) bool {
	first, _, _ := strings.Cut(answer, "\n- ")
	said := phrase(first) + " "
	if containsAny(said, " except ", " but ", " besides ", " other than ", " apart from ", " beyond ") && mentionsPath(answer) {
		return false
	}
	opens := []string{
		"none ", "nothing ", "nowhere ", "nil ", "n a ", "not applicable ", "not found ", "no sibling", "no other", "no known ", "no more ",
		"no further ", "no similar ", "no match", "no hit", "zero sibling", "0 sibling", "there are no", "there is no other",
		"only here ", "only this ", "just this ", "this is the only ", "isolated ",
	}
	if slices.Contains([]string{"no ", "0 ", "zero "}, said) || slices.ContainsFunc(opens, func(o string) bool { return strings.HasPrefix(said, o) }) {
		return first == answer || !mentionsPath(answer[len(first):]) || containsAny(phrase(answer[len(first):]), "search", "grep")
	}
	return !mentionsPath(answer) && containsAny(" "+said, " found none ", " none found ", " found nothing ", " no siblings ", " no other", " nowhere else ")
}

// mentionsPath reports whether some word of text looks like a path.
func mentionsPath(text string) bool {
	return slices.ContainsFunc(strings.Fields(plain(text)), func(word string) bool {
		return len(word) > len("e.g.") && strings.ContainsAny(trimPunctuation(word), "/.")
	})
}

// showsSearch reports whether an answer has a code span that could be what was searched.
func showsSearch(answer string) bool {
	for s := range spans(answer) {
		if s.kind == codeSpan && !isPlaceholder(s.content()) {
			return true
		}
	}
	return false
}

// saysLocal reports whether a Mechanism answer confines the fix to the place where the bug was seen.
func saysLocal(answer string) bool {
	for sentence := range strings.SplitSeq(strings.NewReplacer("; ", ". ", ": ", ". ").Replace(plain(answer)), ". ") {
		for clause := range strings.FieldsFuncSeq(sentence, func(r rune) bool { return strings.ContainsRune(",()–—", r) }) {
			for part := range strings.SplitSeq(clause, " - ") {
				if isLocalClause(words(part)) {
					return true
				}
			}
		}
	}
	return false
}

// isLocalClause looks at how a clause ends, since "only this function computes totals" describes a shared mechanism.
func isLocalClause(w []string) bool {
	said := " " + strings.Join(w, " ") + " "
	if containsAny(said, " not ", " no ", " never ", " t ", " instead ", " rather ", " replace", " remove", " without ", " all ", " every", " through ", " shared ") {
		return false
	}
	if containsAny(said, " local patch ", " local fix ", " one off patch ", " one off fix ", " point fix ", " spot fix ", " patched locally ", " fixed locally ", " this stage only ") {
		return true
	}
	said = strings.TrimSuffix(said, "for now ")
	for _, ending := range []string{" here only ", " only here ", " just here ", " one off ", " local only ", " locally only "} {
		if strings.HasSuffix(said, ending) {
			return true
		}
	}
	// What is left is "this ... only" and "only this ...", around the name of a place in up to three words.
	w = strings.Fields(said)
	this := slices.Index(w, "this")
	if this < 0 || len(w)-this > 5 {
		return false
	}
	last, before, place := w[len(w)-1], w[max(0, this-2):this], strings.Join(w[this+1:], " ")
	if last == "only" || last == "alone" {
		return true
	}
	oneName := len(w)-this == 2 || len(w)-this == 3 && w[this+1] == "one" || strings.HasSuffix(place, "call site")
	return oneName && (slices.Contains(before, "only") || slices.Contains(before, "just") || slices.Contains(before, "local"))
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
