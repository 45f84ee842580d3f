package record

import (
	"maps"
	"runtime"
	"slices"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/words"
)

// A line that no record or packet holds may name a secret that the change repeats. So the rest of each changed file is read.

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
	isSkipped, isRead := r.Policy.Skipper(), make(map[string]bool, len(r.Change.Files))
	for _, f := range r.Change.Files {
		_, isCited := r.Snapshot.Files[f.Path]
		switch {
		case isCited, r.hasNoSecret[f.Path]:
		case isSkipped(f), f.Hunks == nil: // as a file that was only renamed has
			continue
		case f.MayHaveUnshownLines():
			unread = append(unread, f.Path)
		}
		isRead[f.Path] = true
	}
	if err := (redactedTree{tree: tree, repeats: &r.repeats}).Read(unread, func(string, string) {}); err != nil {
		return err
	}
	if err := r.readRenamedSettings(tree); err != nil {
		return err
	}
	return r.readUnchanged(tree, isRead)
}

// readRenamedSettings learns the secrets that a file's old name shows, since its new one may be of another kind.
func (r *Record) readRenamedSettings(tree change.Tree) error {
	renamed := map[string]change.File{}
	for _, f := range r.Change.Files {
		if f.OldPath != "" && redact.IsSettingsFile(f.OldPath) {
			renamed[f.Path] = change.File{Path: f.OldPath, Hunks: f.Hunks}
		}
	}
	return tree.Read(slices.Sorted(maps.Keys(renamed)), func(path, content string) {
		old, content := renamed[path], words.Decode(content)
		r.repeats.Add(content, redactFile(old.Path, content, 0), 0)
		for i, hunk := range redactHunks(&old, content) {
			r.repeats.Add(old.Hunks[i].Text, hunk.Text, 1)
		}
	})
}
