package config

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/internal/words"
)

// A test runner finds its settings with no command to name them. They name the code under test too, so only the keys
// that give code to run around the tests are followed.

var (
	// runnerSettings holds how the names of those files start.
	runnerSettings = []string{"jest.config.", "vitest.config.", "vitest.workspace.", "vite.config.", "playwright.config.", "ava.config.", ".mocharc."}
	// setupKey matches such a key and its value: a list, a call, a list in YAML or a word.
	setupKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:setupFiles\w*|globalSetup|globalTeardown|testEnvironment|testRunner|testResultsProcessor|reporters?|require|file)["']?\s*:` +
			`(\s*\[[^\]]*\]|\s*[\w.]+\([^)]*\)|(?:\s*- .*)+|\s*[^\s,}]*)`)
	})
)

// loadSetupFiles loads the files that test runners' settings have them run.
func (s *search) loadSetupFiles() {
	isPunctuation := func(r rune) bool { return strings.ContainsRune(" \t\r\n,[]()\"'`", r) }
	for _, settings := range s.matching(holdsRunnerSettings) {
		for _, text := range s.read(settings) {
			for _, match := range setupKey().FindAllStringSubmatch(runnerSettingsIn(settings, text), -1) {
				for word := range strings.FieldsFuncSeq(match[1], isPunctuation) {
					s.loadSetupFile(path.Join(path.Dir(settings), strings.TrimPrefix(word, "<rootDir>")))
				}
			}
		}
	}
}

func (s *search) loadSetupFile(name string) {
	for _, extension := range []string{"", ".js", ".cjs", ".mjs", ".ts"} {
		if s.paths[name+extension] {
			s.loaded[name+extension] = true
		}
	}
}

func holdsRunnerSettings(file string) bool {
	name := path.Base(file)
	return name == packageFile || words.HasAnyPrefix(name, runnerSettings...)
}

func runnerSettingsIn(file, text string) string {
	if path.Base(file) != packageFile {
		return withoutComments(file, text)
	}
	var keys map[string]jsontext.Value
	_ = json.Unmarshal([]byte(text), &keys, jsontext.AllowDuplicateNames(true)) // no runner starts with a file that cannot be read
	return string(slices.Concat(keys["jest"], keys["mocha"], keys["ava"]))
}
