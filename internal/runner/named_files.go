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
	"github.com/gavel/gavel/internal/words"
)

// writesNextWord lists the words of a command after which comes a file that it writes. Such a file differs in every round.
var writesNextWord = []string{">", "tee", "-o", "--output", "--output-file", "--output-last-message", "--log", "--log-file", "--debug-file"}

// maxScript is the size of the largest script that is searched for names. A larger one is a bundled program.
const maxScript = 64 << 10

// NamedFile is a path at which a reviewer may read a file. There need be none.
type NamedFile struct {
	// Name is as the command has it. One that a script has is followed by the script's.
	Name, Path string
}

// NamedFiles lists the files that make a command the reviewer that it is: each that it names and does not write, and the
// prompts and shell scripts that those scripts name in turn. root is where the command runs.
func NamedFiles(command []string, root string) (named []NamedFile) {
	isSearched := map[string]bool{}
	var add func(name, namedBy, dir string)
	add = func(name, namedBy, dir string) {
		for _, path := range placesOf(name, root, dir) {
			if named = append(named, NamedFile{name + namedBy, path}); isSearched[path] {
				continue
			}
			isSearched[path] = true
			inScript, _ := NamesIn(scriptAt(path))
			for _, inner := range inScript {
				if isPromptOrScript(inner) {
					add(inner, " (named in "+name+")", filepath.Dir(path))
				}
			}
		}
	}
	read, written := NamesIn(command...)
	for _, name := range read {
		if !slices.Contains(written, name) {
			add(name, "", root)
		}
	}
	return named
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
	isWritten := false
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
			for word := range strings.FieldsFuncSeq(strings.ReplaceAll(quoted, ">", " > "), isSeparator) {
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
	if strings.HasPrefix(text, "#!") || slices.Contains([]string{".sh", ".py", ".js", ".mjs", ".ts", ".rb"}, filepath.Ext(path)) {
		return text
	}
	return ""
}

func isPromptOrScript(name string) bool {
	return slices.Contains([]string{".md", ".sh"}, filepath.Ext(name)) || words.ContainsAny(strings.ToLower(name), "prompt", "instruction")
}

// placesOf returns the paths that a name may mean. One that starts with what only the shell knows, such as $(pwd),
// is looked for under root and dir. Of the programs on the PATH only scripts count.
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
	if name != filepath.Base(name) {
		return paths
	}
	if program, err := exec.LookPath(name); err == nil && strings.HasPrefix(files.Opening(files.Resolve(program)), "#!") {
		return append(paths, program)
	}
	return paths
}

// readRegular reads a regular file, unless it is over a limit.
func readRegular(path string, limit files.Limit) (text string, ok bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	text, err := files.ReadText(path, limit)
	return text, err == nil
}
