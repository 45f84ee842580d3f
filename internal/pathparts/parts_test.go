package pathparts_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gavel/gavel/internal/pathparts"
)

func TestWhichPathsAScriptCanBuild(t *testing.T) {
	for _, c := range []struct{ file, code, built, others string }{
		{"a.py", `open(here / "texts" / "role.md")  # or "old.md"`, "texts/role.md role.md", "texts/old.md here/role.md"},
		{"a.py", `open(join("texts", role + ".md"))`, "texts/a.md texts/README.md", "texts/a.txt a.md"},
		{"a.py", `ask("security", f"{role}.md")`, "security.md", "style.md"},
		{"a.js", `readdirSync("prompts"); say("keep to the rules here")`, "prompts/a prompts/go/b.md", "rules/a.md"},
		{"a.sh", `cat "$HERE/texts/$1.md" notes/* >out/"$1".md`, "texts/a.md notes/a", "texts/a.txt out/a.md"},
		{"a.sh", `cat logs/*.txt logic/*.txt; case $1 in *) ;; esac`, "logic/a.txt", "logs/a.txt a"},
		{"a.js", `readdirSync(join(here, "checks")).map(require)`, "checks/a.js", "a.js"},
		{"a.sh", `DIR="${DIR:-$HOME/standards}"; cat "$DIR/role.md"`, "standards/role.md", "standards/old.md"},
		{"a.sh", `mkdir -p kept; llm | tee "kept/$(date +%s).json" || echo "for help, see README.md"`, "", "kept/1.json README.md"},
		{"a.yaml", `prompt: texts/strict.md`, "texts/strict.md", "texts/lax.md"},
	} {
		parts := pathparts.New(nil)
		parts.AddCode(c.file, c.code)
		isInput := func(path string) bool { return parts.Build(path) && !parts.MayBeOutput(path) }
		for path := range strings.FieldsSeq(c.built) {
			assert.True(t, isInput(path), "%s: %s", c.code, path)
		}
		for path := range strings.FieldsSeq(c.others) {
			assert.False(t, isInput(path), "%s: %s", c.code, path)
		}
	}
}
