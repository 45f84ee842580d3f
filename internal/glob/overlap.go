package glob

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"
)

const wildcards = `*?[\`

// FromRoot makes a pattern with no * or ? start at the root, so that "a.go" names one file and not one in every directory.
func FromRoot(pattern string) string {
	name, negated := strings.CutPrefix(pattern, "!")
	switch {
	case strings.ContainsAny(name, "*?"):
		return pattern
	case negated:
		return "!/" + name
	}
	return "/" + name
}

// Overlaps yields the positions of each two patterns that can match one file, once. The patterns have no braces and no "!".
//
// In doubt two patterns overlap: letter case is ignored, and any name may be a directory's. The one exception is a last
// name that IsFileName, which is taken for a directory only when the other pattern spells that directory out.
func Overlaps(patterns []string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		sets := make([]*fileSet, len(patterns))
		for i, pattern := range patterns {
			sets[i] = newFileSet(pattern, i)
		}
		// Two sets overlap only if the prefix of one starts the other's. Sorted, those that a prefix starts follow it.
		slices.SortFunc(sets, func(a, b *fileSet) int {
			return cmp.Or(strings.Compare(a.prefix, b.prefix), strings.Compare(a.ending, b.ending), a.position-b.position)
		})
		for start, end := 0, 0; start < len(sets); start = end {
			prefix := sets[start].prefix
			for end < len(sets) && sets[end].prefix == prefix {
				end++
			}
			for j := start + 1; j < len(sets) && strings.HasPrefix(sets[j].prefix, prefix); j++ {
				for a := range withEndingLike(sets[start:min(j, end)], sets[j].ending) {
					if a.overlaps(sets[j]) && !yield(a.position, sets[j].position) {
						return
					}
				}
			}
		}
	}
}

// withEndingLike yields each of some sets, which are sorted by their endings, whose ending starts the one given or starts with it.
func withEndingLike(sets []*fileSet, ending string) iter.Seq[*fileSet] {
	return func(yield func(*fileSet) bool) {
		for n := 0; n <= len(ending) && len(sets) > 0; n++ {
			at, _ := slices.BinarySearchFunc(sets, ending[:n], func(s *fileSet, start string) int { return strings.Compare(s.ending, start) })
			for sets = sets[at:]; len(sets) > 0; sets = sets[1:] {
				isLike := sets[0].ending == ending[:n] || n == len(ending) && strings.HasPrefix(sets[0].ending, ending)
				if !isLike {
					break
				}
				if !yield(sets[0]) {
					return
				}
			}
		}
	}
}

// fileSet is a pattern, made ready to be compared with others.
type fileSet struct {
	position int
	names    []namePattern
	// prefix is the directories and the start of a name that every match begins with, in lower case.
	prefix string
	// ending is the text that every match ends in, backwards and in lower case. It is empty if a match may be a directory.
	ending string
	// endsInFile is set when the last name is a file's. namesOddDirectory is set when an earlier one looks like a file's.
	endsInFile, namesOddDirectory bool
}

// namePattern is a segment with the text before its first wildcard and after its last, in lower case.
type namePattern struct {
	segment
	start, end string
}

func newFileSet(pattern string, position int) *fileSet {
	r := newRule(pattern, false)
	set := &fileSet{position: position, names: make([]namePattern, 0, len(r.segments))}
	allLiteral := true
	for i, s := range r.segments {
		lower := strings.ToLower(s.text)
		name := namePattern{s, lower, lower}
		if first := strings.IndexAny(lower, wildcards); first >= 0 {
			name.start, name.end = lower[:first], lower[strings.LastIndexAny(lower, wildcards+"]")+1:]
		}
		if allLiteral {
			allLiteral = name.isLiteral()
			set.prefix += "/" + name.start
		}
		if i == len(r.segments)-1 && !r.directoryOnly {
			set.endsInFile = IsFileName(s.text)
		} else if IsFileName(s.text) {
			set.namesOddDirectory = true
		}
		set.names = append(set.names, name)
	}
	if allLiteral {
		set.prefix += "/"
	}
	if set.endsInFile && !set.namesOddDirectory {
		ending := []byte(set.names[len(set.names)-1].end)
		slices.Reverse(ending)
		set.ending = string(ending)
	}
	return set
}

func (n *namePattern) isLiteral() bool { return n.pattern == "" }

// overlaps reports whether one name can match both. Between two wildcards it looks only at how they start and end.
func (n *namePattern) overlaps(other *namePattern) bool {
	endsAgree := strings.HasSuffix(n.end, other.end) || strings.HasSuffix(other.end, n.end)
	startsAgree := endsAgree && (strings.HasPrefix(n.start, other.start) || strings.HasPrefix(other.start, n.start))
	switch {
	case !startsAgree:
		return false
	case other.isLiteral():
		return n.matches(other.text) || newSegment(strings.ToLower(n.text)).matches(other.start)
	case n.isLiteral():
		return other.overlaps(n)
	}
	return true
}

func (a *fileSet) overlaps(b *fileSet) bool {
	bothFiles := a.endsInFile && b.endsInFile
	mayNest := a.namesOddDirectory || b.namesOddDirectory
	if bothFiles && !mayNest && !endsOverlap(a.names, b.names) {
		return false
	}
	// reached[j] says whether one path can match both a.names[:i] and b.names[:j]. next is the same for i+1.
	reached, next := make([]bool, len(b.names)+1), make([]bool, len(b.names)+1)
	reached[0] = true
	for i := 0; i <= len(a.names); i++ {
		for j := range reached {
			if !reached[j] {
				continue
			}
			aEnded, bEnded := i == len(a.names), j == len(b.names)
			switch {
			case aEnded && a.holds(b.names[j:]), bEnded && b.holds(a.names[i:]):
				return true
			case aEnded || bEnded:
			case a.names[i].text == anyDirectories || b.names[j].text == anyDirectories:
				reached[j+1], next[j] = true, true
			case !a.names[i].overlaps(&b.names[j]):
			case a.spellsAsDirectory(i, b, j) || b.spellsAsDirectory(j, a, i):
				return true
			default:
				next[j+1] = true
			}
		}
		reached, next = next, reached
		clear(next)
	}
	return false
}

// endsOverlap reports whether the last names of two patterns overlap, back to the last ** of either.
func endsOverlap(a, b []namePattern) bool {
	for back := 1; back <= min(len(a), len(b)); back++ {
		x, y := &a[len(a)-back], &b[len(b)-back]
		if x.text == anyDirectories || y.text == anyDirectories {
			break
		}
		if !x.overlaps(y) {
			return false
		}
	}
	return true
}

// holds reports whether a path that matches all of a may go on with the names that are left of another pattern.
func (a *fileSet) holds(left []namePattern) bool { return len(left) == 0 || !a.endsInFile }

// spellsAsDirectory reports whether a's name i, which overlaps b's name j, is spelled out, and b ends there.
func (a *fileSet) spellsAsDirectory(i int, b *fileSet, j int) bool {
	isDirectory := i < len(a.names)-1 || !a.endsInFile
	return isDirectory && a.names[i].isLiteral() && j == len(b.names)-1
}

// fileEndings lists, in lower case, the extensions and the whole names that are all but always a file's.
const fileEndings = ".bash .bat .c .cc .cfg .cjs .clj .cpp .cs .csproj .css .csv .dart .erl .ex .exs .gif .go .gradle .graphql .h .hpp .hs" +
	" .html .ini .ipynb .java .jpg .js .json .jsonl .jsx .kt .kts .lock .lua .md .mdx .mjs .mod .php .png .prisma .proto .ps1 .py .rb .rs" +
	" .rst .scala .scss .sh .sql .sum .svelte .svg .swift .tf .toml .ts .tsv .tsx .txt .vue .xml .yaml .yml .zig" +
	" .dockerignore .editorconfig .gitattributes .gitignore codeowners dockerfile gemfile justfile makefile"

// IsFileName reports whether the last name of a path, or of a pattern, is by its ending a file's and not a directory's.
func IsFileName(name string) bool {
	name = path.Base(name)
	_, found := slices.BinarySearch(sortedFileEndings(), strings.ToLower(cmp.Or(path.Ext(name), name)))
	return found
}

var sortedFileEndings = sync.OnceValue(func() []string { return slices.Sorted(strings.FieldsSeq(fileEndings)) })
