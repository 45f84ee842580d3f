package proof_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/gavel/gavel/failureclasses/proof"
)

func TestAFormattersEditsAreLayout(t *testing.T) {
	for _, c := range [][3]string{
		{"a.go", "func f(a,b int){x:=-a;g(x,[]int{b})}", "func f(a, b int) {\n\tx := -a // c\n\tg(\n\t\tx,\n\t\t[]int{b},\n\t)\n}\n"},
		{"a.js", "const f=x=>x/2\nif(a)\n  g('it\\'s',/a b/)\nelse{h()}", "const f = (x) => x / 2;\nif (a) g(\"it's\", /a b/);\nelse {\n  h();\n}\n"},
		{"a.ts", "return a&&b.c()", "return (\n  a &&\n  b\n    .c()\n);\n"},
		{"a.jsx", "a = <p>\n<b/>\n</p>", "a = <p>\n  <b/>\n</p>\n"},
		{"a.py", "from a.b import c\nif a and \\\n b:\n  f(['c'])\nx=(1,2)", "from a.b import (\n    c,\n)\n\nif (\n    a and b\n):\n    f(\n        [\"c\",],\n    )\nx = (1, 2,)\n"},
		{"a.py", `f"{a["b"]}"`, `f"{a["b"]}" # c`},
		{"a.py", "if a: b\nc", "if a:\n    b\nc\n"},
		{"a.ts", "type A = B<C>\na = Symbol.for(b)\nc()", "type A = B<C>;\na = Symbol.for(b);\nc();\n"},
		{"a.rs", "fn f<'a>(a:&'a u8,b:u8){g(a)}", "fn f<'a>(\n    a: &'a u8,\n    b: u8,\n) {\n    g(a)\n}\n"},
		{"a.c", "#define A 1\nint f(){return A;}", "#define A 1\n\nint f()\n{\n  return A;\n}\n"},
		{"a.json", `{"a":[1]}`, "{\n  \"a\": [1]\n}\n"},
		{"a.sh", "{\ncd \"$(dirname \"${a:-\"b\"}\")\" # c\necho \"1) (\"\n}", "{\n  cd \"$(dirname \"${a:-\"b\"}\")\"\n  echo \"1) (\"\n}"},
		{"a.sh", "if a; then\nb \nfi", "if a; then\n\n  b\nfi\n"},
	} {
		assert.True(t, proof.IsSameButForLayout(c[0], c[1], c[2]), c)
	}
}

func TestAnEditThatMayChangeBehaviourIsNoLayout(t *testing.T) {
	for file, edits := range map[string][][2]string{
		"a.go": {{`f("[1,]")`, `f("[1]")`}, {`f("a")`, `f('a')`}, {"return\nf()", "return f()"}, {"a - -b", "a--b"}, {"a & ^b", "a &^ b"}, {"for ;a; {}", "for a;; {}"}},
		"a.js": {
			{`f("'a'")`, `f("a")`}, {"return\na", "return a"}, {"if (a); b()", "if (a) b()"}, {"a\n(b)", "a;\n(b)"}, {"a\n++b", "a++\nb"}, {"[a,,]", "[a,]"},
			{"f(/a b/)", "f(/ab/)"}, {"if (a) /b, c/.f()", "if (a) /b,c/.f()"}, {"f(/[a,]/)", "f(/[a]/)"}, {"f(/'/, ' a')", "f(/'/, 'a')"}, {"`${a ? `b c` : d}`", "`${a ? `bc` : d}`"},
			{"`${a ? `b, c` : d}`", "`${a ? `b,c` : d}`"}, {"a = <p>b, c</p>", "a = <p>b,c</p>"}, {"a = (b, c);", "a = b, c;"}, {"while (a);\n{b()}", "while (a)\n{b()}"},
		},
		"a.py": {
			{"a = (1)", "a = (1,)"}, {"f((1))", "f((1,))"}, {"a[1]", "a[1,]"}, {"a in ('b')", "a in ('b',)"}, {"if a:\n  b\n  c", "if a:\n  b\nc"},
			{"a = 'b'\n'c'.d", "a = ('b'\n'c'.d)"}, {`r'\"'`, `r'"'`}, {`f"{a["b, c"]}"`, `f"{a["b,c"]}"`}, {"not a", "nota"},
			{"if a: b; c", "if a:\n  b\nc"}, {"assert (a, b)", "assert a, b"},
		},
		"a.rs":     {{"(a)", "(a,)"}, {"{ a }", "{ a; }"}, {`f(r"\", "a, b", "")`, `f(r"\", "a,b", "")`}, {"f(' ')", "f('\t')"}},
		"a.c":      {{"#define F (a)", "#define F(a)"}, {"#if A\nb", "#if A b"}, {"if (a); b;", "if (a) b;"}},
		"a.sh":     {{"rm -r a /b", "rm -r a/b"}, {"a = 1", "a=1"}, {"a \\ \nb", "a \\\nb"}, {"a\\\n b", "a\\\nb"}, {"a\r\n", "a\n"}, {"cat <<E\n a\nE\n", "cat <<E\na\nE\n"}},
		"a.rb":     {{`'#{a}'`, `"#{a}"`}, {"f (a)", "f(a)"}, {"%q(\n a)", "%q(\na)"}},
		"a.css":    {{"a :hover {}", "a:hover {}"}},
		"a.yaml":   {{"a:\n  b: 1\n", "a:\nb: 1\n"}},
		"Makefile": {{"a:\n  b\n", "a:\n\tb\n"}},
	} {
		for _, edit := range edits {
			assert.False(t, proof.IsSameButForLayout(file, edit[0], edit[1]), "%s %q", file, edit)
		}
	}
}

func TestIndentationInANestedStringIsNoLayout(t *testing.T) {
	for code, file := range map[string]string{
		`x="$(echo "a¶b")"`: "a.sh", `x="$(echo "a)¶b")"`: "a.sh", "x=\"`echo \"a¶b\"`\"": "a.sh", `x="${y:-"a¶b"}"`: "a.sh",
		`x="$(f "$(g "a") $(h "b")" "c¶d")"`: "a.sh", `x="$(echo "a #¶b")"`: "a.sh", `x="$(tr -d '"' <f)"; y="a¶b"`: "a.sh",
		`x="$(case a in a) echo "a¶b";; esac)"`: "a.sh", "x=\"$(cat <<E\n1) \"a¶b\"\nE\n)\"": "a.sh", `x="$(echo ')' "a¶b")"`: "a.sh",
		`"""${f("""a¶b""")}"""`: "a.kt",
	} {
		assert.False(t, proof.IsSameButForLayout(file, strings.Replace(code, "¶", "\n", 1), strings.Replace(code, "¶", "\n  ", 1)), code)
	}
	const noComment = `x="$(echo "bug #1")"`
	assert.Equal(t, noComment, proof.WithoutComments("a.sh", noComment))
}

func TestAnyTextHasItsOwnLayout(t *testing.T) {
	pieces := rapid.SampledFrom(append(strings.Fields("a f r if return import ( ) [ ] { } , ; = => ' \" \"\"\" ` ${ / < # \\ é \xff"), " ", "\n"))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(t, "text"), "")
		for _, file := range []string{"a.go", "a.py", "a.js", "a.rs", "a.c", "a.sh", "a"} {
			assert.True(t, proof.IsSameButForLayout(file, text, text))
		}
	})
}
