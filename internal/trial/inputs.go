package trial

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/inputs"
)

// stamp changes whenever a file is written. It is zero where there is no file.
type stamp struct {
	path           string
	size, modified int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return stamp{}
	}
	return stamp{path, info.Size(), info.ModTime().UnixNano()}
}

func isFile(path string) bool { return stampOf(path) != stamp{} }

// These match files and settings that change by themselves, and do not change how a reviewer reviews.
var (
	logName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)([/._-]log(\.txt|\.jsonl?)?|/logs/[^/]*\.(txt|jsonl?|csv))$`)
	})
	keyName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|[._-]|api)(token|key|secret|credentials)(\.txt|\.json)?$`)
	})
	keySetting = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(export )?\w*(TOKEN|KEY|SECRET|PASSWORD) *=.*`) })
)

func isLog(path string) bool { return logName().MatchString(filepath.ToSlash(path)) }

// namedFile is one of a reviewer's files as it was when a review began.
type namedFile struct {
	reviewerFile
	digest string
	stamp  stamp
}

// namedFiles holds those of each reviewer of an arm.
type namedFiles map[string][]namedFile

// filesOf looks at all that an arm's commands run and name, but for logs and keys.
func (t *Trial) filesOf(arm *Arm) namedFiles {
	all := namedFiles{}
	for reviewer, settings := range arm.config.Reviewers {
		for _, file := range t.user.findFiles(settings.Command) {
			f := namedFile{reviewerFile: file, stamp: stampOf(file.Path)}
			switch {
			case !f.isProgram && (isLog(f.Path) || keyName().MatchString(filepath.Base(f.Path))):
				continue
			case slices.Contains(t.MayChange, f.Name):
				f.digest = inputs.MayChange
			case f.isRelative && t.isTakenFromTask(file, settings):
				f.digest = inputs.Unused
			default:
				f.digest = t.digestOf(f.stamp)
			}
			all[reviewer] = append(all[reviewer], f)
		}
	}
	return all
}

// isTakenFromTask reports whether a reviewer sees only the tasks' own versions of a file, and never the checkout's.
func (t *Trial) isTakenFromTask(f reviewerFile, reviewer config.Reviewer) bool {
	if t.underReview[f.Name] {
		return true
	}
	prefersOldVersion := reviewer.Kind == config.Analyzer && !f.isBesideScript
	return isFile(f.Path) && !slices.ContainsFunc(t.fixes, func(past *fix) bool {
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

// digestOf reads a file only once while it does not change, since a command may name a large program. It returns "" for
// one that cannot be read.
func (t *Trial) digestOf(s stamp) string {
	if digest, known := t.digests[s]; known {
		return digest
	}
	digest, err := digestOfFile(s.path)
	if err != nil {
		return ""
	}
	t.digests[s] = digest
	return digest
}

// digestOfFile leaves out the keys of a .env. It holds no other file in memory, since one may be a model's weights.
func digestOfFile(path string) (string, error) {
	if strings.Contains(filepath.Base(path), ".env") {
		content, err := os.ReadFile(path)
		return shortDigest(sha256.Sum256(keySetting().ReplaceAll(content, nil))), err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return shortDigest([sha256.Size]byte(hash.Sum(nil))), err
}

func shortDigest(sum [sha256.Size]byte) string { return fmt.Sprintf("sha256:%.8x", sum) }

// inputsOf returns the digests of some reviewers' files. One that has been written since the review began is Unused.
func (n namedFiles) inputsOf(reviewers ...string) inputs.Digests {
	all := inputs.Digests{}
	for _, reviewer := range reviewers {
		for _, f := range n[reviewer] {
			if !f.isProgram && f.digest != inputs.MayChange && stampOf(f.Path) != f.stamp {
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
