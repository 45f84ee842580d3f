package record

import (
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/parallel"
)

// place holds files to search. One that cannot be read is passed over: a reviewer or a check could not read it either.
type place interface {
	// String tells it from the others.
	String() string
	// list returns those of files that it has, in order.
	list(files []string) []listedFile
	// opener returns a function that opens any of some files, and gives its size. It may be called from several goroutines.
	opener(files []listedFile) func(listedFile) (io.ReadCloser, int64)
	// streams reports whether a part of a file can be read without the rest.
	streams() bool
}

// listedFile changes when the file does.
type listedFile struct {
	path           string
	size, modified int64
}

// dirPlace is a directory. Among files that git ignores it follows links, since a .env is often one.
type dirPlace struct {
	name         string
	dir          fs.FS
	followsLinks bool
}

func (p *dirPlace) String() string { return p.name }

func (p *dirPlace) list(files []string) []listedFile {
	stat := fs.Lstat
	if p.followsLinks {
		stat = fs.Stat
	}
	listed := make([]listedFile, len(files))
	parallel.Each(files, func(i int, file string) {
		if info, err := stat(p.dir, file); err == nil && info.Mode().IsRegular() {
			listed[i] = listedFile{file, info.Size(), info.ModTime().UnixNano()}
		} else if err == nil {
			listed[i] = listedFile{path: file} // it is there, and has nothing to read
		}
	})
	return slices.DeleteFunc(listed, func(f listedFile) bool { return f.path == "" })
}

func (p *dirPlace) opener([]listedFile) func(listedFile) (io.ReadCloser, int64) {
	return func(f listedFile) (io.ReadCloser, int64) {
		if f.size > 0 {
			if file, err := p.dir.Open(f.path); err == nil {
				return file, f.size
			}
		}
		return nil, 0
	}
}

func (p *dirPlace) streams() bool { return true }

// treePlace is a tree. It need not read a file to list it, if it has a method Sizes.
type treePlace struct {
	name string
	tree change.Tree
}

func (p *treePlace) String() string { return p.name }

func (p *treePlace) list(files []string) (listed []listedFile) {
	sizes := map[string]int64{}
	if sized, ok := p.tree.(interface {
		Sizes(paths []string) (map[string]int64, error)
	}); ok {
		sizes, _ = sized.Sizes(files)
	} else {
		p.read(files, func(file, content string) { sizes[file] = int64(len(content)) })
	}
	for _, file := range files {
		if size, found := sizes[file]; found {
			listed = append(listed, listedFile{path: file, size: size})
		}
	}
	return listed
}

func (p *treePlace) opener(files []listedFile) func(listedFile) (io.ReadCloser, int64) {
	paths, contents := make([]string, len(files)), make(map[string]string, len(files))
	for i, f := range files {
		paths[i] = f.path
	}
	p.read(paths, func(file, content string) { contents[file] = content })
	return func(f listedFile) (io.ReadCloser, int64) {
		return io.NopCloser(strings.NewReader(contents[f.path])), int64(len(contents[f.path]))
	}
}

func (p *treePlace) streams() bool { return false }

func (p *treePlace) read(files []string, visit func(file, content string)) {
	if len(files) > 0 && p.tree.Read(files, visit) != nil {
		for _, file := range files {
			_ = p.tree.Read([]string{file}, visit)
		}
	}
}
