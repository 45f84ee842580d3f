package record

import (
	"runtime"
	"slices"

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
	paths = slices.DeleteFunc(redact.SettingsFiles(paths), coordinator.IsTestPath)
	total := 0
	for _, path := range paths[:min(len(paths), maxSettingsFiles)] {
		content, _, _ := change.ReadFile(tree, path) // a partial clone may lack a file that the review does not need
		if total += len(content); len(content) <= maxSettingsFile {
			content = words.Decode(content)
			r.repeats.Add(content, redactFile(path, content, 0), 0)
		}
		if total > maxSettingsBytes {
			break
		}
	}
	return err
}
