package redact

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gavel/gavel/internal/words"
)

// Reported masks secrets that have no known shape, and that a scanner has pointed out. Add them all before masking any text.
type Reported struct {
	// Repeats knows those that are literals, for the other code that has them.
	Repeats Repeats

	// lines maps each line of code that holds one, less its indentation, to what is left of it.
	lines map[string]string
	// texts maps what is masked wherever it occurs to its replacement. words holds the secrets that are too ordinary for that.
	texts map[string]string
	words map[string]bool
	// searched holds the files whose generated words have been added, and withoutLiterals those whose literals have.
	searched, withoutLiterals map[string]bool

	// literals holds those of texts that hide no code, and so may be masked in what a model reads.
	literals map[string]string

	anywhere, quoted *strings.Replacer
}

// NewReported returns a Reported that knows no secret.
func NewReported() *Reported {
	return &Reported{
		lines: map[string]string{}, texts: map[string]string{}, literals: map[string]string{},
		words: map[string]bool{}, searched: map[string]bool{}, withoutLiterals: map[string]bool{},
	}
}

// Add takes in one secret: the text that the scanner shows for it, if any, and the code that it cites.
// Where the secret may have moved from there, file holds all that it may be in.
// Unless the scanner shows which part of a line it is, all of the line is masked but a name that it assigns to.
func (r *Reported) Add(shown, code, file string) {
	var parts []string
	for part := range strings.Lines(shown) {
		if part = strings.TrimSpace(part); part != "" && !isMasked(part) {
			parts = append(parts, part)
			r.addText(part, markerOf(part))
			r.addLiteral(part, part)
			r.addGenerated(part)
		}
	}
	isFound := false
	for line := range strings.Lines(file) {
		isFound = r.addShownLine(strings.TrimSpace(line), parts) || isFound
	}
	if isFound {
		return
	}
	if !r.searched[file] {
		r.searched[file] = true
		r.addGenerated(file)
	}
	for line := range strings.Lines(code) {
		if line = strings.TrimSpace(line); !r.addShownLine(line, parts) && !isRedacted(line) {
			r.addWholeLine(line, file)
		}
	}
}

// HidesSecret reports whether the text that a scanner shows for a secret lacks it.
func HidesSecret(shown string) bool { return shown == "" || isMasked(shown) }

// AddAnyLiteralOf takes in a secret that is somewhere in a file. Each literal there may be that secret.
// Masking them all would hide code, so Literals leaves them.
func (r *Reported) AddAnyLiteralOf(file string) {
	if r.withoutLiterals[file] {
		return
	}
	r.withoutLiterals[file] = true
	for line := range strings.Lines(file) {
		line = strings.TrimSpace(line)
		name := assignedName(line)
		value := line[len(name):]
		masked := strings.NewReplacer(literalsIn(value)...).Replace(value)
		if isBare := name != "" && !strings.ContainsAny(value, "\"'`()[]{}$"); isBare && !HasMarker(masked) {
			masked = markerOf(value)
		}
		if masked != value && r.lines[line] == "" {
			r.addLine(line, name+masked)
		}
	}
}

// addWholeLine takes in a line of which the scanner does not say which part is the secret.
func (r *Reported) addWholeLine(line, file string) {
	name := assignedName(line)
	value := strings.Trim(line[len(name):], "\"'`,;")
	r.addLine(line, name+strings.Replace(line[len(name):], value, markerOf(value), 1))
	r.addLiteral(line, value)
	r.addGenerated(value)
	if slices.ContainsFunc(generatedWords(value), isMachineMade) {
		return
	}
	literals := literalsIn(line[len(name):])
	for pair := range slices.Chunk(literals, 2) {
		r.addRepeated(strings.Trim(pair[0], "\"'`"))
	}
	hide := strings.NewReplacer(literals...)
	if _, isHidden := r.literals[line]; !isHidden {
		r.literals[line] = name + hide.Replace(line[len(name):])
	}
	for other := range strings.Lines(file) { // the line may have been edited since
		other = strings.TrimSpace(other)
		if masked := hide.Replace(other); masked != other && r.lines[other] == "" {
			r.addLine(other, masked)
			r.literals[other] = masked
		}
	}
}

