package gate

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/workspace"
)

// Location says where the registry of a working tree is. Paths are relative to the caller, and may be empty.
type Location struct {
	// Dir is the project's root, or a directory of its repository.
	Dir string
	// Registry and Laws stand in for the files that the project's configuration names.
	Registry, Laws string
}

// Book is the registry of a working tree, with its laws. It needs no git.
type Book struct{ registry, laws document }

// document is a file, and the name that messages give it.
type document struct{ file, name string }

// Open finds the registry. It need not exist yet.
func (l Location) Open() (Book, error) {
	b := Book{document{l.Registry, filepath.ToSlash(l.Registry)}, document{l.Laws, filepath.ToSlash(l.Laws)}}
	if l.Registry != "" && l.Laws != "" {
		return b, nil
	}
	root, err := projectRoot(cmp.Or(l.Dir, "."))
	if err != nil {
		return b, err
	}
	var policy failureclasses.Policy
	if file := filepath.Join(root, coordinator.ConfigFile); exists(file) {
		config, err := workspace.ReadConfigFile(file)
		if err != nil {
			return b, err
		}
		policy = config.Registry
	}
	if l.Laws == "" && policy.LawsPath() != "" {
		if b.laws, err = inProject(root, policy.LawsPath()); err != nil {
			return b, err
		}
	}
	if l.Registry != "" {
		return b, nil
	}
	name, _, err := policy.Locate(func(name string) bool { return exists(filepath.Join(root, name)) })
	if err == nil {
		b.registry, err = inProject(root, name)
	}
	return b, err
}

func inProject(root, name string) (document, error) {
	if !filepath.IsLocal(name) {
		return document{}, fmt.Errorf("%s names %s, which is outside the project; give a path from its root", coordinator.ConfigFile, name)
	}
	return document{filepath.Join(root, name), name}, nil
}

// projectRoot returns dir if it has a configuration or a registry, and else the top of the repository around it, if any.
func projectRoot(dir string) (string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a directory; give the project's with -C", dir)
	}
	top, err := filepath.Abs(dir)
	for err == nil && !exists(filepath.Join(top, ".git")) {
		if top == filepath.Dir(top) {
			return dir, nil
		}
		top = filepath.Dir(top)
	}
	marks := append(failureclasses.Policy{}.Candidates(), coordinator.ConfigFile)
	// The registry in docs/ belongs to the project above, whose configuration names its laws.
	inDocs := exists(filepath.Join(top, coordinator.ConfigFile)) && !exists(filepath.Join(dir, coordinator.ConfigFile))
	if !inDocs && slices.ContainsFunc(marks, func(name string) bool { return exists(filepath.Join(dir, name)) }) {
		return dir, nil
	}
	return top, err
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// read returns the file's bytes as they are. Past the limit it stops, and leaves the refusal to the parser.
func (d document) read() ([]byte, error) {
	file, err := os.Open(d.file)
	if err != nil {
		return nil, files.Cause(err)
	}
	defer file.Close()
	src, err := io.ReadAll(io.LimitReader(file, failureclasses.MaxSize+1))
	return src, files.Cause(err)
}

// Path returns the registry's name: from the project's root, or as the caller gave it.
func (b Book) Path() string { return b.registry.name }

// Read parses the registry.
func (b Book) Read() (r failureclasses.Registry, err error) {
	src, err := b.registry.read()
	if errors.Is(err, fs.ErrNotExist) {
		return r, fmt.Errorf("there is no registry at %s; start one with gavel classes new \"Title\", or name yours with --registry", b.Path())
	}
	if err == nil {
		r, err = failureclasses.Parse(src)
	}
	if err != nil {
		return r, b.unreadable(err)
	}
	return r, nil
}

func (b Book) unreadable(cause error) error {
	return fmt.Errorf("the registry %s cannot be read: %w", b.Path(), cause)
}

// Lint checks the registry against the laws, if there are any.
func (b Book) Lint() (failureclasses.Report, error) {
	r, err := b.Read()
	if err != nil {
		return failureclasses.Report{}, err
	}
	var laws *failureclasses.Laws
	if b.laws.file != "" {
		src, err := b.laws.read()
		if err == nil {
			laws, err = failureclasses.ParseLaws(b.laws.name, src)
		}
		if err != nil {
			return failureclasses.Report{}, fmt.Errorf("the laws in %s cannot be read: %w; correct registry.laws or --laws", b.laws.name, err)
		}
	}
	return failureclasses.Lint(r, b.Path(), laws), nil
}

// Add appends an unanswered class to the registry, which it starts if there is none. The id may be empty.
func (b Book) Add(id, title string) (failureclasses.Class, error) {
	dir := filepath.Dir(b.registry.file)
	// The file is replaced, so two callers take turns by its directory. Where one cannot be locked, they do not wait.
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	_ = lock.Lock()
	defer lock.Close()

	src, err := b.registry.read()
	if errors.Is(err, fs.ErrNotExist) || err == nil && strings.TrimSpace(string(src)) == "" {
		src, err = append(src, failureclasses.ScaffoldRegistry()...), nil
	}
	if err != nil {
		return failureclasses.Class{}, b.unreadable(err)
	}
	out, class, err := failureclasses.Append(src, id, title)
	if err != nil {
		return class, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return class, fmt.Errorf("cannot write %s: %w", b.Path(), files.Cause(err))
	}
	return class, files.Replace(b.registry.file, out)
}
