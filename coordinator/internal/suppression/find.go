// Package suppression finds the comments and annotations that silence analyzers, and tells which of them a change answers for.
// What it knows of each analyzer is a row of the table in marks.go.
package suppression

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gavel/gavel/coordinator/internal/source"
	"github.com/gavel/gavel/internal/syntax"
	"github.com/gavel/gavel/internal/words"
)

// Comment is one suppression.
type Comment struct {
	// Text is the suppression as it is written.
	Text string
	// Lines is where it is, and Covers the code that it applies to.
	Lines, Covers source.Span
	// Rules is empty when it silences all of them. They are in lower case.
	Rules []string
	// IsNew is set when the change adds it, widens it or moves it up. Gained lists the lines that it newly applies to, which
	// for one that runs to the end of its file are not told.
	IsNew  bool
	Gained []int

	family *family
	reach  reach
	// isOpen is set when it runs to the end of its file.
	isOpen bool
}

// IsBlock reports whether it applies to several lines, and has an end.
func (c *Comment) IsBlock() bool {
	return !c.isOpen && (c.reach == block || c.Covers.Last > c.Covers.First)
}

// MayBeReported reports whether some analyzers list the findings that it silences.
func (c *Comment) MayBeReported() bool { return c.reach != wholeFile }

// IsForSecrets reports whether its line may hold a secret.
func (c *Comment) IsForSecrets() bool { return c.family.place == besideKeys }

// includes reports whether c silences every rule that other does.
func (c *Comment) includes(other *Comment) bool {
	isMissing := func(rule string) bool { _, found := slices.BinarySearch(c.Rules, rule); return !found }
	hasItsRules := c.Rules == nil || other.Rules != nil && !slices.ContainsFunc(other.Rules, isMissing)
	return c.family == other.family && hasItsRules
}

// version is a file before or after a change.
type version struct {
	comments []*Comment
	// code is its text without comments and suppressions.
	code *source.Text
	// lines describes each line of code, from 1.
	lines  []codeLine
	inFile fileLines
}

type codeLine struct {
	// key is the same for two lines that differ only in layout.
	key    string
	indent int
	// hasCode is set when it has more than braces, and isAttribute when that is an annotation of the code below.
	hasCode, isAttribute bool
}

func newVersion(code string) version {
	v := version{code: source.New(code)}
	v.lines = make([]codeLine, v.code.Len()+2)
	for n := 1; n <= v.code.Len(); n++ {
		text := v.code.Lines(source.Span{First: n, Last: n})
		key := withoutLayout(text)
		v.lines[n] = codeLine{
			key: key, indent: len(text) - len(strings.TrimLeft(text, " \t")),
			hasCode: strings.Trim(key, "{}") != "", isAttribute: words.HasAnyPrefix(key, "@", "#["),
		}
		if len(key) > source.KeyLength {
			v.lines[n].key = digest(key)
		}
	}
	return v
}

// read finds the suppressions in a file that an analyzer may obey. isAnalyzed is set when it is code, whatever its path.
func read(file, content string, a Analyzer, isAnalyzed bool) version {
	name := syntax.NameOfLanguage(file, content)
	var inFile fileLines
	if extension(name) == ".ipynb" {
		name = ".py"
		content, inFile = codeOfCells(content)
	}
	present := a.familiesNamedIn(content, cmp.Or(extension(name), name))
	if present == nil {
		return version{}
	}
	language := syntax.Of(name).Doubting()
	isCode := !language.IsDocumentation && (isAnalyzed || !isData(file))
	s := newScanner(content, language)
	if isDoubtful := inFile != nil || mayHaveCodeInStrings(name, content); isDoubtful && isCode {
		s.addPossibleComments(language)
	}
	for _, f := range present {
		if mayBeForProse := f.tools == anyTool && language.IsDocumentation; isCode || f.place == besideKeys || mayBeForProse {
			s.find(f, isCode)
		}
	}
	if s.found == nil {
		return version{}
	}
	v := newVersion(string(s.code))
	v.inFile = inFile
	slices.SortStableFunc(s.found, func(a, b *Comment) int { return cmp.Compare(a.Lines.First, b.Lines.First) })
	v.cover(s.found)
	return v
}

