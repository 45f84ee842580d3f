package trial

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/words"
)

// fix is a past fix, less all that would give it away. The tree with the bug is the parent's, and the tree without it
// is the parent's with the fix's code. Tests, the registry and the docs are the same in both.
type fix struct {
	commit, parent git.Commit
	// code holds the paths at which the two trees differ, and shown the commit's changes to them.
	code  []string
	shown []change.File
	// size is about how many bytes a reviewer is given. edit is the same for two commits that make the same change.
	size int
	edit string
	// hidden holds the files and directories that neither tree has.
	hidden []string
	// before and after hold the contents of the files that are not as the parent and the commit have them.
	before, after map[string]string

	// giveaways holds the texts that name the fix: see giveawaysOf.
	giveaways []string
	// conceals reports whether a file of the user's checkout could tell a reviewer the answer.
	conceals func(path string) bool
	// inParent remembers whether the parent has each file that was asked about.
	inParent map[string]bool
}

// changelogs and documents match the files in which a project describes its own fixes.
var (
	changelogs = []string{
		"{CHANGELOG,ChangeLog,CHANGES,HISTORY,NEWS,RELEASE_NOTES,RELEASE-NOTES}{,.txt,.md,.rst}", "{Changelog,changelog,Changes,History}{.txt,.md,.rst}",
		"Changes", "{.changeset,.changes,changelog.d,newsfragments,releasenotes}/",
	}
	documents = []string{"*.{md,mdx,markdown,rst,adoc}", "/{doc,docs}/"}
)

// likelyTests matches more tests than the gate's default does. A product's own code may have these names, which the gate
// must not excuse. A trial that withholds such code shows less of a fix, and one that shows a test gives the answer away.
var likelyTests = []string{
	"{e2e,cypress,playwright,spec,specs,fixtures,__e2e__,step_definitions,androidTest,integrationTest,testFixtures,Test,Tests}/", "**/features/{steps,support}/",
	"*{-,_,.}{test,tests,e2e}/", "*{Test,Tests,.Specs}/", "*.t", "*{.,-,_}{e2e,spec,unittest,test,tests}.*", "test-*.*",
	"*{IT,Spec,Test,Tests}.{java,kt,scala,groovy,cs,fs,cc,cpp,m,hs}",
}

// ownDir holds rulings and runs, which may be about the very bug.
const ownDir = ".gavel"

// separate tells a fix's code from its tests and its description. parent is the tree before it.
func separate(past failureclasses.PastFix, parent change.Tree, policy failureclasses.Policy, message string, like CommentsLike) (*fix, error) {
	if past.TestPaths == nil {
		past.TestPaths = append(past.TestPaths.Globs(), likelyTests...)
	}
	undo, err := past.Undo()
	if err != nil {
		return nil, err
	}
	registry := append(policy.Candidates(), failureclasses.Policy{}.Candidates()...)
	records := append([]string{ownDir, coordinator.ConfigFile, policy.LawsPath()}, registry...)
	isChangelog, isDocument := glob.Compile(changelogs...).Match, glob.Compile(documents...).Match
	isRecord := func(path string) bool { return isWithin(path, records) || isChangelog(path) }

	f := &fix{hidden: []string{ownDir}, giveaways: giveawaysOf(past, message), inParent: map[string]bool{}}
	f.code = slices.DeleteFunc(undo.Paths(), func(path string) bool { return isRecord(path) || isDocument(path) && !past.InMechanism(path) })
	if past.Known != nil {
		f.hidden = append(f.hidden, registry...)
	}
	touched := map[string]bool{}
	for _, file := range past.Files {
		touched[file.Path], touched[file.Source()] = true, true
		// The old version of a test that had to be rewritten may demand the bug.
		if _, removed := file.Stat(); removed > 0 && slices.Contains(undo.TestMaterial, file.Source()) {
			f.hidden = append(f.hidden, file.Source())
		}
	}
	isTest := past.TestPaths.Matcher()
	isFixture := func(path string) bool { return isTest(path) || isWithin(path, f.hidden) }
	f.conceals = func(path string) bool { return touched[path] || isRecord(path) || isFixture(path) }

	inlineTests, err := f.hideEarlierTests(past, parent, touched)
	if err != nil {
		return nil, err
	}
	old, fixed, err := f.cleanCode(parent, past.Head, inlineTests, like)
	if err != nil {
		return nil, err
	}
	if err := like.checkNoCommentIsLeft(old, fixed, f.giveaways); err != nil {
		return nil, err
	}
	if word := tellingWord(old.withPaths(f.code), fixed.withPaths(f.code), f.giveaways); word != "" {
		return nil, unusableError(fmt.Sprintf("a name or a string that it adds says %q, which would tell a reviewer that it is a fix", word))
	}
	for _, path := range f.code {
		f.edit += path + " " + old.digests[path] + " " + fixed.digests[path] + "\n"
	}
	f.shown = slices.DeleteFunc(slices.Clone(past.Files), func(file change.File) bool { return !slices.Contains(f.code, file.Path) })
	if !slices.ContainsFunc(f.shown, func(file change.File) bool { return file.NotShown == "" && len(file.Hunks) > 0 }) {
		return nil, unusableError("it changes no code that a reviewer could read, beside tests and documents")
	}
	f.size = packetSize(f.shown)
	return f, nil
}

