package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"inarow.example/inarow/engine"
)

// A levelFlag is --level.
type levelFlag struct{ level int }

func (f *levelFlag) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.level, "level", 0, fmt.Sprintf("the computer's `level`, from 1 (a beginner) to %d (default: full strength)", engine.MaxLevel))
}

// or returns the level that was given, or else fallback.
func (f *levelFlag) or(cmd *cobra.Command, fallback int) (int, error) {
	if !cmd.Flags().Changed("level") {
		return fallback, nil
	}
	if f.level < 1 || f.level > engine.MaxLevel {
		return 0, usagef("--level must be from 1 to %d, not %d", engine.MaxLevel, f.level)
	}
	if eval := cmd.Flags().Lookup("eval").Value.String(); strings.EqualFold(eval, "classic") {
		cmd.PrintErrln("ttt: warning: --level has no effect with --eval classic")
	}
	return f.level, nil
}
