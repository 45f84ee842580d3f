package trial

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/gavel/gavel/internal/runner"
)

// inputs holds the digest of each file that commands name, such as a script or a prompt, under its name there.
type inputs map[string]string

// notAnInput takes the place of the digest of a file that changed during a review, as a log does, that is under review,
// or that the user lets change.
const notAnInput = "-"

// add copies other into in. A file that is not an input in either is none.
func (in inputs) add(other inputs) {
	for name, digest := range other {
		if in[name] != notAnInput {
			in[name] = digest
		}
	}
}

// edited returns the name of an input that is not as it was in each of some earlier reviews, or "". A file that any of
// them took for no input may come and go, as a lock does.
func (in inputs) edited(earlier ...inputs) string {
	all := maps.Clone(in)
	for _, old := range earlier {
		all.add(old)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, old := range earlier {
			was, is := old[name], in[name]
			cameOrWent := (was == "") != (is == "") && all[name] != notAnInput
			differs := isDigest(was) && isDigest(is) && was != is
			if cameOrWent || differs {
				return name
			}
		}
	}
	return ""
}

func isDigest(entry string) bool { return entry != "" && entry != notAnInput }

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

// namedFile is what a piece of a command named when a review began, which may be nothing.
type namedFile struct {
	runner.NamedFile
	digest   string
	stamp    stamp
	isScript bool
}

// namedFiles holds those of each reviewer of an arm.
type namedFiles map[string][]namedFile

// filesOf looks at all that an arm's commands name.
func (t *Trial) filesOf(arm *Arm) namedFiles {
	all := namedFiles{}
	for reviewer, settings := range arm.config.Reviewers {
		found := findFiles(settings.Command, t.user.root)
		for i, file := range slices.Concat(found.programs, found.named) {
			f := namedFile{NamedFile: file, stamp: stampOf(file.Path), isScript: i < len(found.programs)}
			inCheckout, _ := t.user.relative(file.Path)
			isUnderReview := !f.isScript && t.underReview[inCheckout]
			if f.digest = t.digestOf(f.stamp); isUnderReview || slices.Contains(t.MayChange, f.Name) {
				f.digest = notAnInput
			}
			all[reviewer] = append(all[reviewer], f)
		}
	}
	return all
}

// digestOf reads a file only once while it does not change, since a command may name a large program. It returns "" for
// one that cannot be read.
func (t *Trial) digestOf(s stamp) string {
	if digest, known := t.digests[s]; known {
		return digest
	}
	file, err := os.Open(s.path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	t.digests[s] = shortDigest(hash.Sum(nil))
	return t.digests[s]
}

func shortDigest(sum []byte) string { return fmt.Sprintf("sha256:%x", sum[:8]) }

// inputsOf returns a reviewer's inputs, less the files that have been written since the review began.
func (n namedFiles) inputsOf(reviewer string) inputs {
	in := inputs{}
	for _, f := range n[reviewer] {
		isWritten := !f.isScript && stampOf(f.Path) != f.stamp
		if isWritten || f.digest == notAnInput {
			in[f.Name] = notAnInput
		} else if f.digest != "" && in[f.Name] != notAnInput {
			in[f.Name] += f.digest // a name may mean several files
		}
	}
	return in
}

// inputs returns those of every reviewer.
func (n namedFiles) inputs() inputs {
	all := inputs{}
	for _, reviewer := range slices.Sorted(maps.Keys(n)) {
		all.add(n.inputsOf(reviewer))
	}
	return all
}
