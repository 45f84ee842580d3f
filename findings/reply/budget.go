package reply

import "strings"

// A piece is a line, a list mark or a table cell of prose, a draft, or a JSON value with no finding in it.
// Each costs hundreds of times its few bytes to read, so their number is bounded, far above any review's.
const (
	maxPieces = 1_000_000
	pieceSize = 32  // a long line is a piece for so many bytes
	expansion = 512 // so is a SARIF result's text, for so many bytes more than the result has
)

// A budget counts the pieces that have been read of one reply. Once it is spent, the reading stops.
type budget struct{ pieces int }

func (b *budget) spend(pieces int) { b.pieces += pieces }

func (b *budget) spent() bool { return b.pieces > maxPieces }

// afford spends on prose, and returns as many of its lines as there was room for.
func (b *budget) afford(prose string) string {
	size := 0
	for line := range strings.Lines(prose) {
		marks := line[:min(maxNesting, len(line)-len(strings.TrimLeft(line, blockMarks)))]
		b.spend(max(1, len(line)/pieceSize, len(marks)-strings.Count(marks, " "), strings.Count(line, "|")))
		if b.spent() {
			break
		}
		size += len(line)
	}
	return prose[:size]
}
