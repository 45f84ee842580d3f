package cli

import (
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/coordinator"
	"github.com/gavel/gavel/internal/history"
	"github.com/gavel/gavel/internal/runs"
	"github.com/gavel/gavel/internal/workspace"
)

func statsCommand() *cobra.Command {
	var (
		configFile, keyFile string
		format              render.Format
	)
	cmd := &cobra.Command{
		Use:   "stats RUN|DIR...",
		Short: "Say which reviewers earn their cost",
		Long: `Add up the recorded runs in and below each directory: the verdicts, and what each reviewer found, decided and cost.

A run that does not verify is listed, and is in no figure.`,
		Example: `  gavel stats .git/gavel/history
  gavel stats runs --config lenient.yaml`,
		Args: arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			key, err := publicKey(keyFile)
			if err != nil {
				return err
			}
			var policy *coordinator.Policy
			if configFile != "" {
				config, err := workspace.ReadConfigFile(configFile)
				if err != nil {
					return err
				}
				policy = new(config.Policy(nil))
			}
			for i := range args {
				if args[i], err = history.Locate(args[i], ""); err != nil {
					return err
				}
			}
			report, err := runs.Stats(cmd.Context(), args, key, policy)
			if err != nil {
				return err
			}
			return writeStdout(func(out io.Writer) error { return render.Stats(out, report, format, viewOptions()) })
		},
	}
	cmd.Flags().StringVar(&configFile, "config", "", "decide each run again under the policy in `FILE`, and list the verdicts that move")
	publicKeyFlag(cmd, &keyFile)
	formatFlag(cmd, &format, render.MeasureFormats()...)
	return cmd
}
