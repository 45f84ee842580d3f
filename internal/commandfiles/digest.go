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
)

// Stamp changes whenever a file is written. It is zero where there is no file.
type Stamp struct {
	path           string
	size, modified int64
	isDir          bool
	isInstalledDir bool
}

// Stamp looks at the file, and does not read it. That of a directory changes with any file in it.
func (f File) Stamp() Stamp {
	if f.isInstalledDir {
		return stampOfInstalled(f.Path)
	}
	info, err := os.Stat(f.Path)
	if err != nil || !info.Mode().IsRegular() && !f.isOutputDir {
		return Stamp{}
	}
	stamp := Stamp{path: f.Path, size: info.Size(), modified: info.ModTime().UnixNano(), isDir: f.isOutputDir}
	if f.isOutputDir {
		entries, _ := os.ReadDir(f.Path) // the reviewer could not list it either
		for _, entry := range entries {
			stamp.modified += File{Path: filepath.Join(f.Path, entry.Name())}.Stamp().modified
		}
	}
	return stamp
}

// Digests reads a file only once while it does not change, since a command may name a large program.
type Digests map[Stamp][sha256.Size]byte

// Of returns the digest of a file, and whether it could be read.
func (d Digests) Of(s Stamp) (sum [sha256.Size]byte, ok bool) {
	if sum, ok = d[s]; ok {
		return sum, true
	}
	sum, err := s.digest()
	if err == nil {
		d[s] = sum
	}
	return sum, err == nil
}

var envSetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(?:export )?\w+ *=.*`) })

// maxWhole is the largest file that is read. A larger one, such as a model's weights, is known by its size and time.
const maxWhole = 512 << 20

// digest leaves out the values of keys.
func (s Stamp) digest() (sum [sha256.Size]byte, err error) {
	switch {
	case s.isInstalledDir:
		return digestOfInstalled(s.path), nil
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
