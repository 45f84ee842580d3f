// Package workspace opens a change for judging: its trees, its diff and the configuration that governs it.
// Every command sees a change through it, so they all see the same one.
package workspace

import (
	"context"
	"io"
	"io/fs"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
)

// Options says which change to open. Paths are relative to the caller, and empty fields have their defaults.
type Options struct {
	// Dir is in the repository or, with Patch, is the tree after it.
	Dir string
	// Base and Head are revisions. The default Head is the CI event's, or else the working tree.
	Base, Head string
	// Patch is a file that holds the change as a unified diff, or "-" for Stdin.
	Patch string
	Stdin io.Reader
	// Config is a file to use instead of the base's configuration.
	Config string
	Event  ci.Event

	// Own lists the command's inputs and outputs. While untracked they are not part of the change,
	// nor are Patch, Config, the files that Streams describe, and LeftOut, which is from the root.
	Own     []string
	Streams []fs.FileInfo
	LeftOut []string

	// Rulings is a file of dismissals, and RulingsFiles lists more, from the root. Even if they are tracked, their
	// uncommitted edits are not part of the change, unless those damage them. Nor may RulingsFiles leave it empty.
	Rulings      string
	RulingsFiles []string

	// BeforeScratch, if set, is called before any scratch file is made, which only Close removes.
	BeforeScratch func()
	// AllowEmpty accepts a change that changes nothing.
	AllowEmpty bool
	// Lazy puts off the diff until Change is called. Otherwise git is already at work on it when Open returns.
	Lazy bool
}

// Workspace is an open change.
type Workspace struct {
	// Root is the top of the working tree or directory.
	Root string
	// Tip is the tree at the tip of the base. Policy, rulings, laws and guards come from it alone.
	Tip change.Tree
	// Base and Head are the trees before and after the change.
	Base, Head change.Tree
	Config     config.Config
	// ConfigError says why the configuration in Head cannot be read, when the change is the cause.
	ConfigError string
	// LeftOut lists, from Root and sorted, the command's own files and directories.
	LeftOut []string
	// RulingsFiles lists, from Root, the files of dismissals that Options named.
	RulingsFiles []string

	// Git is nil for a patch.
	Git *Revisions

	// Change waits for the diff. ChangeID is quicker, when the id is all that is needed.
	Change   func() (change.Change, error)
	ChangeID func() (string, error)
	// OtherVersions returns the versions of files that only Tip or an earlier commit of the change has, or nil,
	// and the messages of the change's commits. It is nil for a patch.
	OtherVersions func() (versions change.Tree, messages []string, err error)

	close func()
}

// Revisions places a change in its repository.
type Revisions struct {
	*git.Repo
	Tip, MergeBase git.Commit
	// Head is the change's last commit. Uncommitted is set when the working tree adds to it.
	Head        git.Commit
	Uncommitted bool
	// HeadTree is the id of the tree after the change.
	HeadTree string
	// Named is set when Head was named by the caller or by CI, so that it need not be what is checked out.
	Named            bool
	inCI             bool
	editedSubmodules []string
	// maybeEdited lists the tracked files that the working tree may have otherwise than Head.
	maybeEdited []string
	differ      func() *git.Differ
}

// Open opens a change. The caller must close it.
func Open(ctx context.Context, o Options) (*Workspace, error) {
	if o.Dir == "" {
		o.Dir = "."
	}
	w := &Workspace{close: func() {}}
	var err error
	if o.Patch != "" {
		err = w.openPatch(ctx, o)
	} else {
		err = w.openRepository(ctx, o)
	}
	if err == nil {
		err = w.loadOwnConfig()
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Close ends the workspace's processes and removes its scratch files.
func (w *Workspace) Close() { w.close() }

// TreeAt returns the project at a commit, or nil if there is no such commit.
func (w *Workspace) TreeAt(revision string) (change.Tree, error) {
	if w.Git == nil {
		return nil, nil
	}
	commit, err := w.Git.Resolve(revision)
	if commit.ID == "" {
		return nil, err
	}
	return w.Git.Tree(commit.Tree), err
}

// CommitRange names the change's commits as git log takes them, or is "" if it has none.
func (w *Workspace) CommitRange() string {
	if w.Git == nil || w.Git.Head.ID == w.Git.MergeBase.ID {
		return ""
	}
	return w.Git.Tip.ID + ".." + w.Git.Head.ID
}

// ReadText returns the text of a file in a tree, and whether it is there.
func ReadText(tree change.Tree, path string, limit files.Limit) (text string, found bool, err error) {
	content, found, err := change.ReadFile(tree, path)
	if err != nil || !found {
		return "", false, err
	}
	text, err = files.Decode(content, path, limit)
	return text, true, err
}

// Edited reports whether the change adds or alters the file at path.
func (w *Workspace) Edited(path string) (bool, error) {
	after, found, err := change.ReadFile(w.Head, path)
	if err != nil || !found {
		return false, err
	}
	before, found, err := change.ReadFile(w.Base, path)
	return !found || before != after, err
}
