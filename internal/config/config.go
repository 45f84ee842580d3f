// Package config reads .gavel.yaml.
package config

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/posting"
)

// Config is a project's settings. The zero value is the default.
type Config struct {
	// Source says where the settings came from, for people to read.
	Source string `json:"-"`

	Reviewers  map[string]Reviewer                          `json:"reviewers"`
	Checks     map[string]Check                             `json:"checks"`
	Rules      map[string]findings.Severity                 `json:"rules"`
	Ignore     coordinator.Globs                            `json:"ignore"`
	TrustPaths coordinator.Globs                            `json:"trust_paths"`
	Gaps       map[coordinator.GapCode]coordinator.GapLevel `json:"gaps"`
	Criteria   coordinator.CriterionStatus                  `json:"criteria"`
	FailOn     coordinator.FailOn                           `json:"fail_on"`
	Packet     Packet                                       `json:"packet"`
	Registry   failureclasses.Policy                        `json:"registry"`
	CI         posting.Policy                               `json:"ci"`
}

// Reviewer says how one reviewer is run and judged.
type Reviewer struct {
	Launch
	coordinator.ReviewerPolicy
}

// Launch holds the settings of a reviewer that cannot soften a verdict.
type Launch struct {
	Kind    Kind     `json:"kind"`
	Command []string `json:"command"`
	OKExit  []int    `json:"ok_exit"`
	Focus   string   `json:"focus"`
	Timeout Timeout  `json:"timeout"`
	// Version, if set, is raised by the user whenever a part of the reviewer changes that gavel cannot follow.
	Version int `json:"version,omitzero"`
}

// Kind says whether a reviewer is given a packet. Empty means a model.
type Kind string

// Analyzer is a reviewer that gets no packet and is asked once.
const Analyzer Kind = "analyzer"

// Finished reports whether a reviewer that exits with that status has done its work.
func (l Launch) Finished(exitStatus int) bool {
	return slices.Contains(l.OKExit, exitStatus) || l.OKExit == nil && exitStatus == 0
}

// Check says how one check is run and read.
type Check struct {
	Command    []string `json:"command"`
	Report     string   `json:"report"`
	ReportFile string   `json:"report_file"`
	Timeout    Timeout  `json:"timeout"`
}

// Packet bounds what a model reviewer is given.
type Packet struct {
	MaxBytes int               `json:"max_bytes"`
	MaxParts int               `json:"max_parts"`
	Skip     coordinator.Globs `json:"skip"`
}

// PartLimit returns the most parts that a change is split into.
func (p Packet) PartLimit() int { return cmp.Or(p.MaxParts, 10) }

// Budget returns the most bytes of diff that a packet shows. The default is about 100,000 tokens.
func (p Packet) Budget() int { return cmp.Or(p.MaxBytes, 400_000) }

// Timeout bounds a command. The zero value is the default.
type Timeout time.Duration

// Duration returns the bound.
func (t Timeout) Duration() time.Duration { return cmp.Or(time.Duration(t), 15*time.Minute) }

// UnmarshalText reads a duration such as "10m".
func (t *Timeout) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	*t = Timeout(d)
	return err
}

// WithoutPolicy returns the part of a change's own configuration that may count when its base has none:
// who must answer and how they are run, which can only make the review stricter.
func (c Config) WithoutPolicy() Config {
	strict := Config{Reviewers: map[string]Reviewer{}, Checks: c.Checks}
	for name, reviewer := range c.Reviewers {
		strict.Reviewers[name] = Reviewer{Launch: reviewer.Launch}
	}
	return strict
}

// Policy returns the settings that a decision depends on, with expected added to the roster.
func (c Config) Policy(expected []string) coordinator.Policy {
	policy := coordinator.Policy{
		Source: c.Source, Reviewers: map[string]coordinator.ReviewerPolicy{}, Checks: slices.Sorted(maps.Keys(c.Checks)),
		Rules: c.Rules, Ignore: c.Ignore, Skip: c.Packet.Skip, TrustPaths: c.TrustPaths, Scripts: c.scripts(), Gaps: c.Gaps, Criteria: c.Criteria,
	}
	for _, name := range expected {
		policy.Reviewers[name] = coordinator.ReviewerPolicy{}
	}
	for name, reviewer := range c.Reviewers {
		policy.Reviewers[name] = reviewer.ReviewerPolicy
	}
	return policy
}
