package gate

import (
	"cmp"
	"context"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/process"
)

// fixFiles holds the absolute paths that the files of a fix have in the user's checkout.
// A test in a temporary tree that can reach one of them may run with the fix after all.
type fixFiles struct {
	root  string
	files []string
}

func newFixFiles(root string, undone []string) fixFiles {
	f := fixFiles{root: files.Resolve(root)}
	for _, file := range undone {
		if filepath.Ext(file) != ".md" {
			f.files = append(f.files, filepath.Join(f.root, file))
		}
	}
	return f
}

// reachedBy names the first thing that leads a command, run in the tree at dir, to the fix. It returns "" when nothing does.
func (f fixFiles) reachedBy(ctx context.Context, dir string, command []string) string {
	if way := cmp.Or(f.variable(command), f.link(dir)); way != "" {
		return way
	}
	return f.pythonInstall(ctx, dir, command)
}

// areAt reports whether an absolute path in the checkout is a file of the fix, or a directory above one.
func (f fixFiles) areAt(place string) bool {
	if !filepath.IsAbs(place) {
		return false
	}
	const separator = string(filepath.Separator)
	place = files.Resolve(place) + separator
	return strings.HasPrefix(place, f.root+separator) &&
		slices.ContainsFunc(f.files, func(file string) bool { return strings.HasPrefix(file+separator, place) })
}

// variable looks at the variables that list where code is found, such as PYTHONPATH, NODE_PATH and PERL5LIB.
// One that the command sets itself, as with env, hides gavel's.
func (f fixFiles) variable(command []string) string {
	seen := map[string]bool{}
	for _, setting := range slices.Concat(command, slices.Sorted(slices.Values(os.Environ()))) {
		name, value, _ := strings.Cut(setting, "=")
		isSearchPath := !seen[name] && (strings.HasSuffix(name, "PATH") || strings.HasSuffix(name, "LIB"))
		if seen[name] = true; isSearchPath && slices.ContainsFunc(filepath.SplitList(value), f.areAt) {
			return "the variable " + name
		}
	}
	return ""
}

func (f fixFiles) link(dir string) (way string) {
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error { // what cannot be read leads nowhere
		if err == nil && entry.Type() == fs.ModeSymlink && f.areAt(name) {
			way = "the link " + filepath.ToSlash(strings.TrimPrefix(name, dir+string(filepath.Separator)))
			return fs.SkipAll
		}
		return nil
	})
	return way
}

// pythonInstall asks Python where it finds modules. An install from the checkout adds a directory to those through a .pth
// file, or records its source in direct_url.json.
func (f fixFiles) pythonInstall(ctx context.Context, dir string, command []string) string {
	const way = "an editable install or a .pth file"
	python := ""
	for _, argument := range command {
		if name := filepath.Base(argument); python == "" && strings.HasPrefix(name, "python") {
			python = argument
		} else if python == "" && name == "pytest" {
			python = strings.TrimSuffix(argument, name) + "python3"
		}
	}
	if python == "" && !slices.ContainsFunc(f.files, func(file string) bool { return filepath.Ext(file) == ".py" }) {
		return ""
	}
	result := process.Run(ctx, process.Command{
		Args: []string{cmp.Or(python, "python3"), "-E", "-c", `import sys; print("\n".join(sys.path))`}, Dir: dir, Timeout: time.Minute,
	})
	found := ""
	for line := range strings.Lines(string(result.Stdout)) {
		place := strings.TrimSpace(line)
		if f.areAt(place) {
			return way
		}
		records, _ := filepath.Glob(filepath.Join(place, "*.dist-info", "direct_url.json"))
		for _, record := range records {
			if source, isEditable := installedFrom(record); f.areAt(source) && isEditable {
				return way
			} else if f.areAt(source) {
				found = proof.InstalledCopy
			}
		}
	}
	return found
}

// installedFrom returns the directory that a package's direct_url.json names, or "".
func installedFrom(record string) (dir string, isEditable bool) {
	var origin struct {
		URL       string `json:"url"`
		Directory struct {
			Editable bool `json:"editable"`
		} `json:"dir_info"`
	}
	data, err := os.ReadFile(record)
	if err != nil || json.Unmarshal(data, &origin) != nil {
		return "", false
	}
	source, err := url.Parse(origin.URL)
	if err != nil || source.Scheme != "file" {
		return "", false
	}
	return filepath.FromSlash(source.Path), origin.Directory.Editable
}
