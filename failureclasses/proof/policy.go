package proof

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/words"
)

// Policy says how to run each fixture. It is registry.prove in the configuration, which holds one Recipe or a list.
type Policy []Recipe

// Recipe says how to run the fixtures of one test runner.
type Recipe struct {
	// Paths are the globs of the fixtures that it runs. None means all.
	Paths []string `json:"paths,omitzero"`
	// Command runs one fixture. {file}, {dir}, {test} and {pattern} in it are replaced for each.
	Command []string `json:"command,omitzero"`
	// Project holds the globs of the files that mark a project, the surest first. Command runs in the nearest directory above
	// the fixture that has one, and its paths start there. None means the tree's root.
	Project []string `json:"project,omitzero"`
	// Setup runs once in each tree, before any fixture.
	Setup []string `json:"setup,omitzero"`
	// Link holds the globs of what git ignores and the tests need, such as node_modules. The checkout lends those to each temporary tree.
	Link []string `json:"link,omitzero"`
	// Report is how results are read: exit-code, go-test-json, junit, jest-json or cargo-test.
	Report string `json:"report,omitzero"`
	// ReportFile is where Command writes its report, from where it runs. Empty means standard output.
	ReportFile string `json:"report_file,omitzero"`
	// Timeout limits each command, as a duration such as "10m".
	Timeout string `json:"timeout,omitzero"`
}

// UnmarshalJSON reads a list of recipes, or a single one.
func (p *Policy) UnmarshalJSON(data []byte) error {
	if len(data) > 0 && data[0] == '{' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]Recipe)(p))
}

// For returns the first recipe whose Paths match one of a fixture's files, or nil.
func (p Policy) For(files []string) *Recipe {
	for i, r := range p {
		if len(r.Command) > 0 && (len(r.Paths) == 0 || slices.ContainsFunc(files, glob.Compile(r.Paths...).Match)) {
			return &p[i]
		}
	}
	return nil
}

func (r *Recipe) uses(placeholders ...string) bool {
	return r != nil && words.ContainsAny(strings.Join(r.Command, " "), placeholders...)
}

// NeedsOneFile reports whether Command takes a file and gives only a status. Such a command cannot be given a directory:
// a shell exits with 0 for one, and no report would show that nothing ran.
func (r *Recipe) NeedsOneFile() bool {
	return r.uses("{file}") && (r.Report == "exit-code" || r.Report+r.ReportFile == "")
}
