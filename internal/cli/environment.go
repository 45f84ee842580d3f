package cli

import (
	"io/fs"
	"os"

	"golang.org/x/term"

	"github.com/gavel/gavel/contracts/render"
	"github.com/gavel/gavel/internal/ci"
	"github.com/gavel/gavel/internal/workspace"
)

// fromEnvironment completes o with the CI event and the standard streams.
func fromEnvironment(o *workspace.Options) (err error) {
	o.Stdin, o.Streams, o.BeforeScratch = os.Stdin, redirected(), catchSignals
	if o.Patch == "" {
		o.Event, err = ci.Detect(os.Getenv)
	}
	return err
}

// redirected describes the files that the shell has put in place of the standard streams.
func redirected() (streams []fs.FileInfo) {
	for _, stream := range []*os.File{os.Stdin, os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && info.Mode().IsRegular() {
			streams = append(streams, info)
		}
	}
	return streams
}

// isTerminal reports whether a stream is a terminal that obeys escape sequences.
func isTerminal(stream *os.File) bool {
	return term.IsTerminal(int(stream.Fd())) && os.Getenv("TERM") != "dumb"
}

// viewOptions turns colour on for a terminal, unless NO_COLOR is set.
func viewOptions() render.Options {
	return render.Options{Color: isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == ""}
}
