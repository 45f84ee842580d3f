package change

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// idBytes keeps an id short enough for a model to copy, and too long to forge.
const idBytes = 16

// Blobs maps paths to the git object ids of their contents.
type Blobs map[string]string

// NewID returns the id of a change, given the contents of its paths before and after it.
// A rename is a deletion and an addition, so the id does not depend on whether one was detected.
func NewID(before, after Blobs) string {
	entries := make([]string, 0, len(before)+len(after))
	for path, blob := range before {
		entries = append(entries, path+"\x00-"+blob)
	}
	for path, blob := range after {
		entries = append(entries, path+"\x00+"+blob)
	}
	slices.Sort(entries)
	sum := sha256.Sum256([]byte(strings.Join(entries, "\x00")))
	return hex.EncodeToString(sum[:idBytes])
}

// BlobID names content as git does in a SHA-1 repository, so that a patch has the id of the commit that it was made from.
func BlobID(content []byte) string {
	hash := sha1.New()
	fmt.Fprintf(hash, "blob %d\x00", len(content))
	hash.Write(content)
	return hex.EncodeToString(hash.Sum(nil))
}
