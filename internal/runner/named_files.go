package runner

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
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
}

// NamedFiles lists the files that make a command the reviewer that it is: each that it names and does not write, and
// those that its scripts name or import in turn. root is where the command runs.
func NamedFiles(command []string, root string) []NamedFile {
	s := fileSearch{root: root, seen: map[string]bool{}}
	for _, name := range inputsIn(command...) {
		for _, path := range placesOf(name, root, root) {
			s.add(name, path, "")
		}
		if program := scriptOnPath(name); program != "" {
			s.add(name, program, "")
		}
		if strings.ContainsAny(name, "./") { // as in python -m reviewers.ask
			s.addEach(modulesCalled(name, root), name)
		}
	}
	return s.found
}

// fileSearch collects NamedFiles.
type fileSearch struct {
	root  string
	found []NamedFile
	seen  map[string]bool
}

// add lists a file and, if it is a script, what that reads. namedIn is empty for a file that the command names.
func (s *fileSearch) add(name, path, namedIn string) {
	file := NamedFile{name, path}
	if namedIn != "" {
		file.Name += " (named in " + namedIn + ")"
	}
	s.found, s.seen[path] = append(s.found, file), true
	code, dir := syntax.Of(path).WithoutComments(scriptAt(path)), filepath.Dir(path)
	mayBeShell := slices.Contains([]string{"", ".sh", ".bash", ".zsh"}, filepath.Ext(path))
	for _, inner := range slices.Compact(slices.Sorted(slices.Values(inputsIn(code)))) {
		for _, place := range placesOf(inner, s.root, dir) {
			s.addIfThere(inner, place, name)
		}
		if mayBeShell {
			s.addIfThere(inner, scriptOnPath(inner), name)
		}
	}
	// A script that is a link imports from where it really is. An installed package is not followed.
	if target := files.Resolve(path); code != "" && !strings.Contains(target, "node_modules") {
		s.addEach(ImportsOf(code, filepath.Dir(target)), name)
	}
}

func (s *fileSearch) addEach(paths []string, namedIn string) {
	for _, path := range paths {
		s.addIfThere(filepath.Base(path), path, namedIn)
	}
}

func (s *fileSearch) addIfThere(name, path, namedIn string) {
	if s.seen[path] {
		return
	}
	s.seen[path] = true
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !IsSystemTool(path) {
		s.add(name, path, namedIn)
	}
}

// inputsIn is NamesIn, less each name that anything shows to be written.
func inputsIn(args ...string) (inputs []string) {
	read, written := NamesIn(args...)
	read = slices.DeleteFunc(read, func(name string) bool { return !strings.ContainsFunc(name, words.IsAlphanumeric) })
	for i, name := range read {
		before, after := read[max(i-1, 0)], read[min(i+1, len(read)-1)]
		isInWrittenVariable := slices.Contains(written, "$"+before) || slices.Contains(written, "${"+before+"}")
		isOpenedToWrite := before == "open" && slices.Contains([]string{"w", "a", "wb", "ab"}, after)
		isOutput := slices.Contains(written, name) || filepath.Ext(name) == ".log"
		if !isOutput && !isInWrittenVariable && !isOpenedToWrite {
			inputs = append(inputs, name)
		}
	}
	return inputs
}

// digestOfNamedFiles identifies the contents of a command's NamedFiles.
func digestOfNamedFiles(command []string, root string) string {
	hash := sha256.New()
	for _, file := range NamedFiles(command, root) {
		if text, ok := readRegular(file.Path, files.Document("a prompt")); ok {
			_, _ = fmt.Fprintf(hash, "%d:%s", len(text), text) // a hash never fails
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// quotedDirectory matches the end of a variable in quotes that a path goes on from, as in "$HOME"/prompt.md.
var quotedDirectory = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\$[\w{}]+)"/`) })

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
		for quoted := range strings.FieldsFuncSeq(quotedDirectory().ReplaceAllString(arg, "$1/"), isQuote) {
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

// scriptAt returns the text of a script, or "" for any other file.
func scriptAt(path string) string {
	text, _ := readRegular(path, files.Limit{What: "a script", Bytes: maxScript})
	if strings.HasPrefix(text, "#!") || isSourceCode(path) {
		return text
	}
	return ""
}

// placesOf returns the paths that a name may mean. One that starts with what only the shell knows, such as $(pwd),
// is looked for under root and dir.
func placesOf(name, root, dir string) []string {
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
	program, err := exec.LookPath(name)
	if err != nil || name != filepath.Base(name) || !strings.HasPrefix(files.Opening(files.Resolve(program)), "#!") {
		return ""
	}
	return program
}

// IsSystemTool reports whether a path leads to where the operating system has its own tools, such as sh and grep.
// Those are no part of a reviewer.
func IsSystemTool(path string) bool {
	_, err := os.Stat(path)
	return err == nil && slices.Contains([]string{"/bin", "/usr/bin"}, filepath.Dir(files.Resolve(path)))
}

// readRegular reads a regular file, unless it is over a limit.
func readRegular(path string, limit files.Limit) (text string, ok bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	text, err := files.ReadText(path, limit)
	return text, err == nil
}
