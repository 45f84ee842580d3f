package record_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/coordinator"
)

func assertNowhere(t *testing.T, r record.Request, secret string) {
	t.Helper()
	run := runOfRequest(t, r)
	for _, file := range run.Files() {
		assert.NotContains(t, string(*file.Data), secret, file.Name)
	}
	assert.Equal(t, record.Consistent, verify(t, run, nil).Status)
}

func blockerOn(file, title, quote string) string {
	return `{"findings":[{"severity":"high","file":"` + file + `","title":` + jsonOf(title) + `,"quote":` + jsonOf(quote) + `}]}`
}

func TestAHunkThatStartsBelowASecretsName(t *testing.T) {
	for file, lines := range map[string][2]string{
		"a.yaml": {"- name: DB_PASSWORD", "  value: §"},
		"a.tf":   {`name = "DB_PASSWORD"`, `value = "§"`},
	} {
		old, now := strings.Replace(lines[1], "§", "tulipold", 1), strings.Replace(lines[1], "§", "tulipnew", 1)
		for _, hunk := range []string{"@@ -3,2 +3,2 @@\n " + now + "\n-b\n+c\n", "@@ -3 +3 @@\n-" + old + "\n+" + now + "\n"} {
			r := record.Request{
				Tree:    treeOf(map[string]string{file: "a\n" + lines[0] + "\n" + now + "\nc\n"}),
				Patch:   "--- a/" + file + "\n+++ b/" + file + "\n" + hunk,
				Replies: map[string]string{"model": `{"findings":[]}`},
			}
			assertNowhere(t, r, "tulip")
			r.Replies["model"] = blockerOn(file, "Plain", now)
			assertNowhere(t, r, "tulip")
			assert.Equal(t, coordinator.Block, review(t, r).Decision.Verdict)
		}
	}
}

func TestAPasswordThatATableOrALineMentions(t *testing.T) {
	for file, lines := range map[string][2]string{
		"users.csv": {"name,password", "admin,§"},
		"seed.sql":  {"INSERT INTO users (name, password) VALUES", "('admin', '§');"},
		"a.spec.ts": {"open();", `page.getByLabel("Password").fill("§");`},
	} {
		old, now := strings.Replace(lines[1], "§", "Maple7Old", 1), strings.Replace(lines[1], "§", "Maple7New", 1)
		r := record.Request{
			Tree:    treeOf(map[string]string{file: lines[0] + "\n" + now + "\n"}),
			Patch:   "--- a/" + file + "\n+++ b/" + file + "\n@@ -2 +2 @@\n-" + old + "\n+" + now + "\n",
			Replies: map[string]string{"model": blockerOn(file, "Maple7New is committed", now)},
		}
		assertNowhere(t, r, "Maple7")
		assert.Equal(t, coordinator.Block, review(t, r).Decision.Verdict)
	}
}

func settingsRequest(content, reply string) record.Request {
	first, _, _ := strings.Cut(content, "\n")
	return record.Request{
		Tree:    treeOf(map[string]string{"a.yaml": content}),
		Patch:   "--- a/a.yaml\n+++ b/a.yaml\n@@ -0,0 +1 @@\n+" + first + "\n",
		Replies: map[string]string{"model": reply},
	}
}

func TestAReplyThatRepeatsASecret(t *testing.T) {
	for secret, title := range map[string]string{
		"tulips": "Login fails with tulips", "tulip": "Do not commit `tulip`", "tulip99": "tulip99 is weak", "tulip in the harbour": "Move tulip in the harbour to the vault",
	} {
		r := settingsRequest("password: "+secret+"\n", blockerOn("a.yaml", title, "password: "+secret))
		assertNowhere(t, r, "tulip")
		assert.Equal(t, coordinator.Block, review(t, r).Decision.Verdict)
	}
}

