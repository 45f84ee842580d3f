package posting

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// LineComment is a comment on lines of the diff.
type LineComment struct {
	// OldFile is the file's name on the base.
	File, OldFile string
	// Line and EndLine are in the head, and in one hunk. OldLine is Line's number on the base, or 0 if it is added.
	Line, EndLine, OldLine int
	Body                   string
}

// maxLineComments bounds the findings of a round that get a comment, since forges limit how fast content is made.
const maxLineComments = 50

const threadStart, threadEnd = "<!-- gavel:finding ", " -->\n"

const whereCommandsGo = "<br><sub>Give that command as a comment on the pull request. gavel does not read replies here.</sub>"

// Lines is what a post does on the lines of the diff.
type Lines struct {
	// Add holds the comments that the round's findings still lack.
	Add []LineComment
	// Edit holds, with a new Body, the threads that may show a secret which gavel has learnt of since.
	Edit []Thread
	// Resolve holds the threads whose findings are settled.
	Resolve []Thread
}

// Lines returns what the round changes among the page's threads.
func (p *Page) Lines(r *Round, threads []Thread, w Writer) Lines {
	var add []LineComment
	discussed, unclaimed := p.sortThreads(r, threads)
	placed, reworded := 0, map[string]*coordinator.Group{}
	for i := 0; i < len(r.Decision.Kept) && placed < maxLineComments; i++ {
		g := &r.Decision.Kept[i]
		if g.Severity < findings.Major {
			break
		}
		comment, isWhole := place(g, r.Record.Change)
		// A finding that is said in other words has another id, and keeps the thread that it had.
		earlier := slices.IndexFunc(unclaimed, func(t Thread) bool { return t.File == g.File })
		switch {
		case discussed[g.ID]:
		case g.History == coordinator.Persisting && earlier >= 0:
			reworded[unclaimed[earlier].finding()] = g
			unclaimed = slices.Delete(unclaimed, earlier, earlier+1)
		case comment.Line == 0:
			continue
		default:
			var suggestion render.Suggestion
			if isWhole {
				suggestion = w.suggestion(r, g)
			}
			comment.Body = w.threadBody(r.Decision, g, suggestion)
			add = append(add, comment)
		}
		placed++
	}
	return Lines{Add: add, Edit: p.edits(r, threads, reworded, w), Resolve: settled(r.Decision, unclaimed)}
}

func (w Writer) threadBody(d *coordinator.Decision, g *coordinator.Group, s render.Suggestion) string {
	body := threadStart + g.ID + threadEnd + w.Hide(render.LineComment(d, g, s))
	if !w.ThreadsTakeCommands {
		body += whereCommandsGo
	}
	return body
}

// suggestion returns the one for a comment that is on all of a finding's lines.
func (w Writer) suggestion(r *Round, g *coordinator.Group) render.Suggestion {
	advice, code := r.replacement(g)
	return render.Suggestion{Style: w.Suggestions, Advice: advice, Code: code}
}

// edits returns gavel's threads that need another body, with that body. reworded holds the findings that have a thread
// under an earlier id, by that id.
func (p *Page) edits(r *Round, threads []Thread, reworded map[string]*coordinator.Group, w Writer) (edits []Thread) {
	for _, t := range threads {
		id := t.finding()
		if id == "" || t.Author != p.Self {
			continue
		}
		g := reworded[id]
		if i := slices.IndexFunc(r.Decision.Kept, func(g coordinator.Group) bool { return g.ID == id }); i >= 0 {
			g = &r.Decision.Kept[i]
		}
		if body := w.rewritten(r, t, g); body != t.Body {
			t.Body = body
			edits = append(edits, t)
		}
	}
	return edits
}

// sortThreads returns the ids of the findings that have a thread of gavel's, and the threads whose finding the round
// no longer has under that id, the open ones first.
func (p *Page) sortThreads(r *Round, threads []Thread) (discussed map[string]bool, unclaimed []Thread) {
	counts := map[string]bool{}
	for _, g := range slices.Concat(r.Decision.Kept, r.Decision.Unverified) {
		counts[g.ID] = true
	}
	for _, gap := range r.Decision.Gaps {
		counts[gap.Subject] = counts[gap.Subject] || gap.Code == coordinator.NotReportedAgain
	}
	discussed = map[string]bool{}
	var resolved []Thread
	for _, t := range threads {
		id := t.finding()
		if id == "" || t.Author != p.Self {
			continue
		}
		switch discussed[id] = true; {
		case counts[id]:
		case t.Resolved:
			resolved = append(resolved, t)
		default:
			unclaimed = append(unclaimed, t)
		}
	}
	return discussed, append(unclaimed, resolved...)
}

// finding returns the id of the finding that gavel began a thread for, or "".
func (t Thread) finding() string {
	rest, isOurs := strings.CutPrefix(t.Body, threadStart)
	if !isOurs {
		return ""
	}
	id, _, _ := strings.Cut(rest, " ")
	return id
}

// settled returns the open threads whose findings are resolved or dismissed. One whose finding is merely not reported
// is settled only when nothing grave is unproven and every reviewer has finished, and no finding on its file may be it.
func settled(d *coordinator.Decision, unclaimed []Thread) []Thread {
	isClosed, mayPersist := map[string]bool{}, map[string]bool{}
	for _, blocker := range d.Resolved {
		isClosed[blocker.ID] = true
	}
	for _, g := range d.Suppressed {
		isClosed[g.ID] = isClosed[g.ID] || g.Dismissal != ""
	}
	for _, g := range d.Unverified {
		mayPersist[g.File] = true
	}
	isUnsure := slices.ContainsFunc(d.Reviewers, func(r coordinator.Reviewer) bool { return r.Status != findings.OK }) ||
		slices.ContainsFunc(d.Gaps, func(g coordinator.Gap) bool { return g.Severity == findings.Blocker })
	return slices.DeleteFunc(unclaimed, func(t Thread) bool {
		isGone := isClosed[t.finding()] || !isUnsure && !mayPersist[t.File]
		return t.Resolved || !isGone
	})
}

// place returns a comment on the lines of a finding that the first hunk with any of them shows, and whether those are all
// of them. The comment's Line is 0 if the diff shows none.
func place(g *coordinator.Group, c change.Change) (comment LineComment, isWhole bool) {
	i, found := slices.BinarySearchFunc(c.Files, g.File, func(f change.File, path string) int { return cmp.Compare(f.Path, path) })
	if !found || g.Line == 0 {
		return LineComment{}, false
	}
	file, last := c.Files[i], max(g.Line, g.EndLine)
	comment.File, comment.OldFile = file.Path, file.Source()
	for _, hunk := range file.Hunks {
		for line := range hunk.Lines() {
			if line.Op == change.Remove || line.New < g.Line || line.New > last {
				continue
			}
			if comment.Line == 0 && line.Op == change.Keep {
				comment.OldLine = line.Old
			}
			comment.Line, comment.EndLine = cmp.Or(comment.Line, line.New), line.New
		}
		if comment.Line != 0 {
			break
		}
	}
	return comment, comment.Line == g.Line && comment.EndLine == last
}
