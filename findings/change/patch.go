package change

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// FromPatch returns the change that a unified diff describes, and the tree as it was before it.
// It is an error when after is not the tree that the patch leads to, since findings would then be
// checked against other code than the reviewers saw.
func FromPatch(patch string, after Tree) (Change, Tree, error) {
	if after == nil {
		return Change{}, nil, ErrNoTree
	}
	parsed, exact, err := parseSaved(patch)
	if err != nil {
		return Change{}, nil, err
	}
	files, err := convert(parsed)
	if err != nil {
		return Change{}, nil, err
	}
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.Path
	}
	contents := make(map[string]string, len(files))
	if err := after.Read(paths, func(path, content string) { contents[path] = content }); err != nil {
		return Change{}, nil, err
	}

	before := overlay{Tree: after, contents: map[string]string{}, touched: map[string]bool{}, unknown: map[string]bool{}}
	oldBlobs, newBlobs := Blobs{}, Blobs{}
	for i, f := range files {
		content, found := contents[f.Path]
		if link, ok := f.submodule(); ok {
			content, found = link, f.Status != Deleted
		} else if pointer, ok := f.pointerTo(content); ok {
			content = pointer
		}
		old, fits := f.undo(content)
		if !fits || found == (f.Status == Deleted) {
			return Change{}, nil, fmt.Errorf("%q is not as the diff leaves it; the directory must hold the tree after the diff", f.Path)
		}
		files[i] = f.reconciled(old, content)
		before.touched[f.Path] = true
		if found {
			newBlobs[f.Path] = BlobID([]byte(content))
		}
		if f.Status != Added {
			before.contents[f.Source()], oldBlobs[f.Source()] = old, BlobID([]byte(old))
		}
	}
	for _, p := range parsed {
		if p.IsNew || p.IsCopy {
			continue
		}
		path := validText(p.OldName)
		undone := strings.HasPrefix(oldBlobs[path], p.OldOIDPrefix)
		omitsDeletedLines := p.IsDelete && p.TextFragments == nil && !undone
		hasRealIDs := exact && p.NewOIDPrefix != "" && strings.HasPrefix(newBlobs[validText(p.NewName)], p.NewOIDPrefix)
		switch {
		case p.IsBinary, omitsDeletedLines:
			oldBlobs[path], before.unknown[path] = p.OldOIDPrefix, true
		case hasRealIDs && !undone:
			// Undoing the hunks does not give the old contents that the header names.
			return Change{}, nil, fmt.Errorf("the diff shows only part of the change to %q; "+
				"it is cut, or was made with an option that hides changes", path)
		}
	}
	return Change{ID: NewID(oldBlobs, newBlobs), Files: files}, before, nil
}

// reconciled returns a patch's file as its contents show it to be, given those before and after the patch.
func (f File) reconciled(before, after string) File {
	switch {
	case f.Binary: // the patch does not give the old contents
		return f.withoutLines(after)
	case f.NeedsContents():
		return f.CompareContents(before, after)
	}
	return f.classify()
}

// submodule returns the line that a diff shows in place of a submodule's contents, when f is one.
func (f File) submodule() (content string, ok bool) {
	for line := range f.Lines() {
		if !strings.HasPrefix(line.Text, submoduleLine) {
			return "", false
		}
		ok = true
		if line.Op == Add {
			content = line.Text + "\n"
		}
	}
	return content, ok
}

// pointerTo returns the Git LFS pointer that the hunks lead to, when it points to content.
// A checkout holds the contents where a diff holds the pointer.
func (f File) pointerTo(content string) (pointer string, ok bool) {
	if !f.isLFSPointer() {
		return "", false
	}
	pointer = fmt.Sprintf("%sv1\noid sha256:%x\nsize %d\n", lfsVersionLine, sha256.Sum256([]byte(content)), len(content))
	_, ok = f.undo(pointer)
	return pointer, ok
}

// undo applies the file's hunks in reverse. It reports false when content is not what they lead to,
// apart from line endings and encoding.
func (f File) undo(content string) (string, bool) {
	lines := slices.Collect(strings.Lines(content))
	var old strings.Builder
	next := 0
	for _, hunk := range f.Hunks {
		if hunk.New <= next || hunk.New-1 > len(lines) {
			return "", false
		}
		old.WriteString(strings.Join(lines[next:hunk.New-1], ""))
		next = hunk.New - 1
		for line := range hunk.Lines() {
			if line.Op == Remove {
				continue
			}
			if next == len(lines) || printable(lines[next]) != printable(line.Text) {
				return "", false
			}
			next++
		}
		old.WriteString(hunk.oldSide())
	}
	old.WriteString(strings.Join(lines[next:], ""))
	isWhollyNew := f.Status == Added && !f.Binary && !f.copied()
	return old.String(), !isWhollyNew || old.Len() == 0
}

// copied reports whether an added file starts from another's lines.
func (f File) copied() bool {
	return len(f.Hunks) == 0 || f.Hunks[0].count(Keep)+f.Hunks[0].count(Remove) > 0
}

// printable keeps the printable ASCII of a line, which survives however the patch and the file were saved.
func printable(line string) string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' || r > '~' {
			return -1
		}
		return r
	}, line)
}

// oldSide returns the exact text that the hunk replaces.
func (h Hunk) oldSide() string {
	var old []byte
	var last Op
	for raw := range strings.Lines(h.Text) {
		switch op := Op(raw[0]); {
		case op == Keep, op == Remove:
			old = append(old, raw[1:]...)
		case op != Add && last != Add:
			old = old[:len(old)-1] // the line before has no newline
		}
		last = Op(raw[0])
	}
	return string(old)
}

// overlay is a tree with a patch undone.
type overlay struct {
	Tree
	contents map[string]string // the old contents of each changed file
	touched  map[string]bool   // paths that Tree cannot answer for
	unknown  map[string]bool   // paths whose old contents the patch does not give
}

func (o overlay) Paths() ([]string, error) {
	paths, err := o.Tree.Paths()
	paths = slices.DeleteFunc(paths, func(path string) bool { return o.touched[path] })
	paths = slices.AppendSeq(paths, maps.Keys(o.contents))
	slices.Sort(paths)
	return slices.Compact(paths), err
}

func (o overlay) Read(paths []string, visit func(path, content string)) error {
	for _, path := range paths {
		if o.unknown[path] {
			return fmt.Errorf("the diff does not show what %q held before the change; make it with git diff --text", path)
		}
		if content, ok := o.contents[path]; ok {
			visit(path, content)
		} else if !o.touched[path] {
			if err := o.Tree.Read([]string{path}, visit); err != nil {
				return err
			}
		}
	}
	return nil
}
