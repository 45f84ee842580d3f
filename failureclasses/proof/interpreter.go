package proof

import (
	"path"
	"slices"
	"strings"
)

var (
	// shells are the programs that read the syntax of sh. The C shells, fish, tclsh and pwsh do not.
	shells          = []string{"sh", "ash", "bash", "dash", "ksh", "mksh", "oksh", "posh", "yash", "zsh", "bats"}
	shellExtensions = []string{".sh", ".bash", ".zsh", ".ksh", ".bats"}
	// launchers start the program that is named after them, and launcherOptions are those of their options that take a value.
	launchers       = []string{"env", "busybox", "uv", "poetry", "npx", "run"}
	launcherOptions = []string{"-u", "--unset", "-C", "--chdir", "-P", "--with"}
)

// interpreterOf returns the program that a file's #! line starts, without its directory and version, or "".
func interpreterOf(content string) string {
	first, _, _ := strings.Cut(content, "\n")
	command, isScript := strings.CutPrefix(first, "#!")
	if !isScript {
		return ""
	}
	var previous string
	for word := range strings.FieldsSeq(strings.Replace(command, " -S", " ", 1)) {
		isSetting := word[0] == '-' || strings.Contains(word, "=") || slices.Contains(launcherOptions, previous)
		if name := path.Base(word); !isSetting && !slices.Contains(launchers, name) {
			return strings.TrimRight(name, "0123456789.-")
		}
		previous = word
	}
	return ""
}

func isShell(file, content string) bool {
	return slices.Contains(shellExtensions, path.Ext(file)) || slices.Contains(shells, interpreterOf(content))
}
