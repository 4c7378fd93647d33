package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"inarow.example/inarow/internal/playbook"
)

func newBlindExplain() *cobra.Command {
	return &cobra.Command{
		Use:     "explain",
		Short:   "Teach the built-in strategy in diagrams",
		Long:    "Print nash, the built-in strategy, as diagrams and rules that a person can play from,\nand the reasons why nothing can do better.",
		Example: "  ttt blind explain",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			text, err := playbook.Explain()
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
}
