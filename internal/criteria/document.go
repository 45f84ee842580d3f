package criteria

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/words"
)

var documentSyntax = sync.OnceValue(func() (s struct {
	// These match the marks between sentences, between the parts of one, and between the clauses of a part.
	sentenceEnd, partEnd, conjunction *regexp.Regexp
	// document matches a phrase that speaks of documentation, and goesOn one that says more of the same document.
	document, goesOn *regexp.Regexp
	// output matches the words before a document that the product gives out, and so is not asked for: "The command writes".
	output *regexp.Regexp
	// content matches what a document is to say, or a remark on a noun: "that the limit is 100".
	content *regexp.Regexp
	// demand matches a clause that is plainly more than a name in a list. alsoDocumented matches a clause that cannot share
	// its verb with what is before its "and": "is documented", "update the docs", "the README says so".
	demand, alsoDocumented *regexp.Regexp
	// besideCode matches documentation that is listed beside other work: "tests and docs".
	besideCode *regexp.Regexp
},
) {
	s.sentenceEnd = regexp.MustCompile(`\. +(\p{Lu})|[。并]`)
	s.partEnd = regexp.MustCompile(`[;,()—–]| - `)
	s.conjunction = regexp.MustCompile(`(?i) (?:and|but|then|plus|[&+]|und) `)
	// "Comment" and "document" alone may be things that a product has.
	s.document = regexp.MustCompile(strings.Join([]string{
		`\b(?:docs|doc$|doc (?:comments?|is|updated)|(?:design|api|architecture) doc|documented|documenta[cç]\w*|documentation|doku\w*|docstrings?)\b`,
		`\b(?:(?:go|js|ts|java|rust|php|k)docs?|readme|changelog|mdx?|rst|adoc|guides?|guidelines|guidance|decision records?|the manual|man pages?|tutorials?|runbooks?|adrs?|faq|wiki)\b`,
		`\b(?:(?:release|upgrade|migration) notes?|changesets?|copyright|spdx|licen[sc]e (?:header|notice)s?|api reference|swagger|openapi)\b`,
		`^(?:document|explain|describe) |\bdocuments (?:the|how|why|what|that|each|every|all|its)\b|\b(?:explain|describ)\w* (?:how|why|what|when|that)\b`,
		`\b(?:code|inline|header|package|todo|explanatory) comments?\b|\b(?:comments?|help) (?:\w+ ){0,3}(?:explain|describ|say|stat|not|warn|list)(?:e?s|e|ing)?\b`,
		`\b(?:setup|install\w*|build|upgrade) (?:instructions|steps)\b|\busage (?:example|section|instruction)|\b(?:architecture|sequence|er) diagram`,
		`\b(?:is|are|be|marked|as) (?:explained|described|commented|called out|deprecated)\b|\bhelp text\b|\bsection (?:explains|describes|mentions)\b|\b(?:example|sample) (?:config|file)|\benv example\b`,
		`документ(?:ац|ир)|文档|注释|ドキュメント|문서`,
	}, "|"))
	s.goesOn = regexp.MustCompile(`^(?:it |(?:the )?file |also |must |should |does not )*(?:say|explain|describe|cover|list|mention|show|include|contain|note|link)s?\b|` +
		`\b(?:sections?|examples?|links?|entry|typos?)\b`)
	s.output = regexp.MustCompile(`\w (?:returns|writes|serves|generates|renders|prints) (?:(?:an?|the|its|\w+ with) )?(?:\w{3,} )?$`)
	s.content = regexp.MustCompile(`\b(?:that|which|how|why|what|when|where|whether)\b.*`)
	s.demand = regexp.MustCompile(strings.Join([]string{
		`\w (?:is|are|must|should|shall|can|cannot|does|added|removed|fixed|works?|pass|passes|fails|succeeds)\b`,
		`\b(?:returns|rejects|accepts|supports|validates|responds|prints|handles) \w|\w (?:validates|gets?|returns?) (?:\d|$)|\w validates$`,
		`\b(?:implemented|enforced|validated|tested)\b|^(?:implement|fix|validate|enforce|works)\b|^(?:add|write) (?:\w+ )?tests?\b`,
	}, "|"))
	s.alsoDocumented = regexp.MustCompile(`^(?:(?:is|are|be|ist|sind|well|fully) )*(?:documented|dokumentiert)\b|` +
		`^(?:document|update|write|add) |^the (?:docs|documentation|readme|changelog)\b`)
	s.besideCode = regexp.MustCompile(`\b(?:tests?|code) and (?:the )?(?:docs|documentation|readme)\b|\b(?:docs|documentation|docstrings?|readme) and (?:an? |unit )?(?:tests?|code)\b`)
	return s
})

// AsksForDocumentation reports whether some part of the criterion asks for a comment or a page of a manual.
func (c Criterion) AsksForDocumentation() bool {
	return slices.ContainsFunc(clausesOf(c.subject()), isAboutDocument)
}

// AsksOnlyForDocumentation reports whether it asks for that and, as far as its words plainly show, for nothing else.
// The name of file, which may be "", counts as that of a document.
func (c Criterion) AsksOnlyForDocumentation(file string) bool {
	text := c.subject()
	if file != "" {
		text = strings.NewReplacer(path.Base(file), " docs ", shortName(file), " docs ").Replace(text)
	}
	text = strings.NewReplacer("e.g.", "", "i.e.", "").Replace(text)
	if mayBeList := strings.Contains(text, ":"); !mayBeList {
		text = strings.ReplaceAll(text, ";", "\n")
	}
	for i, sentence := range strings.Split(documentSyntax().sentenceEnd.ReplaceAllString(text, "\n$1"), "\n") {
		if hasOtherDemand(sentence, i > 0) {
			return false
		}
	}
	return slices.ContainsFunc(clausesOf(text), isAboutDocument)
}

// hasOtherDemand reports whether a sentence, or a clause of it that has a verb of its own, does not speak of documentation.
// followsDocument is set if an earlier sentence did.
func hasOtherDemand(sentence string, followsDocument bool) bool {
	syntax, isAbout := documentSyntax(), false
	for _, part := range syntax.partEnd.Split(sentence, -1) {
		for i, clause := range clausesOf(part) {
			switch {
			case i > 0 && !isAbout && syntax.alsoDocumented.MatchString(clause):
				return true
			case isAboutDocument(clause), (isAbout || followsDocument) && syntax.goesOn.MatchString(clause):
				isAbout = true
			case syntax.demand.MatchString(syntax.content.ReplaceAllString(clause, "")):
				return true
			}
			if isAbout && syntax.content.MatchString(clause) {
				break
			}
		}
	}
	phrase := words.Phrase(sentence)
	return !isAbout && phrase != "" || syntax.besideCode.MatchString(phrase)
}

// clausesOf returns the phrase of each clause of text.
func clausesOf(text string) (phrases []string) {
	for _, part := range documentSyntax().partEnd.Split(text, -1) {
		for _, clause := range documentSyntax().conjunction.Split(part, -1) {
			phrases = append(phrases, words.Phrase(clause))
		}
	}
	return phrases
}

func isAboutDocument(phrase string) bool {
	at := documentSyntax().document.FindStringIndex(phrase)
	return at != nil && !documentSyntax().output.MatchString(phrase[:at[0]])
}
