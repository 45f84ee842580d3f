// Package plan says which slices of a piece of work can be built side by side.
//
// Read takes the cards as teams write them, in markdown. Schedule puts them in waves, so that no two slices of a wave
// depend on each other or can touch one file, and reports what is wrong with the plan. Neither reads a file.
package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel/gavel/findings"
	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// Source is one file of a plan.
type Source struct {
	// Name is where problems are said to be. It also gives the id of a card whose front matter has none.
	Name string
	Text string
}

// Slice is one card of a plan.
type Slice struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Files holds the paths and globs that the card declares. With none, it is not proven independent of any slice.
	Files []string `json:"files"`
	// Needs holds the ids of the slices that it depends on, in the plan's order.
	Needs []string `json:"needs"`
	// Minutes is 0 when the card has no budget.
	Minutes int `json:"minutes,omitzero"`
	// File and Line are where the card starts.
	File string `json:"file"`
	Line int    `json:"line"`
	// Text is the whole card, as markdown.
	Text string `json:"-"`
}

// Globs returns the slice's files as gavel's globs, in which a name with no wildcard starts at the root.
func (s *Slice) Globs() []string {
	globs := make([]string, len(s.Files))
	for i, file := range s.Files {
		globs[i] = glob.FromRoot(file)
	}
	return globs
}

// Plan is the cards of one or more files.
type Plan struct {
	slices []*slice
	// byKey maps the key of an id to its slice.
	byKey    map[string]*slice
	problems []Problem
	notes    []string
	links    []link
	// rankings holds the orders that its structure gives, and indexes the lists and groups that are taken to give none.
	rankings, indexes []ranking
	// known is the result of knownIDs, which every problem about an id repeats.
	known string
}

// sourceFile is a Source that has been read.
type sourceFile struct {
	card.File
	name   string
	slices []*slice
}

// slice is a Slice with what scheduling needs.
type slice struct {
	Slice
	position int
	card     *card.Card
	source   *sourceFile
	needs    []need
	// namesOthers holds the lines of its prose that name another slice, and may be about that one.
	namesOthers []int
	// aloneLine is the line, if any, on which it says that nothing is built beside it.
	aloneLine int
	// hasUnknownNeed is set when it depends on something that is not in the plan, so that it can never start.
	hasUnknownNeed bool
}

// need is a dependency, with the line of the card that declares it.
type need struct {
	on   *slice
	line int
}

// Read reads the cards of a plan. What it cannot understand is among the problems that Schedule reports.
// An error means that the plan has more than a million dependencies, or as many files that cards take from each other.
func Read(sources ...Source) (*Plan, error) {
	p := &Plan{byKey: map[string]*slice{}}
	if len(sources) == 0 {
		sources = []Source{{}}
	}
	files := make([]*sourceFile, len(sources))
	for i, source := range sources {
		files[i] = p.readSource(source)
	}
	if err := p.shareFiles(); err != nil {
		return p, err
	}
	return p, newResolver(p).resolve(files...)
}

func (p *Plan) readSource(source Source) *sourceFile {
	file := &sourceFile{File: card.Read(source.Name, source.Text), name: source.Name}
	for _, u := range file.Unread {
		p.problems = append(p.problems, Problem{Code: UnreadCard, File: source.Name, Message: u.Message, Next: u.Next}.at(file.Lines, u.Line))
	}
	if len(file.Cards) == 0 {
		p.problems = append(p.problems, Problem{
			Code: EmptyPlan, File: source.Name, Message: "This file holds no card.",
			Next: `Write each card as a heading that starts with an id, such as "### S1 Title", over a line with the label "Files:" or "Depends on:". An id has a digit.`,
		})
	}
	for _, c := range file.Cards {
		s := &slice{position: len(p.slices), card: c, source: file}
		s.Slice = Slice{ID: c.ID, Title: c.Title, Files: distinct(c.Files), Needs: []string{}, Minutes: c.Minutes, File: source.Name, Line: c.Line, Text: c.Text}
		if first := p.byKey[card.Key(c.ID)]; first != nil {
			message := fmt.Sprintf("The id %s is already taken, at %s:%d.", short(c.ID), first.File, first.Line)
			p.problems = append(p.problems, s.problem(DuplicateID, c.Line, message, "Give this card an id of its own."))
			continue
		}
		p.byKey[card.Key(c.ID)], p.slices = s, append(p.slices, s)
		file.slices = append(file.slices, s)
	}
	return file
}

// shareFiles gives each slice the files of those that it names among its own, as in "S1's files".
func (p *Plan) shareFiles() error {
	total := 0
	for _, s := range p.slices {
		if len(s.card.FilesOf) == 0 {
			continue
		}
		seen := map[*slice]bool{s: true}
		for ids := slices.Clone(s.card.FilesOf); len(ids) > 0; ids = ids[1:] {
			if owner := p.lookUp(ids[0]); owner != nil && !seen[owner] {
				seen[owner], ids, s.Files = true, append(ids, owner.card.FilesOf...), append(s.Files, owner.card.Files...)
				total += len(owner.card.Files) + len(owner.card.FilesOf)
			}
		}
		if s.Files = distinct(s.Files); total > maxPairs {
			return errors.New("the cards take more than a million files from each other; list each card's own")
		}
	}
	return nil
}

func (p *Plan) find(id string) (*slice, error) {
	if s := p.lookUp(id); s != nil {
		return s, nil
	}
	return nil, fmt.Errorf("no card has the id %q; %s", id, p.knownIDs())
}

// lookUp returns the slice that an id names, with or without a noun as in "Task 2", or nil.
func (p *Plan) lookUp(id string) *slice {
	if s := p.byKey[card.Key(id)]; s != nil {
		return s
	}
	if noun, rest, _ := strings.Cut(strings.TrimSpace(id), " "); card.Noun(noun) != "" {
		return p.byKey[card.Key(rest)]
	}
	return nil
}

func (p *Plan) knownIDs() string {
	if p.known == "" {
		p.known = "the plan has " + cmp.Or(short(words.Some(ids(p.slices), 6)), "no cards")
	}
	return p.known
}

func distinct(texts []string) []string {
	seen, kept := make(map[string]bool, len(texts)), []string{}
	for _, text := range texts {
		if !seen[text] {
			seen[text], kept = true, append(kept, text)
		}
	}
	return kept
}

// short bounds a text that a problem quotes, so that a report grows no faster than the plan.
func short(text string) string { return findings.Shorten(text, 200) }
