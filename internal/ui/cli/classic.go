package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/printable"
	"inarow.example/inarow/internal/ui/terminal"
)

// classicFlags are the flags of "ttt N M D", which is the root command's own work.
type classicFlags struct {
	search searchFlags
	rule   string
	ponder bool
}

func (f *classicFlags) register(cmd *cobra.Command) {
	f.search.registerPlayer(cmd)
	cmd.Flags().Lookup("depth").Hidden = true // D says it
	ruleFlag(cmd, &f.rule)
	ponderFlag(cmd, &f.ponder)
	plainFlag(cmd)
}

func (f *classicFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		fmt.Fprint(cmd.OutOrStdout(), shortHelp(cmd))
		return nil
	}
	g, err := f.game(cmd, args)
	if err != nil {
		return err
	}
	if g.ComputerBegins && strings.HasPrefix(args[3], "--") {
		fmt.Fprintf(cmd.ErrOrStderr(), "ttt: %q is no flag, so it counts as the fourth argument: the computer begins\n", printable.Excerpt(args[3]))
	}
	var closeBook func()
	g.Book, closeBook, err = f.search.book.open(cmd, g.Rules)
	if err != nil {
		return err
	}
	defer closeBook()
	console, release := openConsole(cmd)
	defer release()
	g.Engine.Ponder = ponders(cmd, f.ponder, console)
	err = g.Play(cmd.Context(), console)
	if errors.Is(err, io.EOF) {
		fmt.Fprintln(cmd.ErrOrStderr(), "ttt: end of input: the game was left unfinished")
		return nil
	}
	return err
}

// escapeFourthArgument lets the fourth argument be anything. If it starts with
// a dash and is none of root's flags, it is moved behind "--".
func escapeFourthArgument(root *cobra.Command, args []string) []string {
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	numbers, fourth := 0, -1
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(args[i], "=")
		_, notNumber := strconv.Atoi(args[i])
		switch flag := flagNamed(root.Flags(), name); {
		case flag != nil:
			if !hasValue && flag.NoOptDefVal == "" {
				i++ // its value
			}
			if i == len(args) {
				return args // cobra says that the value is missing
			}
		case numbers < 3 && notNumber == nil:
			numbers++
		case numbers == 3 && fourth < 0 && strings.HasPrefix(name, "-"):
			fourth = i
		default:
			return args
		}
	}
	if fourth < 0 {
		return args
	}
	return slices.Concat(args[:fourth], args[fourth+1:], []string{"--", args[fourth]})
}

// flagNamed returns the flag that is spelt as name, such as "--time" or "-h", or nil.
func flagNamed(flags *pflag.FlagSet, name string) *pflag.Flag {
	if long, ok := strings.CutPrefix(name, "--"); ok {
		return flags.Lookup(long)
	}
	if short, ok := strings.CutPrefix(name, "-"); ok && len(short) == 1 {
		return flags.ShorthandLookup(short)
	}
	return nil
}

// game reads N, M, D and the fourth argument.
func (f *classicFlags) game(cmd *cobra.Command, args []string) (g terminal.Classic, err error) {
	if len(args) < 3 || len(args) > 4 {
		return g, usagef("the classic game takes N, M, D and an optional fourth argument, as in 'ttt 4 7 6', but got %s", terminal.Count(len(args), "argument"))
	}
	var numbers [3]int
	for i, name := range []string{"N, the number in a row,", "M, the side of the board,", "D, the search depth,"} {
		numbers[i], err = strconv.Atoi(args[i])
		if err != nil || numbers[i] < 1 {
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
	g.Rules, err = (&gameFlags{size: strconv.Itoa(m), k: n, rule: f.rule}).rules()
	if err != nil {
		return g, err
	}
	g.Engine, g.Limits, err = f.search.settings()
	warnIfNetworkIsUnused(cmd, g.Engine, n)
	g.Limits.Depth, g.ComputerBegins = d, len(args) == 4
	return g, err
}
