package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gavel/gavel/internal/commandfiles"
	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/git"
	"github.com/gavel/gavel/internal/gittest"
)

const compiled = "\x7fELF\x00\x00\x00\x00\x00\x00\x00\x00"

func filesOf(t *testing.T, command []string, root string) reviewerFiles {
	t.Helper()
	checkout, err := commandfiles.Open(t.Context(), root)
	require.NoError(t, err)
	return fileReader{checkout: checkout, digests: commandfiles.Digests{}}.filesOf(config.Launch{Command: command})
}

func (all reviewerFiles) match(digests []string) bool {
	return all.changeSince(digests) == ""
}

func TestWhichFilesMakeAReviewerAnother(t *testing.T) {
	sh := func(line string) []string { return []string{"sh", "-c", line} }
	for name, c := range map[string]struct {
		command []string
		edited  string
		counts  bool
	}{
		"the program":              {[]string{"./bin/ask.sh"}, "bin/ask.sh", true},
		"an option's value":        {[]string{"llm", "--system=my rules.txt"}, "my rules.txt", true},
		"read by the shell":        {sh(`cd "$(mktemp -d)" && llm -s "$(cat $OLDPWD/rules.txt)"`), "rules.txt", true},
		"after a substitution":     {sh(`llm <"$(git rev-parse --show-toplevel)/rules.txt"`), "rules.txt", true},
		"at home, with a space":    {sh(`llm -f "$HOME/my rules.txt"`), "my rules.txt", true},
		"after a quoted variable":  {sh(`llm -f "$ELSEWHERE"/rules.txt`), "bin/rules.txt", true},
		"written only if missing":  {sh(`[ -f model ] || echo small >model; llm -m "$(cat model)"`), "model", true},
		"after a tilde":            {sh("sh ~/bin/ask.sh"), "bin/ask.sh", true},
		"a script's own prompt":    {[]string{"sh", "bin/ask.sh"}, "bin/role.md", true},
		"a script's log":           {[]string{"sh", "bin/ask.sh"}, "prompt.log", false},
		"a file that is appended":  {sh("llm 2>>prompt.log | tee -a prompt.log"), "prompt.log", false},
		"an output":                {[]string{"llm", "-o", "prompt.log"}, "prompt.log", false},
		"a script's own script":    {[]string{"sh", "bin/ask.sh"}, "bin/ask.py", true},
		"that script's prompt":     {[]string{"sh", "bin/ask.sh"}, "bin/role.tmpl", true},
		"a module that is run":     {[]string{"python3", "-m", "bin.ask"}, "bin/ask.py", true},
		"a compiled program":       {[]string{"./bin/ask"}, "bin/ask", true},
		"after an arrow":           {[]string{"node", "bin/ask.js"}, "role.txt", true},
		"a computed prompt":        {sh(`llm -f "bin/$1.md"`), "bin/security.md", true},
		"a quoted part":            {sh(`llm -f bin/"$1".md`), "bin/security.md", true},
		"a directory's variable":   {sh(`DIR=bin; llm -f "$DIR/$1.md"`), "bin/security.md", true},
		"each part quoted":         {sh(`DIR=bin; llm -f "$DIR"/"$1".md`), "bin/security.md", true},
		"a computed directory":     {sh(`P=$(dirname "$0")/bin; llm -f "$P/$1.md"`), "bin/security.md", true},
		"a joined prompt":          {[]string{"python3", "-c", "open(join('bin', role + '.md'))"}, "bin/security.md", true},
		"a computed output":        {sh(`mkdir -p bin; llm >bin/"$1".md`), "bin/security.md", false},
		"a formatted prompt":       {[]string{"python3", "-c", "open(f'bin/{role}.txt')"}, "bin/security.txt", true},
		"every prompt":             {sh("cat bin/*.md | llm"), "bin/security.md", true},
		"another kind of file":     {sh(`llm -f "bin/$1.md"`), "bin/security.txt", false},
		"every document":           {sh("cat *.md | llm"), "rules.md", true},
		"a README among prompts":   {sh("cat bin/*.md | llm"), "bin/README.md", true},
		"named in a sentence":      {[]string{"llm", "-s", "Hold the change to what README.md says."}, "README.md", true},
		"a log that is only read":  {sh("cat build.log - | llm"), "build.log", true},
		"any file at all":          {sh(`llm -f "$1"`), "rules.txt", false},
		"an imported module":       {[]string{"python3", "bin/ask.py"}, "bin/helper.py", true},
		"a module not imported":    {[]string{"python3", "bin/ask.py"}, "bin/other.py", false},
		"a required module":        {[]string{"node", "bin/ask.js"}, "bin/client.js", true},
		"an installed program":     {sh("model --strict"), "bin/model", true},
		"its settings":             {[]string{"llm", "--config", "model.yaml"}, "model.yaml", true},
		"settings in JSON":         {[]string{"llm", "--settings", "strict.json"}, "strict.json", true},
		"a script's settings":      {[]string{"sh", "bin/ask.sh"}, ".env", true},
		"a file of any other kind": {[]string{"sh", "bin/ask.sh"}, "overloaded", true},
		"a script's keys":          {[]string{"sh", "bin/ask.sh"}, "bin/.env", false},
		"a token":                  {[]string{"llm", "--key-file", "token.txt"}, "token.txt", false},
		"a file that is unnamed":   {[]string{"./bin/ask.sh"}, "rules.txt", false},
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
		write("bin/helper.py", "")
		write(c.edited, text+"before")
		write("bin/ask.sh", `tee prompt.log | llm -s "$(cat "$(dirname "$0")/role.md")"`+"\n. ./.env\n[ -e overloaded ] || python3 bin/ask.py")
		write("bin/ask.py", "import helper\nhelper.ask(here / 'role.tmpl')")
		write("bin/ask.js", "const role = () => 'role.txt'\nrequire('./client')")
		before := recorded(t, c.command, root)
		require.True(t, filesOf(t, c.command, root).match(before), name)
		write(c.edited, text+"after")
		assert.Equal(t, c.counts, !filesOf(t, c.command, root).match(before), name)
	}
}

