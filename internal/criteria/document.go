package criteria

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gavel/gavel/internal/words"
)

// documentSyntax describes the ways to ask for a document. In a part, "docfile" takes the place of a document's name,
// and "docs" that of any other word for documentation.
var documentSyntax = sync.OnceValue(func() (s struct {
	// These match the words for a document, what it is to say ("says that ..."), and the marks between sentences and parts.
	file, noun, foreign, content, sentenceEnd, partEnd *regexp.Regexp
	// A part asks for one as "The docs explain X", "Update the docs", "X is documented" or "Document X".
	subject, writes, passive, order *regexp.Regexp
	// tells matches more that a document does, as in "and lists X". behaves matches what only code can do.
	tells, behaves *regexp.Regexp
},
) {
	const tells = `say|state|explain|describe|cover|list|mention|show|include|contain|name|note|link|exist|reflect`
	s.tells = regexp.MustCompile(`^(?:it |(?:the )?file )?(?:(?:` + tells + `|document)s|\w+s (?:the|an?|each|every|all)) |^(?:is|has) `)
	s.file = regexp.MustCompile(`(?i)\S*\w\.(?:mdx?|rst|adoc)\b|\bdocs?/\S*\w|\.env\.example|\b(?:readme|changelog)\b|^docs?(?:\(.*?\))?:`)
	s.noun = regexp.MustCompile(`\b(?:documentation|docstrings?|(?:go|js|ts|java|rust|php|k)docs?|(?:design|api|architecture) doc|docs|` +
		`guides?|the manual|man pages?|tutorials?|runbooks?|adrs?(?: \d+)?|faq|wiki|(?:release|upgrade|migration) notes?|changesets?|` +
		`(?:doc|code|inline|header|package|todo|explanatory) comments?|(?:licen[sc]e|copyright|spdx) (?:header|notice)s?|` +
		`(?:setup|install\w*|build|upgrade) (?:instructions|steps)|usage (?:example|section|instruction)s?|(?:architecture|sequence|er) diagram|` +
		`api reference|swagger|openapi|help text|(?:example|sample) (?:config\w*|file))\b|` +
		`\b(?:comments?|help)( (?:\w+ ){0,3}(?:explain|describ|say|stat|not|warn|list)(?:e?s|e|ing)?)\b`)
	s.foreign = regexp.MustCompile(`documenta[cç]|dokumentat|dokumentiert|документ(?:ац|ир)|文档|注释|ドキュメント|문서`)
	s.content = regexp.MustCompile(`\b(?:say|state|note|explain|mention|warn|document)s? that\b[^,;.]*|\bhow to \w+(?:(?:,| and| or|, and) (?:\w{4,}|run|use)\b)*`)
	s.sentenceEnd = regexp.MustCompile(`[;。，；、并且]|\. | (?:und|et|y|e|и) `)
	s.partEnd = regexp.MustCompile(`[,()+&—–]| - | (?:and|but|then|plus|while|as well as) `)
	s.writes = regexp.MustCompile(`^(?:(?:re)?write|update|add|create|fix|improve|(?:.* )?(?:has|have)|there is|there are) `)
	s.subject = regexp.MustCompile(`^(.*?)\b(?:docfile\b|docs(?: (?:docs|section|entry|page|file|spec))*(?:$| (?:\w+ly |also |now |no longer )?` +
		`(?:\w+s|\w+ed|are|have|must|should|` + tells + `|of|for|in|on|about|with)\b))`)
	s.passive = regexp.MustCompile(`^(.*?)\b((?:is|are|be|been) (?:\w+ly |also |not |marked |marked as )?)?(?:documented|explained|described|commented|called out|deprecated|` +
		`(?:listed|mentioned|noted|recorded|added|covered|shown|included|appears?) (?:in|to) (?:\w+ ){0,3}doc(?:s|file))(?:$| (?:in|inline|with|under|for|as|on|by|where)\b)`)
	s.behaves = regexp.MustCompile(`\b(?:that|which) (?:is|are) (?:documented|described|explained)|\bdoc(?:s|file) (?:(?:\w+ )?(?:work|run|compile|build)s|\w+s (?:work|run|compile))\b`)
	s.order = regexp.MustCompile(`^(?:document|explain|describe)(?: (.*)|s ((?:the|each|every|all|how|why|what|when)\b.*))`)
	return s
})

// part is the words of a criterion between two commas or conjunctions.
type part struct {
	asksForDocument bool
	// The next part may be another thing that this one lists, or another verb for its subject.
	takesItem, takesVerb bool
	// endsList is set if the parts before it may be more of its subject: "Flags and exit codes are documented".
	endsList bool
}

func readPart(phrase string) part {
	syntax := documentSyntax()
	if syntax.behaves.MatchString(phrase) { // "a timeout that is documented", "the README's example runs"
		return part{}
	}
	if m := syntax.passive.FindStringSubmatch(phrase); m != nil && (m[2] != "" || isNounPhrase(m[1])) {
		isPlural := words.HasAnyPrefix(m[2], "are ", "be ")
		return part{asksForDocument: true, takesItem: m[0] != phrase, endsList: isPlural && m[1] != ""}
	}
	if m := syntax.order.FindStringSubmatch(phrase); m != nil && isNounPhrase(m[1]+m[2]) {
		return part{asksForDocument: true, takesItem: true}
	}
	if before, found := cutAtDocument(phrase); found {
		saysMore := strings.Contains(phrase[len(before):], " ")
		return part{asksForDocument: true, takesItem: saysMore, takesVerb: saysMore}
	}
	if _, found := cutAtDocument(syntax.writes.ReplaceAllString(phrase, "")); found {
		return part{asksForDocument: true, takesItem: strings.Contains(phrase, " with ")}
	}
	return part{asksForDocument: syntax.foreign.MatchString(phrase)}
}

