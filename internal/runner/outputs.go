package runner

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gavel/gavel/internal/config"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/pathparts"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// caches matches what only tools write. A model that runs the tests leaves it too.
var caches = []string{
	"node_modules/", "__pycache__/", ".nyc_output/", ".gradle/", ".next/", ".turbo/", "*.egg-info/", "**/obj/{Debug,Release}/",
	"**/target/{debug,release,nextest,classes,test-classes,surefire-reports,maven-status,site,.rustc_info.json}",
	".coverage", ".coverage.*", ".eslintcache", ".phpunit.result.cache", "*.{tsbuildinfo,pyc,o,class}", ".DS_Store", "CACHEDIR.TAG", ".*.sw[a-p]", "/*.log",
}

// reports matches where checks usually write their results. Names that a fixture or a template may have count only at the root.
var reports = []string{
	"htmlcov/", "lcov-report/", "playwright-report/", "/test-results/", "TestResults/", "**/build/{reports,tmp,classes}/",
	"**/coverage/**/*.{html,xml,json,info,css}", "**/coverage/{block-navigation,prettify,sorter}.js",
	"{junit,coverage}.xml", "{junit,TEST}-*.xml", "lcov.info", "{cover,coverage}.out",
	"/*.{out,prof,sarif}", "/*{junit,pytest,jest,report,result,results,coverage}.{xml,json}", "/{report,coverage,cover}.{html,txt}",
}

// toolTime is when checks and analyzers were at work. It is safe for concurrent use.
type toolTime struct {
	mu          sync.Mutex
	first, last time.Time
}

// includeNow is called as each of them starts, and as it ends.
func (t *toolTime) includeNow() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.last = time.Now(); t.first.IsZero() {
		t.first = t.last
	}
}

// coarsestClock is how much earlier than it was written a file system may date a file.
const coarsestClock = 2 * time.Second

// mayHaveWritten reports whether a file was written in that time, or is gone. Call it when they have all ended.
func (t *toolTime) mayHaveWritten(file string) bool {
	info, err := os.Lstat(file)
	if err != nil {
		return !t.first.IsZero()
	}
	return info.ModTime().After(t.first.Add(-coarsestClock)) && !info.ModTime().After(t.last)
}

// outputTest returns a test of whether a file that the base lacks, and that changed during the run, is the run's own output.
// That takes evidence: it is a cache, a command names it, or it is a report or a program that a check may have written.
// isNew says that it was not there when the run began.
func outputTest(c *config.Config, root string, tools *toolTime) func(file string, isNew bool) bool {
	var commands [][]string
	for _, reviewer := range c.Reviewers {
		commands = append(commands, reviewer.Command)
	}
	for _, check := range c.Checks {
		commands = append(commands, check.Command)
	}
	// isWritten has each name in a command, and says whether the command plainly writes to it.
	isWritten := map[string]bool{}
	for _, command := range commands {
		read, written := pathparts.NamesIn(command...)
		for _, name := range slices.Concat(read, written) {
			isWritten[path.Clean(name)] = isWritten[path.Clean(name)] || slices.Contains(written, name)
		}
	}
	cache, report := glob.CompileIgnoringCase(caches...), glob.CompileIgnoringCase(reports...)
	return func(file string, isNew bool) bool {
		written, isNamed := isWritten[file]
		isCommandsOutput := written || isNamed && isNew
		if cache.Match(file) || isCommandsOutput && !isSourceCode(file) {
			return true
		}
		onDisk := filepath.Join(root, file)
		return tools.mayHaveWritten(onDisk) && (report.Match(file) || isCompiledProgram(onDisk))
	}
}

// isCompiledProgram reports whether a file is an executable for Linux or macOS, such as go build leaves.
func isCompiledProgram(file string) bool {
	return words.HasAnyPrefix(files.Opening(file), "\x7fELF\x02", "\x7fELF\x01", "\xcf\xfa\xed\xfe")
}

// isSourceCode reports whether a file is in a language in which no tool writes reports. Generated code needs a review too.
func isSourceCode(file string) bool {
	language := syntax.Of(file)
	isReportFormat := language.IsDocumentation || slices.Contains([]string{".xml", ".json", ".html", ".svg"}, path.Ext(file))
	return language.IsKnown() && !isReportFormat
}
