package proof_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
)

// controlsOf returns the controls of a fix whose Mechanism names every file.
func controlsOf(t *testing.T, before, after files, fixture string) []proof.Control {
	t.Helper()
	fix, all := fixOf(before, after, proof.Test{Path: fixture}), files{}
	maps.Copy(all, before)
	maps.Copy(all, after)
	undo := proof.Undo{Revert: slices.Sorted(maps.Keys(all))}
	fix.InMechanism = func(string) bool { return true }
	for _, file := range undo.Revert {
		fix.Mechanism += file + " "
	}
	controls, err := fix.Controls(undo)
	require.NoError(t, err)
	return controls
}

// quoted returns what the trees with the old code and with the new code rewrite.
func quoted(t *testing.T, before, after files, fixture string) (oldCode, newCode files) {
	t.Helper()
	byText := map[proof.Quoted]files{}
	for _, control := range controlsOf(t, before, after, fixture) {
		byText[control.Quotes] = control.Rewrite
	}
	if alone := byText[proof.NewTextAlone]; alone != nil {
		return alone, nil
	}
	return byText[proof.NewText], byText[proof.OldText]
}

func TestEachSideQuotesTheOther(t *testing.T) {
	const shell, end = "(exit $?) <<'END_OF_QUOTATION' #", "END_OF_QUOTATION\n"
	const help, tagged = "#!/usr/bin/env sh\n#\n#/ usage: a\n", "//go: build x\npackage a\n"
	for _, c := range []struct{ file, before, after, oldCode, newCode string }{
		{"a.rs", "\uFEFFa(\"**/*\")", "b\n", "\uFEFF/* /* */ b\nb\n*/\na(\"**/*\")\n", "\nb\n\n/* /* */\nb\na(\"** / *\")\n*/\n"},
		{
			"a.go", "package a\n", "//go:build x\npackage a\n", "package a\n/* package a\n" + tagged + "*/\nconst _ = `\n" + tagged + "`\n",
			"//go:build x\npackage a\n\n/*\n" + tagged + "*/\nconst _ = `\n" + tagged + "`\n",
		},
		{
			"a.py", "'doc'\nfrom __future__ import x\na\n", `b("""")`,
			"'doc'\nfrom __future__ import x\nr\"\"\" b(\" \" \"\")\n\"\"\"\na\n", "\nb(\"\"\"\")\n\nr\"\"\"\nb(\" \" \"\")\n'doc'\nfrom __future__ import x\na\n\"\"\"\n",
		},
		{"bin/a", help + "a\n", help + "b\n", help + shell + " b\n" + help + "b\n" + end + "a\n", help + "\nb\n\n" + shell + "\nb\na\n" + end},
		{"a.rb", "a\n", "b\n__END__\n", "=begin b\n__END__\nb\n__END__\n=end\na\n", "=begin\nb\n__END__\na\n=end\nb\n__END__\n"},
		{"a.ex", "a\nb\n", "a\nc\n", "# a\n# c\n# a\n# c\na\nb\n", "a\nc\n\n# c\n# a\n# b\n"},
		{"a.forth", "a\n", "b\n", "a) ] } this file must not run { [ (\nb\n", ""},

		{"a.yaml", "a: 1\n", "a: 2\n", "", ""},
		{"nginx.conf", "a\n", "b\n", "", ""},
		{"a.blade.php", "<b>", "<i>", "", ""},
	} {
		oldCode, newCode := quoted(t, files{c.file: c.before}, files{c.file: c.after}, "a_test.forth")
		assert.Equal(t, []string{c.oldCode, c.newCode}, []string{oldCode[c.file], newCode[c.file]}, c.file)
	}
}

func TestAddedAndDeletedFilesAreQuoted(t *testing.T) {
	oldCode, newCode := quoted(t, files{"old.go": "package a\nold\n"}, files{"new.go": "package a\nnew\n", "a/__init__.py": "a()\n"}, "a_test.go")
	assert.Equal(t, []string{"new.go"}, slices.Collect(maps.Keys(oldCode)))
	assert.Contains(t, oldCode["new.go"], "package a\n/* new\npackage a\nnew\n*/\n")
	assert.Regexp(t, `(?s)new\n+/\*.*old\n\*/`, newCode["new.go"])
}

