// Package redact replaces secrets with markers: well-known tokens, private keys, the passwords in URLs and
// connection strings, and the literals that are given to a secret's name.
//
// It works on text at any level of quoting: a source file, a diff hunk, a JSON reply, or such a reply inside another
// JSON string. A marker depends on the secret alone, so a quote of a secret line still matches the redacted file.
package redact

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
	"strings"

	"github.com/gavel/gavel/internal/words"
)

const (
	// markerPrefix starts a marker, and means nothing in JSON, markdown or a regular expression. Its hyphen joins two
	// words, which keeps either half of a marker from being read as a line of a key.
	markerPrefix = words.Redacted
	// A person may have chosen a password, so its digest is too short to confirm a guess. It still shows most changes.
	secretDigestBytes, passwordDigestBytes = 6, 1

	// minRun is the length of the shortest secret that can be told without a key's header or footer.
	minRun = 20
)

// Text returns s with each secret, and each line of a private key, replaced by a marker such as
// REDACTED-3fa2c1d9e0b7. Without secrets it returns s itself. Lines and diff markers stay as they are, JSON stays valid,
// and redacting the result again changes nothing.
func Text(s string) string {
	sc := scanner{text: jsonEscapes.decode(s)}
	return sc.redact(s)
}

// found is a secret, and the length of its marker's digest.
type found struct {
	span
	digestBytes int
}

// scan returns the secrets of the text, in order. Those that overlap become one.
func (sc *scanner) scan() (joined []found) {
	sc.scanRuns()
	sc.scanSigns()
	sc.scanEntraSecrets()
	sc.scanSettings()
	var all []found
	for _, secret := range sc.secrets {
		all = append(all, found{secret, secretDigestBytes})
	}
	for _, password := range sc.passwords {
		all = append(all, found{password, passwordDigestBytes})
	}
	slices.SortFunc(all, func(a, b found) int { return cmp.Compare(a.start, b.start) })
	for i := 0; i < len(all); {
		f := all[i]
		for i++; i < len(all) && all[i].start < f.end; i++ {
			f.end, f.digestBytes = max(f.end, all[i].end), max(f.digestBytes, all[i].digestBytes)
		}
		joined = append(joined, f)
	}
	return joined
}

// span is the text from start up to end.
type span struct{ start, end int }

type scanner struct {
	text string
	// secrets are known by their shape, and passwords by their place.
	secrets, passwords []span
	// phrase is the last one that phraseAround returned.
	phrase phrase
	// bodies holds the last stretch measured of each alphabet, and noJWTBefore the end of the last segment that began
	// none, so that a run full of prefixes is still read once.
	bodies      *[alphabets]span
	noJWTBefore int
	// readFar counts the bytes of expressions that have been read beyond what is nearby.
	readFar int
	// layout is nil unless the text is a file's. Mentions of a password before mentionsRead have been dealt with.
	layout       *layout
	mentionsRead int
}

// scanRuns looks for tokens and keys in each run of at least minRun secret characters.
func (sc *scanner) scanRuns() {
	for run := nextRun(sc.text, 0, anySecret, minRun); run.start < run.end; {
		sc.scanTokens(run)
		sc.scanAzureKey(run)
		run = nextRun(sc.text, max(run.end, sc.scanKeyLines(run)), anySecret, minRun)
	}
}

// nextRun returns the first run of an alphabet from start on that has at least that length, or an empty span.
// It tests the far end of a possible run first, so most bytes of ordinary text are never read.
func nextRun(s string, start int, a alphabet, length int) span {
	for start+length <= len(s) {
		i := start + length
		for i > start && a.has(s[i-1]) {
			i--
		}
		if i == start {
			return span{start, a.skip(s, start+length)}
		}
		start = i
	}
	return span{}
}

// indexes yields the start of each occurrence of part in s.
func indexes(s, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; ; i += len(part) {
			found := strings.Index(s[i:], part)
			if i += found; found < 0 || !yield(i) {
				return
			}
		}
	}
}

// redact returns original, of which sc has the unescaped form, with a marker for each secret.
func (sc *scanner) redact(original string) string {
	all := sc.scan()
	if all == nil {
		return original
	}
	var markers []string
	var bounds []int
	for _, f := range all {
		markers, bounds = append(markers, marker(sc.text[f.start:f.end], f.digestBytes)), append(bounds, f.start, f.end)
	}
	jsonEscapes.toEncoded(original, bounds)

	var out strings.Builder
	out.Grow(len(original))
	done := 0
	for i, text := range markers {
		out.WriteString(original[done:bounds[2*i]])
		out.WriteString(text)
		done = bounds[2*i+1]
	}
	out.WriteString(original[done:])
	return out.String()
}

// marker names a secret by its digest. Backslashes are left out, because their number depends on the level of quoting.
func marker(secret string, digestBytes int) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(secret, `\`, "")))
	return markerPrefix + hex.EncodeToString(sum[:digestBytes])
}
