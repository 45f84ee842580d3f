package config

import (
	"path"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/pathparts"
	"github.com/gavel/gavel/internal/syntax"
)

// loadBuiltPrompts loads each changed file of a reviewer whose path the models' scripts can put together from parts.
func (s *search) loadBuiltPrompts(reviewers map[string]Reviewer, changed []string) {
	parts, starts := pathparts.New(nil), map[string]bool{"": true}
	for _, reviewer := range reviewers {
		if reviewer.Kind != Analyzer {
			parts.AddWords(pathparts.New(reviewer.Command).Words()...)
		}
	}
	var scripts []string
	for script := range s.followed {
		isForAllTasks := hasTasks(script.file) || path.Base(script.file) == packageFile
		if !script.isModel || isForAllTasks || syntax.Of(script.file).IsDocumentation {
			continue
		}
		for _, text := range s.read(script.file) {
			parts.AddCode(syntax.NameOfLanguage(script.file, text), text)
		}
		scripts = append(scripts, script.file)
		for dir := path.Dir(script.file); dir != "."; dir = path.Dir(dir) {
			starts[dir+"/"] = true
		}
	}
	for _, file := range changed {
		for start := range starts {
			rest, isBelow := strings.CutPrefix(file, start)
			isBuilt := isBelow && parts.Build(rest) && !parts.MayBeOutput(rest)
			if isBuilt && s.mayBeOfReviewer(file, scripts) {
				s.loaded[file] = true
			}
		}
	}
}

// mayBeOfReviewer takes source code for what is under review, unless it is in the directory of one of the scripts.
func (s *search) mayBeOfReviewer(file string, scripts []string) bool {
	if syntax.Of(file).KnowsAllStrings {
		return slices.ContainsFunc(scripts, func(script string) bool { return s.isPartOf(script, file) })
	}
	return !s.isManifest(file)
}
