package commandfiles

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// writesNextWord lists the words of a command after which comes a file that it writes. Such a file differs in every round.
var writesNextWord = []string{
	">", "tee", "-o", "--out", "--output", "--output-file", "--outputFile", "--output-last-message", "--log", "--log-file", "--debug-file",
	"--junitxml", "--junit-xml", "--junitfile", "--report-path", "-coverprofile",
}

// maxScript is the size of the largest script that is searched for names. A larger one is a bundled program.
const maxScript = 64 << 10

// NamedFile is a path at which a reviewer may read a file. There need be none.
type NamedFile struct {
	// Name is as the command has it. One that a script has is followed by the script's.
	Name, Path string
	// Word is the name alone, and Script the one that has it, or "" if the command does.
	Word, Script string
}

// Named lists each file that a command names and does not write, and the scripts, prompts and settings that its scripts name
// in turn. root is where the command runs.
func Named(command []string, root string) []NamedFile {
	s := fileSearch{root: root, seen: map[string]bool{}}
	for _, name := range withComputedPrompts(inputsIn(command...)) {
		for _, path := range placesOf(name, root, root) {
			s.add(NamedFile{Name: name, Path: path, Word: name})
		}
		if program := scriptOnPath(name); program != "" {
			s.add(NamedFile{Name: name, Path: program, Word: name})
		}
	}
	if i := slices.Index(command, "-m") + 1; i > 0 && i < len(command) { // as in python -m reviewers.ask
		module := filepath.Join(root, strings.ReplaceAll(command[i], ".", "/"))
		s.addInner(command[i], []string{module + ".py", filepath.Join(module, "__main__.py")}, command[0])
	}
	return s.found
}

// fileSearch collects Named.
type fileSearch struct {
	root  string
	found []NamedFile
	seen  map[string]bool
}

// add lists a file and, if it is a script, the scripts, prompts and settings that it names.
func (s *fileSearch) add(file NamedFile) {
	s.found, s.seen[file.Path] = append(s.found, file), true
	if !isOwnFile(file.Path) || !IsScript(file.Path) {
		return
	}
	code, _ := files.ReadText(file.Path, files.Limit{What: "a script", Bytes: maxScript})
	names := inputsIn(syntax.Of(file.Path).WithoutComments(code))
	for _, name := range withComputedPrompts(slices.Compact(slices.Sorted(slices.Values(names)))) {
		s.addInner(name, placesOf(name, s.root, filepath.Dir(file.Path)), file.Word)
	}
}

func (s *fileSearch) addInner(name string, paths []string, script string) {
	for _, path := range paths {
		if s.seen[path] || !isOwnFile(path) {
			continue
		}
		if IsScript(path) || hasPromptsName(path) || HasSettingsName(path) {
			s.add(NamedFile{Name: name + " (named in " + script + ")", Path: path, Word: name, Script: script})
		}
	}
}

// inputsIn is NamesIn, less each name that is also written.
func inputsIn(args ...string) []string {
	read, written := NamesIn(args...)
	return slices.DeleteFunc(read, func(name string) bool {
		return slices.Contains(written, name) || !strings.ContainsFunc(name, words.IsAlphanumeric)
	})
}

// withComputedPrompts adds to some names the prompts that may be put together from them, as "prompts" and "$DIR/$1.md" give
// prompts/*.md. Any name that is written out may be the directory.
func withComputedPrompts(names []string) []string {
	var extensions []string
	for _, name := range names {
		folder, base := path.Split(name)
		isComputed := base == path.Ext(base) || computedPart().MatchString(base)
		lacksFolder := folder == "" || folder == "/" || computedPart().MatchString(path.Base(folder))
		if isComputed && lacksFolder && slices.Contains(promptExtensions, path.Ext(base)) {
			extensions = append(extensions, path.Ext(base))
		}
	}
	all := slices.Clone(names)
	for _, extension := range slices.Compact(slices.Sorted(slices.Values(extensions))) {
		for _, name := range names {
			if path.Ext(name) == "" && !computedPart().MatchString(path.Base(name)) {
				all = append(all, path.Join(name, "*"+extension))
			}
		}
	}
	return all
}

