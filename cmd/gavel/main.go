// Gavel merges AI reviewers' replies into one verdict that fails closed, gates bug fixes on a registry of
// failure classes, and records runs that anyone can replay. Run gavel --help for its commands.
//
// It runs for milliseconds, so it skips the runtime's start-up work for long-lived programs.
//
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0
//go:debug decoratemappings=0
package main

import (
	"os"

	"github.com/gavel/gavel/internal/cli"
)

func main() { os.Exit(cli.Main()) }
