package record

import (
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/words"
)

// A line that no record or packet holds may name a secret that the change repeats. So the rest of each changed file
// is read, and the project's settings files.

// ReadAhead looks through files that the change edits, so that Seal need read only those that hold a secret.
// Like Prefetch, which comes first, it is optional and can be called while a diff is still being made.
func (r *Record) ReadAhead(tree change.Tree, edited []string) error {
	if tree == nil {
		return change.ErrNoTree
	}
	isSkipped := r.Policy.Skipper()
	wanted := slices.DeleteFunc(slices.Clone(edited), func(path string) bool {
		_, isCited := r.prefetched.Files[path]
		return isCited || isSkipped(change.File{Path: path})
	})
	r.hasNoSecret = make(map[string]bool, len(wanted))
	search := func(path, content string) {
		r.hasNoSecret[path] = !change.IsBinary(content) && redactFile(path, content, 0) == content
	}
	// A batch this small is read on one processor, which leaves another for the diff.
	const batchSize, manyFiles = 24, 1000
	for batch := range slices.Chunk(wanted, batchSize) {
		if err := tree.Read(batch, search); err != nil {
			return err
		}
	}
	if len(wanted) > manyFiles {
		runtime.GC() // their text is garbage, and to collect it after the diff would delay the verdict
	}
	return nil
}

// readUnshown learns the secrets of those lines.
func (r *Record) readUnshown(tree change.Tree) error {
	var unread []string
	isSkipped := r.Policy.Skipper()
	for _, f := range r.Change.Files {
		_, isCited := r.Snapshot.Files[f.Path]
		if isRead := isCited || r.hasNoSecret[f.Path]; f.MayHaveUnshownLines() && !isRead && !isSkipped(f) {
			unread = append(unread, f.Path)
		}
	}
	if err := (redactedTree{tree: tree, repeats: &r.repeats}).Read(unread, func(string, string) {}); err != nil {
		return err
	}
	return r.readSettings(tree)
}

// The most settings files and bytes that are read. A file over maxSettingsFile holds data, and is not searched.
const maxSettingsFiles, maxSettingsBytes, maxSettingsFile = 1000, 32 << 20, 256 << 10

// readSettings leaves out those of tests, whose passwords are made-up words that code has other uses for.
func (r *Record) readSettings(tree change.Tree) error {
	paths, err := tree.Paths()
	if r.sources.Checkout != nil {
		r.readIgnoredSettings(paths)
	}
	paths = slices.DeleteFunc(redact.SettingsFiles(paths), coordinator.IsTestPath)
	total := 0
	for _, path := range paths[:min(len(paths), maxSettingsFiles)] {
		content, _, _ := change.ReadFile(tree, path) // a partial clone may lack a file that the review does not need
		if total += len(content); len(content) <= maxSettingsFile {
			r.learnSecretsOf(path, content)
		}
		if total > maxSettingsBytes {
			break
		}
	}
	return err
}

func (r *Record) learnSecretsOf(file, content string) {
	content = words.Decode(content)
	r.repeats.Add(content, redactFile(file, content, 0), 0)
}

// readIgnoredSettings reads the settings files, such as .env, that the checkout has beside those of the tree.
// It does not look into an ignored directory, which may hold all of a project's dependencies.
func (r *Record) readIgnoredSettings(inTree []string) {
	for _, dir := range r.settingsDirs(inTree) {
		entries, _ := fs.ReadDir(r.sources.Checkout, dir) // the checkout may be of another commit
		var others []string
		for _, entry := range entries {
			file := path.Join(dir, entry.Name())
			if _, isInTree := slices.BinarySearch(inTree, file); !isInTree {
				others = append(others, file)
			}
		}
		for _, file := range redact.SettingsFiles(others) {
			if info, err := fs.Stat(r.sources.Checkout, file); err == nil && info.Mode().IsRegular() && info.Size() <= maxSettingsFile {
				content, _ := fs.ReadFile(r.sources.Checkout, file) // a reviewer or a check could not read it either
				r.learnSecretsOf(file, string(content))
			}
		}
	}
}

// settingsDirs returns the root, the tree's directories in it, and those above each changed file.
func (r *Record) settingsDirs(inTree []string) []string {
	dirs := map[string]bool{".": true}
	for _, file := range inTree {
		if top, _, isBelow := strings.Cut(file, "/"); isBelow {
			dirs[top] = true
		}
	}
	for _, f := range r.Change.Files {
		for dir := path.Dir(f.Path); !dirs[dir] && fs.ValidPath(dir); dir = path.Dir(dir) {
			dirs[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}