// literalsIn returns the words of code that could be a password, each followed by its masked form: those in quotes, and those with digits.
func literalsIn(code string) (pairs []string) {
	for i := 0; i < len(code); i++ {
		word := span{i, valueEnd(code, i, func(rest string) bool { return strings.IndexByte("(),;=:", rest[0]) >= 0 })}
		quote := code[max(i-1, 0):i]
		if text, isClosed := quotedAt(code[i:], quote); isClosed {
			word.end = i + len(text)
		} else {
			quote = ""
		}
		text := code[word.start:word.end]
		mayBePassword := quote != "" || len(text) >= minUnquoted && digitsBesideSizes(text) > 0
		if mayBePassword && !isPlaceholder(text) && !isCode(text) {
			pairs = append(pairs, quote+text+quote, quote+markerOf(text)+quote)
		}
		i = word.end
	}
	return pairs
}

// quotedAt returns the word or the plain words that code starts with, if quote is a quotation mark and closes them.
func quotedAt(code, quote string) (text string, isClosed bool) {
	if !strings.ContainsAny(quote, "\"'`") {
		return "", false
	}
	text, _, isClosed = strings.Cut(code, quote)
	return text, isClosed && (valueEnd(text, 0, nil) == len(text) || isPlainSecret(text))
}

// addShownLine masks the first of parts that a line holds, and reports whether there is one.
func (r *Reported) addShownLine(line string, parts []string) bool {
	i := slices.IndexFunc(parts, func(part string) bool { return strings.Contains(line, part) })
	if i >= 0 {
		r.addLine(line, strings.ReplaceAll(cmp.Or(r.lines[line], line), parts[i], markerOf(parts[i])))
		r.addLiteral(line, parts[i])
	}
	return i >= 0
}

func (r *Reported) addLine(line, masked string) {
	r.lines[line] = masked
	r.addText(line, masked)
}

// addGenerated takes every word of text that a machine seems to have made for a secret.
func (r *Reported) addGenerated(text string) {
	for _, word := range generatedWords(text) {
		r.addText(word, markerOf(word))
		if isMachineMade(word) {
			r.addLiteral(word, word)
		}
	}
}

// addLiteral notes that masking text hides only the secret in it, unless that could be code.
func (r *Reported) addLiteral(text, secret string) {
	isWord := valueEnd(secret, 0, nil) == len(secret) && !isCode(secret) && !isPlaceholder(secret)
	if !isWord && !isPassphraseInCode(secret) {
		return
	}
	if masked, ok := r.texts[text]; ok {
		r.literals[text] = masked
	}
	r.addRepeated(secret)
}

// addRepeated has a literal masked where other code repeats it, also in an encoding.
func (r *Reported) addRepeated(secret string) { r.Repeats.addSecret(secret, markerOf(secret)) }

// Literals returns a function that masks the secrets in what a model is to read. Unlike Text, it leaves the code around them.
func (r *Reported) Literals() func(string) string { return replacerOf(r.literals).Replace }

// Generated returns the secrets that a machine seems to have made.
func (r *Reported) Generated() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.literals)), func(text string) bool { return anySecret.skip(text, 0) < len(text) })
}

func (r *Reported) addText(secret, replacement string) {
	const shortest = 8
	isWords := !strings.ContainsFunc(secret, func(c rune) bool { return !unicode.IsLetter(c) && !strings.ContainsRune(" _-", c) })
	if len(secret) < shortest || isWords && len(secret) < minRun {
		r.words[secret] = true
	} else {
		r.texts[secret] = replacement
	}
}

// isRedacted reports whether there is no secret left on a line, since Text has found it by its shape.
func isRedacted(line string) bool {
	if !strings.ContainsFunc(line, words.IsAlphanumeric) || strings.HasPrefix(line, "-----") {
		return true // such as the lines around a private key
	}
	return HasMarker(line) && generatedWords(line) == nil
}

// isMasked reports whether a scanner, or Text, has already hidden the secret in a text.
func isMasked(text string) bool {
	return strings.Contains(text, "REDACTED") || strings.Contains(text, "****")
}

// generatedWords returns the long words of text that mix letters and digits, other than markers.
func generatedWords(text string) (found []string) {
	const shortest = 12
	isSeparator := func(c rune) bool { return c > unicode.MaxASCII || !anySecret.has(byte(c)) || c == '=' }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		isMixed := strings.ContainsFunc(word, unicode.IsDigit) && strings.ContainsFunc(word, unicode.IsLetter)
		if len(word) >= shortest && isMixed && !HasMarker(word) {
			found = append(found, word)
		}
	}
	return found
}