func TestAPasswordCannotRewriteAReply(t *testing.T) {
	for _, word := range []string{"high", "title", "postgres", "a.yaml"} {
		r := settingsRequest("password: "+word+"\nimage: 'postgres'\n", blockerOn("a.yaml", "Pin it", "image: 'postgres'"))
		kept := review(t, r).Decision.Kept
		if assert.Len(t, kept, 1, word) {
			assert.Equal(t, "Pin it", kept[0].Title)
		}
	}
}

func TestAPlainPasswordCannotChangeHowProseIsRead(t *testing.T) {
	const prose = "## critical\n\n- a.yaml:1 is committed, so do not merge\n"
	want := review(t, settingsRequest("password: tulip\n", prose)).Decision
	for _, word := range []string{"critical", "merge"} {
		got := review(t, settingsRequest("password: "+word+"\n", prose)).Decision
		assert.Equal(t, want.Verdict, got.Verdict, word)
		assert.Len(t, got.Kept, len(want.Kept), word)
	}
}

func TestAQuoteOfAPartOfAMaskedURL(t *testing.T) {
	for _, password := range []string{"sunflower", "postgres", "p%40ss"} {
		files := map[string]string{"a.py": `url = "postgres://app:` + password + `@db/shop"`}
		r := addedFiles(files, map[string]string{"model": blockerOn("a.py", "Hard-coded", "app:"+password+"@db")})
		assert.Equal(t, coordinator.Block, review(t, r).Decision.Verdict, password)
		assertNowhere(t, r, password+"@")
	}
}

func TestARemovedSecretThatOnlyAScannerKnows(t *testing.T) {
	const removed, kept = "M4deUp1M4deUp2M4deUp3", "K3pt1K3pt2K3pt3K3pt4"
	r := record.Request{
		Tree:    treeOf(map[string]string{"a.py": "use('" + kept + "')\n"}),
		Patch:   "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-use('" + kept + "', '" + removed + "')\n+use('" + kept + "')\n",
		Replies: map[string]string{"model": blockerOn("a.py", "Revoke "+removed, "use('"+kept+"', '"+removed+"')")},
	}
	assert.Contains(t, string(runOfRequest(t, r).Record), removed, "a project with no scanner")
	r.Replies["leaks"] = `{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"Gitleaks"}},"results":[]}]}`
	assertNowhere(t, r, removed)
	assert.Equal(t, coordinator.Block, review(t, r).Decision.Verdict)
	assert.Contains(t, string(runOfRequest(t, r).Record), "-use('"+kept)
}

func TestMaskingASecretIsNoFix(t *testing.T) {
	const secret, code = "M4deUp1M4deUp2M4deUp3", "connect(vendor, 'M4deUp1M4deUp2M4deUp3')\nrun(given)\n"
	const reported = `[{"RuleID":"key","Secret":"REDACTED","File":"a.py","StartLine":1}]`
	round := func(model, scanner, other string) record.Request {
		return record.Request{
			Tree:    treeOf(map[string]string{"a.py": code, "other": other}),
			Patch:   "--- /dev/null\n+++ b/a.py\n@@ -0,0 +1,2 @@\n+" + strings.Replace(code, "\n", "\n+", 1),
			Replies: map[string]string{"model": model, "leaks": scanner},
		}
	}
	first, err := record.Open(runOfRequest(t, round(blockerOn("a.py", "Injection", "run(given)"), "[]", "1")))
	require.NoError(t, err)
	second := round(`{"findings":[]}`, reported, "2")
	second.Facts.Previous, err = first.NextRound()
	require.NoError(t, err)
	assert.Empty(t, review(t, second).Decision.Resolved)
	assertNowhere(t, second, secret)
	stored, err := record.Open(runOfRequest(t, second))
	require.NoError(t, err)
	assert.Equal(t, 1, stored.Record.Previous.Findings[0].Blocker.Place.Code.Copies, "its place is taken again, whole")
}

