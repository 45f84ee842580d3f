package trial

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCommentsAreCut(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.go", "a\r\n\t// was wrong\r\nb //was wrong\r\n", "a\r\nb\r\n"},
		{"a.c", "/* was\n   wrong */\nf(a, /* it's new */ b);\n", "f(a,  b);\n"},
		{"a.py", "def f():\n    \"\"\"Was\n    wrong.\"\"\"\n    #was wrong\n", "def f():\n    \"\"\"...\"\"\"\n"},
		{"a.sql", "select 1 -- was wrong", "select 1"},
		{"bin/pay", "#!/usr/bin/env python3\nx = a % b # was wrong\n", "#!/usr/bin/env python3\nx = a % b\n"},
		{"a.ts", "// @ts-ignore was wrong\nf()\n", "f()\n"},
		{"a.nim", "x = a % b # was wrong\n", "x = a % b\n"},
		{"a.ex", "@doc \"\"\"\nWas wrong.\n\"\"\"\ndef f\n", "def f\n"},
		{"a.yml", "- run: | # was wrong\n    # Title\n  # was wrong\n  b: 'it''s'\n  # was wrong\n", "- run: |\n    # Title\n  b: 'it''s'\n"},
		{"a.php", "$a = <<<END\n# Title\nEND;\n# was wrong\n", "$a = <<<END\n# Title\nEND;\n"},
		{"Dockerfile", "# was wrong\nFROM a\n", "FROM a\n"},
	} {
		assert.Equal(t, c.want, withOnlyComments(CommentsLike{".nim": ".py"}.languageOf(c.name, c.content), c.content, keepNone), c.name)
	}
}

func TestCodeThatLooksLikeACommentStays(t *testing.T) {
	for name, content := range map[string]string{
		"a.py":  "n = a // b\ns = \"a # b\"\nq = \"\"\"\n# Title\n\"\"\"\n",
		"a.go":  "//go:build linux\nvar s = `\n// text\n`\nvar u = \"a // b\"\n",
		"b.go":  "var s = `\\`\nvar t = `\n// text\n`\n",
		"a.sh":  "#!/bin/sh\necho $# ${#a} a#b 'x # y'\n",
		"a.c":   "#include <a.h>\nint n = a -- b;\n",
		"a.css": "a { color: #fff; background: url(//a/b) }\n",
		"a.yml": "a: !text >-\r\n\r\n  # Title\r\n\r\n  b # c\r\nd: \"e\r\n  # f\"\r\n",
		"a.nix": "a = ''\n  # Title\n'';\n",
		"a.lua": "a = [[\n-- Title\n]]\n",
		"a.ps1": "$a = @\"\n# Title\n\"@\n",
		"tool":  "#!/bin/sh\nif ! grep a b ; then git checkout -- some file; fi\necho ' a # b c' $# ${#a}\n",
		"build": "#!/usr/bin/perl\n$name //= other name;\n",
	} {
		assert.Equal(t, content, withOnlyComments(CommentsLike{}.languageOf(name, content), content, keepNone), name)
	}
}

func keepNone(string) bool { return false }
