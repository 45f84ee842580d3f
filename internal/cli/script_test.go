package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gavel/gavel/contracts"
	"github.com/gavel/gavel/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gavel": func() { os.Exit(cli.Main()) }})
}

// TestScripts runs each scenario in testdata/script against real git, in a directory and a home of its own.
// Beside testscript's commands, a script may use:
//
//	status N ARGS...      run gavel, and require the exit status N
//	commit DIR MESSAGE    commit all that is in DIR, making it a repository on main first if need be
//	valid SCHEMA FILE     require that FILE, which may be stdout, meets one of gavel's schemas
//	capture NAME RE FILE  set the variable NAME to the first group of RE in FILE
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup:               isolate,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": status, "commit": commit, "valid": valid, "capture": capture},
	})
}

func isolate(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, ".home")
	env.Setenv("HOME", home)
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
	env.Setenv("GORACE", "atexit_sleep_ms=0")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env.Setenv("GIT_"+role+"_NAME", "Test")
		env.Setenv("GIT_"+role+"_EMAIL", "test@example.invalid")
	}
	return os.Mkdir(home, 0o777)
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("gavel", args[1:]...); err != nil {
		if _, scanErr := fmt.Sscanf(err.Error(), "exit status %d", &got); scanErr != nil {
			ts.Fatalf("gavel did not exit: %v", err)
		}
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func commit(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := os.Stat(ts.MkAbs(filepath.Join(args[0], ".git"))); err != nil {
		ts.Check(ts.Exec("git", "init", "-q", "-b", "main", args[0]))
	}
	ts.Check(ts.Exec("git", "-C", args[0], "add", "-A"))
	ts.Check(ts.Exec("git", "-C", args[0], "commit", "-q", "--allow-empty", "-m", args[1]))
}

func valid(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(contracts.Validate(contracts.Name(args[0]), []byte(ts.ReadFile(args[1]))))
}

func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile(args[2]))
	if match == nil {
		ts.Fatalf("%s has no match for %s", args[2], args[1])
	}
	ts.Setenv(args[0], match[1])
}
