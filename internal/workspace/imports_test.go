package workspace_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/gittest"
	"github.com/gavel/gavel/internal/workspace"
)

func ignoredImports(t *testing.T, r gittest.Repo) []string {
	t.Helper()
	w, c := open(t, workspace.Options{Dir: r.Dir})
	imported, err := w.IgnoredImports(c)
	require.NoError(t, err)
	return imported
}

func TestIgnoredImports(t *testing.T) {
	for _, c := range []struct {
		file, code, ignored string
		isUsed              bool
	}{
		{"app/a.py", "import os, hid  # why\n", "hid.py", true},
		{"tests/a.py", "from app.hid.pay import f\r\n", "src/app/hid/pay.py", true},
		{"app/a.py", "from . import (\n    b,\n    hid,\n)\n", "app/hid/__init__.py", true},
		{"app/x/a.py", "def f():\n    from ..hid import *\n", "app/hid.py", true},
		{"src/[id]/a.ts", "import {\n  f,\n} from '../hid/pay.js'\n", "src/hid/pay.ts", true},
		{"web/src/a.tsx", "import f from \"@/hid\";\n", "web/src/hid/index.ts", true},
		{"a.js", "const f = require('./hid')\n", "hid.js", true},
		{"cmd/a.go", "import (\n\t\"os\"\n\n\tp \"e.x/m/in/hid\"\n)\n", "in/hid/pay.go", true},
		{"pay/a.go", "package pay\n", "pay/hid.go", true},
		{"src/a.rs", "pub mod hid;\n", "src/hid/mod.rs", true},
		{"a.c", "#include \"hid.h\"\n", "hid.h", true},
		{"a.rb", "require_relative 'hid'\n", "hid.rb", true},

		{"old.py", "import hid\nx = 1\n", "hid.py", false},
		{"a.py", "# import hid\nhid = 1\n", "hid.py", false},
		{"a.py", "from os import hid\n", "hid.py", false},
		{"a.py", "import hid\n", "hid/notes.py", false},
		{"a.js", "import { hid } from 'vite'\n", "hid/index.js", false},
		{"a.js", "import d from './hid.json'\n", "hid.json", false},
		{"a.js", "import f from './node_modules/hid/index.js'\n", "node_modules/hid/index.js", false},
		{"a.ts", "import f from './old'\n", "old.js", false},
	} {
		r := gittest.New(t, gittest.Files{".gitignore": "hid\nhid.*\n/old.js\n", "old.py": "import hid\n", "old.ts": ""})
		r.Write(gittest.Files{c.file: c.code, c.ignored: "1\n"})
		var want []string
		if c.isUsed {
			want = []string{c.ignored}
		}
		assert.Equal(t, want, ignoredImports(t, r), c.code)
	}
}

func TestAFileThatIsOnlyTakenOutOfGitIsStillImported(t *testing.T) {
	r := gittest.New(t, gittest.Files{"pay.py": "x = 1\n", "tax.py": "y = 1\n"})
	r.Git("rm", "--cached", "pay.py")
	r.Git("rm", "tax.py")
	r.Commit(gittest.Files{".gitignore": "*.py\n"})
	assert.Equal(t, []string{"pay.py"}, ignoredImports(t, r))
}
