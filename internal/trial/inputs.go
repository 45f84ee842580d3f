package trial

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/inputs"
)

// unsearched starts the name that stands for all the files past a limit of the search.
const unsearched = "past:"

// namedFile is one of a reviewer's files as it was when a review began.
type namedFile struct {
	commandfiles.File
	digest string
	stamp  commandfiles.Stamp
}

// namedFiles holds those of each reviewer of an arm.
type namedFiles map[string][]namedFile

// filesOf looks at all that an arm's commands run and name.
func (t *Trial) filesOf(arm *Arm) namedFiles {
	all := namedFiles{}
	for reviewer, settings := range arm.config.Reviewers {
		found := t.user.Find(settings.Launch)
		all[reviewer] = t.settingsOf(found)
		for _, file := range found.Files {
			f := namedFile{File: file, stamp: file.Stamp()}
			switch {
			case f.MayBeReviewed, f.IsRelative && commandfiles.IsLog(f.Path): // a task has its own code, and an empty log
				continue
			case slices.Contains(t.MayChange, f.Name):
				f.digest = inputs.MayChange
			case f.IsRelative && t.isTakenFromTask(file, settings):
				f.digest = inputs.Unused
			default:
				f.digest = t.digestOf(file)
			}
			all[reviewer] = append(all[reviewer], f)
		}
	}
	return all
}

// thisProcess is the digest of what could not be searched, which is taken to be the same only until the trial stops.
var thisProcess = sha256.Sum256([]byte(rand.Text()))

// settingsOf lists what may change how a reviewer reviews and is no file, as files with no path.
func (t *Trial) settingsOf(found commandfiles.Found) (all []namedFile) {
	settings := found.Settings(os.Environ(), t.repo)
	if found.Unsearched != "" {
		settings[unsearched+found.Unsearched] = thisProcess
	}
	for name, sum := range settings {
		f := namedFile{File: commandfiles.File{Name: name}, digest: shortDigest(sum)}
		if slices.Contains(t.MayChange, f.Name) {
			f.digest = inputs.MayChange
		}
		all = append(all, f)
	}
	return all
}

// isTakenFromTask reports whether a reviewer sees only the tasks' own versions of a file, and never the checkout's.
func (t *Trial) isTakenFromTask(f commandfiles.File, reviewer config.Reviewer) bool {
	if t.underReview[f.Name] {
		return true
	}
	prefersOldVersion := reviewer.Kind == config.Analyzer && !f.IsBesideScript
	return commandfiles.IsFile(f.Path) && !slices.ContainsFunc(t.fixes, func(past *fix) bool {
		isWithheld := past.conceals(f.Name) || prefersOldVersion && t.parentHas(past, f.Name)
		return !isWithheld
	})
}

func (t *Trial) parentHas(f *fix, name string) bool {
	if _, isKnown := f.inParent[name]; !isKnown {
		_, f.inParent[name], _ = change.ReadFile(t.repo.Tree(f.parent.Tree), name) // writing the task reports an error
	}
	return f.inParent[name]
}

// digestOf returns "" for a file that cannot be read.
func (t *Trial) digestOf(f commandfiles.File) string {
	if sum, ok := t.digests.Of(f); ok {
		return shortDigest(sum)
	}
	return ""
}

func shortDigest(sum [sha256.Size]byte) string { return fmt.Sprintf("sha256:%.8x", sum) }

// inputsOf returns the digests of some reviewers' files. The state that the review has written is Unused.
func (n namedFiles) inputsOf(reviewers ...string) inputs.Digests {
	all := inputs.Digests{}
	for _, reviewer := range reviewers {
		for _, f := range n[reviewer] {
			if f.digest != inputs.MayChange && f.Stamp() != f.stamp && f.MayBeState() {
				f.digest = inputs.Unused
			}
			switch old := all[f.Name]; {
			case f.digest == "", f.digest == inputs.Unused && old != "":
			case old == "", old == inputs.Unused:
				all[f.Name] = f.digest
			case !strings.Contains(old, f.digest):
				all[f.Name] += f.digest // a name outside the checkout may mean several files
			}
		}
	}
	return all
}

func (n namedFiles) inputs() inputs.Digests { return n.inputsOf(slices.Sorted(maps.Keys(n))...) }

// withNewState adds to the inputs of a review, as Unused, the state that its reviewers have created.
func (t *Trial) withNewState(all inputs.Digests, arm *Arm) inputs.Digests {
	for _, list := range t.filesOf(arm) {
		for _, f := range list {
			if isNew := all[f.Name] == "" && commandfiles.IsFile(f.Path); isNew && f.MayBeState() {
				all[f.Name] = inputs.Unused
			}
		}
	}
	return all
}