// recorded returns what a run that writes nothing keeps of a command's files.
func recorded(t *testing.T, command []string, root string) []string {
	t.Helper()
	return filesOf(t, command, root).digests(filesOf(t, command, root))
}

func writeFiles(t *testing.T, root string, texts map[string]string) {
	t.Helper()
	for file, text := range texts {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, file)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, file), []byte(text), 0o700))
	}
}

func TestAPathThatAScriptPutsTogether(t *testing.T) {
	const script, packages = "repo/tools/bin/ask", "repo/.venv/lib/python3.12/site-packages/"
	for name, c := range map[string]struct{ language, code, counts, other string }{
		"with pathlib":              {"python3", `(Path(__file__).parent / "texts" / "role.md").read_text()`, "repo/tools/bin/texts/role.md", "repo/tools/bin/texts/b.md"},
		"with a wildcard":           {"python3", `(here.parent / "texts").glob("*.md")`, "repo/tools/texts/a.md", "repo/tools/texts/a.txt"},
		"by a listing":              {"node", `readdirSync(join(root, "prompts")); say("follow all of the rules")`, "repo/prompts/go/errors", "repo/rules/a.md"},
		"beside the script":         {"sh", `cat "$(dirname "$0")/texts/$1.md"`, "repo/tools/bin/texts/security.md", "repo/docs/security.md"},
		"at home":                   {"node", `join(homedir(), ".rev", "model.txt")`, "home/.rev/model.txt", "home/.other/model.txt"},
		"among settings":            {"sh", `. "${XDG_CONFIG_HOME:-$HOME/.config}/rev/config.sh"`, "home/.config/rev/config.sh", "home/.config/rev/notes"},
		"after cd":                  {"sh", "cd ~/rev\ncat role", "home/rev/role", "home/old/role"},
		"in settings":               {"python3", `json.load(open("conf.json"))`, "repo/texts/strict.md", "repo/texts/lax.md"},
		"in a variable":             {"python3", `open(os.environ["REVIEW_ROLE"])`, "elsewhere/role.md", "elsewhere/old.md"},
		"over a default":            {"sh", `cat "${GUIDE:-guide.md}"`, "elsewhere/role.md", "elsewhere/old.md"},
		"on sys.path":               {"python3", "sys.path.insert(0, up)\nfrom common.llm import ask", "repo/tools/common/llm.py", "repo/tools/common/db.py"},
		"in Perl's lib":             {"perl", `use lib "$FindBin::Bin/../own"; use Ask::Role;`, "repo/own/Ask/Role.pm", "repo/own/Ask/Old.pm"},
		"editable":                  {"python3", "from rev.cli import main", "source/rev/cli.py", "elsewhere/rev/cli.py"},
		"a Python package":          {"python3", "import sdk", packages + "sdk-2.dist-info/RECORD", packages + "sdk/__pycache__/a.pyc"},
		"a Node package":            {"node", `require("sdk")`, "repo/node_modules/sdk/package.json", "repo/node_modules/.cache/a.json"},
		"a client's own":            {"sh", "client --print", "home/.client/settings.json", "home/.client/history.json"},
		"a client's agent":          {"sh", "client --agent strict", "home/.client/skills/strict/SKILL.md", "home/.client/projects/a/notes.md"},
		"a client's pattern":        {"sh", "client -p strict", "home/.config/io.client/patterns/strict/system.md", "home/.config/io.client/logs/strict.md"},
		"a command of git":          {"sh", "git ask", "bin/git-ask", "bin/git-other"},
		"a client's rules":          {"sh", "client", "repo/.client/rules/go/errors.md", "repo/.client/todos/1.json"},
		"a client's file":           {"sh", "client", "home/.client.conf.yml", "home/.other.conf.yml"},
		"a client's home":           {"sh", "client", "elsewhere/client/config.toml", "elsewhere/client/history.jsonl"},
		"among outputs":             {"python3", `open(f"reviews/{n}.txt")`, "repo/reviews/a.txt", "repo/texts/1.txt"},
		"named like outputs":        {"sh", `cat texts/logic/*.md`, "repo/texts/logic/a.md", "repo/texts/b.md"},
		"in a large script":         {"sh", strings.Repeat(": a\n", 30_000) + "cat texts/role.md", "repo/texts/role.md", "repo/texts/b.md"},
		"in a prompt":               {"sh", "cat intro.md", "repo/docs/style.md", "repo/docs/style.go"},
		"in a manifest":             {"node", `require("../../package.json")`, "repo/docs/style.md", "repo/docs/old.md"},
		"down a long chain":         {"sh", "cat 1.yaml", "repo/6.md", "repo/7.md"},
		"an unknown program's":      {"sh", "client", "home/.config/its_own/roles/strict.json", "home/.config/its_own/cache.json"},
		"found at any depth":        {"sh", `find ~/standards -name "*.md" | xargs cat`, "home/standards/py/a.md", "home/other/a.md"},
		"beside the checkout":       {"python3", `here.parents[3] / "standards" / "role.md"`, "standards/role.md", "standards/old.md"},
		"above the checkout":        {"python3", `[d / "REVIEW.md" for d in Path.cwd().parents]`, "REVIEW.md", "OLD.md"},
		"by a search":               {"python3", `Path().rglob("REVIEW.md")`, "repo/pay/REVIEW.md", "repo/pay/OLD.md"},
		"beside its own output":     {"sh", "mkdir -p build; cat role.md | tee build/review.json", "repo/role.md", "repo/tools/bin/build/version.py"},
		"with a part in a variable": {"node", "join(homedir(), `.${APP}rc.json`)", "home/.acmerc.json", "home/acme.json"},
		"a plug-in":                 {"python3", "import rev", "source/rev/more.py", "elsewhere/old.py"},
	} {
		top := files.Resolve(t.TempDir())
		t.Setenv("HOME", filepath.Join(top, "home"))
		t.Setenv("XDG_CONFIG_HOME", "")
		t.Setenv("PATH", filepath.Join(top, "bin"))
		t.Setenv("GUIDE", filepath.Join(top, "elsewhere/role.md"))
		t.Setenv("CLIENT_HOME", filepath.Join(top, "elsewhere/client"))
		t.Setenv("REVIEW_ROLE", filepath.Join(top, "elsewhere/role.md"))
		writeFiles(t, top, map[string]string{
			script: "#!/usr/bin/env " + c.language + "\n" + c.code, c.counts: "x = 1", c.other: "x = 1", "bin/client": compiled, "source/rev/__init__.py": "",
			"repo/intro.md": "Follow docs/style.md, as docs/style.go does.", "repo/package.json": `{"review": "docs/style.md"}`,
			"repo/1.yaml": "a: 2.yaml", "repo/2.yaml": "a: 3.yaml", "repo/3.yaml": "a: 4.yaml", "repo/4.yaml": "a: 5.yaml", "repo/5.yaml": "a: 6.md",
			"repo/conf.json": `{"prompt": "texts/strict.md"}`, packages + "sdk/__init__.py": "", packages + "rev.pth": filepath.Join(top, "source"),
		})
		root, command := filepath.Join(top, "repo"), []string{"tools/bin/ask", "security"}
		before := recorded(t, command, root)
		writeFiles(t, top, map[string]string{c.other: "x = 22"})
		assert.True(t, filesOf(t, command, root).match(before), name)
		writeFiles(t, top, map[string]string{c.counts: "x = 22"})
		assert.False(t, filesOf(t, command, root).match(before), name)
	}
}

