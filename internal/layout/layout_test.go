// Package layout_test holds the module to its import rule: the core is pure, and depends only downwards.
package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/gavel/gavel/"

// pure maps each package of the core to those of ours that it may import, beside its own internal ones and its parent's.
var pure = map[string][]string{
	"findings":                nil,
	"findings/change":         nil,
	"findings/reply":          {"findings"},
	"coordinator":             {"findings", "findings/change"},
	"failureclasses":          {"findings", "findings/change", "failureclasses/registry", "failureclasses/proof"},
	"failureclasses/registry": {"findings"},
	"failureclasses/proof":    {"findings", "findings/change"},
	"scorecard":               {"findings"},
	"scorecard/stats":         {"findings", "coordinator", "failureclasses", "scorecard"},
	"scorecard/pick":          {"findings", "coordinator"},
	"plan":                    {"findings", "failureclasses"},
	"contracts":               nil,
	"contracts/render":        {"findings", "findings/change", "coordinator", "plan", "failureclasses", "failureclasses/registry", "failureclasses/proof", "scorecard", "scorecard/stats", "scorecard/pick"},
	"internal/posting":        {"findings", "findings/change", "coordinator", "contracts/record", "contracts/render"},
	"contracts/receipt":       {"contracts"},
	"contracts/record": {
		"findings", "findings/change", "findings/reply", "coordinator", "failureclasses", "contracts", "contracts/render", "contracts/receipt",
	},
}

// shared lists the pure helper packages. Any package may import them, and they may import one another.
var shared = []string{"internal/criteria", "internal/glob", "internal/inputs", "internal/markdown", "internal/outcome", "internal/parallel", "internal/pathparts", "internal/syntax", "internal/words"}

// edge lists the top directories whose packages may touch files, processes, the clock and the environment.
var edge = []string{"cmd", "internal", "goldens", "integrations"}

var (
	impureImports = []string{"os", "net", "net/http", "syscall", "io/ioutil", "path/filepath", "log", "math/rand", "math/rand/v2", "crypto/rand"}
	impureCalls   = []string{"time.Now", "time.Since", "time.Until", "time.Sleep", "time.After", "fmt.Print", "fmt.Printf", "fmt.Println"}
)

// parsesMarkdown reports whether a package sets up its own markdown parser, which only internal/markdown may.
func parsesMarkdown(dir, importPath string) bool {
	return strings.HasPrefix(importPath, "github.com/yuin/goldmark") && dir != "internal/markdown"
}

func isImpure(importPath string) bool {
	return slices.Contains(impureImports, importPath) || strings.HasPrefix(importPath, "os/") || strings.HasPrefix(importPath, "golang.org/x/sys")
}

// isEdge reports whether the package in dir is outside the core.
func isEdge(dir string) bool {
	top, _, _ := strings.Cut(dir, "/")
	_, isPure := pure[dir]
	return slices.Contains(edge, top) && !slices.Contains(shared, dir) && !isPure
}

// violations returns how one file of the package in dir breaks the rule.
func violations(dir string, file *ast.File) (found []string) {
	owner, _, _ := strings.Cut(dir, "/internal/")
	allowed, known := pure[owner]
	if !known && !slices.Contains(shared, dir) {
		return []string{"is in neither the core nor the edge"}
	}
	for _, spec := range file.Imports {
		name, _ := strconv.Unquote(spec.Path.Value)
		ours, isOurs := strings.CutPrefix(name, module)
		parent, _, isInternal := strings.Cut(ours, "/internal/")
		isOwn := isInternal && strings.HasPrefix(owner+"/", parent+"/")
		isAllowed := slices.Contains(allowed, ours) || slices.Contains(shared, ours) || isOwn
		if isOurs && !isAllowed || isImpure(name) || parsesMarkdown(dir, name) {
			found = append(found, "imports "+name)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if pkg, ok := selector.X.(*ast.Ident); ok && slices.Contains(impureCalls, pkg.Name+"."+selector.Sel.Name) {
				found = append(found, "uses "+pkg.Name+"."+selector.Sel.Name)
			}
		}
		return true
	})
	return found
}

func TestImportRule(t *testing.T) {
	const root = "../.."
	checked := 0
	require.NoError(t, filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relative, _ := strings.CutPrefix(filepath.ToSlash(name), root+"/")
		if entry.IsDir() && slices.Contains([]string{"examples", "testdata", ".git"}, entry.Name()) {
			return fs.SkipDir
		}
		if path.Ext(relative) != ".go" || strings.HasSuffix(relative, "_test.go") || isEdge(path.Dir(relative)) {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			checked++
			assert.Empty(t, violations(path.Dir(relative), file), relative)
		}
		return err
	}))
	assert.Greater(t, checked, len(pure))
}

func TestImportRuleNoticesABreach(t *testing.T) {
	source := `package findings; import ("os"; "time"; "` + module + `coordinator"); var t = time.Now()`
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	require.NoError(t, err)
	assert.Equal(t, []string{"imports os", "imports " + module + "coordinator", "uses time.Now"}, violations("findings", file))
}
