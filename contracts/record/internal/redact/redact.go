// Package redact replaces well-known token shapes and private keys with markers.
//
// It works on text at any level of quoting: a source file, a diff hunk, a JSON reply, or such a reply inside another
// JSON string. A marker depends on the secret alone, so a quote of a secret line still matches the redacted file.
package redact

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

const (
	// markerPrefix starts a marker, and means nothing in JSON, markdown or a regular expression. Its hyphen joins two
	// words, which keeps either half of a marker from being read as a line of a key.
	markerPrefix = "REDACTED-"
	digestBytes  = 6

	// minRun is the length of the shortest secret that can be told without a key's header or footer.
	minRun = 20
)

// Text returns s with each secret, and each line of a private key, replaced by a marker such as
// REDACTED-3fa2c1d9e0b7. Without secrets it returns s itself. Lines, diff markers and JSON escapes stay as they are,
// and redacting the result again changes nothing.
func Text(s string) string {
	sc := scanner{text: s}
	sc.scanRuns()
	sc.scanArmor()
	if len(sc.secrets) == 0 {
		return s
	}
	return replace(s, sc.secrets)
}

// span is the text from start up to end.
type span struct{ start, end int }

type scanner struct {
	text    string
	secrets []span
	// bodies holds the last stretch measured of each alphabet, and noJWTBefore the end of the last segment that began
	// none, so that a run full of prefixes is still read once.
	bodies      [alphabets]span
	noJWTBefore int
}

// scanRuns visits each run of at least minRun secret characters. It tests the far end of a possible run first, so
// most bytes of ordinary text are never read.
func (sc *scanner) scanRuns() {
	s := sc.text
	for start := 0; start+minRun <= len(s); {
		i := start + minRun
		for i > start && anySecret.has(s[i-1]) {
			i--
		}
		if i > start {
			start = i
			continue
		}
		run := span{start, anySecret.skip(s, start+minRun)}
		sc.scanTokens(run)
		start = max(run.end, sc.scanKeyLines(run))
	}
}

func replace(s string, secrets []span) string {
	slices.SortFunc(secrets, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	out.Grow(len(s))
	done := 0
	for i := 0; i < len(secrets); {
		secret := secrets[i]
		for i++; i < len(secrets) && secrets[i].start < secret.end; i++ {
			secret.end = max(secret.end, secrets[i].end)
		}
		out.WriteString(s[done:secret.start])
		out.WriteString(marker(s[secret.start:secret.end]))
		done = secret.end
	}
	out.WriteString(s[done:])
	return out.String()
}

// marker names a secret by its digest. A backslash in one can only be the escape of a slash.
func marker(secret string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(secret, `\`, "")))
	return markerPrefix + hex.EncodeToString(sum[:digestBytes])
}
