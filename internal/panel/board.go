package panel

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/findings"
)

// Board shows Progress: as a table that is redrawn in place on a terminal, and otherwise as a line for each event.
type Board struct {
	out io.Writer
	// width is the terminal's, and 0 when out is not one.
	width int

	mu    sync.Mutex
	rows  []row
	drawn int
	frame int
	stop  chan struct{}
	timer sync.WaitGroup
}

type row struct {
	name, state    string
	started, ended time.Time
}

const frameTime = 120 * time.Millisecond

// NewBoard starts a board. width is that of the terminal which out writes to, or 0. Close the board when all is done.
func NewBoard(out io.Writer, width int) *Board {
	b := &Board{out: out, width: width, stop: make(chan struct{})}
	if width > 0 {
		b.timer.Go(b.animate)
	}
	return b
}

func (b *Board) animate() {
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	for {
		select {
		case <-b.stop:
			return
		case <-ticker.C:
			b.mu.Lock()
			b.frame++
			b.draw()
			b.mu.Unlock()
		}
	}
}

// Update notes the state of one reviewer or check.
func (b *Board) Update(name, state string, done bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	name = render.Line(name)
	i := slices.IndexFunc(b.rows, func(r row) bool { return r.name == name })
	if i < 0 {
		i, b.rows = len(b.rows), append(b.rows, row{name: name, started: time.Now()})
	}
	r := &b.rows[i]
	r.state = state
	if done {
		r.ended = time.Now()
	}
	switch {
	case b.width > 0:
		b.draw()
	case done:
		fmt.Fprintf(b.out, "gavel: %s: %s after %s\n", name, state, r.elapsed())
	default:
		fmt.Fprintf(b.out, "gavel: %s: %s\n", name, state)
	}
}

func (r row) elapsed() time.Duration {
	if r.ended.IsZero() {
		return time.Since(r.started).Truncate(time.Second)
	}
	return r.ended.Sub(r.started).Round(100 * time.Millisecond)
}

// draw writes the table over the last one. No row may wrap, or the cursor would not get back to the top.
func (b *Board) draw() {
	var screen strings.Builder
	screen.WriteString(b.rewind())
	nameWidth := 0
	for _, r := range b.rows {
		nameWidth = max(nameWidth, len(r.name))
	}
	spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	for _, r := range b.rows {
		mark := '•'
		if r.ended.IsZero() {
			mark = spinner[b.frame%len(spinner)]
		}
		screen.WriteString(findings.Shorten(fmt.Sprintf("%c %-*s  %s  %s", mark, nameWidth, r.name, r.state, r.elapsed()), b.width-1) + "\n")
	}
	b.drawn = len(b.rows)
	fmt.Fprint(b.out, screen.String())
}

// rewind returns the escapes that move up to the table's first row and erase from there.
func (b *Board) rewind() string {
	if b.drawn == 0 {
		return ""
	}
	return fmt.Sprintf("\r\x1b[%dA\x1b[J", b.drawn)
}

// Close takes the table off the terminal, to make room for the decision.
func (b *Board) Close() {
	close(b.stop)
	b.timer.Wait()
	fmt.Fprint(b.out, b.rewind())
}
