package failureclasses

import (
	"slices"
	"strings"
	"unicode"
)

// isPlaceholder reports whether an answer says nothing: each line is empty, a bare "none", or part of a promise to answer.
func isPlaceholder(answer string) bool {
	promised := false
	for text := range strings.Lines(answer) {
		text, bullet := strings.CutPrefix(strings.TrimSpace(text), "- ")
		said := phrase(text)
		promised = promised && !bullet || isPromise(said, text)
		if !promised && !isEmptyPhrase(said) && !isPrompt(text) {
			return false
		}
	}
	return true
}

func isEmptyPhrase(said string) bool {
	switch said {
	case "", "none", "none yet", "n a", "na", "not applicable", "t b d", "tba", "tbc", "to do", "wip", "xxx", "unknown", "pending", "later",
		"to be determined", "to be decided", "to be done":
		return true
	}
	return false
}

// isPromise tells "TODO: ask support" from "TODO items vanished", which is an answer.
func isPromise(said, text string) bool {
	word, _, _ := strings.Cut(said, " ")
	if word != "tbd" && word != "todo" && word != "fixme" {
		return false
	}
	_, rest, _ := strings.Cut(strings.ToLower(plain(text)), word)
	return said == word || word == "tbd" && strings.Count(said, " ") < 3 || strings.HasPrefix(rest, ". ") || startsAside(rest)
}

// isPrompt reports whether text is a template's "<what the user saw>".
func isPrompt(text string) bool {
	inner, opens := strings.CutPrefix(text, "<")
	inner, closes := strings.CutSuffix(strings.TrimRight(inner, "."), ">")
	return opens && closes && !strings.ContainsAny(inner, "<>/=")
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
	if opening, _, _ := strings.Cut(plain(first), " "); mentionsPath(opening) {
		return false // "none.go" is a file
	}
	if containsAny(said, " except ", " but ", " besides ", " other than ", " apart from ", " beyond ") && mentionsPath(answer) {
		return false
	}
	opens := []string{
		"none ", "nothing ", "nowhere ", "n a ", "not applicable ", "not found ", "no sibling", "no other", "no known ", "no more ",
		"no further ", "no similar ", "no match", "no hit", "zero sibling", "0 sibling", "there are no", "there is no other",
		"only here ", "only this ", "just this ", "this is the only ",
		"isolated to ", "isolated case ", "isolated incident ", "isolated bug ",
	}
	// These say "none" only by themselves: "nil checks in the sender" lists siblings.
	alone, _, _ := strings.Cut(strings.NewReplacer(",", ";", "(", ";").Replace(first), ";")
	if slices.Contains([]string{"no", "nope", "0", "zero", "nil", "isolated"}, phrase(alone)) ||
		slices.ContainsFunc(opens, func(o string) bool { return strings.HasPrefix(said, o) }) {
		return first == answer || !mentionsPath(answer[len(first):]) || containsAny(phrase(answer[len(first):]), "search", "grep")
	}
	return !mentionsPath(answer) &&
		containsAny(" "+said, " found none ", " none found ", " found nothing ", " no siblings ", " no other", " nowhere else ")
}

// mentionsPath reports whether some word of text looks like a path.
func mentionsPath(text string) bool {
	return slices.ContainsFunc(strings.Fields(plain(text)), func(word string) bool {
		word = strings.ToLower(trimPunctuation(word))
		return strings.ContainsAny(word, "/.") && strings.ContainsFunc(word, unicode.IsLetter) &&
			!slices.Contains([]string{"e.g", "i.e", "n/a", "n.a", "w/o", "and/or"}, word)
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
	clauses := splitAfterAny(plain(answer), ". ", "; ", ": ", ",", "(", ")", " - ", "–", "—")
	return slices.ContainsFunc(clauses, isLocalClause)
}

// isLocalClause looks at how a clause ends, since "only this function computes totals" describes a shared mechanism.
func isLocalClause(clause string) bool {
	said := " " + phrase(clause) + " "
	if containsAny(said, " not ", " no ", " never ", " t ", " instead ", " rather ",
		" replace", " remove", " without ", " all ", " every", " through ", " shared ") {
		return false
	}
	if containsAny(said, " local patch ", " local fix ", " one off patch ", " one off fix ",
		" point fix ", " spot fix ", " patched locally ", " fixed locally ",
		" this stage only ", " stage only patch ", " stage only fix ", " local change only ") {
		return true
	}
	said = strings.TrimSuffix(said, "for now ")
	for _, ending := range []string{" here only ", " only here ", " just here ", " one off ", " local only ", " locally only "} {
		if strings.HasSuffix(said, ending) {
			return true
		}
	}
	// What is left is "this ... only" and "only this ...", around the name of a place in up to three words.
	w := strings.Fields(said)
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

func splitAfterAny(text string, separators ...string) []string {
	parts := []string{text}
	for _, separator := range separators {
		var finer []string
		for _, part := range parts {
			finer = append(finer, strings.SplitAfter(part, separator)...)
		}
		parts = finer
	}
	return parts
}
