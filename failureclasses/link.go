package failureclasses

import (
	"slices"
	"strings"
)

// maxTarget bounds how much a link's definition can add to each use of it.
const maxTarget = 256

// withInlineLinks drops each definition "[name]: target", and writes its target into the links that use it.
func withInlineLinks(lines []line) []line {
	targets := map[string]string{}
	lines = slices.DeleteFunc(lines, func(l line) bool {
		if l.kind != proseLine || l.opensItem || l.text[0] != '[' {
			return false
		}
		name, rest, _ := strings.Cut(l.text[1:], "]: ")
		target, title, _ := strings.Cut(strings.TrimSpace(rest), " ")
		if target == "" || len(target) > maxTarget || strings.Contains(name, "]") || title != "" && !strings.ContainsAny(title[:1], `"'(`) {
			return false
		}
		targets[strings.ToLower(name)] = target
		return true
	})
	for i, l := range lines {
		if len(targets) == 0 || l.kind != proseLine || !strings.Contains(l.text, "]") {
			continue
		}
		var out strings.Builder
		for s := range spans(l.text) {
			if s.kind == proseSpan {
				s.raw = inlineLinks(s.raw, targets)
			}
			out.WriteString(s.raw)
		}
		lines[i].text = out.String()
	}
	return lines
}

// inlineLinks rewrites "[text][name]", "[name][]" and "[name]".
func inlineLinks(prose string, targets map[string]string) string {
	var out strings.Builder
	for part := range strings.SplitAfterSeq(strings.ReplaceAll(prose, "][]", "]"), "]") {
		open := strings.LastIndexByte(part, '[')
		name, closed := strings.CutSuffix(part[open+1:], "]")
		switch target := targets[strings.ToLower(name)]; {
		case open < 0 || !closed || target == "":
			out.WriteString(part)
		case open == 0 && strings.HasSuffix(out.String(), "]"):
			out.WriteString("(" + target + ")")
		default:
			out.WriteString(part + "(" + target + ")")
		}
	}
	return out.String()
}
