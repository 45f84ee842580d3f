package prose

import (
	"regexp"
	"strings"
	"sync"

	word "github.com/gavel/gavel/findings/internal/vocabulary"
	"github.com/gavel/gavel/findings/reply/internal/statement"
	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
)

// keyPattern matches the start of a line of YAML: any dash, the key, and any mark that opens a block scalar.
var keyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(- |)([a-z][\w\[\]-]*):( +[|>][+-]?$)?`) })

// withoutYAML makes labelled lines of a text that is all YAML. It puts a fence around front matter, which describes
// a document and states no verdict.
func withoutYAML(text string) string {
	if matter, body := markdown.CutFrontMatter(text); matter != "" && !strings.Contains(matter, "~~~") {
		return "~~~yaml" + matter + "~~~" + body
	}
	if keyPattern().MatchString(text) && words.ContainsAny(text, ": |", ": >") && !strings.Contains(text, "\n```") {
		return flatten(text)
	}
	return text
}

// flatten lines up the lines of a code block, so that none is taken for code again, and puts each block scalar on the line
// of its key. A line with a severity of its own ends the scalar, so that it is still read as a finding.
func flatten(text string) string {
	var out strings.Builder
	key, keyColumn := word.Term{}, -1
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		column := strings.Index(line, content)
		if keyColumn >= 0 && (content == "" || column > keyColumn) {
			if n := lineNode(content, false); n.level == "" || n.isBadge() && key.Is(word.RatingField, word.TitleField) {
				out.WriteString(" " + content)
				continue
			}
		}
		keyColumn = -1
		if match := keyPattern().FindStringSubmatch(content); match != nil && match[3] != "" {
			content, key, keyColumn = strings.TrimSuffix(content, match[3]), word.Lookup(match[2]), column+len(match[1])
		}
		out.WriteString("\n" + content)
	}
	return strings.ReplaceAll(out.String(), "\nsecurity_concerns: ", "\n\nsecurity_concerns:\n- ") // pr-agent's list of one
}

// isEmptyListInYAML reports whether text is "findings: []", beside at most some harmless keys, and lists that hold only "none".
func isEmptyListInYAML(text string) (found bool) {
	if isCutAtKey := strings.HasSuffix(strings.TrimRight(text, " \n-"), ":"); isCutAtKey {
		return false
	}
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch key := word.Lookup(name); {
		case key.Is(word.ListField) && value == "[]":
			found = true
		case strings.HasPrefix(name, "```"), key.Is(word.HarmlessField, word.HeadField), value == "" && statement.IsOnlyNone(line):
		case strings.HasSuffix(name, ":") && statement.ClaimsNothing(name):
		case !key.Is(word.StatusField) || !word.Lookup(value).Is(word.Finished, word.Approval):
			return false
		}
	}
	return found
}
