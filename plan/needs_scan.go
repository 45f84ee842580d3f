package plan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gavel/gavel/internal/glob"
	"github.com/gavel/gavel/internal/words"
	"github.com/gavel/gavel/plan/internal/card"
)

// rangeToken is the token for each way to write a range between two ids.
const rangeToken = "to"

// maxID is the most bytes that the first id of a range may have.
const maxID = 64

// tokens returns the words in ASCII and the round brackets of text. An id is one word.
func tokens(text string) []string { return slices.DeleteFunc(tokensInAnyScript(text), isOtherScript) }

func isOtherScript(token string) bool { return token[0] > unicode.MaxASCII }

// tokensInAnyScript is tokens with each run of other letters too. A script with no letter case may have no spaces, so there each letter is one.
func tokensInAnyScript(text string) (found []string) {
	var spaced strings.Builder
	wasCased := false
	for _, r := range norm.NFC.String(text) {
		isOther := r > unicode.MaxASCII && unicode.IsLetter(r)
		isCased := isOther && unicode.SimpleFold(r) != r
		if isCased != wasCased {
			spaced.WriteByte(' ')
		}
		switch wasCased = isCased; {
		case strings.ContainsRune("–—‒―−…~～〜", r):
			spaced.WriteString(" - ")
		case isCased, card.IsIDRune(r):
			spaced.WriteRune(r)
		case isOther, r == '(', r == ')':
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteByte(' ')
		}
	}
	isArrow := strings.Contains(text, "->")
	for word := range strings.FieldsSeq(strings.ReplaceAll(spaced.String(), "..", " - ")) {
		if word == "-" && !isArrow || slices.Contains([]string{"to", "through", "thru", "until"}, strings.ToLower(word)) {
			word = rangeToken
		}
		if word = strings.Trim(word, "._-"); word != "" {
			found = append(found, word)
		}
	}
	return found
}

// addedInBrackets matches what looks like a remark and is one more dependency: "S1 (and the backfill)".
var addedInBrackets = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\((?:and|plus|also) ([^()]*)\)`) })

// linkToCard matches a link to a heading that starts with an id, and captures that: [the cache](#s2-cache-layer).
var linkToCard = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[[^\]\d]*\]\(#([a-z]+-?\d+)(?:-[a-z-][^)]*)?\)`) })

// shortenedID matches an id and, after a slash, only the end of another: S2a/b, PAY-102/103.
var shortenedID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b([A-Za-z][\w.-]*?)(?:(\d+)/(\d+[a-z]?)|(\d+)([a-z])/([a-z]))\b`)
})

// withWholeIDs writes out each shortenedID.
func withWholeIDs(text string) string {
	for before := ""; before != text && strings.Contains(text, "/"); {
		before, text = text, shortenedID().ReplaceAllString(text, "$1$2$4$5, $1$3$4$6")
	}
	return text
}

// scanner reads the entries of one line of dependencies.
type scanner struct {
	*resolver
	*references
	from *slice
	// noun is the one before the last id. It also goes with those that follow: "Waves 1, 2".
	noun string
}

// add adds to what the line refers to. Past maxPairs the plan is refused, so it adds no more.
func (sc *scanner) add(list ...*slice) {
	if len(sc.cards) <= maxPairs {
		sc.cards = append(sc.cards, list...)
	}
}

// readEntry reads what is between two commas. With mustBeID, an entry that names nothing is unknown, and no remark.
func (sc *scanner) readEntry(entry string, mustBeID bool) {
	entry = strings.Trim(entry, " .[]\"'")
	if s := sc.lookUp(entry); s != nil && !card.IsGroupNoun(sc.noun) && !startsWithGroup(entry) {
		sc.add(s)
		return
	}
	if chapter := sc.groups[card.Key(entry)]; chapter != nil && sc.noun == "" { // 1 is over 1.1 and 1.2
		sc.add(without(chapter, sc.from)...)
		return
	}
	phrase := words.Phrase(entry)
	if titled := sc.titled(phrase); phrase == "" || titled != nil {
		sc.add(titled...)
		return
	}
	before := len(sc.cards) + len(sc.unknown)
	sc.readFile(entry)
	isCollective := sc.readCollective(phrase)
	all := tokens(entry)
	sc.readIDs(all)
	sc.readTitles(entry)
	if isCollective || len(sc.cards)+len(sc.unknown) > before {
		sc.noteOtherParts(entry)
		return
	}
	// "2" where the ids are S1 and S2 is a mistake. So is one word, where the ids are words.
	isLoneID := len(all) == 1 && (words.IsNumber(all[0]) || !card.HasDigit(sc.from.ID))
	if mustBeID || isLoneID {
		sc.unknown = append(sc.unknown, entry)
	} else {
		sc.remarks = append(sc.remarks, entry)
	}
}

// noteOtherParts takes for a remark each part of an entry that names no slice, as in "S1 and the new cache".
func (sc *scanner) noteOtherParts(entry string) {
	entry, _, _ = strings.Cut(entry, "(")
	if parts := strings.Split(strings.NewReplacer(" + ", " and ", " & ", " and ").Replace(entry), " and "); len(parts) > 1 {
		for _, part := range parts {
			if !card.HasDigit(part) && sc.scan(sc.from, part, false).cards == nil {
				sc.remarks = append(sc.remarks, strings.TrimSpace(part))
			}
		}
	}
}

// readFile reads an entry that is a file which other cards declare.
func (sc *scanner) readFile(entry string) {
	if name := strings.Trim(entry, "`"); glob.IsFileName(name) {
		sc.add(without(sc.declaring()[name], sc.from)...)
	}
}

