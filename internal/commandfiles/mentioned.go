package commandfiles

import (
	"path/filepath"
	"strings"

	"github.com/gavel/gavel/internal/pathparts"
	"github.com/gavel/gavel/internal/words"
)

// addMentioned lists the documents and settings that the text of a file in dir mentions, as in "follow docs/style.md" and "*.md".
// A model may read those for its instructions. Code that is mentioned is taken for what is under review.
func (s *search) addMentioned(text, dir string) {
	names := pathparts.InputsIn(text)
	for _, name := range names {
		name = strings.Trim(name, ".:!?[]{}")
		if !isSettingsOrPrompt(name) {
			continue
		}
		for _, place := range placesOf(name, s.Root, dir) {
			for _, path := range glob(filepath.Dir(place), filepath.Base(place)) {
				s.addDocument(filepath.Join(filepath.Dir(name), filepath.Base(path)), path)
			}
		}
	}
}

func (s *search) addDocument(name, path string) {
	if IsFile(path) && !words.ContainsAny(filepath.ToSlash(path), "/.gavel/", "/.gavel.") { // what those hold for a reviewer is in its packet
		s.add(File{Name: name, Path: path, IsRelative: s.Has(path), MayBeReviewed: s.Has(path)})
	}
}
