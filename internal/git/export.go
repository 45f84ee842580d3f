package git

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Listing is the entries of a tree by path, which can be mixed with another's and then written out.
type Listing map[string]entry

// entry is a file or a submodule. One with no id is in no object store, and has its content here.
type entry struct{ mode, id, content string }

const (
	plainMode      = "100644"
	executableMode = "100755"
	symlinkMode    = "120000"
	submoduleMode  = "160000"
)

// List returns the entries of the tree with that id.
func (r *Repo) List(tree string) (Listing, error) {
	out, err := r.command(r.ctx, "ls-tree", "-r", "-z", "--full-tree", tree).output()
	listing := Listing{}
	for record := range strings.SplitSeq(out, "\x00") {
		// A record is "MODE TYPE ID", a tab and the path.
		if meta, name, ok := strings.Cut(record, "\t"); ok {
			fields := strings.Fields(meta)
			listing[name] = entry{mode: fields[0], id: fields[2]}
		}
	}
	return listing, err
}

// Clone returns a copy of the listing.
func (l Listing) Clone() Listing { return maps.Clone(l) }

// Differences returns the paths at which two listings differ, sorted. It leaves out submodules.
func (l Listing) Differences(other Listing) (paths []string) {
	both := l.Clone()
	maps.Copy(both, other)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if l[name] != other[name] && l[name].mode != submoduleMode && other[name].mode != submoduleMode {
			paths = append(paths, name)
		}
	}
	return paths
}

// IsLink reports whether a file of the listing is a symbolic link.
func (l Listing) IsLink(name string) bool { return l[name].mode == symlinkMode }

// Rewrite gives a file of the listing other contents.
func (l Listing) Rewrite(name, content string) { l[name] = entry{mode: l[name].mode, content: content} }

// Take makes paths as other has them, so that one which other lacks is removed.
// It also drops each file that is where one of them needs a directory, or the reverse.
func (l Listing) Take(other Listing, paths []string) {
	taken := map[string]bool{}
	for _, name := range paths {
		delete(l, name)
		if e, ok := other[name]; ok {
			l[name], taken[name] = e, true
			for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
				delete(l, dir)
			}
		}
	}
	for name := range l {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if taken[dir] {
				delete(l, name)
			}
		}
	}
}

// Export writes a listing into the empty directory dir, each file exactly as git stores it: no attribute, filter,
// hook or index takes part. A submodule becomes an empty directory. Nothing is written outside dir.
func (r *Repo) Export(listing Listing, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	names := slices.Sorted(maps.Keys(listing))
	made := map[string]bool{".": true}
	for _, name := range names {
		parent := path.Dir(name)
		if listing[name].mode == submoduleMode {
			parent = name
		}
		if !made[parent] {
			if err := root.MkdirAll(parent, 0o777); err != nil {
				return err
			}
			made[parent] = true
		}
	}
	return r.eachFile(listing, names, func(name, content string) error { return listing[name].write(root, name, content) })
}

// eachFile visits those of paths that are files of the listing, with their contents.
func (r *Repo) eachFile(listing Listing, paths []string, visit func(name, content string) error) error {
	var names, ids []string
	for _, name := range paths {
		switch e, listed := listing[name]; {
		case !listed, e.mode == submoduleMode:
		case e.id != "":
			names, ids = append(names, name), append(ids, e.id)
		default:
			if err := visit(name, e.content); err != nil {
				return err
			}
		}
	}
	return r.objects.read(ids, func(i int, o object) error {
		if o.id == "" {
			return fmt.Errorf("git has no contents for %s; fetch again, or check the clone with git fsck", names[i])
		}
		return visit(names[i], o.content)
	})
}

func (e entry) write(root *os.Root, name, content string) error {
	switch e.mode {
	case symlinkMode:
		return root.Symlink(content, name)
	case executableMode:
		return root.WriteFile(name, []byte(content), fs.ModePerm)
	default:
		return root.WriteFile(name, []byte(content), 0o666)
	}
}
