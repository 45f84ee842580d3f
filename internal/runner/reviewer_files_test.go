package runner

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/commandfiles"
)

func filesOf(t *testing.T, command []string, root string) reviewerFiles {
	t.Helper()
	checkout, err := commandfiles.Open(t.Context(), root)
	require.NoError(t, err)
	return fileReader{checkout, commandfiles.Digests{}}.filesOf(command)
}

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
		"a script's own script":   {[]string{"sh", "bin/ask.sh"}, "bin/ask.py", true},
		"that script's prompt":    {[]string{"sh", "bin/ask.sh"}, "bin/role.tmpl", true},
		"a module that is run":    {[]string{"python3", "-m", "bin.ask"}, "bin/ask.py", true},
		"a compiled program":      {[]string{"./bin/ask"}, "bin/ask", true},
		"after an arrow":          {[]string{"node", "bin/ask.js"}, "role.txt", true},
		"a computed prompt":       {sh(`llm -f "bin/$1.md"`), "bin/security.md", true},
		"a quoted part":           {sh(`llm -f bin/"$1".md`), "bin/security.md", true},
		"a directory's variable":  {sh(`DIR=bin; llm -f "$DIR/$1.md"`), "bin/security.md", true},
		"each part quoted":        {sh(`DIR=bin; llm -f "$DIR"/"$1".md`), "bin/security.md", true},
		"a computed directory":    {sh(`P=$(dirname "$0")/bin; llm -f "$P/$1.md"`), "bin/security.md", true},
		"a joined prompt":         {[]string{"python3", "-c", "open(join('bin', role + '.md'))"}, "bin/security.md", true},
		"a computed output":       {sh(`mkdir -p bin; llm >bin/"$1".md`), "bin/security.md", false},
		"a formatted prompt":      {[]string{"python3", "-c", "open(f'bin/{role}.txt')"}, "bin/security.txt", true},
		"every prompt":            {sh("cat bin/*.md | llm"), "bin/security.md", true},
		"another kind of file":    {sh(`llm -f "bin/$1.md"`), "bin/security.txt", false},
		"any file at all":         {sh(`llm -f "$1"`), "rules.txt", false},
		"an imported module":      {[]string{"python3", "bin/ask.py"}, "bin/helper.py", true},
		"a module not imported":   {[]string{"python3", "bin/ask.py"}, "bin/other.py", false},
		"a required module":       {[]string{"node", "bin/ask.js"}, "bin/client.js", true},
		"an installed program":    {sh("model --strict"), "bin/model", true},
		"its settings":            {[]string{"llm", "--config", "model.yaml"}, "model.yaml", true},
		"settings in JSON":        {[]string{"llm", "--settings", "strict.json"}, "strict.json", true},
		"a script's settings":     {[]string{"sh", "bin/ask.sh"}, ".env", true},
		"a flag":                  {[]string{"sh", "bin/ask.sh"}, "overloaded", false},
		"a script's keys":         {[]string{"sh", "bin/ask.sh"}, "bin/.env", false},
		"a token":                 {[]string{"llm", "--key-file", "token.txt"}, "token.txt", false},
		"a session":               {[]string{"llm", "--session", "session.json"}, "session.json", false},
		"a file that is unnamed":  {[]string{"./bin/ask.sh"}, "rules.txt", false},
	} {
		root := t.TempDir()
		t.Setenv("HOME", root)
		t.Setenv("PATH", filepath.Join(root, "bin"))
		t.Setenv("ELSEWHERE", filepath.Join(root, "bin"))
		write := func(file, text string) {
			require.NoError(t, os.WriteFile(filepath.Join(root, file), []byte(text), 0o700))
		}
		require.NoError(t, os.Mkdir(filepath.Join(root, "bin"), 0o700))
		text := "Be "
		if c.edited == "token.txt" || c.edited == "bin/.env" {
			text = "API_KEY="
		}
		write(c.edited, text+"before")
		write("bin/ask.sh", `tee prompt.log | llm -s "$(cat "$(dirname "$0")/role.md")"`+"\n. ./.env\n[ -e overloaded ] || python3 bin/ask.py")
		write("bin/ask.py", "import helper\nhelper.ask(here / 'role.tmpl')")
		write("bin/ask.js", "const role = () => 'role.txt'\nrequire('./client')")
		before := filesOf(t, c.command, root).digest(nil)
		require.Equal(t, before, filesOf(t, c.command, root).digest(nil), name)
		write(c.edited, text+"after")
		assert.Equal(t, c.counts, filesOf(t, c.command, root).digest(nil) != before, name)
	}
}

func TestAFileThatIsWrittenDuringARun(t *testing.T) {
	for file, isReused := range map[string]bool{"reply.md": true, "new.md": true, "role.md": false, "ask.sh": false} {
		root, command := t.TempDir(), []string{"sh", "ask.sh", "reply.md", "role.md", "new.md"}
		write := func(file, text string) {
			require.NoError(t, os.WriteFile(filepath.Join(root, file), []byte(text), 0o600))
		}
		write("ask.sh", "llm before")
		write("reply.md", "Be before")
		write("role.md", "Be before")
		before := filesOf(t, command, root)
		write(file, "be during")
		left := before.asLeftBy(filesOf(t, command, root)).digest(nil)
		assert.Equal(t, isReused, filesOf(t, command, root).digest(nil) == left, file)
		write(file, "be after")
		assert.NotEqual(t, left, filesOf(t, command, root).digest(nil), file)
	}
}

func TestAPromptThatWasMissingMakesAReviewerAnother(t *testing.T) {
	root, command := t.TempDir(), []string{"sh", "-c", "cat role.md - | llm"}
	left := filesOf(t, command, root).asLeftBy(filesOf(t, command, root)).digest(nil)
	require.Equal(t, left, filesOf(t, command, root).digest(nil))
	require.NoError(t, os.WriteFile(filepath.Join(root, "role.md"), []byte("Be strict"), 0o600))
	assert.NotEqual(t, left, filesOf(t, command, root).digest(nil))
}

func TestWhichVariablesMakeAReviewerAnother(t *testing.T) {
	for name, counts := range map[string]bool{
		"MODEL": true, "ANTHROPIC_MODEL": true, "MODEL_ID": true, "SYSTEM_PROMPT": true,
		"MODEL_API_KEY": false, "PROMPT": false, "GIT_TERMINAL_PROMPT": false, "VIRTUAL_ENV_PROMPT": false, "GITHUB_RUN_ID": false,
	} {
		var none reviewerFiles
		assert.Equal(t, counts, none.digest([]string{name + "=a"}) != none.digest([]string{name + "=b"}), name)
	}
}
