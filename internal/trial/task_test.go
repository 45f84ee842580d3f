package trial

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/scorecard"
)

type tree = gittest.Files

func commit(repo gittest.Repo, files tree, message string) {
	repo.Write(files)
	repo.Git("add", "-A")
	repo.Git("commit", "-q", "-m", message)
}

func plan(t *testing.T, repo gittest.Repo, fixes ...string) (*Trial, error) {
	t.Helper()
	arm := Arm{Name: "a", config: config.Config{Reviewers: map[string]config.Reviewer{"a": {}}}}
	trial, err := Plan(t.Context(), Options{Dir: repo.Dir, Arms: []Arm{arm}, Fixes: fixes, Reps: 1, Out: t.TempDir(), Say: func(string) {}})
	if err == nil {
		t.Cleanup(trial.Close)
	}
	return trial, err
}

// seen returns the files that the reviewers of one task of the first fix find.
func seen(t *testing.T, trial *Trial, kind string) tree {
	t.Helper()
	dir, found := t.TempDir(), tree{}
	require.NoError(t, trial.writeTask(dir, job{fix: trial.planned[0].fix, kind: kind, arm: &Arm{}}))
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			content, readErr := os.ReadFile(filepath.Join(dir, name))
			found[name], err = string(content), readErr
		}
		return err
	}))
	return found
}

func class(id string) string {
	return "\n## " + id + " Empty orders are charged\n\n- User saw: a charge.\n- Law: L1.\n- Siblings: none.\n- Mechanism: one check.\n- Fixture: fee_test.go\n"
}

func TestTheTwoTreesDifferOnlyInTheFixsCode(t *testing.T) {
	const (
		registry = "FAILURE-CLASSES.md"
		oddName  = "a \"b\"\\é.go"
		tests    = "\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn old() {}\n"
	)
	older := class("FC-01")
	for name, c := range map[string]struct {
		before, fix  tree
		message      string
		buggy, fixed tree
	}{
		"tests, docs and the class stay as they were": {
			before: tree{"fee.go": "bad\n", "fee_test.go": "old\n", "README.md": "old\n", registry: older, ".gavel/rulings.jsonl": "\n"},
			fix: tree{
				"fee.go": "good // FC-02\n", oddName: "new\n", "fee_test.go": "old\nnew\n", "README.md": "new\n", "NEWS": "new\n",
				"testdata/empty.json": "{}", registry: older + class("FC-02"),
			},
			buggy: tree{"fee.go": "bad\n", "fee_test.go": "old\n", "README.md": "old\n", registry: older},
			fixed: tree{"fee.go": "good\n", oddName: "new\n", "fee_test.go": "old\n", "README.md": "old\n", registry: older},
		},
		"a class and a test that came first are hidden": {
			before: tree{"fee.go": "bad\n", "fee_test.go": "red\n", registry: older},
			fix:    tree{"fee.go": "good\n"}, message: "\n\nFailure-Class: FC-01",
			buggy: tree{"fee.go": "bad\n"}, fixed: tree{"fee.go": "good\n"},
		},
		"a test that demanded the bug is hidden": {
			before: tree{"fee.go": "bad\n", "fee_test.go": "want bad\n"},
			fix:    tree{"fee.go": "good\n", "fee_test.go": "want good\n"},
			buggy:  tree{"fee.go": "bad\n"}, fixed: tree{"fee.go": "good\n"},
		},
		"tests inside the code are cut": {
			before: tree{"lib.rs": "bad\n" + tests + "}\n"},
			fix:    tree{"lib.rs": "good\n" + tests + "\n    #[test]\n    fn empty_order() {}\n}\n"},
			buggy:  tree{"lib.rs": "bad\n"}, fixed: tree{"lib.rs": "good\n"},
		},
		"tests in less usual places stay as they were": {
			before: tree{"fee.go": "bad\n"},
			fix: tree{
				"fee.go": "good\n", "contest/latest.go": "new\n", "e2e/pay.ts": "x", "cypress/integration/pay.js": "x", "Shop.Tests/Pay.cs": "x",
				"src/pay.e2e-spec.ts": "x", "features/pay.feature": "x", "features/steps/pay.py": "x", "pay_unittest.cc": "x", "t/pay.t": "x",
				"integration-tests/pay.sh": "x", "src/PayIT.java": "x",
			},
			buggy: tree{"fee.go": "bad\n"}, fixed: tree{"fee.go": "good\n", "contest/latest.go": "new\n"},
		},
		"comments that the fix adds or removes are cut": {
			before: tree{"fee.py": "# Fees\nbad # TODO: empty orders\n", "tax.py": "tax\n"},
			fix:    tree{"fee.py": "# Fees\n# BUGFIX #12: we used to charge empty orders\ngood\n", "tax.py": "tax # see #12\n"},
			buggy:  tree{"fee.py": "# Fees\nbad\n", "tax.py": "tax\n"}, fixed: tree{"fee.py": "# Fees\ngood\n", "tax.py": "tax\n"},
		},
		"comments that name the fix are cut, though they were there": {
			before: tree{"fee.go": "// Fees\nbad\nlog() // TODO: charge only for goods\n"},
			fix:    tree{"fee.go": "// Fees\ngood\nlog() // TODO: charge only for goods\n"},
			buggy:  tree{"fee.go": "// Fees\nbad\nlog()\n"}, fixed: tree{"fee.go": "// Fees\ngood\nlog()\n"},
		},
		"a script's first line gives its language": {
			before: tree{"bin/fee": "#!/bin/sh\nbad\n"},
			fix:    tree{"bin/fee": "#!/bin/sh\n  #Empty orders used to pay\ngood\n"},
			buggy:  tree{"bin/fee": "#!/bin/sh\nbad\n"}, fixed: tree{"bin/fee": "#!/bin/sh\ngood\n"},
		},
		"files are as git stores them": {
			before: tree{"fee.go": "bad $Id$\n", ".gitattributes": "* text eol=crlf ident\n"},
			fix:    tree{"fee.go": "good $Id$\n"},
			buggy:  tree{"fee.go": "bad $Id$\n", ".gitattributes": "* text eol=crlf ident\n"},
			fixed:  tree{"fee.go": "good $Id$\n", ".gitattributes": "* text eol=crlf ident\n"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t, c.before)
			commit(repo, c.fix, "Charge only for goods"+c.message)
			trial, err := plan(t, repo, "HEAD")
			require.NoError(t, err)
			assert.Equal(t, c.buggy, seen(t, trial, scorecard.BugTask))
			assert.Equal(t, c.fixed, seen(t, trial, scorecard.CleanTask))
		})
	}
}

