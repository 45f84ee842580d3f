package workspace

import (
	"fmt"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/words"
)

// WhyNotCheckedOut says what a command that reads the working tree would miss of the change, and the way forward.
// It returns "" when all of the change is there.
func (w *Workspace) WhyNotCheckedOut() (string, error) {
	if w.Git == nil {
		return "", nil
	}
	if isThere, err := w.Git.CheckedOut(); err != nil || !isThere {
		return "the working tree does not hold the reviewed commit; if you trust its code, check it out or leave out --head", err
	}
	omitted, err := w.Git.OmittedBySparseCheckout()
	if err != nil || len(omitted) == 0 {
		return "", err
	}
	c, err := w.Change()
	var missing []string
	for _, f := range c.Files {
		if omitted[f.Path] && f.Status != change.Deleted {
			missing = append(missing, f.Path)
		}
	}
	if missing == nil {
		return "", err
	}
	return fmt.Sprintf("the sparse checkout lacks part of the change; use git sparse-checkout add or disable to check out %s", words.Some(missing, 3)), err
}

// CheckedOut reports whether the working tree holds the change, so that tests run there say something about it.
// CI's trial merge of the head counts, as do edits that a CI job's own steps have made.
func (r *Revisions) CheckedOut() (bool, error) {
	if !r.Named {
		return true, nil
	}
	current, err := r.Resolve("HEAD")
	if err != nil || r.inCI {
		return current.Tree == r.HeadTree || r.isTrialMerge(current), err
	}
	status, err := r.Status()
	if err != nil || current.Tree != r.HeadTree {
		return false, err
	}
	if status.Untracked = nil; status.Clean() {
		return true, nil
	}
	onDisk, err := r.Capture(status)
	return onDisk == r.HeadTree, err
}