func TestATestOfAFixedLineNoticesAQuotation(t *testing.T) {
	const before = "import a\n\"\"\"one\n\ntwo\"\"\"\n\ndef f():\n    return 1\n"
	line := func(content string, n int) string { return strings.Split(content, "\n")[n] }

	oldCode, newCode := quoted(t, files{"a.py": before}, files{"a.py": strings.Replace(before, "1", "2", 1)}, "test_a.py")
	assert.Equal(t, "    return 2", line(oldCode["a.py"], 6))
	assert.Equal(t, "import a", line(newCode["a.py"], 0))

	_, newCode = quoted(t, files{"a.py": before}, files{"a.py": strings.Replace(before, "import a", "import b", 1)}, "test_a.py")
	assert.Empty(t, line(newCode["a.py"], 0))
	assert.Contains(t, newCode["a.py"], "one\n\ntwo\"\"\"\ndef", "a string keeps its blank line")
	assert.Equal(t, "    return 1", line(newCode["a.py"], 6), "a trace keeps its line")

	_, newCode = quoted(t, files{"a.sh": "#!/bin/sh\n"}, files{"a.sh": "#!/usr/bin/env bash\n"}, "a_test.sh")
	assert.Equal(t, "#! /usr/bin/env  bash", line(newCode["a.sh"], 0))
}

func TestTheRunBesideTheNewTextMayBeTheSecondFailure(t *testing.T) {
	for name, c := range map[string]struct {
		quotes        proof.Quoted
		quoted, again proof.Run
		want          proof.Outcome
	}{
		"it fails there":        {proof.NewText, run("-a"), proof.Run{}, proof.Proven},
		"it is flaky":           {proof.NewText, run("+a"), run("+a"), proof.RedOnlyOnce},
		"it reads the text":     {proof.NewText, run("+a"), run("-a"), proof.ReadsSource},
		"another test fails":    {proof.NewText, run("~a -b"), run("+a"), proof.RedOnlyOnce},
		"that code cannot load": {proof.NewTextAlone, run("-a"), run("+a"), proof.RedOnlyOnce},
	} {
		runs, controls := proof.Runs{Without: run("-a"), With: run("+a"), Controls: []proof.Run{c.quoted}}, []proof.Control{{Quotes: c.quotes}}
		assert.Equal(t, c.want != proof.Proven, runs.NeedsSecondRun(controls), name)
		runs.WithoutAgain = c.again
		assert.Equal(t, c.want, runs.Judge(proof.Job{}, proof.NewNames{}, controls).Outcome, name)
	}
}

func TestATestMustNotNoticeAQuotation(t *testing.T) {
	broken := proof.Run{Check: findings.Check{Result: findings.CheckError}}
	for name, c := range map[string]struct {
		newText, oldText proof.Run
		want             proof.Outcome
	}{
		"it does not":                    {run("-a"), run("+a"), proof.Proven},
		"only a test of lint does":       {run("-a -lint"), run("+a -lint"), proof.Proven},
		"the old code was made unusable": {broken, run("+a"), proof.NotRunWithQuotation},
		"it finds the new text":          {run("+a"), run("+a"), proof.ReadsSource},
		"it finds the old text":          {run("-a"), run("-a"), proof.ReadsSource},
		"it does not run":                {run("-a"), broken, proof.NotRunWithQuotation},
	} {
		runs := proof.Runs{Without: run("-a"), WithoutAgain: run("-a"), With: run("+a"), Controls: []proof.Run{c.newText, c.oldText}}
		assert.Equal(t, c.want, runs.Judge(proof.Job{}, proof.NewNames{}, []proof.Control{{Quotes: proof.NewText}, {Quotes: proof.OldText}}).Outcome, name)
	}
}