// titled returns the slices that have a title, or that are in the section which has it.
func (sc *scanner) titled(phrase string) []*slice {
	if phrase == "" {
		return nil
	}
	if exact := sc.named[phrase]; len(exact) > 1 {
		return without(exact, sc.from)
	} else if exact != nil {
		return exact
	}
	bare := strings.TrimPrefix(phrase, "the ")
	if at := strings.LastIndexByte(bare, ' '); at > 0 && card.Noun(bare[at+1:]) != "" {
		bare = bare[:at] // "the store slice"
	}
	for _, found := range [][]*slice{sc.named[bare], sc.sections[bare]} {
		if len(found) > 0 && !slices.Contains(found, sc.from) {
			return found
		}
	}
	return nil
}

func startsWithGroup(entry string) bool {
	first, _, _ := strings.Cut(entry, " ")
	return card.IsGroupNoun(card.Noun(first))
}

// readCollective reads "all of the above" and its like, and reports whether the phrase was one.
func (sc *scanner) readCollective(phrase string) bool {
	phrase = " " + phrase + " "
	all, own := sc.slices, sc.from.position
	saysAll := words.ContainsAny(phrase, " all ", " everything ", " every ")
	saysEarlier := words.ContainsAny(phrase, " above ", " previous ", " prior ", " earlier ", " preceding ", " before ")
	isShort := strings.Count(phrase, " ") <= 4 && !card.HasDigit(phrase)
	saysSeveral := words.ContainsAny(phrase, " above ", " wave ", " phase ") || strings.HasSuffix(phrase, "s ") && !strings.HasSuffix(phrase, " previous ")
	switch {
	case saysAll && words.ContainsAny(phrase, " other ", " others ", " else "):
		sc.add(all[:own]...)
		sc.add(all[own+1:]...)
	case saysAll && (saysEarlier || isShort), saysEarlier && isShort && saysSeveral:
		sc.add(all[:own]...)
		sc.onlyAbove, sc.meansAll = !saysEarlier && own+1 < len(all), !saysEarlier
	case saysEarlier && isShort && own > 0:
		sc.add(all[own-1])
	default:
		return false
	}
	return true
}

