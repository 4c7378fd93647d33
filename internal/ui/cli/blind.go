package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"inarow.example/inarow/blind"
	"inarow.example/inarow/internal/arena/entry"
)

func newBlind() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "blind",
		Short: "Solve, judge and export strategies for blind tic-tac-toe",
		Long: `In the blind game neither player sees the board. A try on a taken cell is refused,
only that player is told, and it tries again; with --variant lost-turn its turn is over.
These commands work on 3x3, where both variants are solved exactly. To play, on any
board, use 'ttt play --blind'.`,
		Example: `  ttt blind explain                   learn the best strategy
  ttt blind judge random              the worst case of a strategy
  ttt blind solve -o nash.json        compute the best one from nothing
  ttt blind export --format lisp      the best one as a tournament entry`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newBlindExplain(), newBlindJudge(), newBlindSolve(), newBlindExport())
	onlyTicTacToe(cmd)
	return cmd
}

// onlyTicTacToe lets the subcommands take the game flags, as long as they say 3x3.
// They take --threads too, for scripts, although none uses more than one.
func onlyTicTacToe(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		var f gameFlags
		f.register(cmd, blind.TicTacToe())
		cmd.Flags().Uint("threads", 1, "")
		for _, name := range []string{"size", "k", "rule", "threads"} {
			cmd.Flag(name).Hidden = true
		}
		cmd.PreRunE = func(*cobra.Command, []string) error {
			rules, err := f.rules()
			if err == nil && !blind.IsTicTacToe(rules) {
				return usagef("only 3x3 with k = 3 is solved: play other boards with 'ttt play --blind' or 'ttt arena run --game blind'")
			}
			return err
		}
	}
}

// variantFlag is --variant.
type variantFlag struct {
	blind.Variant
	given bool
}

func (f *variantFlag) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "variant", "blind: `name` of what follows a refused try, retry or lost-turn")
	completeWith(cmd, "variant", blind.Retry.String(), blind.LostTurn.String())
}

func (f *variantFlag) Set(name string) error {
	f.given = true
	return f.UnmarshalText([]byte(name))
}

func (*variantFlag) Type() string { return "variant" }

// loadStrategy returns the strategy that one argument names, or two files of arrays.
// Without --variant, a file may be for either variant.
func loadStrategy(cmd *cobra.Command, variant variantFlag, args ...string) (s *blind.Strategy, err error) {
	if len(args) == 2 {
		s, err = blind.ReadArrays(args[0], args[1])
	} else {
		s, err = entry.LoadStrategy(args[0], variant.Variant, cmd.InOrStdin())
	}
	if errors.Is(err, entry.ErrNoFixedStrategy) {
		return nil, usageError{err}
	}
	if err != nil || !variant.given {
		return s, err
	}
	if err := entry.NeedVariant(s, variant.Variant); err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	return s, nil
}

// checkStrategyArgs accepts one strategy, or the two .npy files of one.
func checkStrategyArgs(_ *cobra.Command, args []string) error {
	if len(args) != 1 && (len(args) != 2 || !hasEnding(args[0], ".npy") || !hasEnding(args[1], ".npy")) {
		return fmt.Errorf("name one strategy: a file, two .npy files, nash or random (got %d)", len(args))
	}
	return nil
}

// checkOptionalStrategy also accepts none, which stands for nash.
func checkOptionalStrategy(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return checkStrategyArgs(cmd, args)
}

func hasEnding(path, ending string) bool { return strings.EqualFold(filepath.Ext(path), ending) }

// checkPlace finds, before the work is done, that an output has nowhere to go. One that was not asked for is "".
func checkPlace(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: is a directory", path)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func writeStrategy(cmd *cobra.Command, path string, s *blind.Strategy) error {
	data, err := s.MarshalJSON()
	if err != nil {
		return err
	}
	if err := writeOutput(cmd, path, data); err != nil {
		return err
	}
	noteFormat(cmd, path, "json")
	return nil
}
