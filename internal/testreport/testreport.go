// Package testreport reads test results, and tells a test that failed from one that could not run.
package testreport

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/words"
)

// Format is how a command reports its results, spelled as in the configuration.
type Format string

// The formats.
const (
	Auto       Format = ""             // told from the report's content
	ExitCode   Format = "exit-code"    // the exit status alone; as a file, just that number
	GoTestJSON Format = "go-test-json" // the output of go test -json
	JUnit      Format = "junit"        // JUnit XML
	JestJSON   Format = "jest-json"    // the output of jest --json, or of vitest's reporter json
	CargoTest  Format = "cargo-test"   // what cargo test prints, best with its standard error
)

// Read judges a report that was made elsewhere. An empty, cut or unreadable one is an ERROR, except that a stream
// of go test cut exactly between two packages cannot be told from a whole one. The caller names the Check.
func Read(format Format, data []byte) findings.Check {
	check, _ := ReadTests(format, data)
	return check
}

// ReadTests is Read, and also returns the tests that the report lists.
func ReadTests(format Format, data []byte) (findings.Check, Tests) {
	format, data = decode(format, data)
	if status, err := strconv.Atoi(string(data)); err == nil && format == ExitCode {
		return fromStatus(status), Tests{}
	}
	r := parse(format, data)
	return r.judge(Selection{}), Tests{r}
}

// decode returns a report as trimmed UTF-8, and its format in place of Auto.
func decode(format Format, data []byte) (Format, []byte) {
	text := bytes.TrimSpace([]byte(words.DecodeValid(data)))
	if format == Auto {
		format = detect(text)
	}
	return format, text
}

// detect goes by the first line that only one format could hold, as a runner may print a banner before its report.
func detect(data []byte) Format {
	for line := range bytes.Lines(data) {
		line = bytes.TrimSpace(line)
		switch {
		case bytes.HasPrefix(line, []byte("<")):
			return JUnit
		case bytes.HasPrefix(line, []byte(jestStart)), bytes.HasPrefix(line, []byte(vitestStart)):
			return JestJSON
		case bytes.HasPrefix(line, []byte("{")):
			return GoTestJSON
		case cargoStart().Match(line):
			return CargoTest
		}
	}
	return ExitCode
}

// parse reads a decoded report that lists tests.
func parse(format Format, data []byte) report {
	switch {
	case len(data) == 0:
		return report{incomplete: "the report is empty"}
	case format == GoTestJSON:
		return parseGo(data)
	case format == JUnit:
		return parseJUnit(data)
	case format == JestJSON:
		return parseJest(data)
	case format == CargoTest:
		return parseCargo(data)
	case format == ExitCode:
		return report{incomplete: "the report is not an exit status; for JUnit XML or go test -json, give that output itself"}
	default:
		return report{incomplete: fmt.Sprintf("%q is not a report format; use exit-code, go-test-json, junit, jest-json or cargo-test", format)}
	}
}

// fromStatus judges by the exit status alone.
func fromStatus(status int) findings.Check {
	summary := fmt.Sprintf("exited with status %d", status)
	switch why := notRun(status); {
	case why != "":
		return errorCheck(findings.OwnerEnv, summary+": "+why)
	case status != 0:
		return findings.Check{Result: findings.CheckFail, Owner: findings.OwnerCode, Summary: summary}
	default:
		return findings.Check{Result: findings.CheckPass, Summary: summary}
	}
}

// notRun explains the statuses by which a shell or timeout(1) says that a program did not run to its end.
func notRun(status int) string {
	const signalBase, lastSignal = 128, 64
	switch {
	case status == 124:
		return "a program timed out"
	case status == 126:
		return "a program could not be run"
	case status == 127:
		return "a program was not found"
	case status < 0 || signalBase < status && status <= signalBase+lastSignal:
		return "a signal ended a program"
	default:
		return ""
	}
}

func errorCheck(owner findings.Owner, summary string) findings.Check {
	return findings.Check{Result: findings.CheckError, Owner: owner, Summary: summary}
}