// assignedName returns the start of a line such as `const token = …` or `"token": …`, up to its value, or "".
func assignedName(line string) string {
	end := strings.IndexFunc(line, func(c rune) bool { return !unicode.IsLetter(c) && !strings.ContainsRune(" \t_-.\"'", c) })
	if end <= 0 || line[end] != '=' && line[end] != ':' {
		return ""
	}
	value := strings.TrimLeft(line[end:], ":= \t")
	if !strings.ContainsFunc(value, words.IsAlphanumeric) {
		return "" // such as the padding of base64
	}
	return line[:len(line)-len(value)]
}

// markerOf gives a secret that a person may have chosen the short digest of a password.
func markerOf(secret string) string {
	if slices.ContainsFunc(generatedWords(secret), func(word string) bool { return len(word) >= minRun }) {
		return marker(secret, secretDigestBytes)
	}
	return marker(secret, passwordDigestBytes)
}

// IsEmpty reports whether there is nothing to mask.
func (r *Reported) IsEmpty() bool { return len(r.lines)+len(r.texts)+len(r.words) == 0 }

// Text masks the secrets in any text, at up to two levels of JSON quoting.
func (r *Reported) Text(s string) string {
	if r.anywhere == nil {
		texts, asShown := maps.Clone(r.texts), r.Literals()
		for line, masked := range r.lines {
			if shown := asShown(line); shown != line {
				texts[shown] = masked // a model quotes the line as it was shown
			}
		}
		r.anywhere = replacerOf(texts)
	}
	return r.anywhere.Replace(s)
}

// Report is Text for a scanner's own report, in which it also masks each ordinary word that is a secret, between quotes.
func (r *Reported) Report(s string) string {
	if r.quoted == nil {
		quoted := map[string]string{}
		for word := range r.words {
			for _, mark := range []string{`"`, "'", "`"} {
				quoted[mark+word+mark] = mark + markerOf(word) + mark
			}
			quoted[`"`+word+`":`] = `"` + word + `":` // a key of the report's format
		}
		r.quoted = replacerOf(quoted)
	}
	return r.quoted.Replace(r.Text(s))
}

// Code is Text for a file or, with a margin of 1, for the lines of a hunk.
func (r *Reported) Code(s string, margin int) string {
	var out strings.Builder
	for line := range strings.Lines(s) {
		out.WriteString(line[:margin] + r.Text(replaceLine(line[margin:], r.lines)))
	}
	return out.String()
}

// ReplaceLines replaces each line of a file or, with a margin of 1, of a hunk that masks has. Indentation stays.
func ReplaceLines(s string, margin int, masks map[string]string) string {
	var out strings.Builder
	for line := range strings.Lines(s) {
		out.WriteString(line[:margin] + replaceLine(line[margin:], masks))
	}
	return out.String()
}

func replaceLine(line string, masks map[string]string) string {
	code := strings.TrimSpace(line)
	if masked, ok := masks[code]; ok {
		return strings.Replace(line, code, masked, 1)
	}
	return line
}

// replacerOf replaces each text in every spelling that JSON may give it. Of two that start together, the longer counts.
func replacerOf(texts map[string]string) *strings.Replacer {
	spelled := map[string]string{}
	for _, text := range slices.Sorted(maps.Keys(texts)) {
		maps.Insert(spelled, spellingsOf(text, texts[text]))
	}
	var pairs []string
	for _, from := range slices.SortedFunc(maps.Keys(spelled), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }) {
		pairs = append(pairs, from, spelled[from])
	}
	return strings.NewReplacer(pairs...)
}

// spellingsOf yields a text and its replacement as they are, and at one and two levels of JSON quoting.
func spellingsOf(text, replacement string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		if hasOneSpelling(text) && hasOneSpelling(replacement) {
			yield(text, replacement)
			return
		}
		for _, forHTML := range [...]bool{false, true} {
			from, to := text, replacement
			for range 3 {
				if !yield(from, to) {
					return
				}
				from, to = inJSON(from, forHTML), inJSON(to, forHTML)
			}
		}
	}
}

// inJSON returns text as it is written inside a JSON string. Some encoders also escape what HTML would read.
func inJSON(text string, forHTML bool) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // the text is valid UTF-8
	value := jsontext.Value(quoted)
	if forHTML {
		_ = value.Format(jsontext.EscapeForHTML(true)) // it is valid JSON
	}
	return string(value[1 : len(value)-1])
}
