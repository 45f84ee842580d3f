package runner

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhichFilesMakeAReviewerAnother(t *testing.T) {
	sh := func(line string) []string { return []string{"sh", "-c", line} }
	for name, c := range map[string]struct {
		command []string
		edited  string
		counts  bool
	}{
		"the program":             {[]string{"./bin/ask.sh"}, "bin/ask.sh", true},
		"an option's value":       {[]string{"llm", "--system=my rules.txt"}, "my rules.txt", true},
		"read by the shell":       {sh(`cd "$(mktemp -d)" && llm -s "$(cat $OLDPWD/rules.txt)"`), "rules.txt", true},
		"after a substitution":    {sh(`llm <"$(git rev-parse --show-toplevel)/rules.txt"`), "rules.txt", true},
		"at home, with a space":   {sh(`llm -f "$HOME/my rules.txt"`), "my rules.txt", true},
		"after a quoted variable": {sh(`llm -f "$ELSEWHERE"/rules.txt`), "bin/rules.txt", true},
		"written and then read":   {sh("cat >packet.txt; llm -f packet.txt"), "packet.txt", false},
		"after a tilde":           {sh("sh ~/bin/ask.sh"), "bin/ask.sh", true},
		"a script's own prompt":   {[]string{"sh", "bin/ask.sh"}, "bin/role.md", true},
		"a script's log":          {[]string{"sh", "bin/ask.sh"}, "prompt.log", false},
		"a file that is appended": {sh("llm 2>>prompt.log | tee -a prompt.log"), "prompt.log", false},
		"an output":               {[]string{"llm", "-o", "prompt.log"}, "prompt.log", false},
		"a script's settings":     {[]string{"sh", "bin/ask.sh"}, "bin/settings.json", true},
		"an output in a variable": {[]string{"sh", "bin/ask.sh"}, "reply.json", false},
		"a script's own script":   {[]string{"sh", "bin/ask.sh"}, "bin/lib/model.py", true},
		"an imported module":      {[]string{"python3", "bin/ask.py"}, "bin/helper.py", true},
		"a module of a package":   {[]string{"python3", "bin/ask.py"}, "bin/lib/model.py", true},
		"what a module reads":     {[]string{"python3", "-m", "bin.ask"}, "bin/role.tmpl", true},
		"opened to write":         {[]string{"python3", "bin/ask.py"}, "reply.json", false},
		"a module not imported":   {[]string{"python3", "bin/ask.py"}, "bin/other.py", false},
		"a required module":       {[]string{"node", "bin/ask.js"}, "shared.ts", true},
		"after an arrow":          {[]string{"node", "bin/ask.js"}, "role.txt", true},
		"a script on the PATH":    {[]string{"sh", "bin/ask.sh"}, "path/llm", true},
		"a file that is unnamed":  {[]string{"./bin/ask.sh"}, "rules.txt", false},
	} {
		root := t.TempDir()
		t.Setenv("HOME", root)
		t.Setenv("ELSEWHERE", filepath.Join(root, "bin"))
		write := func(file, text string) {
			require.NoError(t, os.WriteFile(filepath.Join(root, file), []byte(text), 0o700))
		}
		require.NoError(t, os.MkdirAll(filepath.Join(root, "bin", "lib"), 0o700))
		require.NoError(t, os.Mkdir(filepath.Join(root, "path"), 0o700))
		t.Setenv("PATH", filepath.Join(root, "path"))
		write(c.edited, "#!/bin/sh\nbefore")
		write("bin/ask.sh", `tee prompt.log | llm -s "$(cat "$(dirname "$0")/role.md")"`+"\nOUT=reply.json\npython3 bin/ask.py settings.json >\"$OUT\"")
		write("bin/ask.py", "import helper\nfrom lib import model\nopen('reply.json', 'w').write(other(here / 'role.tmpl'))")
		write("bin/ask.js", "const shared = require('../shared'), role = () => 'role.txt'")
		before := digestOfNamedFiles(c.command, root)
		write(c.edited, "#!/bin/sh\nafter")
		assert.Equal(t, c.counts, before != digestOfNamedFiles(c.command, root), name)
	}
}