func TestAFileThatIsWrittenDuringARun(t *testing.T) {
	for file, isReused := range map[string][2]bool{ // as it was left, and after another edit
		"reply.md": {true, true}, "calls.txt": {true, true}, "usage.json": {true, true}, "memory.json": {true, false}, "state.json": {true, false},
		"prompt-1767225600.md": {true, true}, "logs/1.txt": {true, true},
		"default": {true, false}, "new.md": {}, "model.yaml": {}, "role.md": {}, "ask.sh": {},
	} {
		root, command := t.TempDir(), strings.Fields("sh ask.sh reply.md calls.txt role.md new.md usage.json memory.json state.json prompt-1767225600.md model.yaml logs/$1.txt default")
		writeFiles(t, root, map[string]string{"ask.sh": "llm before", "reply.md": "Be before", "role.md": "Be before", "usage.json": "1", "memory.json": "1", "model.yaml": "a: 1"})
		before := filesOf(t, command, root)
		writeFiles(t, root, map[string]string{file: "be in the run"})
		digests := before.digests(filesOf(t, command, root))
		assert.Equal(t, isReused[0], filesOf(t, command, root).match(digests), file)
		writeFiles(t, root, map[string]string{file: "be after"})
		assert.Equal(t, isReused[1], filesOf(t, command, root).match(digests), file)
	}
}

