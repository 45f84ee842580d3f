package coordinator

import (
	"fmt"
	"slices"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/findings/change"
)

// treeChangedGap keeps a run from passing when the tree that it leaves holds code that no reviewer saw.
func treeChangedGap(r *judgedReview) []Gap {
	code, _ := writtenDuringRun(r.Input)
	if code == nil {
		return nil
	}
	return []Gap{{
		Code: TreeChanged, Subject: code[0], Files: code, Severity: findings.Blocker, Owner: findings.OwnerEnv,
		Message: fmt.Sprintf("The working tree changed during the run, so nobody has reviewed what it now has for %s.", some(code)),
		Next:    "Run it again, and edit nothing until it ends. If a check or a reviewer writes such a file, have git ignore it, or list it under ignore.",
	}}
}

// ignoredImportsGap keeps checks from passing on code that no reviewer saw, and that a fresh clone lacks.
func ignoredImportsGap(r *judgedReview) []Gap {
	isSkipped := r.Policy.Skipper()
	code := slices.DeleteFunc(slices.Clone(r.IgnoredImports), func(file string) bool { return isSkipped(change.File{Path: file}) })
	if len(code) == 0 {
		return nil
	}
	return []Gap{{
		Code: ContentNotShown, Subject: code[0], Files: code, Severity: findings.Major, Owner: findings.OwnerCode,
		Message: fmt.Sprintf("The checks may have run on code that the change uses and git ignores, so nobody has reviewed it: %s.", some(code)),
		Next:    "Add it with git add --force or, if it is generated, list it under ignore in " + ConfigFile + ".",
	}}
}

// writtenDuringRun divides the files that changed while reviewers and checks ran into code that needs a review, and others.
func writtenDuringRun(in *Input) (code, others []string) {
	others = slices.Clone(in.OutputOfRun)
	if in.EditedDuringRun != nil {
		isSkipped := in.Policy.Skipper()
		for _, file := range in.EditedDuringRun {
			if isSkipped(change.File{Path: file}) {
				others = append(others, file)
			} else {
				code = append(code, file)
			}
		}
	}
	slices.Sort(code)
	slices.Sort(others)
	return code, others
}
