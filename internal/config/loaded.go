package config

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/findings/change"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// A command names two kinds of file: those that say how to check, and those that it checks. Only the first are followed.

var (
	shellExtensions    = []string{".sh", ".bash", ".zsh", ".ps1"}
	settingsExtensions = []string{"", ".toml", ".yaml", ".yml", ".json", ".jsonc", ".ini", ".cfg", ".conf", ".xml", ".txt", ".properties"}
	// manifests hold a project's version and dependencies, which ordinary changes edit.
	manifests = []string{
		"package*.json", "pyproject.toml", "setup.cfg", "cargo.toml", "pom.xml", "composer.json", "*requirements*.txt", "**/requirements/*.txt",
		"constraints*.txt", "*-lock.*", "version*",
	}
	// changesDirectory lists the words that come before the directory in which a command runs.
	changesDirectory = []string{"cd", "pushd", "-C", "--directory", "--prefix", "--cwd", "--dir"}
	// syntaxChecks are the commands that only read the scripts which they are given.
	syntaxChecks = []string{"shellcheck ", "shfmt ", "sh -n ", "bash -n ", "zsh -n ", "node --check ", "node -c ", "php -l ", "ruby -c ", "perl -c "}

	// A directory has the product's code if its path has one of sourceDirs or it holds one of packageMarks, unless its path has one of toolDirs.
	sourceDirs   = []string{"src", "app", "lib", "cmd"}
	packageMarks = []string{"__init__.py", "pyproject.toml", "requirements.txt", packageFile, "go.mod"}
	toolDirs     = []string{"ci", "scripts", "tools", "hack", "check", "checks", "lint", "test", "tests"}
)

// Loaded returns those of the changed paths that the commands run or take their settings from, through any number of scripts.
// It reads the scripts in both trees, since CI may run either version.
func (c Config) Loaded(base, head change.Tree, changed []string) ([]string, error) {
	paths, err := base.Paths()
	if err != nil {
		return nil, err
	}
	s := search{
		trees: [2]change.Tree{base, head}, paths: map[string]bool{}, isManifest: glob.CompileIgnoringCase(manifests...).Match,
		loaded: map[string]bool{}, followed: map[source]bool{}, goals: map[string]bool{"SHELL": true}, // make itself uses that
	}
	for _, file := range slices.Concat(paths, changed) {
		s.paths[file] = true
	}
	for _, name := range slices.Sorted(maps.Keys(c.Reviewers)) {
		s.scan(source{isModel: c.Reviewers[name].Kind != Analyzer}, strings.Join(c.Reviewers[name].Command, " "))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Checks)) {
		s.scan(source{}, strings.Join(c.Checks[name].Command, " "))
	}
	s.scanTasks()
	s.loadSetupFiles()
	s.loadBuiltPrompts(c.Reviewers, changed)
	return slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !s.loaded[file] }), s.err
}

// search follows commands through the files that they load.
type search struct {
	trees      [2]change.Tree
	paths      map[string]bool
	isManifest func(string) bool

	loaded   map[string]bool
	followed map[source]bool
	// goals holds the words that may name a task to run, and tasks those of the loaded files that nothing has named yet.
	goals map[string]bool
	tasks []task
	err   error
}

// source is where some commands are written. Its file is empty for those of the configuration.
type source struct {
	file string
	// isModel is set under a model's command, which is given the change and so need name none of it.
	isModel bool
}

// isPartOf reports whether a file is in a script's own directory, and so helps it. That does not follow in the root, or for a
// program among the product's code, such as a server that a check starts.
func (s *search) isPartOf(script, file string) bool {
	dir := path.Dir(script)
	return strings.HasPrefix(file, dir+"/") && (!isProgram(script) || !s.hasProductCode(dir))
}

func (s *search) hasProductCode(dir string) bool {
	pathHas := func(names []string) bool {
		return slices.ContainsFunc(words.Split(dir), func(word string) bool { return slices.Contains(names, word) })
	}
	isPackage := slices.ContainsFunc(packageMarks, func(mark string) bool { return s.paths[path.Join(dir, mark)] })
	return (isPackage || pathHas(sourceDirs)) && !pathHas(toolDirs)
}