// addedFiles is a request for a change that adds those files.
func addedFiles(files, replies map[string]string) record.Request {
	r := record.Request{Replies: replies}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		lines := strings.Split(strings.TrimSuffix(files[path], "\n"), "\n")
		files[path] = strings.Join(lines, "\n") + "\n"
		r.Patch += fmt.Sprintf("--- /dev/null\n+++ b/%s\n@@ -0,0 +1,%d @@\n+%s\n", path, len(lines), strings.Join(lines, "\n+"))
	}
	r.Tree = treeOf(files)
	return r
}

// A later round may have only Facts.Previous of the last, as on a pull request.
func TestAChangeOfMasksIsNoFix(t *testing.T) {
	const code = "login(app, 'tulip')\nconnect('M4deUp1M4deUp2M4deUp3', 'K3pt1K3pt2K3pt3K3pt4')\nopen(db, 'orchid99')\nrun(given)\n"
	leak := func(line string) string {
		return `[{"RuleID":"key","Secret":"REDACTED","File":"a.py","StartLine":` + line + `}]`
	}
	type state struct{ scanner, other string }
	states := []state{{"[]", "a: b"}, {leak("1"), "a: b"}, {leak("2"), "a: b"}, {"", "a: b"}, {"[]", "password: orchid99"}}
	round := func(s state, code, model string, previous *coordinator.Previous) record.Request {
		r := addedFiles(map[string]string{"a.py": code, "b.yaml": s.other}, map[string]string{"model": model, "gitleaks": s.scanner})
		r.Facts.Previous = previous
		return r
	}
	for _, first := range states {
		stored, err := record.Open(runOfRequest(t, round(first, code, blockerOn("a.py", "Injection", "run(given)"), nil)))
		require.NoError(t, err)
		previous, err := stored.NextRound()
		require.NoError(t, err)
		for _, second := range states {
			unfixed := round(second, "# A note.\n"+code, noFindings, previous)
			if strings.Contains(first.scanner, "RuleID") && second.scanner == "" {
				_, err := record.Review(unfixed)
				require.ErrorContains(t, err, "gitleaks reported a secret in the last round")
				continue
			}
			assert.Empty(t, review(t, unfixed).Decision.Resolved, "%v, then %v", first, second)
			assert.Equal(t, record.Consistent, verify(t, runOfRequest(t, unfixed), nil).Status)
			fixed := round(second, strings.Replace(code, "given", "escape(given)", 1), noFindings, previous)
			assert.Len(t, review(t, fixed).Decision.Resolved, 1, "%v, then %v", first, second)
		}
	}
}

func TestOtherCodeThatRepeatsASecret(t *testing.T) {
	for _, c := range []struct {
		secret, code string
		isMasked     bool
	}{
		{"tulip99", "mysql -ptulip99 shop", true},
		{"tulip@home", "login tulip@home", true},
		{"tulip in the harbour", "# It is tulip in the harbour.", true},
		{"tulip", "connect(db, 'tulip')", true},
		{"tulip_bulb", `connect(db, "tulip_bulb")`, true},
		{"tulip", "# password: tulip", true},
		{"tulip", "mysql -ptulip; redis-server --requirepass tulip", true},
		{"verify", "get(url, verify=False)", false},
		{"is_owner", "if not is_owner:", false},
		{"admin", `if role == "admin":`, false},
		{"1000000", "limit = 1000000", false},
	} {
		r := addedFiles(map[string]string{"a.yaml": "password: " + c.secret, "b.py": c.code}, map[string]string{"model": blockerOn("b.py", "Look", c.code)})
		kept := review(t, r).Decision.Kept
		require.Len(t, kept, 1, c.code)
		if c.isMasked {
			r.Facts.Brief = "Keep " + c.code
			assertNowhere(t, r, "tulip")
		} else {
			assert.Equal(t, c.code, kept[0].Code)
		}
	}
}

