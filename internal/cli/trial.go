package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gavel/gavel/internal/results"
	"github.com/gavel/gavel/internal/runner"
	"github.com/gavel/gavel/internal/trial"
)

func trialCommand() *cobra.Command {
	var (
		o      = trial.Options{Say: printProgress, Watch: watchOnTerminal}
		score  scoreFlags
		dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "trial [NAME=]CONFIG... --out DIR",
		Short: "Test reviewers on the repository's own past bugs",
		Long: `Show each configuration's reviewers past fixes, both undone and as they were made, and score what they say.

An undone fix is caught by a blocker on the changed code, and the fix itself should pass. Reviewers run in a temporary
repository that lacks the fix's tests, class and message. Each outcome is added to DIR/results.jsonl at once, and the
same command goes on from there. The exit status is that of gavel score.`,
		Example: `  gavel trial careful.yaml quick.yaml --out .gavel/work/trial --limit 10 --dry-run
  gavel trial careful.yaml quick.yaml --out .gavel/work/trial --max-cost 20 --baseline careful
  gavel trial .gavel.yaml --fix 3fa2c1d --fix v1.4.1 --reps 3 --out .gavel/work/trial`,
		Args: arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := checkTrialFlags(cmd, o); err != nil {
				return usageError(cmd, err)
			}
			if o.Arms, err = trial.ReadArms(args); err != nil {
				return err
			}
			if score.options.Rule, err = results.ReadRule(cmd.Context(), score.rule); err != nil {
				return err
			}
			if err := score.checkBeforePaying(o.Arms); err != nil {
				return err
			}
			o.Dir = cmp.Or(o.Dir, ".")
			t, err := trial.Plan(cmd.Context(), o)
			if err != nil {
				return err
			}
			defer t.Close()
			if dryRun {
				return nil
			}
			rows, outstanding, err := t.Run(cmd.Context())
			if err != nil {
				return err
			}
			score.options.Outstanding = outstanding
			return score.printCard(rows)
		},
	}
	flags := cmd.Flags()
	dirFlag(cmd, &o.Dir, "the repository's `DIR`; other paths stay relative to the caller")
	flags.StringArrayVar(&o.Fixes, "fix", nil, "use the fix `REV` (default: each commit that added a class or, with no registry, is titled as a fix)")
	flags.IntVar(&o.Limit, "limit", 0, "use only the newest `N` fixes")
	flags.IntVar(&o.Reps, "reps", 1, "review each task `N` times")
	flags.Float64Var(&o.MaxCost, "max-cost", 0, "start no model call that is likely to take the trial's total past `USD`")
	flags.StringVar(&o.Out, "out", "", "keep the results and the runs in `DIR`")
	flags.StringArrayVar(&o.MayChange, "may-change", nil, "from now on, let an arm's file or program `NAME` change")
	flags.StringToStringVar((*map[string]string)(&o.CommentsLike), "comments-like", nil, "read the comments of one kind of file as those of another, given as `.nim=.py`")
	flags.BoolVar(&dryRun, "dry-run", false, "say how many model calls it would take, and stop")
	cmd.MarkFlagsMutuallyExclusive("fix", "limit")
	score.addTo(cmd)
	return cmd
}

func checkTrialFlags(cmd *cobra.Command, o trial.Options) error {
	const maxReps = 1000
	given := cmd.Flags().Changed
	switch {
	case o.Out == "":
		return errors.New("a trial needs --out DIR for its results")
	case o.Reps < 1 || o.Reps > maxReps:
		return fmt.Errorf("--reps must be from 1 to %d", maxReps)
	case given("limit") && o.Limit < 1:
		return errors.New("--limit must be 1 or more")
	case given("max-cost") && (o.MaxCost <= 0 || math.IsNaN(o.MaxCost)):
		return errors.New("--max-cost must be more than 0; to spend nothing, use --dry-run")
	}
	return o.CommentsLike.Check()
}

// checkBeforePaying finds at the start what would keep a trial's results from being judged.
func (f *scoreFlags) checkBeforePaying(arms []trial.Arm) error {
	named := []string{f.options.Baseline}
	if rule := f.options.Rule; rule != nil {
		baseline, candidate := rule.Arms()
		named = append(named, baseline, candidate)
		if rule.Committed.IsZero() {
			printProgress("the rule is not committed as it now reads, so these results cannot prove it")
		}
	}
	for _, name := range named {
		if name != "" && !slices.ContainsFunc(arms, func(a trial.Arm) bool { return a.Name == name }) {
			return fmt.Errorf("no arm is named %q; an arm is named after its file, or as NAME=CONFIG", name)
		}
	}
	return nil
}

func printProgress(line string) { printError(errors.New(line)) }

// watchOnTerminal shows each reviewer's progress on a terminal. In a log, the line for each review is enough.
func watchOnTerminal() *runner.ProgressTable {
	if width := terminalWidth(os.Stderr); width > 0 {
		return runner.NewProgressTable(os.Stderr, width)
	}
	return runner.NewProgressTable(io.Discard, 0)
}
