// Package gate is the edge of package failureclasses: it gathers a change and what is said about it,
// runs fixtures in temporary trees, and reads and extends the registry in a working tree.
package gate

import (
	"cmp"
	"context"
	"slices"

	"github.com/gavel/gavel/failureclasses"
	"github.com/gavel/gavel/internal/files"
	"github.com/gavel/gavel/internal/workspace"
)

// Options says which change to judge, and how. Title, Branch and SliceFile outrank the CI event; Labels add to it.
type Options struct {
	Change workspace.Options

	Title, Branch string
	Labels        []string
	// SliceFile holds the card or the description, and is "-" for standard input.
	SliceFile string

	Plan, Prove bool
}

// Judge opens the change and gates it.
func Judge(ctx context.Context, o Options) (failureclasses.Report, error) {
	o.Change.AllowEmpty, o.Change.Own = o.Plan, append(o.Change.Own, o.SliceFile)
	w, err := workspace.Open(ctx, o.Change)
	if err != nil {
		return failureclasses.Report{}, err
	}
	defer w.Close()

	in := failureclasses.Input{Policy: w.Config.Registry, Base: w.Tip, MergeBase: w.Base, Head: w.Head, Plan: o.Plan}
	if in.Slice, err = o.slice(w); err != nil {
		return failureclasses.Report{}, err
	}
	if in.Change, err = w.Change(); err != nil {
		return failureclasses.Report{}, err
	}
	if o.Prove {
		in.Prove = func(e failureclasses.Experiment) ([]failureclasses.Trial, error) {
			return prove(ctx, w.Git, in.Policy.Prove, e)
		}
	}
	report, err := failureclasses.Gate(in)
	report.PolicySource = w.Config.Source
	if o.Change.Event.DescriptionCut && o.SliceFile == "" {
		report.Notes = append(report.Notes, "CI passed on only the start of the description. "+
			"Put any Failure-Class line near its top, or in a commit message.")
	}
	return report, err
}

func (o Options) slice(w *workspace.Workspace) (s failureclasses.Slice, err error) {
	event := o.Change.Event
	s = failureclasses.Slice{
		Title: cmp.Or(o.Title, event.Title), Branch: cmp.Or(o.Branch, event.Branch),
		Labels: slices.Concat(o.Labels, event.Labels), Description: event.Description,
	}
	if o.SliceFile != "" {
		if s.Description, err = files.ReadInput(o.SliceFile, o.Change.Stdin, files.Document("a description")); err != nil {
			return s, err
		}
	}
	if s.Branch == "" && len(w.Config.Registry.FixBranches) > 0 {
		if s.Branch, err = w.Git.BranchOf(cmp.Or(o.Change.Head, "HEAD")); err != nil {
			return s, err
		}
	}
	s.Commits, err = w.Git.Messages(w.Git.Tip, w.Git.Head)
	return s, err
}
