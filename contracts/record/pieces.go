package record

import (
	"reflect"
	"strings"
)

// A test runner prints a value without its name, or shortens it, and then nothing tells it for a secret. So every long
// piece of a secret that the run knows from elsewhere is masked in what the checks printed.

func (r *Record) maskPiecesInChecks(secrets []string) {
	if len(secrets) == 0 || len(r.Checks) == 0 {
		return
	}
	// The checks print little, and a project's data may hold a million secrets. So it is the output that is indexed.
	var texts []string
	r.maskChecks(func(text string) string {
		texts = append(texts, text)
		return text
	})
	printed, pieces := piecesOf(texts), pieceSet{}
	for _, secret := range secrets {
		for i := minPiece; i <= len(secret); i++ {
			if piece := secret[i-minPiece : i]; printed[piece] && strings.Trim(piece, wordCharacters) != "" {
				pieces[piece] = true
			}
		}
	}
	r.maskChecks(pieces.mask)
}

// maskChecks applies mask to all that the checks printed.
func (r *Record) maskChecks(mask func(string) string) {
	for i := range r.Checks {
		c := &r.Checks[i]
		for _, texts := range []any{&c.Summary, &c.Failed, &c.Flaky, &c.Output} {
			maskAll(reflect.ValueOf(texts), mask)
		}
	}
}

// minPiece is the shortest piece of a secret that is masked. Shorter ones would match ordinary words.
const minPiece = 8

// wordCharacters are all that a piece has if it reads as ordinary words.
const wordCharacters = "abcdefghijklmnopqrstuvwxyz-_. "

// pieceSet holds every stretch of minPiece bytes of some texts.
type pieceSet map[string]bool

func piecesOf(texts []string) pieceSet {
	pieces := pieceSet{}
	for _, text := range texts {
		for i := minPiece; i <= len(text); i++ {
			pieces[text[i-minPiece:i]] = true
		}
	}
	return pieces
}

// mask overwrites every piece that appears in text, and leaves JSON's escapes whole.
func (pieces pieceSet) mask(text string) string {
	masked := []byte(text)
	for i := 0; i+minPiece <= len(text); i++ {
		switch {
		case strings.HasPrefix(text[i:], `\u`):
			i += len(`\u0000`) - 1
		case text[i] == '\\' && text[i+1] != '\\':
			i++
		case pieces[text[i:i+minPiece]]:
			copy(masked[i:], strings.Repeat("x", minPiece))
		}
	}
	return strings.ToValidUTF8(string(masked), "x") // a piece may end inside a character
}
