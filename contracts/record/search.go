package record

import (
	"bufio"
	"cmp"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record/internal/redact"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/parallel"
	"github.com/gavel/gavel/internal/words"
)

const (
	noBudget = math.MaxInt64
	// searchBatch bounds how many small files are held in memory.
	searchBatch = 128
	// secretCost is what a secret takes of a budget. It is about the memory that it needs, and a file of data may hold a million.
	secretCost = 512
)

// search learns the secrets of files that are not shown.
type search struct {
	repeats *redact.Repeats
	// searched may be nil. A file that is in it is not read again.
	searched map[searchedFile]secretLines
	// large holds the files that are put off until all small ones have been searched.
	large []placedFile
	// isPartial is set once a limit has kept it from reading something.
	isPartial bool
}

type placedFile struct {
	place place
	listedFile
}

// searchedFile is one state of a file. A check may write a secret to a file after the packet has been made.
type searchedFile struct {
	place string
	listedFile
}

// secretLines holds the lines of a file that redaction changes, and what it took of a budget to find them.
type secretLines struct {
	plain, redacted string
	cost            int64
}

// small searches the small ones of some files, in order, until the budget is spent.
func (s *search) small(p place, files []listedFile, budget int64) {
	var small []listedFile
	for _, f := range files {
		if f.size <= maxSmallFile {
			small = append(small, f)
		} else {
			s.large = append(s.large, placedFile{p, f})
		}
	}
	for len(small) > 0 && budget > 0 {
		count := 0
		for size := int64(0); count < min(len(small), searchBatch) && size < budget; count++ {
			size += small[count].size
		}
		budget -= s.learn(p, small[:count], largeBudget)
		small = small[count:]
	}
	s.isPartial = s.isPartial || len(small) > 0
}

// largeFiles searches settings first, and then the smallest. It reads the start of one that is over what is left of the budget.
func (s *search) largeFiles() {
	rank := func(f placedFile) int64 {
		if redact.IsSettingsFile(f.path) {
			return f.size / 4 // JSON is as often data, and a huge file of it must not keep out all the rest
		}
		return f.size
	}
	slices.SortStableFunc(s.large, func(a, b placedFile) int { return cmp.Compare(rank(a), rank(b)) })
	budget := int64(largeBudget)
	for _, f := range s.large {
		isRead := budget > 0 && (f.place.streams() || f.size <= budget)
		if isRead {
			budget -= s.learn(f.place, []listedFile{f.listedFile}, budget)
		}
		s.isPartial = s.isPartial || !isRead || budget <= 0
	}
}

// learn searches some files, each as far as limit, and returns their cost.
func (s *search) learn(p place, files []listedFile, limit int64) (cost int64) {
	key := func(f listedFile) searchedFile { return searchedFile{p.String(), f} }
	open := p.opener(slices.DeleteFunc(slices.Clone(files), func(f listedFile) bool {
		_, isKnown := s.searched[key(f)]
		return isKnown
	}))
	found := make([]secretLines, len(files))
	parallel.Each(files, func(i int, f listedFile) {
		var isKnown bool
		if found[i], isKnown = s.searched[key(f)]; isKnown {
			return
		}
		if file, size := open(f); file != nil {
			defer file.Close()
			if found[i] = secretLinesOf(f.path, file, size, limit); !p.streams() {
				found[i].cost = max(found[i].cost, size)
			}
		}
	})
	for i, lines := range found {
		if cost += lines.cost; s.searched != nil {
			s.searched[key(files[i])] = lines
		}
		s.repeats.Add(lines.plain, lines.redacted, 0)
	}
	return cost
}

func secretLinesOf(path string, file io.Reader, size, limit int64) (found secretLines) {
	var plain, redacted strings.Builder
	for text := range stretchesOf(file, size) {
		if rest := redactFile(path, text, 0); rest != text {
			for line := range strings.Lines(text) {
				var masked string
				masked, rest, _ = strings.Cut(rest, "\n")
				if line = strings.TrimSuffix(line, "\n"); line != masked && redact.HasMarker(masked) {
					plain.WriteString(line + "\n")
					redacted.WriteString(masked + "\n")
					found.cost += secretCost * int64(strings.Count(masked, words.Redacted))
				}
			}
		}
		if found.cost += int64(len(text)); found.cost >= limit {
			break
		}
	}
	found.plain, found.redacted = plain.String(), redacted.String()
	return found
}

// stretchesOf yields the text of a file that has that size, or nothing for a binary. A small file is one stretch. Those of a large one
// are whole lines where they can be, and overlap, so that one of them has both a name and its value.
func stretchesOf(file io.Reader, size int64) iter.Seq[string] {
	const probe, overlap = 8000, 4 << 10
	return func(yield func(string) bool) {
		buffered := bufio.NewReaderSize(io.LimitReader(file, size), int(min(size, probe)))
		start, _ := buffered.Peek(int(min(size, probe))) // what cannot be read is not searched
		text := io.Reader(buffered)
		if change.IsBinary(string(start)) { // as UTF-16 text is, to git
			if change.IsBinary(words.Decode(start)) {
				return
			}
			text, size = words.DecodeReader(buffered), 2*size
		}
		buffer := make([]byte, min(size, maxSmallFile)+1)
		for kept := 0; ; {
			n, err := io.ReadFull(text, buffer[kept:])
			stretch := string(buffer[:kept+n])
			end := strings.LastIndexByte(stretch, '\n') + 1
			if err != nil || end < len(stretch)/2 {
				end = len(stretch)
			}
			if !yield(stretch[:end]) || err != nil {
				return
			}
			from := max(end-overlap, end/2)
			from += strings.IndexByte(stretch[from:end], '\n') + 1
			kept = copy(buffer, stretch[from:])
		}
	}
}
