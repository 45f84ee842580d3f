// Gavel merges AI reviewers' replies into one verdict that fails closed, gates bug fixes on a registry of
// failure classes, and records runs that anyone can replay. Run gavel --help for its commands.
package main

import (
	"os"

	"github.com/gavel/gavel/internal/cli"
)

func main() { os.Exit(cli.Main()) }
