package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/collect"
	"github.com/gavel/gavel/internal/review"
)

// reviewFlags holds the flags that review and run share.
type reviewFlags struct {
	request review.Request
	format  render.Format
	failOn  coordinator.FailOn
}

func reviewCommand() *cobra.Command {
	var f reviewFlags
	var collected bool
	cmd := &cobra.Command{
		Use:   "review [[NAME=]FILE...]",
		Short: "Merge reviewers' replies into one verdict",
		Long: `Read each reviewer's raw reply, check every finding against the change, and give one verdict.

A reply is whatever the reviewer printed: JSON, prose around JSON, markdown, a CLI's envelope,
SARIF, rdjson or golangci-lint's JSON. A reviewer's name is NAME, else its file's. A directory
means its files, and - means standard input.

Exit status: 0 ALLOW or WARN, 1 BLOCK, 3 NOT_PROVEN, 2 gavel could not judge.`,
		Example: `  gavel review security.json style.md --expect security,style
  gavel review replies/ --base origin/main --brief issue.md --history .git/gavel/history
  golangci-lint run --output.json.path=stdout --show-stats=false --max-issues-per-linter=0 --max-same-issues=0 --uniq-by-line=false | gavel review lint=-
  gavel review -C tree --diff change.diff reply.json --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.runReview(cmd.Context(), args, func(s *review.Session) error {
				if collected {
					return collect.Gather(s)
				}
				return nil
			})
		},
	}
	f.addTo(cmd)
	collectedFlag(cmd, &collected)
	return cmd
}

func collectedFlag(cmd *cobra.Command, collected *bool) {
	cmd.Flags().BoolVar(collected, "collected", false, "also judge the replies that gavel hook saved for this change")
}

func (f *reviewFlags) addTo(cmd *cobra.Command) {
	r, flags := &f.request, cmd.Flags()
	flags.SortFlags = false
	contextFlags(cmd, r)
	diffFlag(cmd, &r.Workspace)
	flags.StringSliceVar(&r.Expect, "expect", nil, "the `NAMES` of reviewers that must answer, beside the configuration's")
	flags.StringArrayVar(&r.Baselines, "baseline", nil, "an analyzer's report on the base, as `NAME=FILE`; what it holds is pre-existing")
	flags.StringArrayVar(&r.Checks, "check", nil, "a test report, as `NAME=FILE`: go test -json, JUnit XML or an exit status")
	formatFlag(cmd, &f.format, render.Formats()...)
	failOnFlag(cmd, &f.failOn)
	flags.StringVar(&r.Out, "out", "", "record the run in the directory `RUN`")
	flags.StringVar(&r.Key, "key", "", "sign the run's receipt with the private key in `FILE`")
	flags.StringVar(&r.UpdateBody, "update-body", "", "put the PR body into the description in `FILE`, leaving the rest of it")
	flags.StringVar(&r.Override.Reason, "override", "", "exit 0 whatever the verdict, for this `REASON`; needs --by and --for")
	flags.StringVar(&r.Override.By, "by", "", "`WHO` takes responsibility for the override")
	flags.StringVar(&r.Override.For, "for", "", "the `CHANGE_ID` that the override is for")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		withdrawVerdict(os.Args[1:])
		return usageError(cmd, err)
	})
}

// contextFlags adds the flags that say which change is reviewed, and what its reviewers are told.
func contextFlags(cmd *cobra.Command, r *review.Request) {
	changeFlags(cmd, &r.Workspace)
	cmd.Flags().StringVar(&r.Brief, "brief", "", "a `FILE` that says what the change is meant to do")
	cmd.Flags().StringVar(&r.Card, "card", "", "take the brief from the card `FILE#ID` of a plan, and hold the change to its files")
	cmd.Flags().StringVar(&r.Rulings, "rulings", "", "a `FILE` of dismissals, beside the base's .gavel/rulings.jsonl")
	cmd.Flags().StringVar(&r.History, "history", "", "the `DIR` that keeps every round; a blocker stays open until it is fixed or dismissed")
	cmd.Flags().StringVar(&r.Previous, "previous", "", "the last round's `RUN`, in place of --history")
}

// withdrawVerdict takes back the earlier verdict that a command line with a mistake in it meant to replace.
func withdrawVerdict(args []string) {
	_ = review.Request{Out: flagValue(args, "out"), UpdateBody: flagValue(args, "update-body")}.WithdrawVerdict() // the mistake is the error to report
}

// runReview reviews a change. gather adds the replies that do not come from files.
func (f *reviewFlags) runReview(ctx context.Context, args []string, gather func(*review.Session) error) error {
	f.request.Replies = args
	s, err := begin(ctx, f.request)
	if err != nil {
		return err
	}
	defer s.Close()
	if round := s.UnrelatedRound(); round != "" {
		printError(fmt.Errorf("the last round on this branch, %s, did not pass, but was about another change, so this is a new line of rounds", round))
	}
	if dir := s.UnusedHistory(); dir != "" {
		printError(fmt.Errorf("this branch has open blockers that this review does not count; to count them, add --history %s", dir))
	}
	if err := gather(s); err != nil {
		return err
	}
	d, err := s.Finish()
	if err != nil {
		return err
	}
	if err := writeStdout(func(out io.Writer) error { return render.Decision(out, d, f.format, viewOptions()) }); err != nil {
		return err
	}
	return exitStatus(d.ExitStatus(cmp.Or(f.failOn, s.Config.FailOn)))
}

// begin starts a review in the caller's environment.
func begin(ctx context.Context, r review.Request) (*review.Session, error) {
	if err := fromEnvironment(&r.Workspace); err != nil {
		_ = r.WithdrawVerdict() // the event is the error to report
		return nil, err
	}
	return review.Begin(ctx, r)
}

// writeStdout gives write a buffer on standard output. A result that could not be printed is a failure.
func writeStdout(write func(out io.Writer) error) error {
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	if err := cmp.Or(write(out), out.Flush()); errors.Is(err, syscall.EPIPE) {
		return exitStatus(cannotJudge) // the reader has gone, as head does
	} else if err != nil {
		return fmt.Errorf("cannot print the result: %w", err)
	}
	return nil
}
