// Package setup adds gavel's files to a project. It only ever creates files, and only inside the project.
package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/gavel/gavel/internal/files"
)

// CI names a service that a workflow is written for. Empty means none.
type CI string

// The services that gavel has a workflow for.
const (
	GitHub CI = "github"
	GitLab CI = "gitlab"
)

// Options says what to write beside the configuration and the registry.
type Options struct {
	Claude bool
	CI     CI
}

// Result is what Init did, and what it leaves to the user.
type Result struct {
	// Created and Kept are paths from the project's root. Those in Kept were there already.
	Created, Kept []string
	// Next holds the steps that remain, in order. Lines after a step's first are text to copy.
	Next []string
}

// file is one that a project should have.
type file struct{ path, text string }

// plan collects what to write, so that nothing is written when any of it cannot be.
type plan struct {
	root *os.Root
	Result
	missing []file
	// err is the first reason to write nothing.
	err error
}

// Init writes the files that the project in dir lacks. After a failed write, the result lists those before it.
func Init(dir string, o Options) (Result, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Result{}, fmt.Errorf("cannot open %s: %w; give the project's directory with -C", dir, files.Cause(err))
	}
	defer root.Close()

	p := &plan{root: root}
	p.project(o)
	if o.Claude {
		p.claude()
	}
	switch o.CI {
	case GitHub:
		p.github()
	case GitLab:
		p.gitlab()
	}
	if p.err != nil {
		return Result{}, fmt.Errorf("%w. Nothing was written", p.err)
	}
	p.closingSteps(o)
	for _, f := range p.missing {
		if err := p.create(f); err != nil {
			return Result{Created: p.Created}, fmt.Errorf("cannot write %s: %w; remove the cause and run gavel init again", f.path, files.Cause(err))
		}
		p.Created = append(p.Created, f.path)
	}
	return p.Result, nil
}

func (p *plan) refuse(err error) { p.err = cmp.Or(p.err, err) }

func (p *plan) next(format string, args ...any) {
	p.Next = append(p.Next, strings.TrimSpace(fmt.Sprintf(format, args...)))
}

// has reports whether anything is at name, even a link that leads nowhere.
func (p *plan) has(name string) bool {
	_, err := p.root.Lstat(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.refuse(fmt.Errorf("cannot reach %s: %w; each directory above it must be a directory inside the project", name, files.Cause(err)))
	}
	return err == nil
}

// want plans a file, and reports whether one is there already.
func (p *plan) want(name, text string) (kept bool) {
	if kept = p.has(name); kept {
		p.Kept = append(p.Kept, name)
	} else {
		p.missing = append(p.missing, file{name, text})
	}
	return kept
}

// read returns the text of a file inside the project.
func (p *plan) read(name string) (string, error) {
	f, err := p.root.Open(name)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, files.Cause(err))
	}
	defer f.Close()
	return files.ReadTextFrom(f, name, files.Document("a file of settings"))
}

// mentions reports whether a file can be read and holds text.
func (p *plan) mentions(name, text string) bool {
	content, _ := p.read(name)
	return strings.Contains(content, text)
}

func (p *plan) create(f file) error {
	if err := p.root.MkdirAll(path.Dir(f.path), 0o777); err != nil {
		return err
	}
	out, err := p.root.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.WriteString(f.text)
	if err = cmp.Or(err, out.Close()); err != nil {
		_ = p.root.Remove(f.path) // a second run would keep half a file
	}
	return err
}
