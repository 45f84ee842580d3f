package record

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/syntax"
)

// Any file of a project may name a secret that the change, a reply or a check repeats. So all of them are searched.
// This file says which and in what order, place.go reads them, and search.go finds their secrets.

const (
	// maxSmallFile is the size of the largest file that a person is likely to have written.
	maxSmallFile = 1 << 20
	// The project's own small files are all searched. There may be any amount of others, so each kind of them has a budget
	// in bytes, and all large files share one.
	smallBudget, largeBudget = 32 << 20, 64 << 20
	// maxBudgetedFiles bounds the files of one kind that are opened.
	maxBudgetedFiles = 8000
)

var (
	// dependencyDirs hold other people's code.
	dependencyDirs = []string{".git", "node_modules", "bower_components", "site-packages", "Pods"}
	// mediaExtensions are those of files that name no secret, and that a project may have by the thousand.
	mediaExtensions = []string{
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".svg", ".pdf", ".mp3", ".mp4", ".ogg", ".wav", ".ttf", ".otf", ".woff", ".woff2",
		".zip", ".gz", ".jar", ".so", ".dll", ".a", ".o", ".class", ".pyc", ".wasm", ".po", ".mo", ".map",
	}
)

// readUnchanged learns the secrets of the environment and of the project's files, but for those that have been read.
func (r *Record) readUnchanged(tree change.Tree, isRead map[string]bool) error {
	r.repeats.AddEnvironment(r.sources.Environment)
	inTree, err := tree.Paths()
	if err != nil {
		return err
	}
	s := search{repeats: &r.repeats, searched: r.searched}
	unread := slices.DeleteFunc(slices.Clone(inTree), func(file string) bool { return isRead[file] || !mayNameSecret(file) })
	if r.sources.Checkout == nil {
		isOfOtherKind := func(file string) bool { return !syntax.Of(file).IsKnown() && !redact.IsSettingsFile(file) }
		s.all(&treePlace{"tree", tree}, slices.DeleteFunc(unread, isOfOtherKind))
	} else {
		s.checkouts(&r.sources, tree, inTree, unread)
	}
	if err := s.otherVersions(&r.sources); err != nil {
		return err
	}
	if s.largeFiles(); s.isPartial { // what was not read may name any of them
		for _, code := range slices.Sorted(maps.Values(r.codeByPath())) {
			r.repeats.AddChosen(code, 0)
		}
	}
	return nil
}

// checkouts searches what is on disk, and then the files of the tree that are not.
func (s *search) checkouts(sources *Sources, tree change.Tree, inTree, unread []string) {
	onDisk := s.all(&dirPlace{"checkout", sources.Checkout, false}, unread)
	s.withinBudget(&dirPlace{"ignored", sources.Checkout, true}, s.ignoredFiles(sources.Checkout, inTree))
	if main := sources.MainCheckout; main != nil {
		settings := slices.DeleteFunc(s.ignoredFiles(main, inTree), func(file string) bool { return !redact.IsSettingsFile(file) })
		s.withinBudget(&dirPlace{"main", main, true}, settings)
	}
	if sources.IsPartialClone {
		s.isPartial = s.isPartial || len(onDisk) < len(unread)
		return
	}
	inGit, isSearched := &treePlace{"tree", tree}, map[string]bool{}
	var small []listedFile
	for _, f := range onDisk {
		if isSearched[f.path] = sources.IsCheckedOut || f.size <= maxSmallFile; !sources.IsCheckedOut && f.size <= maxSmallFile {
			small = append(small, listedFile{path: f.path}) // git need not be asked for its size
		}
	}
	s.small(inGit, small, noBudget)
	s.withinBudget(inGit, slices.DeleteFunc(unread, func(file string) bool { return isSearched[file] }))
}

func (s *search) otherVersions(sources *Sources) error {
	if sources.OtherVersions == nil {
		return nil
	}
	versions, messages, err := sources.OtherVersions()
	for _, message := range messages {
		learnProse(s.repeats, message)
	}
	if versions == nil || err != nil {
		return err
	}
	files, err := versions.Paths()
	s.withinBudget(&treePlace{"versions", versions}, files)
	return err
}

func mayNameSecret(file string) bool {
	for dir := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(dependencyDirs, dir) {
			return false
		}
	}
	return !slices.Contains(mediaExtensions, strings.ToLower(path.Ext(file)))
}

// all searches files of the project's own, and returns those that the place has.
func (s *search) all(p place, files []string) []listedFile {
	listed := p.list(files)
	s.small(p, listed, noBudget)
	return listed
}

// withinBudget searches as many files as the budget allows. What a person wrote comes first: settings, unless a directory
// holds many of their type, and then small files.
func (s *search) withinBudget(p place, files []string) {
	const manyAlike = 64
	files = slices.DeleteFunc(files, func(file string) bool { return !mayNameSecret(file) })
	kindOf := func(file string) [2]string { return [...]string{path.Dir(file), path.Ext(file)} }
	alike, ranks := map[[2]string]int{}, make(map[string]int, len(files))
	for _, file := range files {
		alike[kindOf(file)]++
	}
	for _, file := range files {
		if count := alike[kindOf(file)]; count > manyAlike {
			ranks[file] = count
		} else if !redact.IsSettingsFile(file) {
			ranks[file] = 1
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return ranks[a] - ranks[b] })
	s.isPartial = s.isPartial || len(files) > maxBudgetedFiles
	listed := p.list(files[:min(len(files), maxBudgetedFiles)])
	slices.SortStableFunc(listed, func(a, b listedFile) int { return cmp.Or(ranks[a.path]-ranks[b.path], cmp.Compare(a.size, b.size)) })
	s.small(p, listed, smallBudget)
}
