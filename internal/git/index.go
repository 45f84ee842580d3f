package git

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"
)

// indexEntry is what git's index holds about one path.
type indexEntry struct {
	entry
	path string
	// stamp and modified, its mtime, are the file's when git last read it.
	stamp
	modified time.Time
	// With either flag, git does not look at the file.
	assumeUnchanged, skipWorktree bool
}

// stamp changes whenever a file is written or replaced.
type stamp struct {
	// changed is the file's ctime, which unlike its mtime cannot be set back.
	changed time.Time
	// The index keeps only the low bits of each.
	inode, size uint32
}

// indexFile is the list of files that the next commit would hold.
type indexFile struct {
	entries []indexEntry
	// tree is the id of the tree that they make, or "" when git has not worked it out.
	tree string
}

// readIndex returns the entries of the index. Git status shows neither flags nor time stamps, and asking git for them
// would add a process to every review, so git is asked only about an index that parseIndex cannot read.
func (r *Repo) readIndex() ([]indexEntry, error) {
	data, err := os.ReadFile(r.indexPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if parsed, ok := parseIndex(data); ok {
		return parsed.entries, nil
	}
	out, err := r.onDisk("ls-files", "-z", "-v", "--stage").output()
	var entries []indexEntry
	for record := range strings.SplitSeq(out, "\x00") {
		// A record is "TAG MODE ID STAGE", a tab and the path. A small letter as the tag means assume-unchanged.
		if meta, name, ok := strings.Cut(record, "\t"); ok {
			fields := strings.Fields(meta)
			tag := strings.ToUpper(fields[0])
			entries = append(entries, indexEntry{
				entry: entry{mode: fields[1], id: fields[2]}, path: name, assumeUnchanged: tag != fields[0], skipWorktree: tag == "S",
			})
		}
	}
	return entries, err
}

// The layout of an index with SHA-1 ids, from gitformat-index(5).
const (
	indexHeaderSize    = 12
	mtimeOffset        = 8
	inodeOffset        = 20
	modeOffset         = 24
	sizeOffset         = 36
	idOffset           = 40
	flagsOffset        = 60
	entryHeaderSize    = 62
	checksumSize       = 20
	assumeUnchangedBit = 0x8000
	extendedBit        = 0x4000
	nameLengthMask     = 0x0fff
	skipWorktreeBit    = 0x4000 // of the extended flags
)

// parseIndex reads the usual kind of index: version 2 or 3, with SHA-1 ids, in one file. For any other it returns false.
func parseIndex(data []byte) (parsed indexFile, ok bool) {
	isKnown := bytes.HasPrefix(data, []byte("DIRC\x00\x00\x00\x02")) || bytes.HasPrefix(data, []byte("DIRC\x00\x00\x00\x03"))
	if !isKnown || len(data) < indexHeaderSize {
		return indexFile{}, false
	}
	rest := data[indexHeaderSize:]
	parsed.entries = make([]indexEntry, 0, len(rest)/entryHeaderSize)
	for range binary.BigEndian.Uint32(data[8:]) {
		e, size := parseIndexEntry(rest)
		if size == 0 {
			return indexFile{}, false
		}
		parsed.entries, rest = append(parsed.entries, e), rest[size:]
	}
	// Extensions follow. One whose name starts with a small letter changes what the entries mean, as in a split index.
	for len(rest) > checksumSize {
		size := 8 + int64(binary.BigEndian.Uint32(rest[4:]))
		if rest[0] > 'Z' || size > int64(len(rest)) {
			return indexFile{}, false
		}
		if bytes.HasPrefix(rest, []byte("TREE")) {
			parsed.tree = rootOfCachedTree(rest[8:size])
		}
		rest = rest[size:]
	}
	return parsed, len(rest) == checksumSize
}

// rootOfCachedTree reads the first record of the extension TREE: a NUL, a line of two counts and, unless the first is
// negative, an id.
func rootOfCachedTree(data []byte) string {
	counts, id, _ := bytes.Cut(data, []byte{'\n'})
	if bytes.HasPrefix(counts, []byte("\x00-")) || len(id) < checksumSize {
		return ""
	}
	return hex.EncodeToString(id[:checksumSize])
}

// parseIndexEntry returns the entry at the start of data and its size, which is 0 if it is not a valid one.
func parseIndexEntry(data []byte) (e indexEntry, size int) {
	if len(data) < entryHeaderSize+checksumSize {
		return e, 0
	}
	flags, nameOffset := binary.BigEndian.Uint16(data[flagsOffset:]), entryHeaderSize
	if flags&extendedBit != 0 {
		e.skipWorktree = binary.BigEndian.Uint16(data[entryHeaderSize:])&skipWorktreeBit != 0
		nameOffset += 2
	}
	name, _, _ := bytes.Cut(data[nameOffset:], []byte{0})
	size = (nameOffset + len(name) + 8) &^ 7 // padded with 1 to 8 NUL bytes
	if size > len(data) || min(len(name), nameLengthMask) != int(flags&nameLengthMask) {
		return e, 0
	}
	e.path, e.assumeUnchanged = string(name), flags&assumeUnchangedBit != 0
	e.mode = strconv.FormatUint(uint64(binary.BigEndian.Uint32(data[modeOffset:])), 8)
	e.id = hex.EncodeToString(data[idOffset:flagsOffset])
	e.changed, e.modified = parseTime(data), parseTime(data[mtimeOffset:])
	e.inode, e.size = binary.BigEndian.Uint32(data[inodeOffset:]), binary.BigEndian.Uint32(data[sizeOffset:])
	return e, size
}

func parseTime(data []byte) time.Time {
	return time.Unix(int64(binary.BigEndian.Uint32(data)), int64(binary.BigEndian.Uint32(data[4:])))
}
