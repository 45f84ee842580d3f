package coordinator

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gavel/gavel/findings/change"
)

// Survey reads from tree, the project after the change, just the files that Decide and NextRound need for in.
// It lists the tree only when some cited path is not spelled exactly, and reads no file that in.Snapshot has.
func Survey(in Input, tree change.Tree) (change.Snapshot, error) {
	if tree == nil {
		return change.Snapshot{}, change.ErrNoTree
	}
	s := surveyor{tree: tree, snapshot: change.Snapshot{Files: map[string]string{}, HunksChecked: in.Snapshot.HunksChecked}, asked: map[string]bool{}}
	for name, content := range in.Snapshot.Files {
		s.snapshot.Files[name], s.asked[name] = content, true
	}
	replies := citingReplies(in.Replies, in.Policy)
	toRead, toResolve := citedPaths(&in, replies)
	var exact []string
	for c := range toRead {
		exact = append(exact, rooted(c.root, c.path))
	}
	if err := s.read(exact); err != nil {
		return change.Snapshot{}, err
	}

	paths := newResolver(in.Change, s.snapshot)
	names := map[string]bool{}
	for c := range toResolve {
		if name := rooted(c.root, c.path); paths.known[name] != name {
			for _, form := range spellings(c.path) {
				names[comparableName(form)] = true
			}
		}
	}
	if len(names) > 0 {
		if err := s.listNamesakes(names); err != nil {
			return change.Snapshot{}, err
		}
		paths = newResolver(in.Change, s.snapshot)
	}

	resolved := append(changedManifests(&in), changedFilesOfBaselines(&in, paths)...)
	for _, reply := range replies {
		resolved = append(resolved, reply.otherFiles(paths)...)
	}
	for c := range toRead {
		if key := paths.resolve(c.path, c.root); key.found() {
			resolved = append(resolved, key.path)
		}
	}
	if err := s.read(resolved); err != nil {
		return change.Snapshot{}, err
	}
	in.Snapshot = s.snapshot
	if err := s.read(pathsOfMovedBlockers(in, paths)); err != nil {
		return change.Snapshot{}, err
	}
	if in.Change.Files != nil && !s.snapshot.HunksChecked && mayCarryBlockers(&in) {
		if err := s.readWhereHunksMislead(in.Change); err != nil {
			return change.Snapshot{}, err
		}
	}
	if err := s.readWhereSuppressionsDiffer(&in); err != nil {
		return change.Snapshot{}, err
	}
	return s.finish(paths), nil
}

type surveyor struct {
	tree     change.Tree
	snapshot change.Snapshot
	// asked maps each path that was looked for to whether it was found.
	asked map[string]bool
}

func (s *surveyor) read(paths []string) error {
	var fresh []string
	for _, name := range paths {
		if _, done := s.asked[name]; !done && len(name) <= maxPathLength {
			s.asked[name], fresh = false, append(fresh, name)
		}
	}
	slices.Sort(fresh)
	return s.tree.Read(fresh, func(name, content string) {
		s.asked[name] = true
		if change.IsBinary(content) {
			s.snapshot.Binary = append(s.snapshot.Binary, name)
		} else {
			s.snapshot.Files[name] = content
		}
	})
}

// listNamesakes notes every file with one of those names. No way of spelling a path changes the file's name,
// so these are all the files that the citations could mean.
func (s *surveyor) listNamesakes(names map[string]bool) error {
	all, err := s.tree.Paths()
	for _, name := range all {
		if names[comparableName(name)] {
			s.snapshot.Paths = append(s.snapshot.Paths, name)
		}
	}
	return err
}

// comparableName returns the last name of a path, in one Unicode form and letter case.
func comparableName(file string) string { return strings.ToLower(norm.NFC.String(path.Base(file))) }

func (s *surveyor) finish(paths *resolver) change.Snapshot {
	snapshot := s.snapshot
	for name, found := range s.asked {
		switch f := paths.changed[name]; {
		case found:
		case f != nil && f.Status != change.Deleted:
			snapshot.Binary = append(snapshot.Binary, name) // a submodule
		default:
			snapshot.Absent = append(snapshot.Absent, name)
		}
	}
	snapshot.Paths = slices.DeleteFunc(snapshot.Paths, func(name string) bool { return s.asked[name] })
	slices.Sort(snapshot.Binary)
	slices.Sort(snapshot.Absent)
	return snapshot
}
