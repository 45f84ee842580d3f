package config

import (
	"path"
	"strings"

	"github.com/gavel/gavel/internal/pathparts"
	"github.com/gavel/gavel/internal/syntax"
)

// loadBuiltPrompts loads each changed prompt or file of settings whose path the models' scripts can put together from parts.
func (s *search) loadBuiltPrompts(reviewers map[string]Reviewer, changed []string) {
	parts, starts := pathparts.New(nil), map[string]bool{"": true}
	for _, reviewer := range reviewers {
		if reviewer.Kind != Analyzer {
			parts.AddWords(pathparts.New(reviewer.Command).Words()...)
		}
	}
	for script := range s.followed {
		isForAllTasks := hasTasks(script.file) || path.Base(script.file) == packageFile
		if !script.isModel || isForAllTasks || syntax.Of(script.file).IsDocumentation {
			continue
		}
		for _, text := range s.read(script.file) {
			parts.AddCode(syntax.NameOfLanguage(script.file, text), text)
		}
		for dir := path.Dir(script.file); dir != "."; dir = path.Dir(dir) {
			starts[dir+"/"] = true
		}
	}
	for _, file := range changed {
		for start := range starts {
			rest, isBelow := strings.CutPrefix(file, start)
			if isBelow && parts.Build(rest) && s.mayBePrompt(file) {
				s.loaded[file] = true
			}
		}
	}
}

func (s *search) mayBePrompt(file string) bool {
	return !syntax.Of(file).KnowsAllStrings && !s.isManifest(file)
}