func packetSize(shown []change.File) int {
	const instructions = 4 << 10
	size := instructions
	for _, file := range shown {
		for _, hunk := range file.Hunks {
			size += len(hunk.Text)
		}
	}
	return size
}

// hideEarlierTests hides the fixtures that were committed before the fix. It returns the names of the tests that are in
// files of the project's own code, which must stay.
func (f *fix) hideEarlierTests(past failureclasses.PastFix, parent change.Tree, touched map[string]bool) (inline map[string][]string, err error) {
	inline = map[string][]string{}
	for _, test := range past.Fixtures {
		if test.Directory {
			continue
		}
		old, _, err := change.ReadFile(parent, test.Path)
		if err != nil {
			return nil, err
		}
		switch {
		case slices.Contains(f.code, test.Path), proof.HasInlineTests(old):
			inline[test.Path] = append(inline[test.Path], test.Name)
		case !touched[test.Path], proof.HoldsTest(old, test.Name):
			f.hidden = append(f.hidden, test.Path)
		}
	}
	return inline, nil
}

// cleanCode takes out of both versions of the code the tests, and each comment that has a giveaway or that the other
// lacks: one that a fix adds or removes is often about the bug. A file that is then unchanged is no part of the fix.
// It returns both versions as they then are.
func (f *fix) cleanCode(parent, head change.Tree, inlineTests map[string][]string, like CommentsLike) (old, fixed version, err error) {
	paths := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(f.code), maps.Keys(inlineTests)))))
	old, oldErr := readVersion(parent, paths)
	fixed, fixedErr := readVersion(head, paths)
	clean := func(v version, shared map[string]bool) map[string]string {
		altered := map[string]string{}
		isKept := func(comment string) bool { return shared[words.Phrase(comment)] && !mentions(comment, f.giveaways) }
		for path, content := range v.texts {
			if cleaned := withOnlyComments(like.languageOf(path, content), proof.CutTests(content, inlineTests[path]), isKept); cleaned != content {
				altered[path], v.texts[path], v.digests[path] = cleaned, cleaned, change.BlobID([]byte(cleaned))
			}
		}
		return altered
	}
	oldComments, fixedComments := like.commentsIn(old.texts), like.commentsIn(fixed.texts)
	f.before, f.after = clean(old, fixedComments), clean(fixed, oldComments)
	f.code = slices.DeleteFunc(f.code, func(path string) bool { return old.digests[path] == fixed.digests[path] })
	return old, fixed, cmp.Or(oldErr, fixedErr)
}

// version holds the digests of some files of a tree, and the contents of those that are text. wide holds those
// in UTF-16, which are binary to git.
type version struct{ digests, texts, wide map[string]string }

// withPaths returns the text of those of paths that the version has, each under a line with its path.
func (v version) withPaths(paths []string) string {
	var all strings.Builder
	for _, path := range paths {
		if v.digests[path] != "" {
			all.WriteString(path + "\n" + v.texts[path] + "\n")
		}
	}
	return all.String()
}

func readVersion(tree change.Tree, paths []string) (version, error) {
	v := version{digests: map[string]string{}, texts: map[string]string{}, wide: map[string]string{}}
	return v, tree.Read(paths, func(path, content string) {
		if v.digests[path] = change.BlobID([]byte(content)); !change.IsBinary(content) {
			v.texts[path] = content
		} else if text := words.Decode(content); !change.IsBinary(text) {
			v.wide[path] = text
		}
	})
}

// trees returns the tree with the bug and the tree without it, given the parent's and the commit's.
func (f *fix) trees(parent, commit git.Listing) (buggy, fixed git.Listing) {
	buggy = parent.Clone()
	for name := range parent {
		if content, cleaned := f.before[name]; cleaned {
			buggy.Rewrite(name, content)
		} else if isWithin(name, f.hidden) {
			delete(buggy, name)
		}
	}
	fixed = buggy.Clone()
	fixed.Take(commit, f.code)
	for _, name := range f.code {
		if content, cleaned := f.after[name]; cleaned {
			fixed.Rewrite(name, content)
		}
	}
	return buggy, fixed
}

// isWithin reports whether a path is one of places, or is below one.
func isWithin(path string, places []string) bool {
	return slices.ContainsFunc(places, func(place string) bool { return path == place || strings.HasPrefix(path, place+"/") })
}
