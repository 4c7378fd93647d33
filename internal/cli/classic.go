package cli

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/terminal"
)

// classicFlags are the flags of "ttt N M D", which is the root command's own work.
type classicFlags struct {
	search searchFlags
	rule   string
	ponder bool
}

func (f *classicFlags) register(cmd *cobra.Command) {
	f.search.register(cmd)
	cmd.Flags().Lookup("depth").Hidden = true // D says it
	ruleFlag(cmd, &f.rule)
	ponderFlag(cmd, &f.ponder)
}

func (f *classicFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return cmd.Help()
	}
	g, err := f.game(cmd, args)
	if err != nil {
		return err
	}
	console, release := openConsole(cmd)
	defer release()
	g.Engine.Ponder = ponders(cmd, f.ponder, console)
	if err = g.Play(cmd.Context(), console); errors.Is(err, io.EOF) {
		fmt.Fprintln(cmd.ErrOrStderr(), "ttt: end of input: the game was left unfinished")
		return nil
	}
	return err
}

// game reads N, M, D and the fourth argument.
func (f *classicFlags) game(cmd *cobra.Command, args []string) (g terminal.Classic, err error) {
	if len(args) < 3 || len(args) > 4 {
		return g, usagef("the classic game takes N, M, D and an optional fourth argument, as in 'ttt 4 7 6', but got %s", terminal.Count(len(args), "argument"))
	}
	var numbers [3]int
	for i, name := range []string{"N, the number in a row,", "M, the side of the board,", "D, the search depth,"} {
		if numbers[i], err = strconv.Atoi(args[i]); err != nil || numbers[i] < 1 {
			return g, usagef("%s must be a whole number of at least 1, not %.24q", name, args[i])
		}
	}
	n, m, d := numbers[0], numbers[1], numbers[2]
	switch {
	case m > game.MaxSize:
		return g, usagef("M, the side of the board, must be at most %d, not %d", game.MaxSize, m)
	case n > m:
		return g, usagef("%d in a row does not fit a %dx%[2]d board: N must be at most M", n, m)
	case cmd.Flags().Changed("depth"):
		return g, usagef("--depth is not needed: D is the depth")
	}
	if g.Rules, err = (&gameFlags{size: strconv.Itoa(m), k: n, rule: f.rule}).rules(); err != nil {
		return g, err
	}
	g.Engine, g.Limits, err = f.search.settings()
	g.Limits.Depth, g.ComputerBegins = d, len(args) == 4
	return g, err
}