func TestWhichReviewersAreAskedAgainOnAnotherBase(t *testing.T) {
	top := files.Resolve(t.TempDir())
	t.Setenv("HOME", top)
	t.Setenv("PATH", filepath.Join(top, "bin"))
	writeFiles(t, top, map[string]string{"bin/claude": compiled, "bin/agent": compiled, "ask.sh": "claude", "repo/ask.sh": "claude", "repo/Makefile": "a:"})
	checkout, err := commandfiles.Open(t.Context(), filepath.Join(top, "repo"))
	require.NoError(t, err)
	for line, isAsked := range map[string]bool{
		"claude -p": false, "sh ~/ask.sh": false, "cat reply": false, "cd $(git rev-parse --show-toplevel)": false, "agent": true, "sh ask.sh": true, "make a": true, "npm run a": true, "git diff | claude": true,
	} {
		on := func(project string) reviewerFiles {
			return fileReader{checkout: checkout, digests: commandfiles.Digests{}, project: project}.filesOf(config.Launch{Command: []string{"sh", "-c", line}})
		}
		before := on("old").digests(on("old"))
		assert.True(t, on("old").match(before), line)
		assert.Equal(t, isAsked, !on("new").match(before), line)
	}
}

func TestWhatATaskTakesFromOutsideTheProject(t *testing.T) {
	top := files.Resolve(t.TempDir())
	t.Setenv("HOME", top)
	root := filepath.Join(top, "repo")
	writeFiles(t, top, map[string]string{"repo/Makefile": "review:\n\tcat $(wildcard $(HOME)/rules/*.md) $(LEVEL)\n", "repo/package.json": "{}"})
	for _, c := range []struct{ command, edited string }{{"make review", "rules/new.md"}, {"npm run review", ".npmrc"}, {"make review", ""}} {
		command := strings.Fields(c.command)
		before := recorded(t, command, root)
		require.True(t, filesOf(t, command, root).match(before), c)
		if c.edited == "" {
			t.Setenv("LEVEL", "strict")
		} else {
			writeFiles(t, top, map[string]string{c.edited: "Be strict"})
		}
		assert.False(t, filesOf(t, command, root).match(before), c)
	}
}

