package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gavel/gavel/contracts"
)

func schemaCommand() *cobra.Command {
	var names []string
	for _, name := range contracts.Names() {
		names = append(names, string(name))
	}
	return &cobra.Command{
		Use:       "schema [NAME]",
		Short:     "Print a JSON Schema, or list them",
		Example:   "  gavel schema reply\n  gavel schema config",
		Args:      arguments(0, 1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				for _, name := range names {
					fmt.Println(name)
				}
				return nil
			}
			schema, err := contracts.Schema(contracts.Name(args[0]))
			if err == nil {
				_, err = os.Stdout.Write(schema)
			}
			return err
		},
	}
}
