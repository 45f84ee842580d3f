package history_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/history"
	"github.com/gavel/gavel/internal/review"
	"github.com/gavel/gavel/internal/workspace"
)

const (
	code  = "total := price * count / 100\nreturn charge(card, total)\n"
	clean = `{"findings": []}`
	// placeless is a blocker that no edit resolves, so it shows whether the last round was found.
	placeless = `[{"severity": "BLOCKER", "title": "Refunds are not handled"}]`
)

func begin(tb testing.TB, request review.Request, reply string) *review.Session {
	tb.Helper()
	s, err := review.Begin(tb.Context(), request)
	require.NoError(tb, err)
	attempt, err := record.NewAttempt(reply)
	require.NoError(tb, err)
	s.Answer("a", attempt)
	return s
}

func round(tb testing.TB, request review.Request, reply string) *coordinator.Decision {
	tb.Helper()
	s := begin(tb, request, reply)
	defer s.Close()
	d, err := s.Finish()
	require.NoError(tb, err)
	return d
}

func changed(t *testing.T) (gittest.Repo, review.Request) {
	t.Helper()
	r := gittest.New(t, gittest.Files{"pay.go": "package pay\n"})
	r.Commit(gittest.Files{"pay.go": "package pay\n" + code})
	return r, review.Request{Workspace: workspace.Options{Dir: r.Dir}, History: filepath.Join(t.TempDir(), "history")}
}

func TestWhichRoundIsTheLast(t *testing.T) {
	git := func(r gittest.Repo, commands ...string) {
		for _, command := range commands {
			r.Git(strings.Fields(command)...)
		}
	}
	rebase := func(r gittest.Repo) {
		git(r, "checkout -q main")
		r.Commit(gittest.Files{"other.go": "package other\n"})
		git(r, "checkout -q change", "rebase -q main")
	}
	rewrite := func(r gittest.Repo) { r.Write(gittest.Files{"pay.go": "package pay\nfunc other() {}\n"}) }
	for name, c := range map[string]struct {
		do      func(gittest.Repo)
		follows bool
	}{
		"renamed":                 {func(r gittest.Repo) { git(r, "branch -m other") }, true},
		"detached":                {func(r gittest.Repo) { git(r, "checkout -q --detach") }, true},
		"branched off":            {func(r gittest.Repo) { git(r, "checkout -q -b other") }, true},
		"rebased":                 {rebase, true},
		"rebased and renamed":     {func(r gittest.Repo) { rebase(r); git(r, "branch -m other") }, true},
		"amended beyond knowing":  {func(r gittest.Repo) { rewrite(r); git(r, "commit -qa --amend -m Again") }, true},
		"rewritten and renamed":   {func(r gittest.Repo) { rewrite(r); git(r, "commit -qam Again", "branch -m other") }, true},
		"amended to another file": {func(r gittest.Repo) { git(r, "mv pay.go fee.go", "commit -q --amend -m Again") }, true},
		"another branch":          {func(r gittest.Repo) { git(r, "checkout -q -b other main"); rewrite(r) }, false},
		"the name, for other files": {func(r gittest.Repo) {
			git(r, "checkout -q -B change main")
			r.Commit(gittest.Files{"other.go": "package other\n"})
		}, false},
		"the name, after a merge": {func(r gittest.Repo) {
			git(r, "checkout -q main", "merge -q --squash change", "commit -qm Merge", "checkout -q -B change")
			r.Commit(gittest.Files{"pay.go": "package pay\n" + code + "func other() {}\n"})
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			r, request := changed(t)
			round(t, request, placeless)
			c.do(r)
			s := begin(t, request, clean)
			defer s.Close()
			assert.Equal(t, strings.HasPrefix(name, "the name"), s.UnrelatedRound() != "")
			for range 2 {
				assert.Equal(t, c.follows, round(t, request, clean).Verdict != coordinator.Allow)
			}
		})
	}
}