func extension(file string) string { return strings.ToLower(path.Ext(file)) }

// isData reports whether a file only holds samples of code, as a test's data does.
func isData(file string) bool {
	isDataDir := func(dir string) bool {
		return slices.Contains([]string{"testdata", "test_data", "test-data", "fixtures", "__fixtures__", "__snapshots__"}, dir)
	}
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), isDataDir) ||
		slices.Contains([]string{".txt", ".txtar", ".patch", ".diff", ".snap", ".golden", ".log", ".csv", ".jsonl", ".sarif"}, extension(file))
}

// scanner holds one file, with the kind of each of its bytes.
type scanner struct {
	content string
	kinds   []syntax.Kind
	// code is content with spaces in place of comments and of what has been found.
	code []byte
	// comments holds the offsets at which each starts and ends, and lineEnds that of each line's ending.
	comments [][2]int
	lineEnds []int
	found    []*Comment
	// taken holds the offsets at which those start, and hasOne their lines.
	taken, hasOne map[int]bool
}

func newScanner(content string, language syntax.Language) *scanner {
	s := &scanner{content: content, code: []byte(content), kinds: make([]syntax.Kind, 0, len(content))}
	s.taken, s.hasOne = map[int]bool{}, map[int]bool{}
	for token := range language.Tokens(content) {
		at := len(s.kinds)
		for i := range len(token.Text) {
			if s.kinds = append(s.kinds, token.Kind); token.Text[i] == '\n' {
				s.lineEnds = append(s.lineEnds, at+i)
			}
		}
		if token.Kind == syntax.Comment {
			s.comments = append(s.comments, [2]int{at, len(s.kinds)})
			s.blank(at, len(s.kinds))
		}
	}
	return s
}

