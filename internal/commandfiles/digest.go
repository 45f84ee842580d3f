package commandfiles

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/parallel"
)

// Stamp changes whenever a file is written. It is zero where there is no file.
type Stamp struct {
	path           string
	size, modified int64
	isDir          bool
}

// Stamp looks at the file, and does not read it. That of a directory of outputs changes with any file under it.
func (f File) Stamp() Stamp {
	info, err := os.Stat(f.Path)
	if err != nil || !info.Mode().IsRegular() && !f.isOutputDir {
		return Stamp{}
	}
	stamp := Stamp{path: f.Path, size: info.Size(), modified: info.ModTime().UnixNano(), isDir: f.isOutputDir}
	if f.isOutputDir {
		entries, _ := os.ReadDir(f.Path) // the reviewer could not list it either
		for _, entry := range entries {
			stamp.modified += File{Path: filepath.Join(f.Path, entry.Name()), isOutputDir: entry.IsDir()}.Stamp().modified
		}
	}
	return stamp
}

// Digests reads a file only once while it does not change, since a command may name a large program.
type Digests map[Stamp][sha256.Size]byte

// Of returns the digest of a file, and whether it could be read.
func (d Digests) Of(f File) (sum [sha256.Size]byte, ok bool) {
	if f.members != nil {
		return d.ofMembers(f), true
	}
	s := f.Stamp()
	if sum, ok = d[s]; ok {
		return sum, true
	}
	sum, err := s.digest()
	if err == nil {
		d[s] = sum
	}
	return sum, err == nil
}

// ofMembers covers the names and contents of installed files, so that installing the same versions again changes nothing.
func (d Digests) ofMembers(dir File) [sha256.Size]byte {
	stamps, size := make([]Stamp, len(dir.members)), int64(0)
	parallel.Each(dir.members, func(i int, name string) { stamps[i] = File{Path: filepath.Join(dir.Path, name)}.Stamp() })
	for _, s := range stamps {
		size += s.size
	}
	hash := sha256.New()
	if size > maxPackages {
		for i, s := range stamps {
			fmt.Fprintf(hash, "%q %d %d\n", dir.members[i], s.size, s.modified)
		}
		return [sha256.Size]byte(hash.Sum(nil))
	}
	sums := make([][sha256.Size]byte, len(stamps))
	parallel.Each(stamps, func(i int, s Stamp) {
		var isKnown bool
		if sums[i], isKnown = d[s]; !isKnown {
			sums[i], _ = s.digest() // what gavel cannot read, the reviewer cannot either
		}
	})
	for i, s := range stamps {
		if s != (Stamp{}) {
			d[s] = sums[i]
		}
		fmt.Fprintf(hash, "%q %x\n", dir.members[i], sums[i])
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

var envSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(?:export )?\w+ *=.*`) })

// The largest file and the largest directory of packages that are read. A larger one, such as a model's weights, is known by sizes and times.
const maxWhole, maxPackages = 512 << 20, 256 << 20

// digest leaves out the values of keys.
func (s Stamp) digest() (sum [sha256.Size]byte, err error) {
	switch {
	case s.isDir, s.size > maxWhole:
		return sha256.Sum256(fmt.Append(nil, s.size, s.modified)), nil
	case s.size > 0 && isKeyFile(s.path):
		return sha256.Sum256([]byte(credential)), nil
	case strings.Contains(filepath.Base(s.path), ".env"):
		content, err := os.ReadFile(s.path)
		return sha256.Sum256([]byte(envSetting().ReplaceAllStringFunc(string(content), withoutCredential))), err
	}
	file, err := os.Open(s.path)
	if err != nil {
		return sum, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return [sha256.Size]byte(hash.Sum(nil)), err
}

var passwordInURL = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(://[^/:@]*):[^/]*@`) })

// withoutCredential returns a NAME=VALUE, less any key or password. A digest of a password would confirm a guess.
func withoutCredential(setting string) string {
	if name, value, _ := strings.Cut(setting, "="); isCredential(name, strings.Trim(value, "\"' \r")) {
		return name + "=" + credential
	}
	return passwordInURL().ReplaceAllString(setting, "$1@")
}