func TestWhatAReviewerTakesFromGit(t *testing.T) {
	for line, edit := range map[string]string{"git show main:role.md": "branch policy", "git ask": "config alias.ask !llm", "git log main..": "commit --amend -m Other", "git branch": "switch -c release"} {
		repo := gittest.New(t, gittest.Files{"a.txt": "a"})
		opened, err := git.Open(t.Context(), repo.Dir)
		require.NoError(t, err)
		now := func() reviewerFiles {
			return fileReader{checkout: commandfiles.Checkout{Root: repo.Dir, Repo: opened}, digests: commandfiles.Digests{}}.filesOf(config.Launch{Command: []string{"sh", "-c", line}})
		}
		before := now().digests(now())
		require.True(t, now().match(before), line)
		repo.Git(strings.Fields(edit)...)
		assert.False(t, now().match(before), line)
	}
}

func TestInstalledCodeCountsByItsContents(t *testing.T) {
	t.Setenv("PATH", "")
	const python = ".venv/lib/python3.12/site-packages/"
	installed := map[string]string{
		"ask.js": `require("sdk")`, "node_modules/sdk/package.json": "{}", "node_modules/sdk/lib/role.txt": "Be lax",
		"node_modules/@acme/roles/package.json": "{}", "node_modules/@acme/roles/role.txt": "Be lax",
		"node_modules/.bin/review": "", "ask.py": "import sdk", python + "sdk/__init__.py": "", python + "roles/role.txt": "Be lax",
	}
	for edited, command := range map[string][]string{
		"node_modules/sdk/lib/role.txt":     {"node", "ask.js"},
		"node_modules/@acme/roles/role.txt": {"node", "ask.js"},
		python + "roles/role.txt":           {"python3", "ask.py"},
		"node_modules/sdk/package.json":     {"npx", "review"},
	} {
		root := t.TempDir()
		writeFiles(t, root, installed)
		before := recorded(t, command, root)
		later := time.Now().Add(time.Hour)
		require.NoError(t, os.Chtimes(filepath.Join(root, edited), later, later))
		assert.True(t, filesOf(t, command, root).match(before), "installed again: %s", edited)
		writeFiles(t, root, map[string]string{edited: "Be odd"})
		assert.False(t, filesOf(t, command, root).match(before), edited)
	}
}

func TestAReviewerThatCannotBeSearchedWholeIsAskedAgain(t *testing.T) {
	for size, want := range map[int]string{1 << 20: "", 5 << 20: "ask.js"} {
		root, command := t.TempDir(), []string{"node", "ask.js"}
		writeFiles(t, root, map[string]string{"ask.js": strings.Repeat(" ", size)})
		assert.Equal(t, want, filesOf(t, command, root).unsearched)
	}
}

