package prose

import (
	"html"
	"regexp"
	"strings"
	"sync"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/markdown"
)

var (
	tagPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<(/?)([A-Za-z][\w-]*)((?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*')|\s+open)*)\s*(/?)>|<!--|-->`)
	})
	indentedTagPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]+<`) })
	attributePattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w:-]+)=(?:"([^"]*)"|'([^']*)')`) })
)

// layoutTags gives the markdown that takes the place of each HTML tag for layout, and of its closing tag.
var layoutTags = [...]struct{ name, open, close string }{
	{"details", "\n\n", "\n\n---\n\n"}, {"p", "\n\n", "\n\n"}, {"div", "\n\n", "\n\n"}, {"blockquote", "\n\n", "\n\n"}, {"ul", "\n", "\n\n"}, {"ol", "\n", "\n\n"},
	{"li", "\n- ", ""}, {"tr", "\n- ", ""}, {"td", "", " | "}, {"th", "", " | "}, {"table", "\n\n", "\n\n"}, {"br", " ", ""},
	{"h1", "\n\n# ", "\n\n"}, {"h2", "\n\n## ", "\n\n"}, {"h3", "\n\n### ", "\n\n"}, {"h4", "\n\n#### ", "\n\n"}, {"summary", "\n\n##### ", "\n\n"},
	{"sub", "", ""}, {"sup", "", ""}, {"i", "", ""}, {"em", "", ""}, {"b", "**", "**"}, {"strong", "**", "**"}, {"code", "`", "`"}, {"del", "~~", "~~"}, {"s", "~~", "~~"},
}

// withoutXML rewrites HTML as markdown, and an XML element of a finding as labelled lines, so that one reader serves all three.
// A comment's text stays. So does any other tag, and all that is in a code span or block.
func withoutXML(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	var out strings.Builder
	isFolded, depth := strings.Contains(text, "<details"), 0
	rewrite := func(tag string) string {
		depth += strings.Count(tag, "<details") - strings.Count(tag, "</details")
		if tag == "<summary>" && depth > 1 {
			return "\n\n###### " // A fold inside another is a section of that.
		}
		return rewriteTag(tag, isFolded)
	}
	for span := range markdown.Spans(text) {
		if span.Kind != markdown.CodeSpan {
			span.Raw = tagPattern().ReplaceAllStringFunc(span.Raw, rewrite)
		}
		out.WriteString(span.Raw)
	}
	return indentedTagPattern().ReplaceAllString(out.String(), "<")
}

func rewriteTag(tag string, isFolded bool) string {
	parts := tagPattern().FindStringSubmatch(tag)
	isClosing, name, attributes := parts[1] != "", strings.ToLower(parts[2]), parts[3]
	if name == "" {
		return ""
	}
	isFindingField := !isFolded && (name == "summary" || name == "details")
	for _, layout := range layoutTags {
		if layout.name == name && !isFindingField {
			if isClosing {
				return layout.close
			}
			return layout.open
		}
	}
	var fields strings.Builder
	for _, attribute := range attributePattern().FindAllStringSubmatch(attributes, -1) {
		if word.Lookup(attribute[1]).Is(word.FindingField) {
			fields.WriteString("\n" + attribute[1] + ": " + html.UnescapeString(attribute[2]+attribute[3]))
		}
	}
	label, isLabel := statement.ReadLabel(name)
	isSeverity := label.Level != "" && !label.Is(word.TagOnly, word.FixField)
	switch term := word.Lookup(name); {
	case isSeverity && !isClosing:
		return "\n\n**" + name + "**\n" + fields.String() + "\n\n"
	case fields.Len() > 0 || term.Is(word.Problem) && !isClosing:
		return "\n\n---\n" + fields.String() + "\ndetail: "
	case term.Is(word.FindingField) && !isClosing:
		return "\n" + name + ": "
	case term.Is(word.FindingField) || isLabel:
		return "\n"
	}
	return tag
}
