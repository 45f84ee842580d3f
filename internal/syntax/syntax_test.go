package syntax_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/internal/syntax"
)

func TestTokens(t *testing.T) {
	for name, c := range map[string]struct {
		file, content string
		kind          syntax.Kind
		want          []string
	}{
		"both kinds of comment":      {"a.go", "f(/* a */ x) // b\r\n", syntax.Comment, []string{"/* a */", "// b"}},
		"a mark in a string":         {"a.go", "x := \"// a\" + `\\` // b", syntax.Comment, []string{"// b"}},
		"a mark in a word":           {"a.scss", "url(http://a) // b", syntax.Comment, []string{"// b"}},
		"a shell's variables":        {"a.sh", "echo $# ${#a} # b", syntax.Comment, []string{"# b"}},
		"a here-document":            {"a.sh", "cat <<END\n# a\nEND\n# b\n", syntax.Comment, []string{"# b"}},
		"a lifetime":                 {"a.rs", "fn f<'a>(x: &'a str) // b'", syntax.Comment, []string{"// b'"}},
		"a comment left open":        {"a.c", "x /* a", syntax.Comment, nil},
		"a whole name, in any case":  {"dir/Makefile", "all: # a", syntax.Comment, []string{"# a"}},
		"an unknown language":        {"a.xyz", "// a\n# b", syntax.Comment, nil},
		"a mark right after code":    {"a.py", "x=1#a", syntax.Comment, []string{"#a"}},
		"an address in JSX":          {"a.jsx", "<a>http://a</a>// b", syntax.Comment, []string{"// b"}},
		"nested comments":            {"a.rs", "/* a /* b */ c */ x /* d */", syntax.Comment, []string{"/* a /* b */ c */", "/* d */"}},
		"two marks":                  {"a.php", "f(); # a\ng(); // b", syntax.Comment, []string{"# a", "// b"}},
		"a shift":                    {"a.rb", "a << b # c\nd << e # f\n", syntax.Comment, []string{"# c", "# f"}},
		"after a byte-order mark":    {"a.sh", "\uFEFF# a", syntax.Comment, []string{"# a"}},
		"a docstring after comments": {"a.py", "def f():  # a\n    # b\n    '''c'''\n", syntax.Docstring, []string{"'''c'''"}},
		"a docstring":                {"a.py", "def f():\n    '''a'''\n    x = '''b'''\n", syntax.Docstring, []string{"'''a'''"}},
		"a string as a statement":    {"a.py", "f(\n'a'\n)\nr'b' # c\nx = \\\n'd'\n'e'.f()\n", syntax.Docstring, []string{"r'b'"}},
		"marks in a pattern":         {"a.js", "x = /[/*`]\\/`/.test(`a`) // b\nreturn /`/ /* c */ + `d`", syntax.Comment, []string{"// b", "/* c */"}},
		"a division":                 {"a.js", "a / `/` // b\n/ `/` // c `", syntax.Comment, []string{"// b", "// c `"}},
		"a slash in JSX":             {"a.jsx", "<b>a: / {/* b */}</b>", syntax.Comment, []string{"/* b */"}},
		"an escaped quote":           {"a.js", `f("a\"b", 'c)`, syntax.String, []string{`"a\"b"`}},
	} {
		var found []string
		var whole strings.Builder
		for token := range syntax.Of(c.file).Tokens(c.content) {
			whole.WriteString(token.Text)
			if token.Kind == c.kind {
				found = append(found, token.Text)
			}
		}
		assert.Equal(t, c.want, found, name)
		assert.Equal(t, c.content, whole.String(), name)
	}
}

func TestDirectives(t *testing.T) {
	for _, c := range []struct {
		file, comment string
		want          bool
	}{
		{"a.go", "//go:embed a", true},
		{"a.go", "// #include <a.h>", true},
		{"a.c", "// #include <a.h>", false},
		{"a.js", "// export const a = 1", false},
		{"a.sql", "-- +goose Down", true},
	} {
		assert.Equal(t, c.want, syntax.Of(c.file).IsDirective(c.comment), c)
	}
}

func TestWithoutComments(t *testing.T) {
	for name, c := range map[string]struct {
		language      syntax.Language
		content, want string
	}{
		"lines keep their numbers": {syntax.Of("a.go"), "a/* b\nc */d // e\nf", "a \nd  \nf"},
		"a docstring":              {syntax.Of("a.py"), "'''a\nb'''\nx = 'c'", " \n\nx = 'c'"},
		"a directive":              {syntax.Of("a.go"), "//go:embed a\nb", "//go:embed a\nb"},
		"a directive, in doubt":    {syntax.Of("a.go").Doubting(), "//go:embed a\nb", " \nb"},
		"an unknown language":      {syntax.Of("a.xyz").Doubting(), "#!a\nb", " \nb"},
		"code that is off":         {syntax.Of("a.c"), "#if 0\na();\n#endif\nb();", " \n\n\nb();"},
	} {
		assert.Equal(t, c.want, c.language.WithoutComments(c.content), name)
	}
}