// scan loads the files that some commands run, or take their settings from.
func (s *search) scan(from source, text string) {
	dirs := []string{"."}
	for dir := path.Dir(from.file); dir != "."; dir = path.Dir(dir) {
		dirs = append(dirs, dir)
	}
	for _, command := range commandsIn(text) {
		for i, word := range command[1:] {
			if slices.Contains(changesDirectory, command[i]) {
				dirs = append(dirs, path.Join(path.Dir(from.file), word), word)
			}
		}
		if line := strings.Join(command, " "); words.HasAnyPrefix(line, syntaxChecks...) && !strings.Contains(line, "rcfile") {
			continue
		}
		s.scanRun(from, command, dirs)
		s.scanArguments(from, command, dirs)
	}
}

// scanRun loads what a command runs.
func (s *search) scanRun(from source, command, dirs []string) {
	run := ScriptsOf(command)
	// Without one of these, a name that comes first may be an item of a list.
	hasLoader := slices.ContainsFunc(run, func(word string) bool {
		return IsInterpreter(word) || word == "source" || slices.Contains(launchers, word)
	})
	for _, name := range run {
		if IsPackageRunner(name) {
			name = packageFile
		}
		for _, file := range s.filesOfProgram(from, name, command, dirs) {
			if hasTasks(file) {
				s.addGoals(command)
			}
			isRun := hasLoader || hasTasks(file) || isShell(file)
			if isRun || strings.HasPrefix(s.read(file)[0], "#!") {
				s.load(from, file)
			}
		}
	}
}

// filesOfProgram returns the files that a command runs by a name, which may be that of a module in Python or a package in Go.
func (s *search) filesOfProgram(from source, name string, command, dirs []string) (files []string) {
	files = s.resolve(name, dirs)
	switch line := strings.Join(command, " ") + " "; {
	case strings.Contains(line, " -m "+name+" "):
		module := "./" + strings.ReplaceAll(name, ".", "/")
		return slices.Concat(s.resolve(module+".py", dirs), s.resolve(module+"/__main__.py", dirs))
	case words.ContainsAny(line, "go run ", "go tool ") && name != "go":
		for _, dir := range s.dirsOfGoProgram(name, dirs) {
			files = append(files, s.filesOfGoProgram(from, dir, dirs)...)
		}
	}
	return files
}

// scanArguments loads the settings, shell libraries and modules that a command names.
func (s *search) scanArguments(from source, command, dirs []string) {
	before := ""
	for _, word := range command {
		if name, value, hasValue := strings.Cut(word, "="); hasValue {
			if before, word = name+"=", value; value == "" {
				continue
			}
		}
		isValue := strings.HasPrefix(before, "-") || strings.HasSuffix(before, "=") || before == "in"
		isConfig := isValue && givesConfig(before, word)
		for _, file := range s.resolve(word, dirs) {
			isNewOutput := givesOutput(before) && s.read(file)[0] == ""
			isSettings := !isProgram(file) && !isNewOutput
			isPlacedAsSettings := isSettings && (isValue || s.isPartOf(from.file, file))
			isPrompt := from.isModel && (isSettings || syntax.Of(file).IsDocumentation)
			isLoaded := isConfig || isPrompt || isPlacedAsSettings
			if (isLoaded || hasTasks(file)) && !s.isManifest(file) {
				s.load(from, file)
			}
		}
		s.loadModule(from, word, dirs, words.HasAnyPrefix(word, "./", "../") || command[0] == "from" || command[0] == "import")
		before = word
	}
}

// loadModule loads the part of a program that a word would import. All that a model's script imports is a part of it.
func (s *search) loadModule(from source, word string, dirs []string, isImport bool) {
	for _, file := range s.resolve(moduleFile(word, from.file), dirs) {
		if s.isPartOf(from.file, file) || from.isModel && isImport {
			s.load(from, file)
		}
	}
}

