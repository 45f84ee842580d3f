// Package render turns a decision into each of its views: text for a terminal, JSON, a pull request's body,
// and the reports that code scanning, reviewdog, GitHub Actions and GitLab read. It also shows a gate's report and
// a registry's classes.
//
// Whatever a reviewer, an author or a path says is untrusted, and stays text in every view.
// The same decision always gives the same bytes.
package render

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gavel/gavel/coordinator"
)

// Format names a view.
type Format string

// The formats.
const (
	FormatText     Format = "text"
	FormatJSON     Format = "json"
	FormatMarkdown Format = "markdown"
	FormatSARIF    Format = "sarif"
	FormatRDJSON   Format = "rdjson"
	FormatGitHub   Format = "github"
	FormatGitLab   Format = "gitlab"
)

// Formats lists the views of a decision, the default first.
func Formats() []Format {
	return []Format{FormatText, FormatJSON, FormatMarkdown, FormatSARIF, FormatRDJSON, FormatGitHub, FormatGitLab}
}

// Options adjusts a view.
type Options struct {
	// Color lets the text view use a terminal's colours. No other view has any.
	Color bool
	// OnPullRequest makes the text, markdown and GitHub views name the comments to write, in place of commands to run.
	OnPullRequest bool
}

// Decision writes the view f of d to w.
func Decision(w io.Writer, d *coordinator.Decision, f Format, o Options) error {
	if d == nil {
		return errors.New("there is no decision to show")
	}
	dismissWith := ""
	if o.OnPullRequest {
		dismissWith = byComment(d)
	}
	switch f {
	case FormatText:
		return buffered(w, func(out printer) { textView{out, palette(o.Color), d, dismissWith}.write() })
	case FormatJSON:
		return JSON(w, d)
	case FormatMarkdown:
		return buffered(w, func(out printer) { out.print(prBody(d, dismissWith)) })
	case FormatSARIF:
		return JSON(w, sarifOf(d))
	case FormatRDJSON:
		return JSON(w, rdjsonOf(d))
	case FormatGitHub:
		return buffered(w, func(out printer) { writeGitHub(out, d, dismissWith) })
	case FormatGitLab:
		return JSON(w, gitlabOf(d))
	}
	return unknownFormat(f, Formats())
}

func unknownFormat(f Format, known []Format) error {
	return fmt.Errorf("%q is not a format: use one of %s", string(f), strings.Join(each(known, func(k Format) string { return string(k) }), ", "))
}

var errNoWriter = errors.New("there is no writer")

// printer writes without a check each time: a bufio.Writer keeps its first error until it is flushed.
type printer struct{ w *bufio.Writer }

func (p printer) print(text string) { _, _ = p.w.WriteString(text) }

// buffered returns the first error of write's output.
func buffered(w io.Writer, write func(printer)) error {
	if w == nil {
		return errNoWriter
	}
	out := bufio.NewWriterSize(w, 32<<10)
	write(printer{out})
	return out.Flush()
}

func each[T any](items []T, show func(T) string) []string {
	shown := make([]string, len(items))
	for i, item := range items {
		shown[i] = show(item)
	}
	return shown
}

// join is strings.Join without the empty parts.
func join(separator string, parts ...string) string {
	filled := make([]string, 0, 16)
	for _, part := range parts {
		if part != "" {
			filled = append(filled, part)
		}
	}
	return strings.Join(filled, separator)
}

// around puts text between before and after, and gives nothing for no text.
func around(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

// when returns text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