func TestAScannerThatFailsHasReadNothing(t *testing.T) {
	const secret, line = "M4deUp1M4deUp2M4deUp3", "connect(vendor, 'M4deUp1M4deUp2M4deUp3')"
	r := addedFiles(map[string]string{"a.py": line}, map[string]string{"model": blockerOn("a.py", "Check "+secret, line), "gitleaks": ""})
	r.Tree = treeOf(map[string]string{"a.py": line + "\n", "old.py": "use('" + secret + "x7')\n"})
	r.Replies["other"] = `{"findings":[{"severity":"high","file":"old.py","line":1,"title":"It breaks"}]}`
	assertNowhere(t, r, "M4deUp")
	assert.Len(t, review(t, r).Decision.Kept, 2)
	r.Replies["gitleaks"] = "[]"
	assert.Contains(t, string(runOfRequest(t, r).PRBody), secret, "the scanner has passed it")
}

func TestAMovedPasswordWithoutItsCommit(t *testing.T) {
	const line = `login(app, "tulip", retries=2)`
	r := addedFiles(map[string]string{"a.py": "import os\n" + line}, map[string]string{
		"leaks": `[{"RuleID":"login","Secret":"REDACTED","File":"a.py","StartLine":1,"Commit":"ab"}]`,
		"model": blockerOn("a.py", "Too few retries", `"tulip", retries=2`),
	})
	assertNowhere(t, r, "tulip")
	assert.Empty(t, review(t, r).Decision.Unverified)
}

func TestAChangeOfMasksIsNoFixOfADeletedFile(t *testing.T) {
	const line = "open(db, 'orchid99')"
	others := []string{"a: b", "password: orchid99"}
	round := func(other, model string, previous *coordinator.Previous) record.Request {
		r := addedFiles(map[string]string{"b.yaml": other}, map[string]string{"model": model})
		r.Patch += "--- a/a.py\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-import db\n-" + line + "\n"
		r.Facts.Previous = previous
		return r
	}
	for _, quote := range []string{line, ""} {
		for _, first := range others {
			stored, err := record.Open(runOfRequest(t, round(first, blockerOn("a.py", "It is still needed", quote), nil)))
			require.NoError(t, err)
			previous, err := stored.NextRound()
			require.NoError(t, err)
			for _, second := range others {
				unfixed := round(second+"\nc: d", noFindings, previous)
				assert.Empty(t, review(t, unfixed).Decision.Resolved, "%q: %v, then %v", quote, first, second)
				assert.Equal(t, record.Consistent, verify(t, runOfRequest(t, unfixed), nil).Status)
			}
			restored := addedFiles(map[string]string{"b.yaml": first}, map[string]string{"model": noFindings})
			restored.Tree = treeOf(map[string]string{"b.yaml": first + "\n", "a.py": "import db\n" + line + "\n"})
			restored.Facts.Previous = previous
			assert.Len(t, review(t, restored).Decision.Resolved, 1, "%q: %v", quote, first)
		}
	}
}

func TestARemovedOrUnquotedPasswordWithoutItsCommit(t *testing.T) {
	report := func(secret string) map[string]string {
		return map[string]string{"leaks": `[{"RuleID":"login","Secret":"` + secret + `","File":"a.py","StartLine":9,"Commit":"ab"}]`}
	}
	for _, line := range []string{`login("tulip")`, `login("tulip bulb")`, `login('tulip in the harbour')`, "pin=tulip", "pin: tulip bulb"} {
		assertNowhere(t, addedFiles(map[string]string{"a.py": "import os\n" + line}, report("REDACTED")), "tulip")
		removed := record.Request{
			Tree:  treeOf(map[string]string{"a.py": "import os\n"}),
			Patch: "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1 @@\n import os\n-" + line + "\n", Replies: report("REDACTED"),
		}
		assertNowhere(t, removed, "tulip")
	}
	assertNowhere(t, addedFiles(map[string]string{"a.py": "import os", "b.py": `login("tulip")`}, report("tulip")), "tulip")
}

func TestASecretThatIsNamedOutsideTheDiff(t *testing.T) {
	r := record.Request{
		Tree:    treeOf(map[string]string{"a.py": "password = 'orchid99'\n\nopen(db, 'orchid99')\n"}),
		Patch:   "--- a/a.py\n+++ b/a.py\n@@ -2,0 +3 @@\n+open(db, 'orchid99')\n",
		Replies: map[string]string{"model": noFindings},
	}
	assertNowhere(t, r, "orchid99")
}