// readIDs reads the ids and ranges among tokens.
func (sc *scanner) readIDs(all []string) {
	depth := 0
	// last is the id just read, and opensRange says that "to" followed it.
	last, opensRange, before := "", false, ""
	for i, token := range all {
		// What ends "S1 and 2" is meant for an id, as is what follows a noun.
		endsList := before == "and" && i == len(all)-1 && words.IsNumber(token)
		afterNoun, numberInRemark := card.Noun(before) != "" || endsList, depth > 0 && words.IsNumber(token)
		before = token
		switch {
		case token == "(":
			depth++
		case token == ")":
			depth--
		case token == rangeToken:
			opensRange = last != ""
		case card.Noun(token) != "":
			sc.noun = card.Noun(token)
		case numberInRemark && !afterNoun && !opensRange:
			// A number in a remark, as in "3 (for its 2 tables)", is no id.
		case opensRange && sc.readRange(last, token):
			last, opensRange = "", false
		case sc.readID(token, afterNoun, depth > 0):
			last, opensRange = token, false
		default:
			if !afterNoun && token != "and" {
				sc.noun = ""
			}
			if opensRange || depth == 0 {
				last, opensRange = "", false
			}
		}
	}
}

// readID reads a token that may be an id, or a range such as S1-S3, and reports whether it was.
func (sc *scanner) readID(token string, afterNoun, inRemark bool) bool {
	if !card.HasDigit(token) && !afterNoun {
		s := sc.byKey[card.Key(token)]
		if s != nil && s.ID == token {
			sc.add(s)
		}
		return s != nil && s.ID == token
	}
	if found := sc.meaning(token); found != nil {
		// "(shares a file with S2)" on S2's own card is no cycle.
		sc.add(slices.DeleteFunc(slices.Clone(found), func(s *slice) bool { return s == sc.from && (inRemark || len(found) > 1) })...)
		return true
	}
	for i, c := range token {
		if i > maxID {
			break
		}
		if c == '-' && sc.meaning(token[:i]) != nil && sc.readRange(token[:i], token[i+1:]) {
			return true
		}
	}
	first, _, _ := strings.Cut(token, "-")
	isShapedLikeID := sc.shapes[card.Shape(token)] || card.HasDigit(first) && sc.shapes[card.Shape(first)]
	if isMeantForID := isShapedLikeID || afterNoun && !inRemark; isMeantForID && card.HasDigit(token) {
		sc.unknown = append(sc.unknown, token)
		return true
	}
	return false
}

// meaning returns the slice that an id names or, failing that, those under the heading that has it.
func (sc *scanner) meaning(id string) []*slice {
	group := sc.groups[card.Key(sc.noun+" "+id)]
	s := sc.byKey[card.Key(id)]
	if s == nil {
		s = sc.byKey[card.Key(sc.noun+id)] // "task 2" for task-2
	}
	switch {
	case card.IsGroupNoun(sc.noun) && group != nil:
		return group
	case s != nil && (!card.IsGroupNoun(sc.noun) || sc.noun == s.card.Noun):
		return []*slice{s}
	case sc.noun == "" && words.IsNumber(id):
		return nil // a chapter's number
	case group == nil:
		return sc.tickets[card.Key(id)]
	}
	return group
}

// rangeEnd returns the id that ends a range, of which to may be only the last number: S41-01 to 04.
func rangeEnd(from, to string) string {
	if words.IsNumber(to) {
		return strings.TrimRight(from, "0123456789") + to
	}
	return to
}

// readRange adds the slices from one id to another, as their numbers count, and reports whether the two make a range.
func (sc *scanner) readRange(from, to string) bool {
	to = rangeEnd(from, to)
	if card.Shape(from) != card.Shape(to) && len(from+to) > len("AB") {
		return false
	}
	if sc.meaning(to) == nil {
		sc.unknown = append(sc.unknown, to)
		return true
	}
	ends := slices.Concat(sc.meaning(from), sc.meaning(to))
	keys := make([]string, len(ends))
	for i, s := range ends {
		keys[i] = card.Key(s.ID)
	}
	first, _ := slices.BinarySearch(sc.keys, slices.Min(keys))
	last, _ := slices.BinarySearch(sc.keys, slices.Max(keys))
	if card.IsGroupNoun(sc.noun) {
		// What is between two headings is in the plan's order.
		sc.add(sc.slices[slices.MinFunc(ends, byPosition).position : slices.MaxFunc(ends, byPosition).position+1]...)
		return true
	}
	sc.add(sc.sorted[first : last+1]...)
	return true
}