func TestABlockerRaisedUnderAnotherNameIsStillOpenAfterwards(t *testing.T) {
	for away, back := range map[string]string{
		"checkout -q --detach": "checkout -q change", "branch -m other": "branch -m change",
		"checkout -q -b other": "branch -M change", "switch -q -c other": "switch -q change",
	} {
		r, request := changed(t)
		round(t, request, clean)
		r.Git(strings.Fields(away)...)
		round(t, request, placeless)
		r.Git(strings.Fields(back)...)
		d := round(t, request, clean)
		assert.Equal(t, coordinator.NotProven, d.Verdict, away)
		assert.Equal(t, 3, d.Round, away)
	}
}

func TestABranchDoesNotTakeTheBlockersOfOneThatIsStackedOnIt(t *testing.T) {
	r, request := changed(t)
	round(t, request, clean)
	r.Git("checkout", "-q", "-b", "next")
	r.Commit(gittest.Files{"refund.go": "refund()\n"})
	round(t, request, placeless)
	r.Git("checkout", "-q", "change")
	assert.Equal(t, coordinator.Allow, round(t, request, clean).Verdict)
}

func TestABlockerFollowsItsCodeIntoAnotherLineOfRounds(t *testing.T) {
	const (
		refund  = "func refund() {\n\tpay(card, amount * rate / 100)\n}\n"
		onLine  = `[{"severity": "BLOCKER", "file": "refund.go", "line": 2, "title": "Cents are lost"}]`
		another = "func credit() {\n\tbook(amount)\n}\n"
	)
	merge := func(r gittest.Repo) { r.Git("merge", "-q", "--no-edit", "child") }
	write := func(path, content string) func(gittest.Repo) {
		return func(r gittest.Repo) { r.Commit(gittest.Files{path: content}) }
	}
	for name, c := range map[string]struct {
		reply   string
		do      func(gittest.Repo)
		follows bool
	}{
		"merged":                  {onLine, merge, true},
		"merged, with no place":   {placeless, merge, true},
		"squashed, with no place": {placeless, func(r gittest.Repo) { r.Git("merge", "-q", "--squash", "child") }, true},
		"copied among other code": {onLine, write("refund.go", another+refund), true},
		"copied to another file":  {onLine, write("back.go", refund), true},
		"other code in its file":  {onLine, write("refund.go", another), false},
	} {
		t.Run(name, func(t *testing.T) {
			r, request := changed(t)
			round(t, request, clean)
			r.Git("checkout", "-q", "-b", "child")
			r.Commit(gittest.Files{"refund.go": refund, "more.go": "var more = list(of, other, things)\n"})
			round(t, request, c.reply)
			r.Git("checkout", "-q", "change")
			r.Commit(gittest.Files{"own.go": "own()\n"})
			require.Equal(t, coordinator.Allow, round(t, request, clean).Verdict)
			c.do(r)
			for range 2 {
				d := round(t, request, clean)
				assert.Equal(t, c.follows, d.Verdict != coordinator.Allow)
				assert.LessOrEqual(t, len(d.Gaps), 1)
			}
		})
	}
}

func TestWritersAtOnceLoseNoBlocker(t *testing.T) {
	const writers = 4
	_, toHistory := changed(t)
	toOut := review.Request{Workspace: toHistory.Workspace, Out: filepath.Join(t.TempDir(), "run")}
	round(t, toOut, clean)
	toOut.Previous = toOut.Out
	for _, request := range []review.Request{toHistory, toOut} {
		var sessions []*review.Session
		for i := range writers {
			sessions = append(sessions, begin(t, request, fmt.Sprintf(`[{"severity": "BLOCKER", "file": "ghost%d.go", "title": "A leak"}]`, i)))
		}
		var finishing sync.WaitGroup
		for _, s := range sessions {
			finishing.Go(func() {
				defer s.Close()
				_, err := s.Finish()
				assert.NoError(t, err)
			})
		}
		finishing.Wait()
		assert.Len(t, round(t, request, clean).Unverified, writers)
	}
	rounds, err := filepath.Glob(filepath.Join(toHistory.History, "*", "*", "round.json"))
	require.NoError(t, err)
	assert.Len(t, rounds, writers+1)
}

