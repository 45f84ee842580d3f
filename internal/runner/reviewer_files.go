package runner

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/config"
)

// reviewerFile is a file, or a variable of the environment, whose edit may make a reviewer another one.
type reviewerFile struct {
	name, digest         string
	stamp                commandfiles.Stamp
	mayBeState, isOutput bool
}

// reviewerFiles is how a reviewer was at one time.
type reviewerFiles struct {
	// byKey maps a digest of each one's name to it. A run does not hold the names, which may be of the user's own files.
	byKey map[string]reviewerFile
	// unsearched, if set, names what the search for the files could not follow.
	unsearched string
}

// fileReader finds and reads reviewers' files. A nil env is gavel's own.
type fileReader struct {
	checkout commandfiles.Checkout
	digests  commandfiles.Digests
	env      []string
	// project identifies all of the project's files but for the change.
	project string
}

func (r fileReader) filesOf(reviewer config.Launch) reviewerFiles {
	found := r.checkout.Find(reviewer)
	all := reviewerFiles{map[string]reviewerFile{}, found.Unsearched}
	if found.Unsearched != "" {
		return all
	}
	add := func(file reviewerFile, sum [sha256.Size]byte) {
		key := fmt.Sprintf("%.6x", sha256.Sum256([]byte(file.name)))
		file.digest = all.byKey[key].digest + fmt.Sprintf("%.6x", sum) // a name may mean several files
		all.byKey[key] = file
	}
	for _, file := range found.Files {
		stamp := file.Stamp()
		if sum, ok := r.digests.Of(file); ok { // what gavel cannot read, the reviewer cannot either
			add(reviewerFile{name: file.Name, stamp: stamp, mayBeState: file.MayBeState(), isOutput: file.IsOutput()}, sum)
		}
	}
	if found.MayReadProject {
		add(reviewerFile{name: "the rest of the project"}, sha256.Sum256([]byte(r.project)))
	}
	env := r.env
	if env == nil {
		env = os.Environ()
	}
	for name, sum := range found.Settings(env, r.checkout.Repo) {
		add(reviewerFile{name: name}, sum)
	}
	return all
}

// digests returns what a recording keeps of the files, given how they were when the run had ended. Each is KEY:CONTENT, with
// the content that the reviewer saw, that it left in its own state, or none for its output.
func (all reviewerFiles) digests(after reviewerFiles) (list []string) {
	either := maps.Clone(all.byKey)
	maps.Copy(either, after.byKey)
	for key, file := range either {
		seen, left := all.byKey[key], after.byKey[key]
		isWritten := file.mayBeState && seen != left
		if isWritten {
			seen = left
		}
		if isWritten && file.isOutput {
			list = append(list, key+":")
		} else if seen.digest != "" {
			list = append(list, key+":"+seen.digest)
		}
	}
	slices.Sort(list)
	return list
}

// changeSince says why the reviewer may not be the one that had some digests, or returns "" if it is.
func (all reviewerFiles) changeSince(digests []string) (change string) {
	if all.unsearched != "" {
		return all.unsearched + " cannot be compared, and it has no version"
	}
	then := map[string]string{}
	for _, digest := range digests {
		key, content, _ := strings.Cut(digest, ":")
		if _, isThere := all.byKey[key]; !isThere && content != "" {
			change = "one of its files or variables is gone"
		}
		then[key] = content
	}
	for _, key := range slices.Sorted(maps.Keys(all.byKey)) {
		content, wasThere := then[key]
		if isOutput := wasThere && content == ""; !isOutput && content != all.byKey[key].digest {
			return all.byKey[key].name + " has changed"
		}
	}
	return change
}
