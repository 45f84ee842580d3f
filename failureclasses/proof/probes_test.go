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

// probed returns a file as each control of one probe has it. others are files that the fix leaves alone.
func probed(t *testing.T, probe proof.Probe, file, before, after string, others files) (versions []string) {
	t.Helper()
	base, head := files{file: before}, files{file: after}
	maps.Copy(base, others)
	maps.Copy(head, others)
	controls, err := fixOf(base, head, proof.Test{Path: "a_test.sh"}).Controls(proof.Undo{Revert: []string{file}})
	require.NoError(t, err)
	for _, control := range controls {
		if control.Probe == probe {
			versions = append(versions, control.Rewrite[file])
		}
	}
	return versions
}

// controlsOf returns the controls of a fix whose Mechanism names every file.
func controlsOf(t *testing.T, before, after files) []proof.Control {
	t.Helper()
	fix, all := fixOf(before, after, proof.Test{Path: "a_test.sh"}), maps.Clone(before)
	maps.Copy(all, after)
	undo := proof.Undo{Revert: slices.Sorted(maps.Keys(all))}
	fix.InMechanism, fix.Mechanism = func(string) bool { return true }, strings.Join(undo.Revert, " ")
	controls, err := fix.Controls(undo)
	require.NoError(t, err)
	return controls
}

func TestRustHasTheItemsOfBothVersions(t *testing.T) {
	const code = "//! Doc.\n#![deny(warnings)]\n//! More.\nuse a::{b, c};\nmacro_rules! m { () => { N } }\n/// Doc.\n#[inline]\nfn f() { '}'; N }\nconst A: S = S { a: 1 };\n"
	const want = "//! Doc.\n#![deny(warnings)]\n//! More.\n\n\nOLD macro_rules! m { () => { 1 } }\nuse a::{b, c};\nNEW macro_rules! m { () => { 2 } }\n" +
		"/// Doc.\nNEW #[inline]\nfn f() { '}'; 2 }\nconst A: S = S { a: 1 };\n\n/// Doc.\nOLD #[inline]\nfn f() { '}'; 1 }\n\n// #[cfg(all())] #[cfg(any())] \n"
	before, after := strings.ReplaceAll(code, "N", "1"), strings.ReplaceAll(code, "N", "2")
	for probe, switches := range map[proof.Probe]*strings.Replacer{
		proof.RunsOld: strings.NewReplacer("OLD", "#[cfg(all())]", "NEW", "#[cfg(any())]"),
		proof.RunsNew: strings.NewReplacer("OLD", "#[cfg(any())]", "NEW", "#[cfg(all())]"),
	} {
		assert.Equal(t, []string{switches.Replace(want)}, probed(t, probe, "a.rs", before, after, nil))
	}
}

func TestAnImportThatMayBeTheFixStays(t *testing.T) {
	const before, after = "// +build cgo\n\npackage a\nimport \"text/template\"\n", "//go:build a || b\npackage a\nimport \"html/template\"\n"
	controls, err := fixOf(files{"p/a_linux.go": before}, files{"p/a_linux.go": after}, proof.Test{Path: "a_test.go"}).
		Controls(proof.Undo{Revert: []string{"p/a_linux.go"}})
	require.NoError(t, err)
	controls = slices.DeleteFunc(controls, func(c proof.Control) bool { return c.Probe != proof.RunsOld })
	require.Len(t, controls, 1)
	assert.Equal(t, files{
		"p/a_linux.go":       "//go:build gavel_unset && (a || b)\n\n//line a_linux.go:1\n//\npackage a\nimport \"html/template\"\n\nvar _ [7919]struct{} = [7918]struct{}{}\n",
		"p/a_linux.gavel.go": "//go:build !gavel_unset && (cgo)\n\n//line a_linux.go:1\n//\n\npackage a\nimport \"text/template\"\n\nvar _ [7919]struct{} = [7919]struct{}{}\n",
	}, controls[0].Rewrite)
}