func TestWhatAKillOrPruningLeavesIsReadable(t *testing.T) {
	for name, leave := range map[string]func(change string) error{
		"half a draft":       func(change string) error { return os.CopyFS(change+"/.draft", os.DirFS(change+"/0001")) },
		"an old hint":        func(change string) error { return os.WriteFile(change+"/.last", []byte("1\n"), 0o666) },
		"an empty hint":      func(change string) error { return os.WriteFile(change+"/.last", nil, 0o666) },
		"an empty directory": func(change string) error { return os.Mkdir(change+".2", 0o777) },
		"no earlier round":   func(change string) error { return os.RemoveAll(change + "/0001") },
	} {
		_, request := changed(t)
		round(t, request, clean)
		round(t, request, placeless)
		require.NoError(t, leave(filepath.Join(request.History, "change")))
		d := round(t, request, clean)
		assert.Equal(t, coordinator.NotProven, d.Verdict, name)
		assert.Equal(t, 3, d.Round, name)
	}
}

func TestADamagedLastRoundIsAnError(t *testing.T) {
	for _, pattern := range []string{"round.json", "run.json.*", record.ReceiptFile} {
		_, request := changed(t)
		round(t, request, placeless)
		paths, _ := filepath.Glob(filepath.Join(request.History, "change", "0001", pattern))
		require.NoError(t, os.Truncate(paths[0], 40))
		_, err := review.Begin(t.Context(), request)
		assert.ErrorContains(t, err, "0001, or delete it", pattern)
	}
}

func TestGitDoesNotDeleteTheUsualHistory(t *testing.T) {
	r, request := changed(t)
	request.History = ".git/gavel/history"
	round(t, request, placeless)
	r.Git("clean", "-xdff")
	assert.Equal(t, coordinator.NotProven, round(t, request, clean).Verdict)

	r.Git("checkout", "-q", "main")
	request.Workspace.Dir = filepath.Join(t.TempDir(), "linked")
	r.Git("worktree", "add", "-q", request.Workspace.Dir, "change")
	assert.Equal(t, 3, round(t, request, clean).Round)

	_, err := history.Locate(request.History, t.TempDir())
	assert.ErrorContains(t, err, "there is no repository")
}

func TestAMistypedHistoryHasTheOpenBlockers(t *testing.T) {
	r, request := changed(t)
	mistyped := request
	mistyped.History += "x"
	round(t, request, `[{"severity": "BLOCKER", "file": "pay.go", "line": 2, "title": "Cents are lost"}]`)
	assert.Equal(t, coordinator.Block, round(t, mistyped, clean).Verdict)

	r.Commit(gittest.Files{"pay.go": "package pay\n" + strings.Replace(code, "/ 100", "/ 100.0", 1)})
	assert.Equal(t, coordinator.Allow, round(t, mistyped, clean).Verdict)
	round(t, mistyped, placeless)
	assert.Equal(t, coordinator.NotProven, round(t, request, clean).Verdict, "what was raised there comes back")

	r.Git("checkout", "-q", "-b", "other", "main")
	r.Commit(gittest.Files{"other.go": "package other\n"})
	request.History += "y"
	assert.Equal(t, coordinator.Allow, round(t, request, clean).Verdict, "other work starts afresh")
}

func TestAHistoryMayBeMovedButNotLost(t *testing.T) {
	_, request := changed(t)
	round(t, request, placeless)
	require.NoError(t, os.Rename(request.History, request.History+"-moved"))
	_, err := review.Begin(t.Context(), request)
	require.ErrorContains(t, err, "this change had open blockers in")
	request.History += "-moved"
	assert.Equal(t, 2, round(t, request, clean).Round)
}

func TestAHistoryFromAnOlderBackupIsAnError(t *testing.T) {
	_, request := changed(t)
	round(t, request, clean)
	round(t, request, `[{"severity": "BLOCKER", "file": "pay.go", "line": 2, "title": "Cents are lost"}]`)
	round(t, request, clean)
	require.NoError(t, os.RemoveAll(filepath.Join(request.History, "change", "0003")))
	assert.Equal(t, coordinator.Block, round(t, request, clean).Verdict, "that round raised nothing")
	for _, number := range []string{"0003", "0002"} {
		require.NoError(t, os.RemoveAll(filepath.Join(request.History, "change", number)))
	}
	_, err := review.Begin(t.Context(), request)
	require.ErrorContains(t, err, "this change had open blockers in")
}

