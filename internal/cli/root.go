// Package cli is gavel's command line: flags in, one view and an exit status out.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gavel/gavel/contracts/record"
	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/internal/forge"
)

// cannotJudge is the exit status for misuse and breakage, as opposed to a verdict.
const cannotJudge = 2

// version is set by the release script.
var version string

// Main runs the command that os.Args names, and returns the process's exit status.
func Main() int {
	delayCollections(os.Args[1:])
	token = forge.TakeToken()
	err := newRoot(os.Args[1:]).ExecuteContext(interruption)
	status := exitStatus(cannotJudge)
	switch {
	case err == nil:
		return 0
	case errors.As(err, &status):
		return int(status)
	case interruption.Err() != nil:
		err = errors.New("stopped by a signal, with no verdict")
	}
	printError(err)
	if strings.EqualFold(flagValue(os.Args[1:], "format"), string(render.FormatJSON)) {
		printErrorAsJSON(err)
	}
	return cannotJudge
}

// printErrorAsJSON prints an error for the program that asked for JSON. An error gives the way forward after its last
// semicolon.
func printErrorAsJSON(err error) {
	type failure struct {
		Message string `json:"message"`
		Next    string `json:"next"`
	}
	f := failure{Message: record.Redact(token.Hide(err.Error())), Next: "remove the cause, and run the command again"}
	if i := strings.LastIndex(f.Message, "; "); i >= 0 {
		f.Message, f.Next = f.Message[:i], f.Message[i+len("; "):]
	}
	_ = render.JSON(os.Stdout, map[string]failure{"error": f}) // standard error has it too
}

// printError prints an error as one line. Errors quote paths and replies, which are untrusted.
func printError(err error) {
	fmt.Fprintln(os.Stderr, "gavel:", render.Line(record.Redact(token.Hide(err.Error()))))
}

// printLine prints one line, whose values may be untrusted.
func printLine(format string, args ...any) { fmt.Println(render.Line(fmt.Sprintf(format, args...))) }

// exitStatus is returned by a command that has printed its result, so that nothing more is printed.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func newRoot(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "gavel",
		Short: "One verdict from many AI reviewers, failing closed",
		Long: `gavel merges reviewers' raw replies into one verdict. A silent reviewer, or a finding
that cannot be checked against the code, forbids ALLOW.

Exit status: 0 ALLOW or WARN, 1 BLOCK, 3 NOT_PROVEN, 2 gavel could not judge.`,
		Example: `  gavel init                                  set up a repository
  gavel review security.json style.md         judge replies that you already have
  gavel run --history .git/gavel/history      run the configured reviewers, round after round
  gavel gate                                  refuse a bug fix that has no failure class`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Name() != "review" || cmd.Flags().Changed("out") || cmd.Flags().Changed("history") {
				catchSignals()
			}
			return cmp.Or(refuseEmptyFlags(cmd), refuseChangedCheckout(cmd))
		},
	}
	root.SetFlagErrorFunc(usageError)
	if len(args) > 0 && args[0] == "review" { // so short a job that setting up the other commands shows in its time
		root.AddCommand(reviewCommand())
		return root
	}
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Plan the work:", []*cobra.Command{planCommand()}},
		{"Review a change:", []*cobra.Command{reviewCommand(), runCommand(), packetCommand(), dismissCommand(), hookCommand()}},
		{"On a pull request:", []*cobra.Command{ciCommand(), postCommand()}},
		{"Gate bug fixes:", []*cobra.Command{gateCommand(), classesCommand()}},
		{"Prove a run:", []*cobra.Command{verifyCommand(), keygenCommand(), goldensCommand()}},
		{"Measure:", []*cobra.Command{statsCommand(), trialCommand(), scoreCommand(), pickCommand()}},
		{"Set up:", []*cobra.Command{initCommand(), schemaCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// arguments accepts from least to most positional arguments, and otherwise shows the command's usage line.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return usageError(cmd, errors.New("usage: "+cmd.UseLine()))
		}
		return nil
	}
}

// withSubcommands makes a command that only holds others. Without one of them it is an error, so that a
// mistyped check cannot pass.
func withSubcommands(parent *cobra.Command, children ...*cobra.Command) *cobra.Command {
	names := make([]string, len(children))
	for i, child := range children {
		names[i] = child.Name()
	}
	parent.RunE = func(cmd *cobra.Command, _ []string) error {
		return usageError(cmd, fmt.Errorf("%s needs one of: %s", cmd.Name(), strings.Join(names, ", ")))
	}
	parent.AddCommand(children...)
	return parent
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
