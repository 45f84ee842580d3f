package testreport

import (
	"slices"
	"strings"
)

// An excerpt is at most excerptLines lines of lineBytes each, and one test takes at most entryLines of them.
const (
	excerptLines = 20
	entryLines   = 8
	lineBytes    = 240
)

// excerptOf shows the start of what each entry printed, under its title.
func excerptOf(entries []entry) string {
	var lines []string
	for _, e := range entries {
		own := firstLines(e.output, min(entryLines, excerptLines-len(lines)-1))
		if len(own) > 0 {
			lines = append(lines, shorten(e.title)+":")
		}
		for _, line := range own {
			lines = append(lines, "  "+strings.TrimSpace(line))
		}
	}
	return strings.Join(lines, "\n")
}

func firstLines(text string, n int) (lines []string) {
	for line := range strings.Lines(text) {
		if len(lines) >= n {
			break
		}
		if line = shorten(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// lastLines returns the end of a program's output, where it says why it stopped.
func lastLines(text string, n int) (lines []string) {
	for text != "" && len(lines) < n {
		start := strings.LastIndexByte(text[:len(text)-1], '\n') + 1
		if line := shorten(text[start:]); line != "" {
			lines = append(lines, line)
		}
		text = text[:start]
	}
	slices.Reverse(lines)
	return lines
}

// shorten cuts a long line between words, since half a secret would no longer be recognized and redacted.
func shorten(line string) string {
	line = strings.TrimRight(line, " \t\r\n")
	if len(line) > lineBytes {
		line = line[:strings.LastIndexAny(line[:lineBytes], " \t\"',;()")+1] + "..."
	}
	return strings.ToValidUTF8(line, "\uFFFD")
}