func TestASecretThatOnlyAnUnchangedFileNames(t *testing.T) {
	const code = "open(db, 'orchid99', 'tulip', 'lilac', 'daisy', 'aster', 'maple77', 'cedar', 'birch')\n"
	r := addedFiles(map[string]string{"a.py": code}, map[string]string{"model": noFindings})
	r.Tree = treeOf(map[string]string{
		"a.py": code, ".env": "DB_PASSWORD=orchid99\n", "config/db.json": `{"password": "tulip"}`,
		"tests/urls.json": `{"password": "lilac"}`, "shop/db.go": `const dbPassword = "daisy"`, "README.md": "Use postgres://app:aster@db/shop",
		"data.yaml": "password: maple77\n" + strings.Repeat("a: 1\n", 1<<18), "node_modules/x/db.js": `const password = "cedar"`, "b.py": "user = 'birch'",
	})
	for _, secret := range []string{"orchid99", "tulip", "lilac", "daisy", "aster'", "maple77"} {
		assertNowhere(t, r, secret)
	}
	assert.Contains(t, string(runOfRequest(t, r).Record), "'cedar', 'birch'", "dependencies are not searched")
}

func TestAPlainPasswordInProse(t *testing.T) {
	const lint = `{"message":"Cannot log in with orchard","severity":"ERROR","code":{"value":"unused"},"location":{"path":"a.py","range":{"start":{"line":1}}}}`
	for _, file := range []string{"tests/test_login.py", "README.md", "login.py"} {
		r := addedFiles(map[string]string{"a.py": "load()\n"}, map[string]string{"model": blockerOn("a.py", "It tries orchard twice", "load()"), "lint": lint})
		r.Facts.Brief = "Log in with orchard.\n\n## Acceptance criteria\n\n- It takes orchard.\n"
		r.Tree = treeOf(map[string]string{"a.py": "load()\n", file: "password = 'orchard'\nb_password = 'criteria'\nc_password = 'unused'\n"})
		assertNowhere(t, r, "orchard")
		d := review(t, r).Decision
		assert.Contains(t, d.Brief, "Acceptance criteria", "a password cannot take the criteria away")
		assert.Contains(t, fmt.Sprint(d.Kept), "unused", "or rename a rule")
	}
}

func TestARemovedLiteralFarBelowItsName(t *testing.T) {
	const start = "password = pick(\n  first,\n  second,\n"
	r := record.Request{
		Tree:    treeOf(map[string]string{"a.py": start + ")\n", "b.rb": "password = <<EOS\norchid\nEOS\nrun\n"}),
		Patch:   "--- a/a.py\n+++ b/a.py\n@@ -4 +3,0 @@\n-  default='tulip',\n--- a/b.rb\n+++ b/b.rb\n@@ -2,2 +2,3 @@\n orchid\n EOS\n+run\n",
		Replies: map[string]string{"model": noFindings},
	}
	assertNowhere(t, r, "tulip")
	assertNowhere(t, r, "orchid")
}

func TestAPathOrAShortWordIsNotLookedForElsewhere(t *testing.T) {
	r := addedFiles(map[string]string{"a.md": "password = `crypto/rand`\nhttp://foo:bar@host\n", "a.go": `use("crypto/rand", "bar")`}, map[string]string{"model": noFindings})
	assert.Contains(t, string(runOfRequest(t, r).Record), `use(\"crypto/rand\", \"bar\")`)
}

func TestARepeatInBase64(t *testing.T) {
	const plain, encoded = "orchid99", "b3JjaGlkOTk="
	for named, repeat := range map[string]string{plain: encoded, encoded: plain} {
		files := map[string]string{"a.yaml": "password: " + named, "b.py": "open(db, '" + repeat + "')"}
		assertNowhere(t, addedFiles(files, map[string]string{"model": noFindings}), repeat)
	}
}