func TestWhichCommitsAreFixes(t *testing.T) {
	repo := gittest.New(t, tree{"fee.go": "0\n"})
	head := func() string { return strings.TrimSpace(repo.Git("rev-parse", "HEAD")) }
	found := func() (ids []string) {
		trial, err := plan(t, repo)
		require.NoError(t, err)
		for i := 0; i < len(trial.planned); i += 2 {
			ids = append(ids, trial.planned[i].fix.commit.ID)
		}
		return ids
	}
	commit(repo, tree{"fee.go": "1\n"}, "Add a fee")
	commit(repo, tree{"fee.go": "2\n"}, "Fix a typo")
	commit(repo, tree{".github/workflows/ci.yml": "on: push\n"}, "Fix the build")
	commit(repo, tree{"fee_test.go": "1\n"}, "Fix a flaky test")
	_, err := plan(t, repo)
	require.ErrorContains(t, err, "no past fix was found")
	_, err = plan(t, repo, "HEAD")
	require.ErrorContains(t, err, "it changes no code")

	commit(repo, tree{"fee.go": "3\n"}, "fix: charge only for goods")
	assert.Equal(t, []string{head()}, found())

	commit(repo, tree{"fee.go": "4\n", "FAILURE-CLASSES.md": class("FC-01")}, "Charge once")
	withClass := head()
	commit(repo, tree{"fee.go": "5\n", "FAILURE-CLASSES.md": "# Classes\n" + class("FC-01")}, "fix: give it a title")
	assert.Equal(t, []string{withClass}, found())
}

func TestAProjectsOwnTestPathsReplaceTheLikelyOnes(t *testing.T) {
	const policy = "registry: {test_paths: [checks]}\n"
	repo := gittest.New(t, tree{".gavel.yaml": policy, "e2e/keys.go": "bad\n"})
	commit(repo, tree{"e2e/keys.go": "good\n", "checks/keys.sh": "x"}, "fix: keys are reused")
	trial, err := plan(t, repo)
	require.NoError(t, err)
	assert.Equal(t, tree{".gavel.yaml": policy, "e2e/keys.go": "good\n"}, seen(t, trial, scorecard.CleanTask))
}