func TestAPromptThatComesOrGoesMakesAReviewerAnother(t *testing.T) {
	root, command := t.TempDir(), []string{"sh", "-c", "cat role.md - | llm"}
	without := recorded(t, command, root)
	writeFiles(t, root, map[string]string{"role.md": "Be strict"})
	assert.False(t, filesOf(t, command, root).match(without))
	with := recorded(t, command, root)
	require.NoError(t, os.Remove(filepath.Join(root, "role.md")))
	assert.False(t, filesOf(t, command, root).match(with))
	assert.True(t, filesOf(t, command, root).match(without))
}

func TestWhichVariablesMakeAReviewerAnother(t *testing.T) {
	const script = `echo "$RUN_MODE" "$GITHUB_RUN_ID" "$API_KEY" "$RULE_KEY" "$PWD" "$depth"; printenv "LEVEL_$1"`
	root := t.TempDir()
	writeFiles(t, root, map[string]string{"client": compiled})
	for name, counts := range map[string][2]bool{ // for the script alone, and with a compiled program
		"MODEL_PATH": {true, true}, "GITHUB_MODEL": {true, true}, "RUN_MODE": {true, true}, "GITHUB_RUN_ID": {true, true},
		"RULE_KEY": {true, true}, "DB_PASS": {}, "LS_COLORS": {}, "depth": {true, true}, "LEVEL_SECURITY": {true, true}, "MAX_THINKING_TOKENS": {false, true},
		"MODEL_API_KEY": {}, "API_KEY": {}, "PWD": {}, "GITHUB_RUN_ATTEMPT": {}, "TMUX_PANE": {}, "CLIENT_SESSION_ID": {},
	} {
		for i, line := range []string{script, script + "; ./client"} {
			command := []string{"sh", "-c", line}
			t.Setenv(name, "a")
			before := recorded(t, command, root)
			t.Setenv(name, "b")
			assert.Equal(t, counts[i], !filesOf(t, command, root).match(before), name+": "+line)
		}
	}
}

func TestAKeyThatWasMissingMakesAReviewerAnother(t *testing.T) {
	root, command := t.TempDir(), []string{"sh", "-c", `. ./.env; [ "$API_KEY" ] || [ -s token ] || echo []`}
	for name, set := range map[string]func(key string){
		"a variable": func(key string) { t.Setenv("API_KEY", key) },
		"a .env":     func(key string) { writeFiles(t, root, map[string]string{".env": "API_KEY=" + key}) },
		"a file":     func(key string) { writeFiles(t, root, map[string]string{"token": key}) },
	} {
		set("")
		without := recorded(t, command, root)
		set("first")
		assert.False(t, filesOf(t, command, root).match(without), name)
		with := recorded(t, command, root)
		set("second")
		assert.True(t, filesOf(t, command, root).match(with), name)
	}
}

func TestAReviewerWhoseModuleIsNotFoundIsAskedAgain(t *testing.T) {
	for _, c := range []struct{ command, code, want string }{
		{"python3 ask.py", "import json, os.path as p\nfrom own import role\n'import the data'", ""},
		{"python3 ask.py", "import json, acme_roles as r", "the module acme_roles"},
		{"python3 ask.py", "import own; import absent; absent.ask()", "the module absent"},
		{"env/bin/python ask.py", "from acme_roles.strict import text", ""},
		{"poetry run python ask.py", "import own", "its environment"},
		{"node ask.mjs", "import fs from 'node:fs'\nimport {join} from 'path'\nimport a from '@acme/roles/lib/a.js'", ""},
		{"node ask.mjs", "import a from 'absent'", "the module absent"},
		{"python3 ask.py", "import importlib.metadata", ""},
		{"python3 ask.py", "try:\n  import absent\nexcept ImportError:\n  pass", ""},
		{"python3 ask.py", "importlib.import_module(name)", "what ask.py imports"},
		{"sh ask.sh", "python3 -m absent", "the module absent"},
		{"sh ask.sh", "python3 -c 'import json' | llm -m absent", ""},
		{"sh ask.sh", "bash -lc review", "its environment"},
		{"sh ask.sh", "./java Ask", "what java loads"},
		{"node ask.mjs", "await import(`./${role}.js`)", "what ask.mjs imports"},
		{"ruby ask.rb", "require 'json'", ""},
		{"ruby ask.rb", "require 'acme'", "the module acme"},
	} {
		root, command := t.TempDir(), strings.Fields(c.command)
		t.Setenv("HOME", t.TempDir())
		t.Setenv("PATH", "")
		writeFiles(t, root, map[string]string{
			command[len(command)-1]: c.code, "own.py": "", "java": compiled, "env/lib/python3.12/site-packages/acme_roles/strict.py": "",
			"node_modules/@acme/roles/package.json": "{}",
		})
		assert.Equal(t, c.want, filesOf(t, command, root).unsearched, c.code)
	}
}

