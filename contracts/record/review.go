package record

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/contracts"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/words"
)

// Request is a patch and what its reviewers said of it. Only Tree, Patch and Replies are needed.
type Request struct {
	// Tree is the project after the change. All of it is read, to identify it, so keep replies and runs elsewhere.
	Tree change.Tree
	// Patch is the change, as a unified diff.
	Patch string
	// Replies maps each reviewer's name to what it printed, in any format that gavel reads. For one that did not answer,
	// give an empty text, or list it in Facts.Policy.Reviewers.
	Replies map[string]string
	// Baselines maps the names of some of those reviewers to their reports on the tree before the change.
	Baselines map[string]string
	// Guards are run on the lines that the patch adds.
	Guards []failureclasses.Guard
	// Facts holds the policy, brief, checks, rulings and previous round. Review reads no configuration from Tree:
	// take the policy, rulings and guards from the base, which the change cannot edit.
	Facts coordinator.Facts
}

// Review judges a patch. It takes every step itself, from reading the replies to redacting secrets, and leaves
// the request as it is. A refusal is a verdict in the Evaluation; an error means that no verdict could be given.
func Review(request Request) (*Evaluation, error) {
	if request.Tree == nil {
		return nil, change.ErrNoTree
	}
	var r Record
	var err error
	if r.Facts, err = checkedCopy(request.Facts); err != nil {
		return nil, fmt.Errorf("the request's Facts: %w", err)
	}
	if r.Replies, err = recordings(request.Replies, request.Baselines); err != nil {
		return nil, err
	}
	if r.Change, err = changeOf(request.Patch, request.Tree); err != nil {
		return nil, err
	}
	r.RunGuards(request.Guards)
	if err := r.Seal(request.Tree); err != nil {
		return nil, err
	}
	return Evaluate(&r)
}

// checkedCopy is copyOf, but refuses facts that no stored run could hold, and globs that would silently match nothing.
func checkedCopy(facts coordinator.Facts) (coordinator.Facts, error) {
	for _, pattern := range slices.Concat(facts.Policy.Ignore, facts.Policy.Skip, facts.Policy.TrustPaths) {
		if err := glob.Validate(pattern); err != nil {
			return coordinator.Facts{}, err
		}
	}
	stored, err := encode(&Record{Schema: schemaName(), Facts: facts})
	if err == nil {
		err = contracts.Validate(contracts.Run, stored)
	}
	if err != nil {
		return coordinator.Facts{}, err
	}
	return copyOf(facts)
}

// copyOf returns facts as run.json would give them back, in memory of their own, which may be redacted.
func copyOf(facts coordinator.Facts) (copied coordinator.Facts, err error) {
	stored, err := encode(&facts)
	if err == nil {
		err = json.Unmarshal(stored, &copied)
	}
	return copied, err
}

func recordings(replies, baselines map[string]string) (all []Recording, err error) {
	for _, name := range slices.Sorted(maps.Keys(baselines)) {
		if _, ok := replies[name]; !ok {
			return nil, fmt.Errorf("the baseline of %q belongs to no reply; use the name of the reviewer whose report it is", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(replies)) {
		if name == failureclasses.Reviewer || name == coordinator.PreviousRun {
			return nil, fmt.Errorf("%q is the name of one of gavel's own reviewers; give yours another", name)
		}
		attempt, err := NewAttempt(words.Decode(replies[name]))
		if err != nil {
			return nil, fmt.Errorf("reviewer %s: %w", name, err)
		}
		recording := Recording{Reviewer: name, Attempts: []Attempt{attempt}}
		if text, ok := baselines[name]; ok {
			baseline, err := NewAttempt(words.Decode(text))
			if err != nil {
				return nil, fmt.Errorf("the baseline of %s: %w", name, err)
			}
			recording.Baseline = &baseline
		}
		all = append(all, recording)
	}
	return all, nil
}

func changeOf(patch string, tree change.Tree) (change.Change, error) {
	c, _, err := change.FromPatch(words.Decode(patch), tree)
	if err != nil {
		return change.Change{}, err
	}
	if len(c.Files) == 0 {
		return change.Change{}, errors.New("the patch changes nothing, so there is nothing to judge")
	}
	paths, err := tree.Paths()
	if err == nil {
		c.Tree.Dir, err = DirHash(tree, paths)
	}
	return c, err
}

// DirHash identifies a tree outside git by the files at paths, which must be sorted. It is in-toto's dirHash:
// the SHA-256 of their "digest  path" lines.
func DirHash(tree change.Tree, paths []string) (string, error) {
	if tree == nil {
		return "", change.ErrNoTree
	}
	listing := sha256.New()
	err := tree.Read(paths, func(path, content string) {
		file := sha256.New()
		_, _ = io.WriteString(file, content) // a hash accepts every write
		fmt.Fprintf(listing, "%x  %s\n", file.Sum(nil), path)
	})
	return hex.EncodeToString(listing.Sum(nil)), err
}
