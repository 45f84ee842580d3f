package git

import (
	"strconv"
	"strings"
)

// Versions returns each version of a file that some commits or trees lead to, and those marked with ^ do not. A version is at its path,
// in a directory that is named by its id. Directories are listed too, which Sizes leaves out. It fetches nothing that a partial clone lacks.
func (r *Repo) Versions(revisions ...string) (*Tree, error) {
	args := append([]string{"rev-list", "--objects", "--missing=allow-any"}, revisions...)
	out, err := r.command(r.ctx, append(args, "--")...).output()
	t := r.Tree("")
	clear(t.unread)
	for line := range strings.Lines(strings.ToValidUTF8(out, "\uFFFD")) {
		if id, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); path != "" {
			t.files[id+"/"+path] = id
		}
	}
	return t, err
}

// Sizes returns the size of each of paths that is a file, and reads none. It starts a process unless it has been asked for them all before.
func (t *Tree) Sizes(paths []string) (map[string]int64, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	blobs, err := t.blobsAt(paths)
	if err == nil {
		err = t.askSizes(blobs)
	}
	sizes := make(map[string]int64, len(blobs))
	for _, b := range blobs {
		if size := t.sizes[b.id]; size >= 0 {
			sizes[b.path] = size
		}
	}
	return sizes, err
}

// askSizes notes -1 for an object that is no blob.
func (t *Tree) askSizes(blobs []blob) error {
	var request strings.Builder
	for _, b := range blobs {
		if _, isKnown := t.sizes[b.id]; !isKnown {
			request.WriteString(b.id + "\n")
		}
	}
	if request.Len() == 0 {
		return nil
	}
	c := t.repo.command(t.repo.ctx, "cat-file", "--batch-check", "--buffer")
	c.Stdin = strings.NewReader(request.String())
	out, err := c.output()
	for line := range strings.Lines(out) {
		id, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		size, notBlob := strconv.ParseInt(strings.TrimPrefix(rest, "blob "), 10, 64)
		if t.sizes[id] = size; notBlob != nil {
			t.sizes[id] = -1
		}
	}
	return err
}