// longFormatString matches the start of one that may hold a comment of Python.
var longFormatString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)[ft]r?(?:"""|''')`) })

// mayHaveCodeInStrings is false only where gavel is sure what is a string. A template holds code, and markup stray quotes.
func mayHaveCodeInStrings(name, content string) bool {
	if strings.HasPrefix(extension(name), ".py") {
		return longFormatString().MatchString(content)
	}
	return extension(name) != ".go"
}

// addPossibleComments adds a comment at each of the language's marks, wherever it stands. One ends at the next such mark, if not before.
func (s *scanner) addPossibleComments(language syntax.Language) {
	for _, marks := range [...][2]string{{"//", "\n"}, {"#", "\n"}, {"/*", "*/"}, {"<!--", "-->"}} {
		if strings.TrimSpace(language.WithoutComments(marks[0]+" a"+marks[1])) != "" {
			continue
		}
		at := 0
		for piece := range strings.SplitSeq(s.content, marks[0]) {
			if text, _, _ := strings.Cut(piece, marks[1]); at > 0 {
				s.comments = append(s.comments, [2]int{at - len(marks[0]), at + min(len(piece), len(text)+len(strings.TrimSpace(marks[1])))})
			}
			at += len(piece) + len(marks[0])
		}
	}
}

func (s *scanner) blank(from, to int) {
	for i := from; i < to; i++ {
		if s.code[i] != '\n' {
			s.code[i] = ' '
		}
	}
}

func (s *scanner) lineAt(offset int) int {
	i, _ := slices.BinarySearch(s.lineEnds, offset)
	return i + 1
}

// keyLike matches what a scanner might take for a secret.
var keyLike = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(words.Redacted + `|[\w+/-]{9}\d|\d[\w+/-]{9}`)
})

// find adds the suppressions of one family.
func (s *scanner) find(f *family, isCode bool) {
	switch f.place {
	case inComments:
		for _, comment := range s.comments {
			s.match(f, comment[0], comment[1], func(int) bool { return true })
		}
	case inCode:
		s.match(f, 0, len(s.content), func(at int) bool { return s.kinds[at] == syntax.Code })
	case inStrings:
		s.match(f, 0, len(s.content), func(at int) bool { return s.kinds[at] == syntax.String || s.kinds[at] == syntax.Docstring })
	case besideKeys:
		from := 0
		for line := range strings.Lines(s.content) {
			hasKey := sync.OnceValue(func() bool { return keyLike().MatchString(line) })
			s.match(f, from, from+len(line), func(at int) bool { return isCode && s.kinds[at] == syntax.Comment || hasKey() })
			from += len(line)
		}
	}
}

// match adds the suppressions between two offsets that start where counts allows.
func (s *scanner) match(f *family, from, to int, counts func(offset int) bool) {
	text := s.content[from:to]
	if !strings.Contains(strings.ToLower(text), f.name) {
		return
	}
	for _, form := range f.forms {
		for _, m := range form.pattern().FindAllStringSubmatchIndex(text, -1) {
			isFound := s.taken[from+m[0]] || f.tools == anyTool && s.hasOne[s.lineAt(from+m[0])]
			if isFound || !counts(from+m[0]) {
				continue
			}
			c := &Comment{family: f, reach: form.reach, Text: strings.Join(strings.Fields(text[m[0]:m[1]]), " ")}
			if rules := m[len(m)-2:]; len(m) > 2 && rules[0] >= 0 {
				c.Rules = splitRules(text[rules[0]:rules[1]])
			}
			c.Lines = source.Span{First: s.lineAt(from + m[0]), Last: s.lineAt(from + m[1] - 1)}
			s.blank(from+m[0], from+m[1])
			s.taken[from+m[0]], s.hasOne[c.Lines.First], s.found = true, true, append(s.found, c)
		}
	}
}

// splitRules returns the sorted names in a list, or nil if it stands for all rules.
func splitRules(text string) []string {
	rules := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;"'(){}[]`, c) })
	if len(rules) == 0 || slices.Contains(rules, "all") {
		return nil
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// maxReach bounds the lines that are compared for one suppression. A longer block counts as running to the end of its file.
const maxReach = 1000

// cover works out the code that each suppression applies to, and keeps all but the ends of blocks.
func (v *version) cover(found []*Comment) {
	var open []*Comment
	for _, c := range found {
		if c.reach == lineOrBlock {
			if c.reach = block; v.lines[c.Lines.First].hasCode {
				c.reach = ownLine
			}
		}
		switch c.Covers = c.Lines; c.reach {
		case nextLine:
			line := v.firstCode(c.Lines.Last + 1)
			c.Covers = source.Span{First: line, Last: line}
		case statement:
			c.Covers = v.statementFrom(c.Lines.First)
		case block:
			c.Covers.Last, c.isOpen, open = v.code.Len(), true, append(open, c)
		case wholeFile:
			c.Covers, c.isOpen = source.Span{First: 1, Last: v.code.Len()}, true
		case end:
			open = slices.DeleteFunc(open[max(len(open)-maxReach, 0):], func(start *Comment) bool {
				if c.includes(start) {
					start.Covers.Last, start.isOpen = c.Lines.Last, c.Lines.Last-start.Lines.First > maxReach
				}
				return c.includes(start)
			})
			continue
		default:
		}
		v.comments = append(v.comments, c)
	}
}

// firstCode returns the first line from one on that has code other than an attribute, or failing that the line itself.
func (v *version) firstCode(from int) int {
	for line := from; line <= min(from+maxReach, v.code.Len()); line++ {
		if v.lines[line].hasCode && !v.lines[line].isAttribute {
			return line
		}
	}
	return from
}

func (v *version) statementFrom(from int) source.Span {
	first := v.firstCode(from)
	span, outer := source.Span{First: first, Last: first}, v.lines[first].indent
	for line := first + 1; line <= min(first+maxReach, v.code.Len()); line++ {
		switch {
		case v.lines[line].key == "":
		case v.lines[line].indent <= outer:
			return span
		default:
			span.Last = line
		}
	}
	return span
}
