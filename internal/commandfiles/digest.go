package commandfiles

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Stamp changes whenever a file is written. It is zero where there is no file.
type Stamp struct {
	path           string
	size, modified int64
}

// StampOf looks at a file, and does not read it.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return Stamp{}
	}
	return Stamp{path, info.Size(), info.ModTime().UnixNano()}
}

// Digests reads a file only once while it does not change, since a command may name a large program.
type Digests map[Stamp][sha256.Size]byte

// Of returns the digest of a file, and whether it could be read.
func (d Digests) Of(s Stamp) (sum [sha256.Size]byte, ok bool) {
	if sum, ok = d[s]; ok {
		return sum, true
	}
	sum, err := digestOfFile(s.path, s.size)
	if err == nil {
		d[s] = sum
	}
	return sum, err == nil
}

var keySetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(export )?\w*(TOKEN|KEY|SECRET|PASSWORD) *=.*`) })

// A file over maxWhole, such as a model's weights, is known by its size and by sampleSize bytes at each of samples places.
const maxWhole, samples, sampleSize = 64 << 20, 1024, 4 << 10

// digestOfFile leaves out the keys of a .env.
func digestOfFile(path string, size int64) (sum [sha256.Size]byte, err error) {
	if strings.Contains(filepath.Base(path), ".env") {
		content, err := os.ReadFile(path)
		return sha256.Sum256(keySetting().ReplaceAll(content, nil)), err
	}
	file, err := os.Open(path)
	if err != nil {
		return sum, err
	}
	defer file.Close()
	hash := sha256.New()
	var content io.Reader = file
	if size > maxWhole {
		parts := []io.Reader{strings.NewReader(strconv.FormatInt(size, 10))}
		for i := range int64(samples) {
			parts = append(parts, io.NewSectionReader(file, i*(size-sampleSize)/(samples-1), sampleSize))
		}
		content = io.MultiReader(parts...)
	}
	_, err = io.Copy(hash, content)
	return [sha256.Size]byte(hash.Sum(nil)), err
}
