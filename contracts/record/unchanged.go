package record

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/parallel"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// Any file of a project may name a secret that the change, a reply or a check repeats. So all of them are searched.

const (
	// maxSearchedFile is the size of the largest file that is searched. A larger one holds data, or is generated.
	maxSearchedFile = 1 << 20
	// maxAbsentBytes is how much is read of the files that the checkout lacks, which in a sparse one may be most of them.
	maxAbsentBytes = 32 << 20
	// searchBatch bounds how many files are held in memory.
	searchBatch = 128
)

var (
	// dependencyDirs hold other people's code.
	dependencyDirs = []string{".git", "node_modules", "bower_components", "site-packages", "Pods"}
	// mediaExtensions are those of files that name no secret, and that a project may have by the thousand.
	mediaExtensions = []string{
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".svg", ".pdf", ".mp3", ".mp4", ".ogg", ".wav", ".ttf", ".otf", ".woff", ".woff2",
		".zip", ".gz", ".jar", ".so", ".dll", ".a", ".o", ".class", ".pyc", ".wasm", ".po", ".mo", ".map",
	}
)

// readUnchanged learns the secrets of the project's files, but for those that have been read.
func (r *Record) readUnchanged(tree change.Tree, isRead map[string]bool) error {
	inTree, err := tree.Paths()
	if err != nil {
		return err
	}
	unread := slices.DeleteFunc(slices.Clone(inTree), func(file string) bool { return isRead[file] || !mayNameSecret(file) })
	checkout := r.sources.Checkout
	if checkout == nil {
		r.searchTree(tree, ofKnownKinds(unread))
		return nil
	}
	onDisk, absent := bySize(checkout, unread)
	r.searchDir(checkout, slices.Concat(onDisk, ignoredFiles(checkout, inTree)))
	if main := r.sources.MainCheckout; main != nil {
		r.searchDir(main, slices.DeleteFunc(ignoredFiles(main, inTree), func(file string) bool { return !redact.IsSettingsFile(file) }))
	}
	if r.sources.IsPartialClone {
		return nil
	}
	if !r.sources.IsCheckedOut {
		r.searchTree(tree, onDisk)
	}
	r.searchAbsent(tree, ofKnownKinds(absent))
	return nil
}

func mayNameSecret(file string) bool {
	for dir := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(dependencyDirs, dir) {
			return false
		}
	}
	return !slices.Contains(mediaExtensions, strings.ToLower(path.Ext(file)))
}

// ofKnownKinds keeps code, documents and settings. It is for files whose size cannot be known without reading them.
func ofKnownKinds(files []string) []string {
	return slices.DeleteFunc(files, func(file string) bool { return !syntax.Of(file).IsKnown() && !redact.IsSettingsFile(file) })
}

// bySize returns those of some files that a checkout has and that are small enough to search, and those that it lacks.
func bySize(checkout fs.FS, files []string) (small, absent []string) {
	infos := make([]fs.FileInfo, len(files))
	parallel.Each(files, func(i int, file string) { infos[i], _ = fs.Lstat(checkout, file) })
	for i, info := range infos {
		if info == nil {
			absent = append(absent, files[i])
		} else if isSearched(info) {
			small = append(small, files[i])
		}
	}
	return small, absent
}

func isSearched(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && info.Size() <= maxSearchedFile
}

// searchTree returns how many bytes it has read. A file that cannot be read is no part of the review, and is passed over.
func (r *Record) searchTree(tree change.Tree, files []string) (size int) {
	for batch := range slices.Chunk(files, searchBatch) {
		contents := make(map[string]string, len(batch))
		keep := func(file, content string) { contents[file], size = content, size+len(content) }
		if tree.Read(batch, keep) != nil {
			for _, file := range batch {
				_ = tree.Read([]string{file}, keep)
			}
		}
		r.search(batch, func(file string) string { return contents[file] })
	}
	return size
}

// searchAbsent takes settings files first.
func (r *Record) searchAbsent(tree change.Tree, files []string) {
	others := slices.DeleteFunc(slices.Clone(files), redact.IsSettingsFile)
	settings := slices.DeleteFunc(files, func(file string) bool { return !redact.IsSettingsFile(file) })
	size := 0
	for batch := range slices.Chunk(append(settings, others...), searchBatch) {
		if size += r.searchTree(tree, batch); size > maxAbsentBytes {
			return
		}
	}
}

func (r *Record) searchDir(dir fs.FS, files []string) {
	for batch := range slices.Chunk(files, searchBatch) {
		r.search(batch, func(file string) string {
			content, _ := fs.ReadFile(dir, file) // a reviewer or a check could not read it either
			return string(content)
		})
	}
}

// search learns the secrets of some files. It calls read from several goroutines.
func (r *Record) search(files []string, read func(file string) string) {
	plain, redacted := make([]string, len(files)), make([]string, len(files))
	parallel.Each(files, func(i int, file string) {
		content := read(file)
		if change.IsBinary(content) { // as UTF-16 text is, to git
			content = words.Decode(content)
		}
		if len(content) <= maxSearchedFile && !change.IsBinary(content) {
			plain[i], redacted[i] = content, redactFile(file, content, 0)
		}
	})
	for i, file := range files {
		switch {
		case plain[i] == redacted[i]:
		case coordinator.IsTestPath(file), syntax.Of(file).IsDocumentation:
			r.repeats.AddExample(plain[i], redacted[i])
		default:
			r.repeats.Add(plain[i], redacted[i], 0)
		}
	}
}