func TestADismissalOutlastsAChangeOfMasks(t *testing.T) {
	const line = "open(db, 'orchid99')"
	others := []string{"a: b", "password: orchid99"}
	round := func(line, other string, rulings ...coordinator.Ruling) record.Request {
		r := addedFiles(map[string]string{"a.py": "import db\n" + line, "b.yaml": other}, map[string]string{"model": blockerOn("a.py", "No timeout", line)})
		r.Facts.Rulings = rulings
		return r
	}
	for _, first := range others {
		stored, err := record.Open(runOfRequest(t, round(line, first)))
		require.NoError(t, err)
		ruling, err := stored.Dismiss(review(t, round(line, first)).Decision.Kept[0].ID, "It is local.")
		require.NoError(t, err)
		for _, second := range others {
			assert.Equal(t, coordinator.Allow, review(t, round(line, second, ruling)).Decision.Verdict, "%s, then %s", first, second)
			assert.Equal(t, coordinator.Block, review(t, round("open(db, 'violet77')", second, ruling)).Decision.Verdict)
		}
		assertNowhere(t, round(line, others[1], ruling), "orchid99")
	}
}

func TestAPlainPasswordThatWasNotKnownBefore(t *testing.T) {
	round := func(other, model string) record.Request {
		return addedFiles(map[string]string{"a.py": "load()", "b.yaml": other}, map[string]string{"model": model})
	}
	blocker := `{"findings":[{"severity":"high","file":"a.py","line":1,"title":"It tries orchard twice","detail":"Of orchard.","fix":"Drop orchard."}]}`
	stored, err := record.Open(runOfRequest(t, round("a: b", blocker)))
	require.NoError(t, err)
	facts := func() (f coordinator.Facts) {
		ruling, err := stored.Dismiss(review(t, round("a: b", blocker)).Decision.Kept[0].ID, "Only orchard is local.")
		require.NoError(t, err)
		f.Previous, err = stored.NextRound()
		require.NoError(t, err)
		f.Rulings, f.Override = []coordinator.Ruling{ruling}, &coordinator.Override{Reason: "We keep orchard.", By: "Ann", For: "another"}
		return f
	}
	second := round("password: orchard\nb_password: lines", blocker)
	second.Facts = facts()
	assertNowhere(t, second, "orchard")
	second.Facts = facts()
	assert.Equal(t, coordinator.Allow, review(t, second).Decision.Verdict, "the ruling holds, and its anchor is still of lines")

	r := record.Record{Facts: facts(), GuardHits: []record.GuardHit{{Class: "FC-1", File: "a.py", Line: 1, Detail: "It has orchard."}}}
	r.Previous.FailedTests = []coordinator.FailedTest{{Check: "unit", Name: "logs in with orchard"}}
	_, _, err = r.MaskForModels(r.Change, second.Tree)
	require.NoError(t, err)
	encoded, err := r.Encode()
	require.NoError(t, err)
	assert.NotContains(t, string(encoded), "orchard")
	require.NoError(t, r.Seal(second.Tree))
	assert.NotContains(t, r.Mask("An earlier comment on orchard."), "orchard")
}

func TestASettingsFileThatIsRenamedToAnotherKind(t *testing.T) {
	const rename = "diff --git a/.env b/notes.txt\nrename from .env\nrename to notes.txt\n"
	const edit = "--- a/.env\n+++ b/notes.txt\n@@ -1,2 +1 @@\n DB_PASSWORD=tulip\n-MAIL_PASSWORD=orchard\n"
	for _, patch := range []string{rename, rename + edit} {
		r := record.Request{
			Tree: treeOf(map[string]string{"notes.txt": "DB_PASSWORD=tulip\n"}), Patch: patch,
			Replies: map[string]string{"model": blockerOn("notes.txt", "It shows tulip", "DB_PASSWORD=tulip")},
		}
		assertNowhere(t, r, "tulip")
		assertNowhere(t, r, "orchard")
		assert.Len(t, review(t, r).Decision.Kept, 1)
	}
}
