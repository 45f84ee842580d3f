package source

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Quote is one reading of quoted code: pieces without white space that must stand in that order,
// with anything between them.
type Quote []string

// Reading is one way to take what a reviewer quoted.
type Reading struct {
	// Code is the quoted code.
	Code Quote
	// Removed is set when the quote is a piece of a diff that has both sides. It is then the old side, and Code the new.
	Removed Quote
}

// HoldsCode reports whether there is anything in a quote to look for.
func HoldsCode(quote string) bool { return pieces(quote) != nil }

// Readings yields the ways to take a quote, the most literal first: as it is, then without fences,
// line-number gutters and diff markers. Most quotes are exact, so the later ones are worked out only if asked for.
func Readings(quote string) iter.Seq[Reading] {
	return func(yield func(Reading) bool) {
		literal := Reading{Code: pieces(quote)}
		if literal.Code == nil || !yield(literal) {
			return
		}
		tried := []Reading{literal}
		for _, r := range looseReadings(quote) {
			known := slices.ContainsFunc(tried, func(o Reading) bool { return slices.Equal(o.Code, r.Code) && slices.Equal(o.Removed, r.Removed) })
			if tried = append(tried, r); r.Code != nil && !known && !yield(r) {
				return
			}
		}
	}
}

func looseReadings(quote string) []Reading {
	var bare, ungutted, before, after strings.Builder
	removes := false
	for line := range strings.Lines(unwrap(quote)) {
		if patterns().elision.MatchString(line) {
			line = "...\n"
		}
		bare.WriteString(line)
		line = dropGutter(line)
		ungutted.WriteString(line)
		marker, rest := splitMarker(line)
		if marker != '+' {
			before.WriteString(rest)
		}
		if marker != '-' {
			after.WriteString(rest)
		}
		removes = removes || marker == '-'
	}
	readings := []Reading{{Code: pieces(bare.String())}, {Code: pieces(ungutted.String())}}
	old, current := pieces(before.String()), pieces(after.String())
	switch {
	case !removes:
		return append(readings, Reading{Code: current})
	case current == nil:
		return append(readings, Reading{Code: old})
	}
	return append(readings, Reading{Code: current, Removed: old}, Reading{Code: old, Removed: old})
}

var patterns = sync.OnceValue(func() (p struct{ elision, gutter *regexp.Regexp }) {
	// A line that stands for lines left out: "// ...", "# ... the rest", "[...]", or a diff's own headers.
	p.elision = regexp.MustCompile(`^[-+]?\s*(?:(?://|#|--|/\*|<!--|[\[(])\s*(?:\.\.\.|…)|@@ .*@@|\\ No newline)|^(?:--- a/|\+\+\+ b/|diff --git )`)
	// "12:", "L12 |", "> 12→", "a.go:12:", or a number alone before the code.
	p.gutter = regexp.MustCompile(`^\s*>?\s*(?:[^\s:]+\.\w+:|L|[Ll]ine )?\d+(?:-\d+)?(?:\s*[:|│→]|\.?\s)`)
	return p
})

// unwrap removes the code fence or backticks around a quote.
func unwrap(quote string) string {
	trimmed := strings.TrimSpace(quote)
	if strings.HasPrefix(trimmed, "```") && strings.Contains(trimmed, "\n") {
		_, trimmed, _ = strings.Cut(trimmed, "\n")
		return strings.TrimRight(trimmed, "`")
	}
	if strings.HasPrefix(trimmed, "`") && strings.HasSuffix(trimmed, "`") {
		return strings.Trim(trimmed, "`")
	}
	return quote
}

func dropGutter(line string) string {
	line += "\n" // a gutter may be all that a line holds
	return line[len(patterns().gutter.FindString(line)):]
}

// splitMarker takes the diff marker off a line, with any gutter that follows it.
func splitMarker(line string) (marker byte, rest string) {
	rest = strings.TrimLeft(line, " \t")
	if rest == "" || rest[0] != '+' && rest[0] != '-' {
		return ' ', line
	}
	if after := dropGutter(rest[1:]); len(after) < len(rest)-1 && strings.ContainsAny(rest[:len(rest)-len(after)+1], ":|│→") {
		return rest[0], after
	}
	return rest[0], rest[1:]
}

// pieces splits code at its elisions. Three dots that are really code match as an elision too.
func pieces(code string) (q Quote) {
	for piece := range strings.SplitSeq(strings.ReplaceAll(code, "…", "..."), "...") {
		if piece = string(squeeze(make([]byte, 0, 128), piece)); piece != "" {
			q = append(q, piece)
		}
	}
	return q
}

// squeeze appends text to out without its white space.
func squeeze(out []byte, text string) []byte {
	for i := 0; i < len(text); {
		c := text[i]
		if c < utf8.RuneSelf {
			if i++; c > ' ' {
				out = append(out, c)
			}
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !unicode.IsSpace(r) {
			out = append(out, text[i:i+size]...)
		}
		i += size
	}
	return out
}

// Size returns the number of bytes that the quote must match.
func (q Quote) Size() (n int) {
	for _, piece := range q {
		n += len(piece)
	}
	return n
}
