package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/markdown"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// A list of stages may be written in any form, with remarks and titles between its ids. What is read here only orders the
// slices. It never declares a wave, so it raises no problem.

var listingSyntax = sync.OnceValue(func() (s struct{ opening, remark *regexp.Regexp }) {
	s.opening = regexp.MustCompile(`(?i)(?:^[\W\d]*|[.;,>→] )(wave|` + strings.Join(phaseNouns, "|") + `) (\d+)\b`)
	s.remark = regexp.MustCompile(`\([^()]*\)`)
	return s
})

// readListedStages puts each slice in the first stage that a section lists it in: on a line or a row that opens with the stage,
// or at the start of a line below that.
func (r *resolver) readListedStages(source *sourceFile, section card.Outside, rows []card.Loose) {
	for _, row := range rows {
		if m := listingSyntax().opening.FindStringSubmatch(row.Label); m != nil {
			r.listIn(stageNamed(m[1], m[2]), listingSyntax().remark.ReplaceAllString(row.Rest, ""), source, row.Line)
		}
	}
	var open stage
	if isOverCards := len(source.between(section.Line, section.End)) > 0; !isOverCards {
		open = r.readListing(open, source, section.Line)
	}
	for _, l := range section.Text {
		if l.Line != section.Line {
			open = r.readListing(open, source, l.Line)
		}
	}
}

// readListing reads one line under the stage open, which may be none. It returns the stage that the line ends in.
func (r *resolver) readListing(open stage, source *sourceFile, line int) stage {
	syntax := listingSyntax()
	text := syntax.remark.ReplaceAllString(markdown.WithoutMarkup(source.Lines[line-1]), "")
	openings := syntax.opening.FindAllStringSubmatchIndex(text, -1)
	if openings == nil && open != (stage{}) {
		item := strings.TrimLeft(text, " \t-*+[]x.0123456789")
		if ids, _ := r.cutIDs(item); ids != "" {
			r.listIn(open, item, source, line)
		}
	}
	for i, at := range openings {
		end := len(text)
		if i+1 < len(openings) {
			end = openings[i+1][0]
		}
		open = stageNamed(text[at[2]:at[3]], text[at[4]:at[5]])
		r.listIn(open, text[at[1]:end], source, line)
	}
	return open
}

// stageNamed returns the stage with a noun and a number. Its waves count from 1, so that wave 0 differs from none.
func stageNamed(noun, number string) stage {
	if n, _ := strconv.Atoi(number); strings.EqualFold(noun, "wave") {
		return stage{wave: n + 1}
	}
	return stage{phase: card.Key(noun+" "+number) + " "}
}

// listIn puts in a stage the slices that a text names before any word, such as "after", that relates them to others.
func (r *resolver) listIn(at stage, text string, source *sourceFile, line int) {
	all := tokens(text)
	relates := func(word string) bool {
		return !words.ContainsAny(word, "then", "first") && cueOf(strings.ToLower(word), false).isDirected()
	}
	if end := slices.IndexFunc(all, relates); end >= 0 {
		all = all[:end]
	}
	m := r.slicesAmong(all, subject{})
	for i, named := range m.named {
		if r.total += len(named); m.isGroup[i] || r.total > maxPairs {
			continue
		}
		for _, s := range named {
			s.listedIn = stage{cmp.Or(s.listedIn.phase, at.phase), cmp.Or(s.listedIn.wave, at.wave)}
			r.listsStage[lineOf{source, line}] = true
		}
	}
}

// lineOf is a line of a file.
type lineOf struct {
	source *sourceFile
	line   int
}
