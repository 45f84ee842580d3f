package runner

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
)

// reviewerFile is a file, or a variable of the environment, whose edit may make a reviewer another one.
type reviewerFile struct {
	name, path, digest   string
	stamp                commandfiles.Stamp
	mayBeState, isOutput bool
}

// reviewerFiles is how a reviewer was at one time.
type reviewerFiles struct {
	// byKey maps a digest of each one's name to it. A run does not hold the names, which may be of the user's own files.
	byKey map[string]reviewerFile
	// unsearched, if set, names where the search for the files met a limit, or a module that it did not find.
	unsearched string
}

// fileReader finds and reads reviewers' files. A nil env is gavel's own.
type fileReader struct {
	checkout commandfiles.Checkout
	digests  commandfiles.Digests
	env      []string
	// repo is nil outside git.
	repo *git.Repo
	// project identifies all of the project's files but for the change.
	project string
}

func (r fileReader) filesOf(command []string) reviewerFiles {
	found := r.checkout.Find(command)
	all := reviewerFiles{map[string]reviewerFile{}, found.Unsearched}
	add := func(file reviewerFile, sum [sha256.Size]byte) {
		key := fmt.Sprintf("%.6x", sha256.Sum256([]byte(file.name)))
		if file.mayBeState {
			key += ofNoKnownKind
		}
		file.digest = all.byKey[key].digest + shortDigest(sum) // a name may mean several files
		all.byKey[key] = file
	}
	for _, file := range found.Files {
		stamp := file.Stamp()
		if sum, ok := r.digests.Of(stamp); ok { // what gavel cannot read, the reviewer cannot either
			add(reviewerFile{name: file.Name, path: file.Path, stamp: stamp, mayBeState: file.MayBeState(), isOutput: file.IsOutput()}, sum)
		}
	}
	if found.MayReadProject {
		add(reviewerFile{name: "the rest of the project"}, sha256.Sum256([]byte(r.project)))
	}
	env := r.env
	if env == nil {
		env = os.Environ()
	}
	for name, sum := range found.Settings(env, r.repo) {
		add(reviewerFile{name: name}, sum)
	}
	return all
}

func shortDigest(sum [sha256.Size]byte) string { return fmt.Sprintf("%.6x", sum) }

var emptyDigest = shortDigest(sha256.Sum256(nil))

const (
	// ofNoKnownKind ends the key of a file that is neither code, a prompt nor settings.
	ofNoKnownKind = "?"
	// afterFailure is among the digests of a reviewer that did not finish every part.
	afterFailure = "failed:"
)

// digests returns what a recording keeps of the files, given how they were when the run had ended. Each is KEY:CONTENT, with
// the content that the reviewer saw, or none for its own state.
func (all reviewerFiles) digests(after reviewerFiles, failed bool) (list []string) {
	either := maps.Clone(all.byKey)
	maps.Copy(either, after.byKey)
	for key, file := range either {
		seen, wasThere := all.byKey[key]
		switch isWritten := file.mayBeState && seen != after.byKey[key]; {
		case isWritten && (wasThere || file.isOutput):
			list = append(list, key+":")
		case isWritten: // it may be a default for the user to edit
			list = append(list, key+":"+file.digest)
		case wasThere:
			list = append(list, key+":"+seen.digest)
		}
	}
	if failed {
		list = append(list, afterFailure)
	}
	slices.Sort(list)
	return list
}

// changeSince says why the reviewer may not be the one that gave an earlier answer, or returns "" if it is.
func (all reviewerFiles) changeSince(old record.Recording) (change string) {
	if all.unsearched != "" {
		return all.unsearched + " cannot be compared"
	}
	then := map[string]string{}
	for _, digest := range old.Files {
		key, content, _ := strings.Cut(digest, ":")
		then[key] = content
	}
	either := maps.Clone(then)
	for key := range all.byKey {
		either[key] = ""
	}
	for _, key := range slices.Sorted(maps.Keys(either)) {
		now, isThere := all.byKey[key]
		content, wasThere := then[key]
		isState := wasThere && content == ""
		// A file that gives no instructions, such as a lock, may be what made another part fail.
		mayEndFailure := slices.Contains(old.Files, afterFailure) && strings.HasSuffix(key, ofNoKnownKind)
		switch {
		case isState, content == now.digest:
		case mayEndFailure && (!isThere || now.digest == emptyDigest):
		case (mayEndFailure || printed(old, content)) && isCleanReply(now.path):
		case isThere:
			return now.name + " has changed"
		default:
			change = "one of its files or variables is gone"
		}
	}
	return change
}

// printed reports whether a reviewer's answer was nothing but the file with some digest, as when it replays a recording.
func printed(answer record.Recording, digest string) bool {
	return len(answer.Attempts) == 1 && shortDigest(sha256.Sum256([]byte(answer.Attempts[0].Text))) == digest
}

// isCleanReply reports whether a file is a reply that finds nothing, and so could not be stricter than an earlier one.
func isCleanReply(path string) bool {
	text, _ := files.ReadText(path, files.Limit{What: "a reply", Bytes: 4 << 10}) // a longer one has something to say
	attempt, _ := record.NewAttempt(text)
	read, err := attempt.Reply()
	hasDoubt := read.Stance == findings.Objects || len(read.Loose) > 0 ||
		slices.ContainsFunc(read.Criteria, func(a findings.CriterionAnswer) bool { return a.Status != findings.Met })
	leavesOpen := slices.ContainsFunc(read.Previous, func(a findings.PreviousAnswer) bool { return a.Status != findings.Fixed })
	findsNothing := len(read.Findings) == 0 && !hasDoubt && !leavesOpen
	return err == nil && read.Status == findings.OK && findsNothing
}
