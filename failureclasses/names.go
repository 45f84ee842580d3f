package failureclasses

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
)

// names is what an answer names: paths, the ends of paths, directories and globs.
type names struct {
	keys  map[nameKey]bool
	globs []string
}

// nameKey is a way to name a file: by the end of its own path, or of a directory's above it.
// A whole path starts with a slash.
type nameKey struct {
	suffix    string
	directory bool
}

// namesIn reads the names of an answer. A path that exists from the root names nothing by its suffix.
func namesIn(answer string, v *version) names {
	n := names{keys: map[nameKey]bool{}}
	for _, ref := range references(answer, v.path) {
		if i := slices.IndexFunc(ref.paths, func(p string) bool { return anyAt(v.paths, p) }); i >= 0 {
			ref.paths = []string{"/" + ref.paths[i]}
		}
		for _, p := range ref.paths {
			n.keys[nameKey{p, false}] = true
			if ref.loose || ref.argument {
				continue
			}
			n.keys[nameKey{p, true}] = true
			// Stars at both ends are emphasis, unless they stand for directories.
			emphasis := strings.HasPrefix(p, "*") && strings.HasSuffix(p, "*") && !strings.HasPrefix(p, "**/")
			if p[0] != '/' && !emphasis && strings.ContainsAny(p, "*?{[") {
				n.globs = append(n.globs, p)
			}
		}
	}
	return n
}

// filesOnly returns n without its directories and globs.
func (n names) filesOnly() names {
	keys := maps.Clone(n.keys)
	maps.DeleteFunc(keys, func(key nameKey, _ bool) bool { return key.directory })
	return names{keys: keys}
}

// keysOf yields every way to name a file.
func keysOf(file string) iter.Seq[nameKey] {
	return func(yield func(nameKey) bool) {
		for root := file; root != "." && root != "/"; root = path.Dir(root) {
			for suffix, more := "/"+root, true; more; _, suffix, more = strings.Cut(suffix, "/") {
				if !yield(nameKey{suffix, root != file}) {
					return
				}
			}
		}
	}
}

func (n names) has(file string) bool {
	for key := range keysOf(file) {
		if n.keys[key] {
			return true
		}
	}
	return n.matches(file)
}

func (n names) matches(file string) bool {
	return slices.ContainsFunc(n.globs, func(glob string) bool { return matchGlob(glob, file) || matchGlob("**/"+glob, file) })
}

// touches reports whether the change has any file that n names.
func (g *gate) touches(n names) bool {
	if g.touchedKeys == nil {
		g.touchedKeys = map[nameKey]bool{}
		for _, file := range g.touched {
			for key := range keysOf(file) {
				g.touchedKeys[key] = true
			}
		}
	}
	for key := range n.keys {
		if g.touchedKeys[key] {
			return true
		}
	}
	return len(n.globs) > 0 && slices.ContainsFunc(g.touched, n.matches)
}
