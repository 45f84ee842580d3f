// Package trace follows a piece of code from one round of review to the next, and says whether it was edited.
// Layout and comments play no part, and neither does where in the project the code is. Only digests of code are kept.
package trace

import (
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/parallel"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// Version is one version of a change. It reads each file when it is first needed, so it is not safe for concurrent use.
type Version struct {
	change   change.Change
	contents map[string]string
	// hunksChecked is set when the hunks of each file that contents lacks are known to show which added lines are comments.
	hunksChecked bool
	files        map[string]*file
	// shown holds what the hunks show of each changed file after the change.
	shown map[string]*shownFile
	tally tally

	// search finds all the code that is being looked for, and inChange holds its result in shown, for each view.
	search   *search
	inChange map[view]map[Digest]holders
	// uncounted holds the places that CountCopies has yet to complete.
	uncounted map[string][]*Place
	// copiesBefore holds, for those that follow an earlier place, how many copies its code had then.
	copiesBefore map[*Place]Piece
}

// NewVersion takes a change and files after it. A file that s lacks is empty.
func NewVersion(c change.Change, s change.Snapshot) *Version {
	v := &Version{change: c, contents: s.Files, hunksChecked: s.HunksChecked, files: map[string]*file{}, uncounted: map[string][]*Place{}}
	v.copiesBefore = map[*Place]Piece{}
	v.Expect(nil, nil)
	return v
}

// Expect names the places and fixes that will be asked about, so that one search of each file finds them all.
// It changes no answer.
func (v *Version) Expect(places []*Place, fixes []*Fix) {
	var digests []Digest
	for _, p := range places {
		digests = append(digests, p.Around)
		for _, piece := range p.pieces() {
			digests = append(digests, piece.Digest)
		}
	}
	for _, f := range fixes {
		digests = append(digests, f.Code)
	}
	v.lookFor(digests)
}

func (v *Version) lookFor(digests []Digest) {
	v.search, v.inChange = newSearch(digests...), map[view]map[Digest]holders{}
}

// offsets returns where a text has some code.
func (v *Version) offsets(t *text, code Digest) []int {
	if !v.search.wanted[code] {
		return newSearch(code).in(t)[code]
	}
	return t.find(v.search)[code]
}

// view says whether a text has its comments.
type view bool

const bare, commented view = false, true

// file is the content of a file, and the texts that have been made of it.
type file struct {
	path, content   string
	language        *syntax.Language
	bare, commented *text
	checksum        uint32
	// onBase is the code that it has before the change. Only Removal needs it.
	onBase *text
}

func languageOf(path string) *syntax.Language {
	l := syntax.Of(path).Doubting()
	l.IsDocumentation = MayBeDocument(path)
	return &l
}

// MayBeDocument reports whether a file is documentation, or plain text that no build tool is known to read.
func MayBeDocument(path string) bool {
	name := strings.ToLower(path)
	isPlainText := strings.HasSuffix(name, ".txt") && !words.ContainsAny(name, "requirements", "constraints", "cmakelists")
	return isPlainText || syntax.Of(path).IsDocumentation
}

func (v *Version) file(path string) *file {
	if v.files[path] == nil {
		content := v.contents[path]
		v.files[path] = &file{path: path, content: content, language: languageOf(path), checksum: crc32.ChecksumIEEE([]byte(content))}
	}
	return v.files[path]
}

func (f *file) text(w view) *text {
	switch {
	case w == commented && f.commented == nil:
		f.commented = newText(f.language, f.content, w)
	case w == bare && f.bare == nil:
		f.bare = newText(f.language, f.content, w)
	}
	if w == commented {
		return f.commented
	}
	return f.bare
}

// shownFile is what the hunks of a file show of it after the change.
type shownFile struct {
	file
	changed change.File
	// added and afterRemoval list lines of its content, in order.
	added, afterRemoval []int
}

func newShownFile(f change.File) *shownFile {
	s := shownFile{changed: f}
	var after strings.Builder
	next := 1
	for line := range f.Lines() {
		if line.Op == change.Remove {
			s.afterRemoval = append(s.afterRemoval, next)
			continue
		}
		if line.Op == change.Add {
			s.added = append(s.added, next)
		}
		after.WriteString(line.Text)
		after.WriteByte('\n')
		next++
	}
	s.file = file{path: f.Path, content: after.String(), language: languageOf(f.Path)}
	return &s
}

// HunksMislead reports whether a file's hunks, read alone, take an added line of a comment for code, or one of code for a comment.
// content is the file after the change.
func HunksMislead(f change.File, content string) bool {
	shown := newShownFile(f)
	alone, whole, added := shown.text(bare), newText(shown.language, content, bare), shown.added
	for line := range f.Lines() {
		if line.Op != change.Add {
			continue
		}
		if (alone.line(added[0]) == "") != (whole.line(line.New) == "") {
			return true
		}
		added = added[1:]
	}
	return false
}

func (v *Version) shownFiles() map[string]*shownFile {
	if v.shown == nil {
		all := make([]*shownFile, len(v.change.Files))
		parallel.Each(v.change.Files, func(i int, f change.File) { all[i] = newShownFile(f) })
		v.shown = make(map[string]*shownFile, len(all))
		for _, s := range all {
			v.shown[s.path] = s
		}
	}
	return v.shown
}

// holders lists the changed files whose hunks show some code, in order, and counts its copies there.
type holders struct {
	paths  []string
	copies int
}

func (v *Version) holdersOf(code Digest, w view) holders {
	if !v.search.wanted[code] {
		return v.searchChange(newSearch(code), w)[code]
	}
	if v.inChange[w] == nil {
		v.inChange[w] = v.searchChange(v.search, w)
	}
	return v.inChange[w][code]
}

func (v *Version) searchChange(s *search, w view) map[Digest]holders {
	shown, all := slices.Collect(maps.Values(v.shownFiles())), map[Digest]holders{}
	slices.SortFunc(shown, func(a, b *shownFile) int { return strings.Compare(a.path, b.path) })
	parallel.Each(shown, func(_ int, f *shownFile) { f.text(w).find(s) })
	for _, f := range shown {
		for code, offsets := range f.text(w).find(s) {
			h := all[code]
			all[code] = holders{append(h.paths, f.path), h.copies + len(offsets)}
		}
	}
	return all
}

// piece counts the copies of some code in a file, and in what the change shows of the others.
func (v *Version) piece(code Digest, path string, w view) Piece {
	p := Piece{code, len(v.offsets(v.file(path).text(w), code)), v.holdersOf(code, w).copies}
	if own := v.shownFiles()[path]; own != nil {
		p.Elsewhere -= len(v.offsets(own.text(w), code))
	}
	return p
}
