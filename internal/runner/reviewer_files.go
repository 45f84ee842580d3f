package runner

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/words"
)

// reviewerFile is a reviewer's program, or one of its scripts or prompts, as it was before the reviewer ran.
type reviewerFile struct {
	NamedFile
	digest string
	// mayBeOutput is set when it has the name both of a prompt and of what a reviewer writes, such as a log or a reply.
	mayBeOutput bool
}

// reviewerFiles holds the files whose edit makes a reviewer another one. Its libraries, settings and state are not among them.
type reviewerFiles []reviewerFile

func filesOf(command []string, root string) (all reviewerFiles) {
	for _, file := range NamedFiles(command, root) {
		if !isOwnFile(file.Path) {
			continue
		}
		isProgram := file.Name == command[0] && strings.Contains(file.Name, "/")
		if isRun := isProgram || isScript(file.Path); isRun || isPrompt(file.Path) {
			all = append(all, reviewerFile{file, digestOf(file), !isRun && hasOutputsName(file.Word)})
		}
	}
	return all
}

func digestOf(file NamedFile) string {
	text, _ := files.ReadText(file.Path, files.Document("a reviewer's file")) // a larger one is an installed program
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(file.Name+"\x00"+text)))
}

// isPrompt reports whether a file has a prompt's name, and more than one word. A token, a count or a flag has at most one.
func isPrompt(path string) bool {
	return hasPromptsName(path) && len(strings.Fields(files.Opening(files.Resolve(path)))) > 1
}

func hasOutputsName(name string) bool {
	name = strings.ToLower(name)
	return !isCalledPrompt(name) && words.ContainsAny(filepath.Base(name),
		"log", "out", "call", "repl", "response", "answer", "result", "history", "transcript", "packet", "last", "debug")
}

// afterRun returns the digests that the files must have for a reply to be reused. One that may be the reviewer's output
// counts as the run has left it.
func (all reviewerFiles) afterRun() (digests []string) {
	for _, file := range all {
		if !file.mayBeOutput {
			digests = append(digests, file.digest)
		} else if isPrompt(file.Path) {
			digests = append(digests, digestOf(file.NamedFile))
		}
	}
	return digests
}

// include reports whether each file that afterRun listed in an earlier round is as it was.
func (all reviewerFiles) include(digests []string) bool {
	return !slices.ContainsFunc(digests, func(digest string) bool {
		return !slices.ContainsFunc(all, func(file reviewerFile) bool { return file.digest == digest })
	})
}