// cutAtDocument returns the words before the document that is the subject of a phrase, or all of it, as in "the updated docs".
func cutAtDocument(phrase string) (before string, found bool) {
	m := documentSyntax().subject.FindStringSubmatch(phrase)
	if m == nil {
		return "", false
	}
	return m[1], isNounPhrase(m[1]+"docs") && !strings.Contains(m[1], " to ")
}

var (
	determiners   = []string{"a", "an", "the", "its", "it", "them", "all", "each", "every", "this", "no"}
	prepositions  = []string{"of", "for", "in", "under", "to", "with", "on", "at", "as", "from", "about", "before"}
	questionWords = []string{"how", "why", "what", "when", "where", "which"}
	// verbs holds those that the form of a phrase does not show to be one.
	verbs = []string{
		"is", "are", "be", "was", "has", "have", "does", "do", "must", "should", "shall", "can", "cannot", "will", "may",
		"add", "fix", "implement", "remove", "return", "support", "work", "works", "pass", "passes", "fails", "runs", "succeeds", "builds", "compiles", "starts", "exists",
	}
)

// isNounPhrase reports whether a phrase only names a thing, as "the exit codes of the CLI" does.
// In a sentence either the subject or the verb ends in "s", and in such a name only the last noun does.
func isNounPhrase(phrase string) bool {
	const mostWords = 6
	all, start := strings.Fields(phrase), 0
	for i, word := range all {
		switch {
		case i == start && slices.Contains(questionWords, word):
			return true
		case slices.Contains(prepositions, word):
			start = i + 1
		case i-start >= mostWords, !mayBeInName(word, all[start:i], all[i+1:]):
			return false
		}
	}
	return true
}

// mayBeInName reports whether a word may be one of a thing's name, between the words before and after it.
func mayBeInName(word string, before, after []string) bool {
	switch {
	case slices.Contains(verbs, word), strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }):
		return false
	case slices.Contains(determiners, word): // after a verb it starts an object
		return len(before) == 0 || hasAnySuffix(before[len(before)-1], "all", "ing")
	case len(after) == 0 || slices.Contains([]string{"of", "for", "in"}, after[0]):
		return !strings.HasSuffix(word, "ed") || word == "unreleased"
	case slices.Contains(prepositions, after[0]) && strings.HasSuffix(word, "ed"):
		return false
	}
	return !endsInS(word)
}

// mayBeSentence reports whether a name can also be read as a subject and its verb, as "the config validates" can.
func mayBeSentence(name string) bool {
	all := slices.DeleteFunc(strings.Fields(name), func(word string) bool { return slices.Contains(determiners, word) })
	return len(all) > 1 && endsInS(all[len(all)-1])
}

// endsInS reports whether a word ends as a plural does, or a verb after "it".
func endsInS(word string) bool {
	return strings.HasSuffix(word, "s") && len(word) > len("its") && !hasAnySuffix(word, "ss", "us", "is", "docs")
}

// sentences returns the phrase of each part of each sentence. file, which may be "", is a document too.
func (c Criterion) sentences(file string) (all [][]string) {
	syntax, text := documentSyntax(), c.subject()
	text = syntax.file.ReplaceAllString(text, " docfile ")
	if name := shortName(file); name != "" {
		text = strings.NewReplacer(file, " docfile ", path.Base(file), " docfile ", name, " docfile ").Replace(text)
	}
	for _, sentence := range syntax.sentenceEnd.Split(syntax.content.ReplaceAllString(strings.ToLower(text), "explains how"), -1) {
		var phrases []string
		for _, written := range syntax.partEnd.Split(sentence, -1) {
			if phrase := words.Phrase(written); phrase != "" {
				phrases = append(phrases, syntax.noun.ReplaceAllString(phrase, "docs$1"))
			}
		}
		if phrases != nil {
			all = append(all, phrases)
		}
	}
	return all
}

// AsksForDocumentation reports whether some part of the criterion asks for a comment or a page of a manual.
func (c Criterion) AsksForDocumentation() bool {
	return slices.ContainsFunc(slices.Concat(c.sentences("")...), func(phrase string) bool { return readPart(phrase).asksForDocument })
}

// AsksOnlyForDocumentation reports whether every part does, so that a text for people can meet all of the criterion.
// The name of file, which may be "", counts as that of a document.
func (c Criterion) AsksOnlyForDocumentation(file string) bool {
	all := c.sentences(file)
	var last part
	for _, phrases := range all {
		// inSubject is set after a name that must be in the subject of a later part.
		inSubject := false
		for _, phrase := range phrases {
			switch p := readPart(phrase); {
			case p.asksForDocument && (p.endsList || !inSubject):
				last, inSubject = p, false
			case last.takesVerb && documentSyntax().tells.MatchString(phrase):
				last.takesItem = true
			case p.asksForDocument || !isNounPhrase(phrase):
				return false
			case last.takesItem, last.asksForDocument && strings.HasPrefix(phrase, "with "):
			case mayBeSentence(phrase):
				return false
			default:
				inSubject = true
			}
		}
		if last.takesItem = false; inSubject {
			return false
		}
	}
	return all != nil
}
