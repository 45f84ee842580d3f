// Package change holds the facts that findings are checked against: what a change did to each file (Change),
// and what is in the tree after it (Snapshot).
package change

import (
	"iter"
	"strings"
)

// Change is the difference between two trees.
type Change struct {
	// ID is a digest of the changed paths with their old and new contents. It survives a commit,
	// and a rebase that leaves those files alone.
	ID string `json:"id"`
	// MergeBase is the commit that the change starts from. It is empty for a patch.
	MergeBase string `json:"merge_base,omitempty"`
	// Commit is the reviewed commit. It is empty for uncommitted work and for a patch.
	Commit string `json:"commit,omitempty"`
	// Tree identifies the whole tree after the change.
	Tree TreeID `json:"tree,omitzero"`
	// Files is sorted by path.
	Files []File `json:"files"`
	// TrialMerge is set when CI has made one, which analyzers may have read in place of Commit.
	TrialMerge *TrialMerge `json:"trial_merge,omitempty"`
}

// TreeID is a digest of a whole tree. At most one field is set; the names are in-toto's.
type TreeID struct {
	// Git is the id of a git tree object.
	Git string `json:"gitTree,omitempty"`
	// Dir is the SHA-256 of a plain directory's sorted "digest  path" lines.
	Dir string `json:"dirHash,omitempty"`
}

// Status says what a change did to a file.
type Status string

// The statuses of a file. A renamed file may also be edited.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Deleted  Status = "deleted"
	Renamed  Status = "renamed"
)

// File is one changed file. Paths use forward slashes and start at the tree's root.
type File struct {
	// Path is the name after the change or, for a deleted file, before it.
	Path string `json:"path"`
	// OldPath is set for a renamed file.
	OldPath string `json:"old_path,omitempty"`
	Status  Status `json:"status"`
	// Mode is git's octal mode, set when the change gives the file a new one other than a plain new file's.
	Mode string `json:"mode,omitempty"`
	// Binary is set when the contents changed in a way that no hunk shows.
	Binary bool `json:"binary,omitzero"`
	// NotShown is set when a reviewer who reads the hunks has not seen what changed.
	NotShown NotShown `json:"not_shown,omitempty"`
	Hunks    []Hunk   `json:"hunks,omitempty"`
}

// MayHaveUnshownLines reports whether f edits a file that is on both sides, so that its hunks need not show all of it.
func (f File) MayHaveUnshownLines() bool {
	return f.Hunks != nil && f.Status != Added && f.Status != Deleted
}

// Hunk is a run of changed lines with their context.
type Hunk struct {
	// Old and New number the hunk's first line on each side, from 1. On a side where it has no lines,
	// that is the line which follows it.
	Old int `json:"old"`
	New int `json:"new"`
	// Text holds the lines, each led by ' ', '+' or '-' and ended by a newline. A line led by a backslash
	// says that the one before it ends its file without a newline.
	Text string `json:"text"`
}

// Op says which sides of a change a line is on.
type Op byte

// The operations, as a unified diff spells them.
const (
	Keep   Op = ' '
	Add    Op = '+'
	Remove Op = '-'
)

// Line is one line of a hunk.
type Line struct {
	Op Op
	// Old and New number the line on each side. On a side that lacks it, that is the line which follows it.
	Old, New int
	// Text has no line ending.
	Text string
}

// Lines yields the hunk's lines in order.
func (h Hunk) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		line := Line{Old: h.Old, New: h.New}
		for raw := range strings.Lines(h.Text) {
			if raw[0] == '\\' {
				continue
			}
			line.Op, line.Text = Op(raw[0]), strings.TrimRight(raw[1:], "\r\n")
			if !yield(line) {
				return
			}
			if line.Op != Add {
				line.Old++
			}
			if line.Op != Remove {
				line.New++
			}
		}
	}
}

// Lines yields the lines of all the file's hunks in order.
func (f File) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for _, hunk := range f.Hunks {
			for line := range hunk.Lines() {
				if !yield(line) {
					return
				}
			}
		}
	}
}

// Stat counts the lines that the change adds to the file and removes from it.
func (f File) Stat() (added, removed int) {
	for _, hunk := range f.Hunks {
		added += hunk.count(Add)
		removed += hunk.count(Remove)
	}
	return added, removed
}

func (h Hunk) count(op Op) int {
	n := strings.Count(h.Text, "\n"+string(op))
	if strings.HasPrefix(h.Text, string(op)) {
		n++
	}
	return n
}

// Source returns the file's name before the change.
func (f File) Source() string {
	if f.OldPath != "" {
		return f.OldPath
	}
	return f.Path
}