func TestAnEditableInstallThatAnInstalledPackageLoadsCounts(t *testing.T) {
	t.Setenv("PATH", "")
	const packages = ".venv/lib/python3.12/site-packages/"
	for list, format := range map[string]string{"roles.pth": "%s\n", "__editable___roles_finder.py": "MAPPING = {'roles': '%s'}"} {
		root, source, command := t.TempDir(), t.TempDir(), []string{"python3", "ask.py"}
		writeFiles(t, root, map[string]string{"ask.py": "import sdk", packages + "sdk/__init__.py": "", packages + list: fmt.Sprintf(format, source)})
		writeFiles(t, source, map[string]string{"text.py": "lax"})
		before := recorded(t, command, root)
		assert.True(t, filesOf(t, command, root).match(before), list)
		writeFiles(t, source, map[string]string{"text.py": "strict"})
		assert.False(t, filesOf(t, command, root).match(before), list)
	}
}

func TestAReviewerWithAVersionIsReusedThoughItCannotBeFollowed(t *testing.T) {
	root, command := t.TempDir(), []string{"sh", "ask.sh"}
	writeFiles(t, root, map[string]string{"ask.sh": "poetry run review"})
	assert.False(t, filesOf(t, command, root).match(recorded(t, command, root)))
	now := func() reviewerFiles {
		return fileReader{checkout: commandfiles.Checkout{Root: root}, digests: commandfiles.Digests{}}.filesOf(config.Launch{Command: command, Version: 1})
	}
	before := now().digests(now())
	assert.True(t, now().match(before))
	writeFiles(t, root, map[string]string{"ask.sh": "poetry run review --strict"})
	assert.False(t, now().match(before))
}

func TestWhatALineOfShellReaches(t *testing.T) {
	const packages = "env/lib/python3.12/site-packages/"
	for line, c := range map[string]struct {
		edited string
		counts bool
	}{
		"make -C ~/rev review":                         {"rev/deep/role", true},
		"cd ~/rev && go run .":                         {"guide.txt", true},
		"node ~/rev/main":                              {"rev/main.js", true},
		"tool --dir=$GUIDES":                           {"rev/deep/role", true},
		"python3 ~/lists.py":                           {"rev/deep/role", true},
		"sh ~/rev/here.sh":                             {"rev/deep/role", true},
		"PATH=~/rev:$PATH review":                      {"rev/deep/role", true},
		"D=~/rev; tool $D":                             {"rev/deep/role", true},
		"D=~/rev; cat $D/main.js":                      {"rev/deep/role", false},
		"cd ~ && tool":                                 {"rev/deep/role", false},
		"cat $GUIDES/main.js":                          {"rev/deep/role", false},
		". ~/plain":                                    {"guide.txt", true},
		"awk -f ~/plain":                               {"guide.txt", true},
		"cat ~/notes; echo >> ~/notes":                 {"notes", true},
		"PATH=~/env/bin:$PATH python3 -c pass":         {packages + "sitecustomize.py", true},
		"~/env/bin/python - <<END\nimport sdk\nEND":    {"linked/role.py", true},
		"cd ~; python3 -c 'import lists'":              {"lists.py", true},
		"NODE_OPTIONS='-r ../rev/main.js' node -e ask": {"rev/main.js", true},
		"tool | jq .result":                            {packages + "sitecustomize.py", false},
	} {
		home := files.Resolve(t.TempDir())
		t.Setenv("HOME", home)
		t.Setenv("PATH", "")
		t.Setenv("GUIDES", filepath.Join(home, "rev"))
		writeFiles(t, home, map[string]string{
			"repo/a.txt": "", "rev/deep/role": "lax", "rev/main.js": "", "rev/main.go": `os.Open("../guide.txt")`, "rev/here.sh": `cd "$(dirname "$0")"; make`,
			"plain": "cat ~/guide.txt", "guide.txt": "", "lists.py": `d = Path.home() / "rev"`, "notes": "", "linked/role.py": "",
			packages + "sdk.py": "", "env/bin/python": compiled,
		})
		require.NoError(t, os.Symlink(filepath.Join(home, "linked"), filepath.Join(home, packages, "linked")))
		root, command := filepath.Join(home, "repo"), []string{"sh", "-c", line}
		before := recorded(t, command, root)
		require.True(t, filesOf(t, command, root).match(before), line)
		writeFiles(t, home, map[string]string{c.edited: "strict"})
		assert.Equal(t, c.counts, !filesOf(t, command, root).match(before), line)
	}
}

