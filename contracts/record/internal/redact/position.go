package redact

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel/gavel/internal/syntax"
)

// positionalFile is a kind of file that gives a password by its position on a line, with no mark of an assignment.
type positionalFile struct {
	// names holds the words of which the file's name must have one, between its dots and in any case.
	names []string
	// line matches a line that may hold one, as its last group. Its first group, if it has two, must name a secret.
	line func() *regexp.Regexp
}

var positionalFiles = [...]positionalFile{
	{[]string{"netrc", "_netrc", "authinfo"}, lazily(`(?:^|\s)password\s+"?([^\s"$]+)"?(?:\s|$)`)},
	{[]string{"pgpass"}, lazily(`^(?:(?:\\.|[^:\\])*:){4}([^\s$]+)\s*$`)},
	{[]string{"dockerfile", "containerfile"}, lazily(`^\s*(?i:ENV|ARG)\s+(\w+)(?:=|\s+)["']?([^\s"'$/=]+)["']?\s*$`)},
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// positionalFileOf returns the kind of the file at a path, or nil. A program such as pgpass.go only reads one.
func positionalFileOf(file string) *positionalFile {
	if syntax.Of("a" + path.Ext(file)).IsKnown() {
		return nil
	}
	for part := range strings.SplitSeq(strings.ToLower(path.Base(file)), ".") {
		for i := range positionalFiles {
			if slices.Contains(positionalFiles[i].names, part) {
				return &positionalFiles[i]
			}
		}
	}
	return nil
}

// scanPositions marks the passwords of such a file. Each line starts with margin bytes that are not the file's.
func (sc *scanner) scanPositions(kind *positionalFile, margin int) {
	end := 0
	for line := range strings.Lines(sc.text) {
		end += len(line)
		line = strings.TrimPrefix(line[min(margin, len(line)):], "\uFEFF")
		for _, groups := range kind.line().FindAllStringSubmatchIndex(line, -1) {
			from, to := groups[len(groups)-2], groups[len(groups)-1]
			isNamed := groups[2] == from || namesSecret(line[groups[2]:groups[3]])
			if isNamed && mayBePassword(line[from:to]) {
				start := end - len(line)
				sc.passwords = append(sc.passwords, span{start + from, start + to})
			}
		}
	}
}

func mayBePassword(word string) bool {
	isSetting := slices.Contains(switchWords, strings.ToLower(word)) || isPlaceholder(word)
	return len(word) >= minPassword && !isSetting && !HasMarker(word)
}

// scanWholeFile marks the one line of a file that is named after a secret. A diff has that line's old and new forms.
func (sc *scanner) scanWholeFile(margin int) {
	var lines []span
	end, kept := 0, 0
	for line := range strings.Lines(sc.text) {
		end += len(line)
		isRemoved := margin > 0 && line[0] == '-'
		line = strings.TrimLeft(line[min(margin, len(line)):], " \t\uFEFF")
		text := strings.TrimRight(line, " \t\r\n")
		if text == "" {
			continue
		}
		if lines = append(lines, span{end - len(line), end - len(line) + len(text)}); !isRemoved {
			kept++
		}
		if kept > 1 || len(lines)-kept > 1 {
			return
		}
	}
	for _, line := range lines {
		text := sc.text[line.start:line.end]
		isWord := !strings.Contains(text, " ") && (isOptionsPassword(text) || looksGenerated(text))
		name, _, hasEquals := strings.Cut(text, "=")
		if isSetting := hasEquals && namesSecret(name); !isSetting && (isWord || isPlainSecret(text)) {
			sc.passwords = append(sc.passwords, line)
		}
	}
}
