package proof_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
	"github.com/gavel/gavel/findings"
)

// quoted returns what the trees with the old code and with the new code rewrite.
func quoted(t *testing.T, before, after files, fixture string) (oldCode, newCode files) {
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
	byText := map[proof.Quoted]files{}
	for _, control := range controls {
		byText[control.Quotes] = control.Rewrite
	}
	return byText[proof.NewText], byText[proof.OldText]
}

func TestEachSideQuotesTheOther(t *testing.T) {
	const shell, end = "(exit $?) <<'END_OF_QUOTATION'\n", "END_OF_QUOTATION\n"
	for _, c := range []struct{ file, before, after, oldCode, newCode string }{
		{"a.rs", "\uFEFFa(\"**/*\")", "b\n", "\uFEFF/*\nb\n*/\na(\"**/*\")\n", "b\n\n/*\na(\"** / *\")\n*/\n"},
		{"a.go", "package a\n", "//go:build x\npackage a\n", "package a\n/*\n//go: build x\npackage a\n*/\n", "//go:build x\npackage a\n\n/*\npackage a\n*/\n"},
		{
			"a.py", "'doc'\nfrom __future__ import x\na\n", `b("""")`,
			"'doc'\nfrom __future__ import x\nr\"\"\"\nb(\" \" \"\")\n\"\"\"\na\n", "b(\"\"\"\")\n\nr\"\"\"\n'doc'\nfrom __future__ import x\na\n\"\"\"\n",
		},
		{"bin/a", "#!/usr/bin/env sh\na\n", "#!/usr/bin/env sh\n", "#!/usr/bin/env sh\n" + shell + "#!/usr/bin/env sh\n" + end + "a\n", "#!/usr/bin/env sh\n\n" + shell + "#!/usr/bin/env sh\na\n" + end},
		{"a.rb", "a\n", "b\n__END__\n", "=begin\nb\n__END__\n=end\na\n", "=begin\na\n=end\nb\n__END__\n"},
		{"a.ex", "a\nb\n", "c\n", "# c\na\nb\n", "c\n\n# a\n# b\n"},
		{"a.tcl", "a\n", "b\n", "a) ] } this file must not run { [ (\nb\n", ""},

		{"a.yaml", "a: 1\n", "a: 2\n", "", ""},
		{"nginx.conf", "a\n", "b\n", "", ""},
		{"a.blade.php", "<b>", "<i>", "", ""},
	} {
		oldCode, newCode := quoted(t, files{c.file: c.before}, files{c.file: c.after}, "a_test.tcl")
		assert.Equal(t, []string{c.oldCode, c.newCode}, []string{oldCode[c.file], newCode[c.file]}, c.file)
	}
}

func TestAddedAndDeletedFilesAreQuoted(t *testing.T) {
	oldCode, newCode := quoted(t, files{"old.go": "package a\nold\n"}, files{"new.go": "package a\nnew\n", "a/__init__.py": "a()\n"}, "a_test.go")
	assert.Equal(t, files{"new.go": "package a\n/*\npackage a\nnew\n*/\n"}, oldCode)
	assert.Equal(t, files{"new.go": "package a\nnew\n\n/*\npackage a\n\npackage a\nold\n*/\n"}, newCode)
}

func TestATestMustNotNoticeAQuotation(t *testing.T) {
	broken := proof.Run{Check: findings.Check{Result: findings.CheckError}}
	for name, c := range map[string]struct {
		newText, oldText proof.Run
		want             proof.Outcome
	}{
		"it does not":                    {run("-a"), run("+a"), proof.Proven},
		"only a test of lint does":       {run("-a -lint"), run("+a -lint"), proof.Proven},
		"the old code was made unusable": {broken, run("+a"), proof.Proven},
		"it finds the new text":          {run("+a"), run("+a"), proof.ReadsSource},
		"it finds the old text":          {run("-a"), run("-a"), proof.ReadsSource},
		"it does not run":                {run("-a"), broken, proof.NotRunWithOldText},
	} {
		runs := proof.Runs{Without: run("-a"), WithoutAgain: run("-a"), With: run("+a"), Controls: []proof.Run{c.newText, c.oldText}}
		assert.Equal(t, c.want, runs.Judge(proof.Job{}, proof.NewNames{}, []proof.Control{{Quotes: proof.NewText}, {Quotes: proof.OldText}}).Outcome, name)
	}
}
