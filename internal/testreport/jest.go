package testreport

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/internal/words"
)

// How each runner's report starts.
const jestStart, vitestStart = `{"numFailedTestSuites"`, `{"numTotalTestSuites"`

// jestRun is the output of jest --json, or of vitest's reporter json.
type jestRun struct {
	Total int `json:"numTotalTests"`
	// Interrupted is nil from vitest.
	Interrupted *bool      `json:"wasInterrupted"`
	Files       []jestFile `json:"testResults"`
}

type jestFile struct {
	Name    string     `json:"name"`
	Status  string     `json:"status"`
	Message string     `json:"message"`
	Tests   []jestTest `json:"assertionResults"`
}

type jestTest struct {
	Groups      []string `json:"ancestorTitles"`
	Title       string   `json:"title"`
	Status      string   `json:"status"`
	Failures    []string `json:"failureMessages"`
	Invocations int      `json:"invocations"`
}

func parseJest(data []byte) report {
	var run jestRun
	// A test may print before the report, which is one line.
	data = data[max(bytes.LastIndex(data, []byte("\n{"))+1, bytes.LastIndex(data, []byte(jestStart))):]
	if err := json.Unmarshal(data, &run, jsontext.AllowInvalidUTF8(true)); err != nil {
		return report{incomplete: "the report is cut or is not the output of jest --json"}
	}
	var r report
	listed := 0
	for _, file := range run.Files {
		r.entries, listed = append(r.entries, file.entries(run.Interrupted == nil)...), listed+len(file.Tests)
	}
	if run.Interrupted != nil && *run.Interrupted {
		r.incomplete = "the run was interrupted"
	} else if run.Total > listed {
		r.incomplete = fmt.Sprintf("the report counts %s and lists %d", tests(run.Total), listed)
	}
	return r
}

func (f jestFile) entries(isVitest bool) []entry {
	var own report
	for _, t := range f.Tests {
		e := entry{
			groups: t.Groups, name: t.Title, title: strings.Join(append(slices.Clip(t.Groups), t.Title), " > "), file: f.Name,
			status: skipped, output: words.WithoutEscapes(strings.Join(t.Failures, "\n")),
		}
		switch t.Status {
		case "passed":
			e.status, e.flaky = passed, t.Invocations > 1 || len(t.Failures) > 0 // vitest keeps the failures of earlier tries
		case "pending": // which is jest's word for skipped
			if isVitest {
				e.status, e.obstacle = noResult, unfinished
			}
		case "failed":
			e.status = failed
			if why, found := obstacleOf(failureSigns{message: e.output}); found {
				e.status, e.obstacle = noResult, why
			}
		}
		own.entries = append(own.entries, e)
	}
	if f.Status != "failed" || own.explainsFailure() {
		return own.entries
	}
	whole := entry{title: path.Base(f.Name), file: f.Name, obstacle: outsideTests, output: words.WithoutEscapes(f.Message)}
	if why, found := obstacleOf(failureSigns{message: strings.TrimSpace(whole.output)}); found {
		whole.obstacle = why
	} else if len(f.Tests) == 0 {
		whole.obstacle = notLoaded
	}
	return append(own.entries, whole)
}
