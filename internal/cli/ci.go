package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/collect"
	"github.com/gavel/gavel/internal/forge"
	"github.com/gavel/gavel/internal/review"
)

type ciFlags struct {
	review                            reviewFlags
	pull                              pullFlags
	fresh, checkout, noRun, collected bool
}

func ciCommand() *cobra.Command {
	var f ciFlags
	cmd := &cobra.Command{
		Use:   "ci [[NAME=]FILE...]",
		Short: "Review a pull request and post the verdict, round after round",
		Long: `Read the last round and the maintainers' /gavel commands from the pull request, do as gavel run does,
and post as gavel post does. The title and description are the brief. A reviewer or check that is
given as a file is not run.

The token is in GAVEL_TOKEN, which reviewers and checks do not inherit. In CI, the event names the
pull request.

Exit status: 0 ALLOW or WARN, 1 BLOCK, 3 NOT_PROVEN, 2 gavel could not judge or post.`,
		Example: `  gavel ci --checkout
  gavel ci --no-run replies/ --check tests=junit.xml
  gavel ci --forge gitea --url https://git.example.com --repo team/shop --pr 12`,
		RunE: f.run,
	}
	f.pull.addTo(cmd)
	cmd.Flags().BoolVar(&f.checkout, "checkout", false, "check out the head, so that checks and analyzers can run; never a fork's")
	cmd.Flags().BoolVar(&f.noRun, "no-run", false, "start nothing, and judge only the files that are given, as gavel review does")
	collectedFlag(cmd, &f.collected)
	freshFlag(cmd, &f.fresh)
	f.review.addTo(cmd)
	for _, name := range []string{"diff", "history", "previous"} {
		_ = cmd.Flags().MarkHidden(name) // the flag exists, so that run can say why it does not apply
	}
	return cmd
}

func (f *ciFlags) run(cmd *cobra.Command, args []string) error {
	ctx, request := cmd.Context(), f.review.request
	request.Replies = args
	if err := request.WithdrawVerdict(); err != nil {
		return err
	}
	if request.Workspace.Patch+request.History+request.Previous != "" {
		return errors.New("gavel ci takes the change and the last round from the pull request; leave out --diff, --history and --previous")
	}
	if err := fromEnvironment(&request.Workspace); err != nil {
		return err
	}
	pull, err := f.pull.open(cmd)
	if err != nil {
		return err
	}
	if pull.At.Queued != "" {
		if passes, err := pull.PassOn(ctx); passes || err != nil {
			return err
		}
		return exitStatus(coordinator.NotProven.ExitStatus(coordinator.FailOnBlock))
	}
	gather := func(s *review.Session) error {
		switch {
		case f.collected:
			return collect.Gather(s)
		case f.noRun:
			return nil
		}
		return runAll(ctx, s, f.fresh)
	}
	round, err := pull.Review(ctx, forge.Job{Request: request, Gather: gather, FailOn: f.review.failOn, Checkout: f.checkout})
	if err != nil {
		return err
	}
	view := viewOptions()
	view.OnPullRequest = true
	err = writeStdout(func(out io.Writer) error { return render.Decision(out, round.Decision, f.review.format, view) })
	if err != nil || round.Passes {
		return err
	}
	return exitStatus(round.Decision.ExitStatus(coordinator.FailOnWarn))
}