func TestAFixWhoseNamesSaySoIsNotUsed(t *testing.T) {
	repo := gittest.New(t, tree{"fee.go": "workaround(0)\n"})
	for i, c := range []struct{ path, code, want string }{
		{"fee.go", "guardFC07()", `"FC-07"`},
		{"fee.go", `fail("see shop_12")`, `"SHOP-12"`},
		{"fee.go", "if issue4711 {}", `"issue 4711"`},
		{"fee.go", "if emptyOrdersAreCharged {}", `"Empty orders are charged"`},
		{"hotfix.go", "check()", `"hotfix"`},
		{"fee.go", "check() // a hotfix for FC-07", ""},
		{"fee.go", "workaround(1); fixPath(utf16, prefix, fc070, debug42)", ""},
	} {
		repo.Git("checkout", "-q", "-b", strconv.Itoa(i), "main")
		commit(repo, tree{c.path: c.code + "\n", "FAILURE-CLASSES.md": class("FC-07")}, "[SHOP-12] Read UTF-16")
		if _, err := plan(t, repo, "HEAD"); c.want == "" {
			assert.NoError(t, err, c.code)
		} else {
			assert.ErrorContains(t, err, c.want, c.code)
		}
	}
}

func TestAFixThatMayHaveAnUnseenCommentIsNotUsed(t *testing.T) {
	const program = "IF N > 0\n  PAY\n"
	wide := func(text string) string { return string(words.EncodeLike([]byte("\xff\xfe"), text)) }
	repo := gittest.New(t, tree{
		"fee.cob": program, "fee.go": "bad\n", "go.sum": "a\n", "fee.html": "<b>\n", "VERSION": "1.2.3\n", "fee.ps1": "\xff\xfe" + wide("bad\n"),
		"old.c": "#if 0\nold();\n#else\nbad();\n#endif\n", "old.rb": "bad\n__END__\nSome data\n", "old.yml": "text: |\n  # Title\nfee: 1\n",
		"told.cob": "*> TODO: charge only for goods\n" + program,
	})
	for i, c := range []struct {
		path, content string
		isUsed        bool
	}{
		{"fee.cob", "      *empty orders paid\n" + program, false},
		{"fee.cob", "IF N > 0 ⍝ IF PAY\n  PAY\n", false},
		{"told.cob", "*> TODO: charge only for goods\nIF N > 1\n  PAY\n", false},
		{"fee.html", "<b>{# empty orders paid #}\n", false},
		{"fee.ps1", "\xff\xfe" + wide("good # empty orders paid\n"), false},
		{"fee.cob", "IF N >= 1\n  PAY\n", true},
		{"fee.html", "<i><!-- empty orders paid -->\n", true},
		{"fee.jl", "\"\"\"Empty orders paid.\"\"\"\nfee(n) = n\n", false},
		{"fee.jl", "fee(n) = n # empty orders paid\n", true},
		{"fee.c", "#if 0\n#ifdef A\n#endif\nEmpty orders paid\n#endif\n", false},
		{"old.c", "#if 0\nold();\n#else\ngood();\n#endif\n", true},
		{"fee.rb", "good\n__END__\nEmpty orders paid\n", false},
		{"old.rb", "good\n__END__\nSome data\n", true},
		{"old.yml", "text: |\n  # Another title\nfee: 1\n", false},
		{"old.yml", "text: |\n  # Title\n# Empty orders paid\nfee: 0\n", true},
		{"fee.py", "q = \"\"\"\n-- empty orders paid\nselect 1\n\"\"\"\n", false},
		{"fee.py", "q = \"\"\"\nselect a - 1 from b --all\n\"\"\"\n", true},
		{"go.sum", "b\n", true},
		{"VERSION", "1.2.4\n", true},
	} {
		repo.Git("checkout", "-q", "-b", strconv.Itoa(i), "main")
		commit(repo, tree{c.path: c.content, "fee.go": "good\n"}, "Charge only for goods")
		if _, err := plan(t, repo, "HEAD"); c.isUsed {
			assert.NoError(t, err, c.content)
		} else {
			assert.ErrorContains(t, err, "cannot tell the comments of "+c.path, c.content)
		}
	}
}

func TestAFixThatWasMadeTwiceIsOneFix(t *testing.T) {
	repo := gittest.New(t, tree{"fee.go": "bad\n"})
	commit(repo, tree{"fee.go": "good\n"}, "fix: charge only for goods")
	commit(repo, tree{"fee.go": "bad\n"}, "Go back")
	commit(repo, tree{"fee.go": "good\n"}, "fix: charge only for goods, again")
	trial, err := plan(t, repo)
	require.NoError(t, err)
	assert.Len(t, trial.planned, 2)
}
