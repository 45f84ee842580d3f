package failureclasses

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gavel/gavel/findings/change"
)

// Slice is what is said about one change.
type Slice struct {
	// Title is the pull request's. When it is empty, the subjects of Commits stand in for it.
	Title  string
	Labels []string
	Branch string
	// Description is the card or the pull request's text, as markdown.
	Description string
	// Commits holds the whole message of each commit, oldest first.
	Commits []string
}

// claims is what a slice says about itself, under a policy.
type claims struct {
	Slice
	policy Policy
	// declared holds the value of each Failure-Class line.
	declared []string
}

func readClaims(s Slice, p Policy) claims {
	c := claims{Slice: s, policy: p}
	c.Title = strings.TrimSpace(s.Title)
	var visible []string
	for _, l := range readDocument(withLineFeeds(s.Description)).lines {
		if l.kind != fencedLine {
			visible = append(visible, l.text)
		}
	}
	c.declared = declarations(visible)
	for _, message := range s.Commits {
		c.declared = append(c.declared, declarations(strings.Split(message, "\n"))...)
	}
	return c
}

// declarations returns the values of the Failure-Class lines. A template's line that was left empty,
// or answered "none", declares nothing.
func declarations(lines []string) []string {
	var values []string
	listing := false
	for _, text := range lines {
		found := cutLabel(strings.TrimSpace(text))
		name, value := phrase(found.name), phrase(found.rest)
		_, hasID := firstMention(found.rest)
		switch {
		case name == "failure class" || name == "failure classes":
			listing = found.rest == ""
			if hasID || found.marked && strings.Contains(found.name, "-") && !slices.Contains([]string{"", "none", "n a", "na", "no"}, value) {
				values = append(values, found.rest)
			}
		case listing:
			id, _, leads := splitHeading(text)
			listing = leads
			if leads {
				values = append(values, id)
			}
		}
	}
	return values
}

// titles returns the title or, when there is none, the subject of each commit.
func (c claims) titles() []string {
	if c.Title != "" {
		return []string{c.Title}
	}
	var subjects []string
	for _, message := range c.Commits {
		subject, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
		subjects = append(subjects, strings.TrimSpace(subject))
	}
	return subjects
}

// fixScope reports whether a title starts with a word for a fix, and returns the scope in brackets after it.
// Neither "fix_words" nor "fixed-width" starts with one.
func (c claims) fixScope(title string) (scope string, isFix bool) {
	notWord := func(r rune) bool { return !isAlnum(r) }
	title = strings.TrimLeftFunc(strings.ToLower(title), notWord)
	// A forge puts these in front of a title while the change is a draft.
	for _, draft := range []string{"draft:", "draft]", "draft)", "wip:", "wip]"} {
		title = strings.TrimLeftFunc(strings.TrimPrefix(title, draft), notWord)
	}
	for _, word := range c.policy.FixWords {
		rest, ok := strings.CutPrefix(title, strings.ToLower(word))
		if ok && strings.IndexFunc(rest, isAlnum) != 0 && !strings.HasPrefix(rest, "_") && !strings.HasPrefix(title, "fixed-") {
			if inner, scoped := strings.CutPrefix(rest, "("); scoped {
				scope, _, _ = strings.Cut(inner, ")")
			}
			return strings.TrimSpace(scope), true
		}
	}
	return "", false
}

// signal says what marks the change as a fix, and is empty for any other change.
func (c claims) signal() string {
	signal := ""
	for _, title := range c.titles() {
		if scope, isFix := c.fixScope(title); isFix {
			source := "title"
			if c.Title == "" {
				source = "commit"
			}
			signal = fmt.Sprintf("the %s %q", source, short(title))
			if !hasFold(c.policy.ExemptScopes, scope) {
				break
			}
		}
	}
	switch label := c.label(c.policy.FixLabels); {
	case signal != "":
		return signal
	case label != "":
		return fmt.Sprintf("the label %q", label)
	case len(c.declared) > 0:
		return "a Failure-Class line"
	case c.onFixBranch():
		return fmt.Sprintf("the branch %q", c.Branch)
	}
	return ""
}

// exemption says why a fix needs no class, and is empty when it needs one.
func (c claims) exemption(files []change.File) string {
	exempt := matcher{globs: c.policy.ExemptPaths}
	if scope := c.exemptScope(); scope != "" {
		return fmt.Sprintf("its scope is %q", scope)
	}
	if len(files) > 0 && len(exempt.globs) > 0 && !slices.ContainsFunc(files, func(f change.File) bool {
		return !exempt.covers(f.Path) || !exempt.covers(f.Source())
	}) {
		return "it touches only " + strings.ReplaceAll(strings.Join(exempt.globs, ", "), anyMarkdown, "*.md") + " files"
	}
	if label := c.label(c.policy.ExemptLabels); label != "" && !c.onFixBranch() {
		return fmt.Sprintf("it has the label %q", label)
	}
	return ""
}

// exemptScope returns the scope that exempts the change. One commit's scope does not speak for another commit
// that is a fix, nor for one that is not when something else marks the change as a fix.
func (c claims) exemptScope() string {
	marked := len(c.declared) > 0 || c.label(c.policy.FixLabels) != "" || c.onFixBranch()
	exempt := ""
	for _, title := range c.titles() {
		if scope, isFix := c.fixScope(title); isFix && hasFold(c.policy.ExemptScopes, scope) {
			exempt = scope
		} else if isFix || marked {
			return ""
		}
	}
	return exempt
}

// label returns the first of wanted that the slice has.
func (c claims) label(wanted []string) string {
	for _, label := range wanted {
		if hasFold(c.Labels, label) {
			return label
		}
	}
	return ""
}

func (c claims) onFixBranch() bool {
	return c.Branch != "" && slices.ContainsFunc(c.policy.FixBranches, func(glob string) bool { return doublestar.MatchUnvalidated(glob, c.Branch) })
}

// cited returns the ids in the titles and Failure-Class lines. In a title, a slug counts only with "FC" in capitals
// or when the registry knows it, because fc-cache is a program.
func (c claims) cited(known map[string][]*Class) []string {
	var ids []string
	for _, title := range c.titles() {
		for m := range mentions(title) {
			// A title made from a branch's name runs on: "Fix/FC-07-empty-orders".
			if number, _, _ := strings.Cut(m.id[len(idPrefix):], "-"); isNumber(number) && known[idKey(m.id)] == nil {
				m.id = idPrefix + number
			}
			if key := idKey(m.id); unicode.IsUpper(rune(title[m.start+1])) || key[0] == '#' || known[key] != nil {
				ids = append(ids, m.id)
			}
		}
	}
	for _, value := range c.declared {
		for m := range mentions(plain(value)) {
			ids = append(ids, m.id)
		}
	}
	return ids
}

func hasFold(list []string, want string) bool {
	return slices.ContainsFunc(list, func(s string) bool { return strings.EqualFold(strings.TrimSpace(s), want) })
}