// quotedPart matches a variable in quotes that is a part of a path, as in "$HOME"/prompt.md and prompts/"$1".md.
var quotedPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w/-])"(\$[\w{}]+)"|(\$[\w{}]+)"([/.])`) })

// NamesIn returns what may name a file, in some arguments or lines of shell.
func NamesIn(args ...string) (read, written []string) {
	isQuote := func(r rune) bool { return r == '"' || r == '\'' }
	isSeparator := func(r rune) bool { return isQuote(r) || strings.ContainsRune(" \t\r\n=<|;&()`@,", r) }
	isWritten, spaced := false, strings.NewReplacer("=>", " ", "->", " ", ">", " > ") // an arrow redirects nothing
	add := func(name string) {
		if isWritten {
			written = append(written, name)
		} else {
			read = append(read, name)
		}
	}
	for _, arg := range args {
		// A name with spaces is a whole argument or value, or is in quotes.
		for quoted := range strings.FieldsFuncSeq(quotedPart().ReplaceAllString(arg, "$1$2$3$4"), isQuote) {
			if value := quoted[strings.IndexByte(quoted, '=')+1:]; strings.Contains(value, " ") {
				add(value)
			}
			for word := range strings.FieldsFuncSeq(spaced.Replace(quoted), isSeparator) {
				if isOption := strings.HasPrefix(word, "-"); !isOption {
					add(word)
				}
				isWritten = slices.Contains(writesNextWord, word) || isWritten && word == "-a"
			}
		}
	}
	return read, written
}

// computedPart matches what is known only when a command runs: a variable, a field of a format, or a wildcard.
var computedPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\{[^{}]*\}|\$\w+|%s|\*`) })

// placesOf returns the paths that a name may mean. For one such as prompts/$1.md, those are all the prompts that fit it.
func placesOf(name, root, dir string) []string {
	paths := literalPlacesOf(name, root, dir)
	folder, base := path.Split(name)
	pattern := computedPart().ReplaceAllLiteralString(base, "*")
	isNarrow := folder != "" && path.Ext(pattern) != "" || isCalledPrompt(strings.ToLower(folder+pattern))
	if !isNarrow || !strings.Contains(pattern, "*") || slices.ContainsFunc(paths, isOwnFile) {
		return paths
	}
	for _, folder := range literalPlacesOf(folder, root, dir) {
		matches, _ := fs.Glob(os.DirFS(folder), pattern) // what is no pattern names no file
		for _, match := range matches {
			if match = filepath.Join(folder, match); hasPromptsName(match) && !HasOutputsName(match) {
				paths = append(paths, match)
			}
		}
	}
	return paths
}

// literalPlacesOf returns the paths that a name may mean with the environment's variables in it.
// One that starts with what only the shell knows, such as $(pwd), is looked for under root and dir.
func literalPlacesOf(name, root, dir string) []string {
	if rest, isAtHome := strings.CutPrefix(name, "~/"); isAtHome {
		name = "$HOME/" + rest
	}
	name = os.Expand(name, func(variable string) string {
		if strings.HasSuffix(variable, "PWD") {
			return root
		}
		return os.Getenv(variable)
	})
	paths := slices.Compact([]string{filepath.Join(root, name), filepath.Join(dir, name)})
	if filepath.IsAbs(name) && !words.HasAnyPrefix(name, "/dev/std", "/dev/fd/", "/proc/") {
		return append(paths, name)
	}
	return paths
}

// scriptOnPath returns the program on the PATH that has a bare name if that is a script, or else "".
func scriptOnPath(name string) string {
	if name != filepath.Base(name) {
		return ""
	}
	program, err := exec.LookPath(name)
	if err != nil || !strings.HasPrefix(files.Opening(files.Resolve(program)), "#!") {
		return ""
	}
	return program
}
