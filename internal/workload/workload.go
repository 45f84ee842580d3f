// Package workload makes seeded changes and reports of any size, for gavel's benchmarks.
package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing/fstest"
)

// Workload is a change to some Python files, with findings on it. The same sizes give the same bytes.
type Workload struct {
	Files    []File
	Findings []Finding
	random   *rand.Rand
}

// File is one changed file.
type File struct {
	Path string
	// Base and Head hold its lines before and after the change.
	Base, Head []string
	// added holds the numbers of the new lines, and hunks the diff.
	added []int
	hunks string
}

// Finding is one claim. Two thirds are on added lines.
type Finding struct {
	File  *File
	Line  int
	Rule  int
	Title string
	// Detail runs to one or two sentences.
	Detail string
}

// Level returns the finding's SARIF level.
func (f Finding) Level() string { return [...]string{"error", "warning", "warning", "note"}[f.Rule%4] }

const (
	rules        = 32
	linesPerFile = 210
	hunksPerFile = 3
)

var (
	things = strings.Fields("basket berth cargo crane crew deck ferry freight harbour hull " +
		"keel manifest mooring pilot port quay route tariff tide voyage")
	acts   = strings.Fields("assign bill check clear dock inspect lift moor plan price route seal stow tow weigh")
	faults = []string{
		"can be None when it reaches", "is read after it was closed by", "is not escaped before it goes to", "grows without bound inside",
		"is compared as text in", "is shared between threads by", "hides the exception raised in", "is fetched once for each row by",
	}
)

// New makes a change to that many files, and that many findings.
func New(files, findings int) *Workload {
	w := &Workload{Files: make([]File, files), Findings: make([]Finding, findings), random: rand.New(rand.NewPCG(uint64(files), uint64(findings)))}
	for i := range w.Files {
		w.Files[i] = w.file(fmt.Sprintf("src/%s%d/%s_%d.py", things[i/25%len(things)], i/25, w.pick(acts), i))
	}
	for i := range w.Findings {
		f := Finding{File: &w.Files[w.random.IntN(files)], Rule: w.random.IntN(rules)}
		f.Line = 1 + w.random.IntN(len(f.File.Head))
		if i%3 != 2 {
			f.Line = f.File.added[w.random.IntN(len(f.File.added))]
		}
		f.Title = fmt.Sprintf("%s %s %s", w.name(things), faults[f.Rule%len(faults)], w.name(acts))
		f.Detail = fmt.Sprintf("%s. It shows when the %s changes while %s is still using the %s.",
			f.Title, w.pick(things), w.name(acts), w.pick(things))
		w.Findings[i] = f
	}
	return w
}

func (w *Workload) pick(words []string) string { return words[w.random.IntN(len(words))] }

func (w *Workload) name(first []string) string { return w.pick(first) + "_" + w.pick(things) }

func (w *Workload) statement() string {
	return fmt.Sprintf("    %s = %s(%s, %d)\n", w.name(things), w.name(acts), w.pick(things), w.random.IntN(10000))
}

// file replaces two lines with several in each third of a new file.
func (w *Workload) file(path string) File {
	f := File{Path: path}
	var hunks strings.Builder
	for i := range linesPerFile {
		line := w.statement()
		if i%15 == 0 {
			line = fmt.Sprintf("def %s(%s):\n", w.name(acts), w.pick(things))
		}
		f.Base = append(f.Base, line)
	}
	const section = linesPerFile / hunksPerFile
	for start := 0; start < linesPerFile; start += section {
		at, count := start+10+w.random.IntN(section-20), 3+w.random.IntN(10)
		f.Head = append(f.Head, f.Base[start:at]...)
		fmt.Fprintf(&hunks, "@@ -%d,2 +%d,%d @@\n-%s-%s", at+1, len(f.Head)+1, count, f.Base[at], f.Base[at+1])
		for range count {
			f.Head = append(f.Head, w.statement())
			f.added = append(f.added, len(f.Head))
			hunks.WriteString("+" + f.Head[len(f.Head)-1])
		}
		f.Head = append(f.Head, f.Base[at+2:start+section]...)
	}
	f.hunks = hunks.String()
	return f
}

// Patch returns the change as a unified diff.
func (w *Workload) Patch() string {
	var patch strings.Builder
	for _, f := range w.Files {
		fmt.Fprintf(&patch, "--- a/%s\n+++ b/%[1]s\n%s", f.Path, f.hunks)
	}
	return patch.String()
}

// Head returns the tree after the change.
func (w *Workload) Head() fstest.MapFS {
	tree := fstest.MapFS{}
	for _, f := range w.Files {
		tree[f.Path] = &fstest.MapFile{Data: []byte(strings.Join(f.Head, ""))}
	}
	return tree
}
