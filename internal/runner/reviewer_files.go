package runner

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/words"
)

// reviewerFile is one of the files whose edit makes a reviewer another one.
type reviewerFile struct {
	digest string
	// mayBeOutput is set when it is also named as what a reviewer writes, such as reply.md or any JSON.
	mayBeOutput bool
}

// reviewerFiles maps each of a reviewer's files, by its path, to how it was at one time.
type reviewerFiles map[string]reviewerFile

// fileReader finds and reads reviewers' files.
type fileReader struct {
	checkout commandfiles.Checkout
	digests  commandfiles.Digests
}

// filesOf returns a command's programs, the modules that they import, and the prompts and settings that they name.
func (r fileReader) filesOf(command []string) reviewerFiles {
	all := reviewerFiles{}
	for _, file := range r.checkout.Find(command) {
		if !commandfiles.IsFile(file.Path) || file.IsLogOrKey() {
			continue
		}
		isCode := file.IsProgram || commandfiles.IsScript(file.Path)
		hasOutputsName := commandfiles.HasOutputsName(file.Path)
		isSettings := !hasOutputsName && (commandfiles.HasSettingsName(file.Path) || r.checkout.Has(file.Path))
		if isCode || isSettings || commandfiles.IsPrompt(file.Path) {
			sum, _ := r.digests.Of(commandfiles.StampOf(file.Path)) // what gavel cannot read, the reviewer cannot either
			mayBeOutput := !isCode && (hasOutputsName || filepath.Ext(file.Path) == ".json")
			all[file.Path] = reviewerFile{fmt.Sprintf("%s %x", file.Name, sum), mayBeOutput}
		}
	}
	return all
}

// asLeftBy returns the files as they must be for a reply to be reused, given how they were when its run had ended.
// One that the run may have written counts as it was then. Any other counts as the reviewer saw it.
func (all reviewerFiles) asLeftBy(after reviewerFiles) reviewerFiles {
	for path, file := range all {
		if !file.mayBeOutput {
			after[path] = file
		}
	}
	return after
}

// digest identifies the files, and the variables of an environment that choose a model or a prompt. A nil one is gavel's own.
func (all reviewerFiles) digest(env []string) string {
	if env == nil {
		env = os.Environ()
	}
	parts := slices.DeleteFunc(slices.Clone(env), func(entry string) bool { return !choosesReviewer(entry) })
	for file := range maps.Values(all) {
		parts = append(parts, file.digest)
	}
	if len(parts) == 0 {
		return ""
	}
	slices.Sort(parts)
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

// choosesReviewer reports whether an entry of the environment is one such as ANTHROPIC_MODEL, MODEL_ID or SYSTEM_PROMPT.
func choosesReviewer(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	parts := strings.Split(name, "_")
	isNamedSo := slices.Contains(parts, "MODEL") || len(parts) > 1 && parts[len(parts)-1] == "PROMPT"
	return isNamedSo && !words.ContainsAny(name, "KEY", "TOKEN", "SECRET", "PASSWORD", "TERMINAL", "ENV")
}
