// Package inputs compares the files that made a reviewer what it was in each review of a trial.
package inputs

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
)

// Digests holds the digest of each file that an arm's commands run or name.
type Digests map[string]string

// These take the place of a digest.
const (
	// Unused marks a file that was no input of one review: that review wrote it, or had an old version.
	Unused = "-"
	// MayChange marks a file that the user lets change, in every review.
	MayChange = "*"
)

// Parse reads the inputs field of a row. Text that is no JSON object is taken for one digest.
func Parse(text string) (d Digests) {
	if text != "" && json.Unmarshal([]byte(text), &d) != nil {
		return Digests{"inputs": text}
	}
	return d
}

// Edited returns the first name of a file that is not the same in some reviews, or "". A file that is Unused in any
// of them may come and go, as a lock does.
func Edited(reviews ...Digests) string {
	all := Digests{}
	for _, d := range reviews {
		maps.Copy(all, d)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		versions := map[string]bool{}
		for _, d := range reviews {
			versions[d[name]] = true
		}
		if versions[Unused] {
			delete(versions, Unused)
			delete(versions, "")
		}
		if len(versions) > 1 && !versions[MayChange] {
			return name
		}
	}
	return ""
}