func TestWhatGitAndGavelKeepNearAReviewer(t *testing.T) {
	const line = `cat "$(git rev-parse --git-dir)/info/role.md" "$(git config review.role)"; tool ~/rev`
	for edited, counts := range map[string]bool{
		".git/info/role.md": true, "notes/mine.md": true, "rev/role.md": true, "rev/rounds/1/run.json": false, "rev/debug.log": false, "rev/1767225600.json": false,
	} {
		repo := gittest.New(t, gittest.Files{"a.txt": "a"})
		t.Setenv("HOME", repo.Dir)
		repo.Git("config", "review.role", "~/notes/mine.md")
		writeFiles(t, repo.Dir, map[string]string{edited: "lax"})
		opened, err := git.Open(t.Context(), repo.Dir)
		require.NoError(t, err)
		checkout := commandfiles.Checkout{Root: opened.Root, Repo: opened, Outputs: []string{filepath.Join(repo.Dir, "rev/rounds")}}
		now := func() reviewerFiles {
			return fileReader{checkout: checkout, digests: commandfiles.Digests{}}.filesOf(config.Launch{Command: []string{"sh", "-c", line}})
		}
		before := now().digests(now())
		writeFiles(t, repo.Dir, map[string]string{edited: "strict"})
		assert.Equal(t, counts, !now().match(before), edited)
	}
}

func TestAPackageOrAModuleThatIsBuiltOrKeptElsewhere(t *testing.T) {
	for command, edited := range map[string]string{
		"npm run start -w @acme/rv": "tools/rv/dist/index.js", "npm --prefix tools/rv start": "tools/rv/dist/index.js", "node tools/rv": "tools/rv/dist/index.js",
		"make review": "../tools/review.mk", "go run ./ci": "../kit/role.go", "go run ./ci -v": "../used/role.go", "ask ../db-rules": "../db-rules/sql/joins.md",
		"ask --config ask.ini": "../my role.txt",
	} {
		repo := gittest.New(t, gittest.Files{
			".gitignore": "dist", "tools/rv/package.json": `{"name": "@acme/rv"}`, "ci/main.go": "package main", "ask.ini": "role = ../my role.txt",
			"Makefile": "TOOLS ?= ../tools\ninclude $(TOOLS)/review.mk", "go.mod": "replace example.com/kit => ../kit",
		})
		writeFiles(t, repo.Dir, map[string]string{edited: "lax", "../kit/go.mod": "", "../used/go.mod": "", "../go.work": "use ./used"})
		require.NoError(t, os.Chtimes(filepath.Join(repo.Dir, edited), time.Unix(1, 0), time.Unix(1, 0)))
		before := recorded(t, strings.Fields(command), repo.Dir)
		require.True(t, filesOf(t, strings.Fields(command), repo.Dir).match(before), command)
		writeFiles(t, repo.Dir, map[string]string{edited: "strict"})
		assert.False(t, filesOf(t, strings.Fields(command), repo.Dir).match(before), command)
	}
}
