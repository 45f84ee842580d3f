package criteria

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

var markSyntax = sync.OnceValue(func() (s struct{ item, inline, wikiHeading, wikiItem, jsonItem, nestedKey *regexp.Regexp }) {
	const counter = `(?:\d{1,3}|[A-Za-z]|[ivx]{2,4})`
	s.item = regexp.MustCompile(`^([ \t]*)(?:(?:\(?` + counter + `\)|[a-z]\.|[ivx]{2,4}\.|\[[ xX\d]?\]|\d{1,3}(?::| -)|\([/x]\)|[—·‣]|->)[ \t]+|` +
		`(?:<[uo]l>)?<li>|\d{1,3}[、）]|・|[\x{2190}-\x{2BFF}\x{1F300}-\x{1FAFF}\x{FE0F}]+[ \t]*|(?:\d+(?:\.\d+)+\.?[ \t]+|[A-Z]\.[ \t]+|-|\d{1,3}[.)])(\p{Lu}))`)
	s.inline = regexp.MustCompile(`(?:^|\s)(?:\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.|[•✅☐]|(?:- )?\[[ xX]\])\s`)
	s.wikiHeading = regexp.MustCompile(`(?m)^[ \t]*h([1-6])\. `)
	s.wikiItem = regexp.MustCompile(`^[ \t]*([#*]+) `)
	s.jsonItem = regexp.MustCompile(`(?m)^( *)(?:"([^"]*)": )?(?:"(.*)"|.*?),?$`)
	s.nestedKey = regexp.MustCompile(`(?m)^( +)(\w+:)$`)
	return s
})

// asMarkdown respells the lists that people type and markdown does not know, and the headings and lists of Jira and HTML. No line is added or lost.
func asMarkdown(brief string) string {
	syntax, lines := markSyntax(), strings.Split(brief, "\n")
	isWiki, written := syntax.wikiHeading.MatchString(brief), slices.Clone(lines)
	for i, line := range written {
		isWikiList := isWiki || isInRunOfTitles(written, i)
		if m := syntax.wikiHeading.FindStringSubmatch(line); m != nil {
			lines[i] = strings.Repeat("#", int(m[1][0]-'0')) + " " + line[len(m[0]):]
		} else if title, level := markdown.CutHTMLHeading(strings.TrimSpace(line)); level > 0 {
			lines[i] = strings.Repeat("#", level) + " " + title
		} else if text, isDone := strings.CutPrefix(strings.TrimSpace(line), "<done>"); isDone {
			lines[i] = "Done when: " + strings.TrimSuffix(text, "</done>")
		} else if m := syntax.wikiItem.FindStringSubmatch(line); m != nil && isWikiList && topicOfTitle(line, 1) == noTopic {
			lines[i] = strings.Repeat("  ", min(len(m[1]), markdown.MaxDepth)-1) + "- " + line[len(m[0]):]
		} else if m := syntax.item.FindStringSubmatch(line); m != nil && !isKnownTitle(line) {
			lines[i] = m[1] + "- " + m[2] + line[len(m[0]):]
		}
	}
	return strings.Join(lines, "\n")
}

// jsonAsList respells a brief that is a JSON object, as a tracker exports one, as nested lists. It returns any other as it is.
func jsonAsList(brief string) string {
	value := jsontext.Value(brief)
	if value.Kind() != '{' || value.Indent(jsontext.WithIndent("  ")) != nil {
		return brief
	}
	var list strings.Builder
	for _, m := range markSyntax().jsonItem.FindAllStringSubmatch(string(value), -1) {
		indent, key := strings.TrimPrefix(m[1], "  "), m[2]
		if key != "" {
			list.WriteString(indent + "- " + key + ":\n")
			indent += "  "
		}
		text, _ := jsontext.AppendUnquote(nil, `"`+m[3]+`"`) // it was valid in the document
		if bytes.ContainsRune(text, '\n') {
			list.WriteString("\n" + indent + strings.ReplaceAll(string(text), "\n", "\n"+indent) + "\n")
		} else if len(text) > 0 {
			list.WriteString(indent + "- " + string(text) + "\n")
		}
	}
	return list.String()
}

// isInRunOfTitles reports whether line i and one beside it start with "# ". Those are the items of a numbered list.
func isInRunOfTitles(lines []string, i int) bool {
	isTitle := func(i int) bool { return i < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[i]), "# ") }
	followsOne := i > 0 && isTitle(i-1)
	return isTitle(i) && (followsOne || isTitle(i+1))
}

// isKnownTitle reports whether a line is a title that gavel knows.
func isKnownTitle(line string) bool {
	named, _ := topicOf(strings.TrimSpace(line), 0)
	return named != noTopic
}

// inlineItems splits a list that is written on one line, as in a table's cell: with <br> or <li>, or as "(1) this (2) that".
func inlineItems(text string) (items []string) {
	const separator = "\n"
	marker := markSyntax().inline
	isCounted := marker.MatchString(text) && marker.FindStringIndex(text)[0] == 0
	var broken strings.Builder
	for span := range markdown.Spans(text) {
		if span.Kind == markdown.ProseSpan {
			if span.Raw = markdown.WithoutTags(span.Raw); isCounted {
				span.Raw = marker.ReplaceAllString(span.Raw, separator)
			}
		}
		broken.WriteString(span.Raw)
	}
	for piece := range strings.SplitSeq(broken.String(), separator) {
		lines, _ := markdown.Lines(asMarkdown(strings.TrimSpace(piece)))
		isLaterStep := isStep(piece) && !strings.HasPrefix(words.Phrase(piece), "given ")
		switch {
		case len(lines) == 0 || isPlaceholder(piece):
		case isLaterStep && items != nil && strings.HasPrefix(words.Phrase(items[len(items)-1]), "given "):
			items[len(items)-1] += " " + lines[0].Text
		default:
			items = append(items, lines[0].Text)
		}
	}
	return items
}
