package git

import (
	"os"
	"path/filepath"
)

// OmittedBySparseCheckout returns the tracked files that a sparse checkout keeps off the disk.
func (r *Repo) OmittedBySparseCheckout() (map[string]bool, error) {
	if !has(r.GitDir, filepath.Join("info", "sparse-checkout")) {
		return nil, nil
	}
	index, err := r.readIndex()
	omitted := map[string]bool{}
	for _, e := range index {
		if e.skipWorktree {
			if _, err := os.Lstat(r.path(e.path)); err != nil {
				omitted[e.path] = true
			}
		}
	}
	return omitted, err
}
