package trial

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/workspace"
)

// Arm is one configuration on trial. Make it with ReadArms.
type Arm struct {
	Name, file string
	config     config.Config
	// digest identifies the configuration, so that rows of two are never scored as one arm's. reviewerDigests
	// identifies it for each reviewer, without the others.
	digest          string
	reviewerDigests map[string]string
}

// ReadArms reads [NAME=]CONFIG arguments.
func ReadArms(args []string) (arms []Arm, err error) {
	for _, arg := range args {
		name, file := files.CutName(arg)
		arm := Arm{Name: strings.TrimSpace(cmp.Or(name, files.Stem(file))), file: file}
		if arm.Name == "" || slices.ContainsFunc(arms, func(other Arm) bool { return other.Name == arm.Name }) {
			return nil, fmt.Errorf("the arm %q needs a name of its own; give it as NAME=%s", arm.Name, file)
		}
		if arm.config, err = workspace.ReadConfigFile(file); err != nil {
			return nil, err
		}
		if err := arm.prepare(); err != nil {
			return nil, err
		}
		arms = append(arms, arm)
	}
	return arms, nil
}

func (a *Arm) prepare() error {
	// The fix's tests are withheld, so a check would say nothing about reviewers, or would give the answer away.
	// A task has no brief, and so no criteria.
	a.config.Checks, a.config.Criteria = nil, ""
	if len(a.config.Reviewers) == 0 {
		return fmt.Errorf("%s has no reviewers; gavel schema config says how to name them", a.file)
	}
	for _, name := range slices.Sorted(maps.Keys(a.config.Reviewers)) {
		if a.config.Reviewers[name].Command == nil {
			return fmt.Errorf("in %s, the reviewer %s has no command, so a trial cannot run it; give it one", a.file, name)
		}
	}
	return a.identify()
}

// identify sets the arm's digests.
func (a *Arm) identify() (err error) {
	shared := a.config
	shared.Reviewers, a.reviewerDigests = nil, map[string]string{}
	for name, reviewer := range a.config.Reviewers {
		reviewer.Timeout = 0 // more time for those that ran out of it makes no other arm
		if a.reviewerDigests[name], err = digestOfValue([]any{shared, reviewer}); err != nil {
			return err
		}
	}
	a.digest, err = digestOfValue(a.reviewerDigests)
	return err
}

func digestOfValue(value any) (string, error) {
	data, err := json.Marshal(value, json.Deterministic(true), json.OmitZeroStructFields(true))
	return shortDigest(sha256.Sum256(data)), err
}

// models names the reviewers that are paid for.
func (a *Arm) models() (names []string) {
	for name, reviewer := range a.config.Reviewers {
		if reviewer.Kind != config.Analyzer {
			names = append(names, name)
		}
	}
	return names
}

// raisedAsBlocker reports whether a finding is a blocker of one of the arm's own reviewers, and not of a guard.
func (a *Arm) raisedAsBlocker(s coordinator.Source) bool {
	_, isOwn := a.config.Reviewers[s.Reviewer]
	return isOwn && s.Severity == findings.Blocker
}
