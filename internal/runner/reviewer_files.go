package runner

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gavel/gavel/internal/files"
)

// reviewerFile is a reviewer's program, or one of its scripts or prompts, as it was before the reviewer ran.
type reviewerFile struct {
	path, digest string
	modified     time.Time
}

// reviewerFiles holds the files whose edit makes a reviewer another one. Its libraries, settings and state are not among them.
type reviewerFiles []reviewerFile

func filesOf(command []string, root string) (all reviewerFiles) {
	for _, file := range NamedFiles(command, root) {
		info, err := os.Stat(file.Path)
		if err != nil || !isOwnFile(file.Path) {
			continue
		}
		isProgram := file.Name == command[0] && strings.Contains(file.Name, "/")
		if isProgram || isScript(file.Path) || isPrompt(file.Path) {
			text, _ := files.ReadText(file.Path, files.Document("a reviewer's file")) // a larger one is an installed program
			all = append(all, reviewerFile{file.Path, fmt.Sprintf("%.8x", sha256.Sum256([]byte(file.Name+"\x00"+text))), info.ModTime()})
		}
	}
	return all
}

// isPrompt reports whether a file has a prompt's name, and more than one word. A token, a count or a flag has at most one.
func isPrompt(path string) bool {
	return hasPromptsName(path) && len(strings.Fields(files.Opening(files.Resolve(path)))) > 1
}

// untouched returns the digests of the files that have not been written since. One that has is the reviewer's output,
// whatever its name.
func (all reviewerFiles) untouched() (digests []string) {
	for _, file := range all {
		if info, err := os.Stat(file.path); err == nil && info.ModTime().Equal(file.modified) {
			digests = append(digests, file.digest)
		}
	}
	return digests
}

// include reports whether each file that untouched listed in an earlier round is as it was.
func (all reviewerFiles) include(digests []string) bool {
	return !slices.ContainsFunc(digests, func(digest string) bool {
		return !slices.ContainsFunc(all, func(file reviewerFile) bool { return file.digest == digest })
	})
}
