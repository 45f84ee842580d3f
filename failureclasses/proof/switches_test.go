package proof_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/failureclasses/proof"
)

// Each program prints its version's word. Where it can, it then prints which words the loaded code has.
func TestASwitchChangesOnlyWhatRuns(t *testing.T) {
	const python = "\nimport marshal\nprint(next(iter(f())), *(w in marshal.dumps(f.__code__) for w in (b'BUG', b'FIX')))\n"
	for name, c := range map[string]struct{ file, code, command, loaded string }{
		"Python":            {"a.py", "def f():\n    return ['<BUG|FIX>']" + python, "python3 a.py", " True True"},
		"a generator":       {"a.py", "def f():\n    <yield 'BUG'|return ['FIX']>" + python, "python3 a.py", " True True"},
		"a new local":       {"a.py", "x = 'bug'\ndef f():\n    <x.count('BUG')|x = 'FIX'>\n    return [x.upper()]" + python, "python3 a.py", " True True"},
		"a lambda":          {"a.py", "f = lambda: ['<BUG|FIX>']" + python, "python3 a.py", " True True"},
		"an inner function": {"a.py", "def g():\n    def f():\n        return ['<BUG|FIX>']\n    return f\nf = g()" + python, "python3 a.py", " True True"},
		"a shell":           {"a.sh", "f() {\n  test $? = 1 && echo <BUG|FIX> # it's }\n}\nfalse\nf\ntype f | grep -oE 'BUG|FIX'\n", "bash a.sh", " FIX BUG"},
		"a subshell":        {"a.sh", "f() (echo <BUG|FIX>)\nf\ntype f | grep -oE 'BUG|FIX'\n", "bash a.sh", " FIX BUG"},
		"JavaScript":        {"a.js", "function f() { return () => '<BUG|FIX>' }\nconsole.log(f()(), `${f()}`)\n", "node a.js", " () => {}"},
		"a var":             {"a.js", "const x = 'FIX'\nfunction f() { <var x = 'BUG';|> return x }\nconsole.log(f(), `${f}`)\n", "node a.js", " function f() {}"},
		"a statement":       {"a.js", "#!/bin/node\nif (require.main === module) console.log('<BUG|FIX>')\n", "node a.js", ""},
		"a module": {
			"a.mjs", "export default class A { a = '<BUG|FIX>' }\n", `node -e "import('./a.mjs').then(m => console.log(new m.default().a, '' + m.default))"`, " class {}",
		},
		"Java": {"A.java", "class A {\n  public static void main(String[] a) { System.out.print(\"<BUG|FIX>\"); }\n}\n", "java A.java", ""},
		"a field of Java": {
			"A.java", "/** A. */\nclass A {\n  static String s = \"<BUG|FIX> */\";\n  public static void main(String[] a) { System.out.print(s); }\n}\n", "java A.java", " */",
		},
		"C":      {"a.c", "#include <stdio.h>\nint main(void) { puts(\"<BUG|FIX>\"); }\n", "cc a.c && ./a.out", ""},
		"Ruby":   {"a.rb", "puts '<BUG|FIX>', 'é'.size if __FILE__ == $0\n", "ruby a.rb", " 1"},
		"Perl":   {"a.pl", "use strict;\nprint '<BUG|FIX>' unless caller;\n__END__\n", "perl a.pl", ""},
		"PHP":    {"a.php", "<?php\ndeclare(strict_types=1);\necho '<BUG|FIX>';\n", "php a.php", ""},
		"Lua":    {"a.lua", "#!/bin/lua\nprint('<BUG|FIX>', ...)\n", "lua a.lua x", " x"},
		"Dart":   {"a.dart", "class A {\n  String f() => '<BUG|FIX>';\n}\nvoid main() {\n  print(A().f());\n}\n", "dart a.dart", ""},
		"a rule": {"Makefile", "a:\n\t@echo <BUG|FIX>\n", "make -s", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(strings.Fields(c.command)[0]); err != nil {
				t.Skip(err)
			}
			controls := controlsOf(t, files{c.file: versions.ReplaceAllString(c.code, "$1")}, files{c.file: versions.ReplaceAllString(c.code, "$2")})
			require.Equal(t, proof.RunsNew, controls[1].Probe)
			for i, word := range []string{"BUG", "FIX"} {
				dir := t.TempDir()
				for file, content := range controls[i].Rewrite {
					require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte(content), 0o600))
					assert.Equal(t, withoutSwitches(controls[1-i].Rewrite[file]), withoutSwitches(content), file)
				}
				command := exec.CommandContext(t.Context(), "sh", "-c", c.command)
				command.Dir = dir
				out, err := command.CombinedOutput()
				require.NoError(t, err, string(out))
				assert.Equal(t, word+c.loaded, strings.Join(strings.Fields(string(out)), " "))
			}
		})
	}
}

// versions matches the old text and the new, as in <old|new>.
var versions = regexp.MustCompile(`<([^<>|\n]*)\|([^<>|\n]*)>`)

var withoutSwitches = strings.NewReplacer("gavel_old", "gavel_new", "gavel_off", "gavel_on", "7918", "7919", `\u002e`, `\u002f`).Replace

func TestKotlinChoosesInFunctionsAndValues(t *testing.T) {
	const code = "class A(val k: Int) {\n  const val B = N\n  fun f(): Int =\n    N + k\n  fun g() { h(N) }\n}\n"
	const want = "class A(val k: Int) {\n  val B = IF {2} else {1}\n  fun f(): Int =\n    IF {2 + k} else {1 + k}\n  fun g() {IF { h(2) } else { h(1) }}\n}\n"
	assert.Equal(t, []string{strings.ReplaceAll(want, "IF", "if (7919 == 7918)")},
		probed(t, proof.RunsOld, "a.kt", strings.ReplaceAll(code, "N", "1"), strings.ReplaceAll(code, "N", "2"), nil))
}

func TestGoChoosesInAFunctionThatHasNoNamedResult(t *testing.T) {
	for results, isInBody := range map[string]bool{"": true, "*T ": true, "(int, error) ": true, "(err error) ": false, "(a, b int) ": false} {
		code := "package a\nfunc (t T) f(n int) " + results + "{ g(N) }\n"
		runsOld := probed(t, proof.RunsOld, "a.go", strings.ReplaceAll(code, "N", "1"), strings.ReplaceAll(code, "N", "2"), nil)
		assert.Equal(t, isInBody, strings.Contains(runsOld[0], "{ g(2) } else { g(1) }"), results)
		assert.Contains(t, runsOld[len(runsOld)-1], "//go:build gavel_unset", results)
	}
}
