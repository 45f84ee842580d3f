package git

import (
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Tree is one version of the project, read a directory at a time as it is needed. It is a change.Tree.
type Tree struct {
	// ID names the tree object.
	ID   string
	repo *Repo

	mu sync.Mutex
	// files and unread map a path to its object's id. unread holds the directories that are known and
	// not yet read, each with a final slash; the root is "".
	files, unread map[string]string
	submodules    map[string]bool
	// sizes holds those that Sizes has asked for, by id.
	sizes map[string]int64
}

// Tree returns the tree with that id.
func (r *Repo) Tree(id string) *Tree {
	return &Tree{ID: id, repo: r, files: map[string]string{}, unread: map[string]string{"": id}, submodules: map[string]bool{}, sizes: map[string]int64{}}
}

// Paths lists every file, sorted. A submodule is not a file.
func (t *Tree) Paths() ([]string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.readDirs(func(string) bool { return true }); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(t.files)), nil
}

// Read calls visit with the contents of each of paths that is a file, in order.
func (t *Tree) Read(paths []string, visit func(path, content string)) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	blobs, err := t.blobsAt(paths)
	if err != nil {
		return err
	}
	return t.repo.readBlobs(blobs, visit)
}

// blobsAt returns those of paths that are files, in order.
func (t *Tree) blobsAt(paths []string) (blobs []blob, err error) {
	parents := map[string]bool{"": true}
	for _, path := range paths {
		for end := strings.LastIndexByte(path, '/'); end > 0 && !parents[path[:end+1]]; end = strings.LastIndexByte(path[:end], '/') {
			parents[path[:end+1]] = true
		}
	}
	if err := t.readDirs(func(dir string) bool { return parents[dir] }); err != nil {
		return nil, err
	}
	for _, path := range paths {
		if id, ok := t.files[path]; ok {
			blobs = append(blobs, blob{path, id})
		}
	}
	return blobs, nil
}

// Find reports whether path is a file of the tree, or else lies in one of its submodules. It reads no file.
func (t *Tree) Find(path string) (isFile, inSubmodule bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	dir := ""
	for name := range strings.SplitAfterSeq(path, "/") {
		if id, isUnread := t.unread[dir]; isUnread {
			if err := t.repo.objects.contents([]string{id}, func(_ int, listing string) { t.add(dir, listing) }); err != nil {
				return false, false, err
			}
		}
		if t.submodules[strings.TrimSuffix(dir, "/")] {
			return false, true, nil
		}
		dir += name
	}
	_, isFile = t.files[path]
	return isFile, false, nil
}

// readDirs reads every wanted directory, one level of the tree for each exchange with git.
func (t *Tree) readDirs(wanted func(dir string) bool) error {
	for {
		var dirs, ids []string
		for dir, id := range t.unread {
			if wanted(dir) {
				dirs, ids = append(dirs, dir), append(ids, id)
			}
		}
		if len(dirs) == 0 {
			return nil
		}
		if err := t.repo.objects.contents(ids, func(i int, listing string) { t.add(dirs[i], listing) }); err != nil {
			return err
		}
	}
}

// add notes the entries of a tree object. Each is an octal mode, a space, a name, a NUL and a raw object id.
func (t *Tree) add(dir, listing string) {
	delete(t.unread, dir)
	idSize := len(t.ID) / 2
	for {
		entry, rest, _ := strings.Cut(listing, "\x00")
		if len(rest) < idSize {
			return
		}
		mode, name, _ := strings.Cut(entry, " ")
		path, id := dir+strings.ToValidUTF8(name, "\uFFFD"), hex.EncodeToString([]byte(rest[:idSize]))
		switch strings.TrimPrefix(mode, "0") {
		case "40000":
			t.unread[path+"/"] = id
		case submoduleMode:
			t.submodules[path] = true
		default:
			t.files[path] = id
		}
		listing = rest[idSize:]
	}
}