func TestLosingOpenBlockersToGitCleanIsAnError(t *testing.T) {
	r, request := changed(t)
	request.History = ".gavel/work/history"
	round(t, request, `[{"severity": "BLOCKER", "file": "pay.go", "line": 2, "title": "Cents are lost"}]`)
	r.Commit(gittest.Files{"pay.go": "package pay\n" + strings.Replace(code, "/ 100", "/ 100.0", 1)})
	require.Equal(t, coordinator.Allow, round(t, request, clean).Verdict)
	r.Git("clean", "-xdff")
	round(t, request, placeless) // no blocker was open, so nothing was lost
	r.Git("clean", "-xdff")

	// Other work goes on, even under that branch's name, and does not hide the loss.
	r.Git("branch", "-m", "renamed")
	r.Git("checkout", "-q", "-b", "change", "main")
	r.Commit(gittest.Files{"other.go": "package other\n"})
	assert.Equal(t, coordinator.Allow, round(t, request, clean).Verdict)
	r.Git("checkout", "-q", "renamed")

	reminders, _ := filepath.Glob(filepath.Join(r.Dir, ".git/gavel/reminders/*"))
	require.Len(t, reminders, 1)
	_, err := review.Begin(t.Context(), request)
	require.ErrorContains(t, err, filepath.Base(reminders[0]))
	require.NoError(t, os.Remove(reminders[0]))
	assert.Equal(t, coordinator.Allow, round(t, request, clean).Verdict)
}

func TestALostHistoryIsNoticedWhereTheGitDirectoryCannotBeWritten(t *testing.T) {
	for _, isPatch := range []bool{false, true} {
		r, request := changed(t)
		// A file in place of the directory stops root too, as permissions would not.
		inTheWay := filepath.Join(r.Dir, ".git", "gavel")
		require.NoError(t, os.WriteFile(inTheWay, nil, 0o600))
		if isPatch {
			request.Workspace = workspace.Options{Dir: t.TempDir(), Patch: filepath.Join(t.TempDir(), "patch")}
			require.NoError(t, os.WriteFile(filepath.Join(request.Workspace.Dir, "pay.go"), []byte("pay(card)\n"), 0o600))
			require.NoError(t, os.WriteFile(request.Workspace.Patch, []byte("--- /dev/null\n+++ b/pay.go\n@@ -0,0 +1 @@\n+pay(card)\n"), 0o600))
		}
		t.Setenv("XDG_STATE_HOME", inTheWay)
		assert.Equal(t, coordinator.Allow, round(t, request, clean).Verdict, "there is nothing to be reminded of")
		s := begin(t, request, placeless)
		_, err := s.Finish()
		s.Close()
		require.ErrorContains(t, err, "set XDG_STATE_HOME")

		t.Setenv("XDG_STATE_HOME", "")
		assert.Equal(t, coordinator.NotProven, round(t, request, clean).Verdict, "the round was kept")
		require.NoError(t, os.RemoveAll(request.History))
		_, err = review.Begin(t.Context(), request)
		require.ErrorContains(t, err, "this change had open blockers in")
	}
}

// The time of a round does not depend on how many came before it.
func BenchmarkRound(b *testing.B) {
	for _, earlier := range []int{2, 1000} {
		b.Run(fmt.Sprint(earlier, " earlier"), func(b *testing.B) {
			b.Setenv("XDG_STATE_HOME", b.TempDir())
			tree, patch := b.TempDir(), filepath.Join(b.TempDir(), "patch")
			require.NoError(b, os.WriteFile(filepath.Join(tree, "pay.go"), []byte("pay(card)\n"), 0o666))
			require.NoError(b, os.WriteFile(patch, []byte("--- /dev/null\n+++ b/pay.go\n@@ -0,0 +1 @@\n+pay(card)\n"), 0o666))
			request := review.Request{Workspace: workspace.Options{Dir: tree, Patch: patch}, History: b.TempDir()}
			for range earlier {
				round(b, request, `[{"severity": "BLOCKER", "file": "pay.go", "line": 1, "title": "No owner check"}]`)
			}
			for b.Loop() {
				round(b, request, clean)
			}
		})
	}
}