func givesConfig(option, value string) bool {
	return words.ContainsAny(option, "conf", "require") || strings.Contains(value, ".config.")
}

// givesOutput reports whether a word comes before the name of a file that a command writes.
func givesOutput(before string) bool {
	isOption := strings.HasPrefix(before, "-") && words.ContainsAny(strings.ToLower(before), "junit", "-out", "-report")
	return isOption || before == ">" || before == ">>"
}

// moduleFile returns the file that a word would import in a program, or "" in any other kind of script.
func moduleFile(word, program string) string {
	extension := path.Ext(program)
	switch {
	case !isProgram(program), strings.Contains(word, "*"):
		return ""
	case strings.Contains(word, "/"):
		return strings.TrimSuffix(word, extension) + extension
	}
	return strings.ReplaceAll(strings.Trim(strings.TrimSuffix(word, extension), "."), ".", "/") + extension
}

// resolve returns the files that a word may name from one of dirs. A glob names no tests.
func (s *search) resolve(word string, dirs []string) (files []string) {
	rest, isAnywhere := strings.CutPrefix(word, anyDirectory)
	isGlob := strings.Contains(word, "*")
	if !strings.ContainsAny(word, "./") && !hasTasks(word) || strings.Trim(rest, "*./") == "" {
		return nil
	}
	for _, dir := range dirs {
		name := path.Join(dir, rest)
		if s.paths[name] {
			files = append(files, name)
		} else if isGlob {
			files = append(files, s.matching(func(file string) bool {
				matches, _ := path.Match(name, file) // a word that is no pattern matches nothing
				return matches && !isInTestDir(file)
			})...)
		}
	}
	if files == nil && isAnywhere {
		return s.matching(func(file string) bool { return strings.HasSuffix(file, "/"+rest) })
	}
	return files
}

func (s *search) matching(matches func(string) bool) (files []string) {
	for file := range s.paths {
		if matches(file) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

func isInTestDir(file string) bool { return coordinator.IsTestPath(path.Dir(file) + "/") }

// isTestCase tells a test from a script that runs tests. A shell script is one only among tests, or beside the file that it is named for.
func (s *search) isTestCase(file string) bool {
	dir, name := path.Split(file)
	subject := dir + strings.NewReplacer("_test", "", "-test", "", ".test", "", "test_", "").Replace(name)
	isBesideSubject := subject != file && s.paths[subject]
	isPlacedAsTest := isProgram(file) || isBesideSubject || isInTestDir(file)
	return coordinator.IsTestPath(name) && isPlacedAsTest
}

// load notes a file, unless it is a test, and follows it.
func (s *search) load(from source, file string) {
	next := source{file, from.isModel}
	if s.followed[next] || s.isTestCase(file) {
		return
	}
	s.followed[next] = true
	texts := s.read(file)
	if path.Base(file) == packageFile {
		s.tasks = append(s.tasks, packageTasks(next, texts)...)
		return
	}
	s.loaded[file] = true
	for _, text := range slices.Compact(texts[:]) {
		if syntax.Of(file).IsDocumentation || change.IsBinary(text) {
			continue
		}
		if text = expandVariables(withoutComments(file, text)); hasTasks(file) {
			s.addTasks(next, text)
		} else {
			s.scan(next, text)
		}
	}
}

// read returns a file's text in each tree.
func (s *search) read(file string) (texts [2]string) {
	for i, tree := range s.trees {
		content, _, err := change.ReadFile(tree, file)
		if texts[i] = words.Decode(content); err != nil {
			s.err = err
		}
	}
	return texts
}

// isProgram reports whether a file may be source code, by being neither settings, a shell script nor a file of tasks.
func isProgram(file string) bool {
	extension := path.Ext(strings.TrimPrefix(path.Base(file), "."))
	return !slices.Contains(settingsExtensions, extension) && !isShell(file) && !hasTasks(file)
}

func isShell(file string) bool { return slices.Contains(shellExtensions, path.Ext(file)) }
