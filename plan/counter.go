package plan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gavel/gavel/internal/words"
)

// counter is what places a label among others: the 2 of "Batch 2", or the "Second" of "Second wave". The zero value is none.
type counter struct {
	// word is what is counted, in lower case and in the singular. It may be empty.
	word string
	// numbers has several for a date or a range. For a word such as "later" it is just unnumbered.
	numbers []int
	// isWhole is set when no other word stands beside the two.
	isWhole bool
}

// unnumbered is the number of a counter that is placed only by where it is written.
const unnumbered = -1

func (c counter) exists() bool { return c.numbers != nil }

// countsStages reports whether it is all of its text, and its word is surely that of a schedule. A card numbers its own steps.
func (c counter) countsStages() bool { return c.isWhole && c.word != "step" && isStageWord(c.word) }

// mayCountStages is countsStages for any word that is not known to be about something else.
func (c counter) mayCountStages() bool {
	countsOtherThing := c.word == "step" || labelsAttribute(c.word)
	return c.isWhole && c.word != "" && !countsOtherThing
}

// countingWords holds rows of words that count from 1. A slash joins those of one number.
var countingWords = []string{
	"first second third fourth fifth sixth seventh eighth ninth tenth", "one two three four five six seven eight nine ten",
	"erste/erster/erstes/eins zweite/zweiter/zweites/zwei dritte/dritter/drittes/drei vierte/vierter/viertes/vier fünfte/fünfter/fünftes",
	"premier/première deuxième/seconde troisième quatrième cinquième", "eerste tweede derde vierde vijfde",
	"primer/primero/primera/primeiro/primeira segundo/segunda tercer/tercero/tercera/terceiro/terceira cuarto/cuarta/quarto/quarta quinto/quinta",
	"primo/prima secondo/seconda terzo/terza", "первый/первая второй/вторая третий/третья четвёртый/четвёртая пятый/пятая",
	"一 二 三 四 五 六 七 八 九 十", "alpha beta gamma delta", "morning/am afternoon/pm evening", "today tomorrow",
	"monday/mon tuesday/tue wednesday/wed thursday/thu friday/fri saturday sunday",
	"january/jan february/feb march/mar april/apr may june/jun july/jul august/aug september/sep october/oct november/nov december/dec",
}

// unnumberedWords say when, but give no number.
var unnumberedWords = strings.Fields(`now initial early before next then after afterwards later late last lastly final finally
	setup foundation foundational groundwork mvp polish cleanup followup checkpoint`)

// leadingWords may come before a counter, and are not what it counts.
var leadingWords = strings.Fields("the in on 第")

var romanNumerals = strings.Fields("I II III IV V VI VII VIII IX X")

var numberOfWord = sync.OnceValue(func() map[string]int {
	numbers := map[string]int{}
	for _, row := range countingWords {
		for i, spellings := range strings.Fields(row) {
			for word := range strings.SplitSeq(spellings, "/") {
				numbers[word] = i + 1
			}
		}
	}
	for _, word := range unnumberedWords {
		numbers[word] = unnumbered
	}
	return numbers
})

var counterSyntax = sync.OnceValue(func() (s struct{ partEnd, word, number *regexp.Regexp }) {
	s.partEnd = regexp.MustCompile(`[:：,;()（）\[\]|—·]| [-–] `)
	s.word = regexp.MustCompile(`[第一二三四五六七八九十]|[^\P{Han}第一二三四五六七八九十]+|[^\P{L}\p{Han}]*\d+[^\P{L}\p{Han}]*|[^\P{L}\p{Han}]+`)
	s.number = regexp.MustCompile(`^(\D*)(\d{1,9})(\D*)$`)
	return s
})

// partsOf cuts a label at its punctuation: "Storage (week 2)" has two parts.
func partsOf(label string) []string { return counterSyntax().partEnd.Split(label, -1) }

// counterIn returns the counter that a label starts with, or else the first that is a whole part of it, or else the one at its end.
func counterIn(label string) counter {
	for i, part := range partsOf(label) {
		if c := counterAtStart(part); c.exists() && (i == 0 || c.isWhole) {
			return c
		}
	}
	return counterAtEnd(label)
}

// counterAtEnd returns the counter of a label that ends in a word for a stage and its number or letter: "Part a", "The rest in week 2".
func counterAtEnd(label string) counter {
	all := strings.Fields(label)
	if len(all) < 2 {
		return counter{}
	}
	word, last := all[len(all)-2], all[len(all)-1]
	if len(last) == 1 {
		last = strings.ToUpper(last)
	}
	if isStage := isStageWord(word) || groupNoun(word) != ""; !isStage {
		return counter{}
	}
	c := counterAtStart(word + " " + last)
	c.isWhole = c.isWhole && len(all) == 2
	return c
}

// counterAtStart returns the counter among the first words of a text.
func counterAtStart(text string) (c counter) {
	const reach = 4 // "In the second week"
	all := counterSyntax().word.FindAllString(norm.NFKC.String(text), 2*reach)
	start := slices.IndexFunc(all[:min(len(all), reach)], func(word string) bool {
		_, isNumber := numberIn(word)
		opensSentence := word == all[0] && len(all) > 1
		isArticle := opensSentence && (word == "A" || word == "I")
		return isNumber && !isArticle
	})
	if start < 0 {
		return counter{}
	}
	end := start
	for ; end < len(all); end++ {
		n, isNumber := numberIn(all[end])
		if !isNumber {
			break
		}
		c.numbers = append(c.numbers, n)
	}
	if isDayOfMonth := len(c.numbers) > 1 && words.IsNumber(all[start]) && numberOfWord()[strings.ToLower(all[start+1])] > 0; isDayOfMonth {
		slices.Reverse(c.numbers) // "28 Jan 2027"
	}
	before, after := all[:start], all[end:]
	isOrdinal := !words.IsNumber(all[start]) || slices.Contains(before, "第")
	before = slices.DeleteFunc(slices.Clone(before), func(word string) bool { return isAmongWords(word, leadingWords) })
	others := len(before) + len(after)
	if len(before) > 0 {
		c.word, others = before[len(before)-1], others-1
	} else if isOrdinal && len(after) > 0 {
		c.word, others = after[0], others-1
	}
	c.word, c.isWhole = strings.TrimSuffix(strings.ToLower(c.word), "s"), others == 0
	return c
}

// numberIn reads one word: "2", "2nd", "W2", "B", "II" or "second".
func numberIn(word string) (n int, isNumber bool) {
	if m := counterSyntax().number.FindStringSubmatch(word); m != nil {
		n, _ = strconv.Atoi(m[2])
		isName := len(m[1]) > 2 && !isOtherScript(m[1]) && !isStageWord(m[1]) // "OAuth2"
		return n, m[1] == "" || m[3] == "" && !isName
	}
	if at := slices.Index(romanNumerals, word); at >= 0 {
		return at + 1, true
	}
	if letters := []rune(word); len(letters) == 1 && unicode.IsUpper(letters[0]) {
		return int(letters[0]-'A') + 1, true
	}
	n, isNumber = numberOfWord()[strings.ToLower(word)]
	return n, isNumber
}