func TestWhichEditsHaveNoSwitch(t *testing.T) {
	const kotlin = "import a\nfun f() { g(1) }\n"
	for _, c := range []struct {
		file, before, after string
		want                []string
	}{
		{"a.ex", "f(1)", "f(2)", []string{"a.ex"}},
		{"a.pyi", "def f() -> A: ...", "def f() -> B: ...", []string{"a.pyi"}},
		{"lib.rs", "#![a(1)]\nfn f() {}\n", "#![a(2)]\nfn f() {}\n", []string{"lib.rs"}},
		{"a.sh", "f() if a; then b; fi\n", "f() if a; then c; fi\n", []string{"a.sh"}},
		{"a.cs", "f\x00(\x001\x00", "f\x00(\x002\x00", []string{"a.cs"}},
		{"a.kt", kotlin, strings.Replace(kotlin, "import a", "import b", 1), []string{"a.kt"}},
		{"a.kt", kotlin, strings.Replace(kotlin, "1", "2", 1), nil},
		{"a.rb", "f(1)", "f(2)", nil},
	} {
		controls := controlsOf(t, files{c.file: c.before}, files{c.file: c.after})
		require.Equal(t, proof.RunsNew, controls[1].Probe, c.file)
		assert.Equal(t, c.want, controls[1].Unswitched, c.after)
	}
}

func TestInputHasNoPair(t *testing.T) {
	for file, code := range map[string]string{
		"a.go": "package {{.}}\nfunc f() { g(N) }\n", "a.blade.php": "{{ f(N) }}", "a.json": "N", "nginx.conf": "N", ".npmignore": "N", "build.gradle.kts": "f(N)",
	} {
		assert.Empty(t, probed(t, proof.RunsOld, file, strings.ReplaceAll(code, "N", "1"), strings.ReplaceAll(code, "N", "2"), nil), file)
	}
}

func TestADeletedFileKeepsItsTextUnderAnotherName(t *testing.T) {
	controls := controlsOf(t, files{"a.c": "f(1);"}, files{})
	assert.Equal(t, files{"a.c": "#if 7919 == 7918\n#line 1\n\n#else\n#line 1\nf(1);\n#endif\n"}, controls[0].Rewrite)
	assert.Equal(t, files{"a.gavel_deleted.c": "#if 7919 == 7919\n#line 1\n\n#else\n#line 1\nf(1);\n#endif\n"}, controls[1].Rewrite)
}

func TestATestMustRunTheFix(t *testing.T) {
	refused := run("-a")
	refused.Cases[0].Trace = "a.c:1:2: error: expected ';'"
	red, green, broken := run("-a"), run("+a"), proof.Run{Check: findings.Check{Result: findings.CheckError}}
	controls := []proof.Control{{Probe: proof.RunsOld}, {Probe: proof.RunsNew}, {Probe: proof.RunsOld}, {Probe: proof.RunsNew}}
	for name, c := range map[string]struct {
		// The run without the fix, the controls', and the second without the fix. One that is not needed is zero.
		runs [6]proof.Run
		want proof.Outcome
	}{
		"it runs the code":                  {[6]proof.Run{red, red, green}, proof.Proven},
		"the old code does not build":       {[6]proof.Run{refused, refused, green}, proof.Proven},
		"only whole files can be chosen":    {[6]proof.Run{red, broken, broken, red, green}, proof.Proven},
		"it finds the new text":             {[6]proof.Run{red, green, green, {}, {}, red}, proof.DoesNotRunFix},
		"it finds the old text":             {[6]proof.Run{red, red, red}, proof.DoesNotRunFix},
		"it only words itself as compilers": {[6]proof.Run{refused, green, green, {}, {}, refused}, proof.DoesNotRunFix},
		"it prefers the old code":           {[6]proof.Run{red, green, red, {}, {}, red}, proof.DoesNotRunFix},
		"it is flaky":                       {[6]proof.Run{red, green, green, {}, {}, green}, proof.RedOnlyOnce},
		"the switch breaks the build":       {[6]proof.Run{red, refused, green, refused, green, red}, proof.NotRunWithSwitch},
	} {
		runs := proof.Runs{Without: c.runs[0], With: green}
		for i := range controls {
			assert.Equal(t, c.runs[1+i].Check.Result != "", runs.Needs(controls, i), "%s: %d", name, i)
			runs.Controls = append(runs.Controls, c.runs[1+i])
		}
		assert.Equal(t, c.runs[5].Check.Result != "", runs.NeedsSecondRun(controls), name)
		runs.WithoutAgain = c.runs[5]
		assert.Equal(t, c.want, runs.Judge(proof.Job{}, proof.NewNames{}, controls).Outcome, name)
	}
}
