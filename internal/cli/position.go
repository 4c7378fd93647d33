package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/record"
)

// positionFlags say which position a command works on: the game flags, the
// set-up flags, and the flags that choose within a record file.
type positionFlags struct {
	gameFlags
	black, white, turn string
	number, upTo       int
}

func (f *positionFlags) register(cmd *cobra.Command) {
	f.gameFlags.register(cmd, 15, 5)
	flags := cmd.Flags()
	flags.StringVar(&f.black, "black", "", "set up black stones on these `cells`")
	flags.StringVar(&f.white, "white", "", "set up white stones on these `cells`")
	flags.StringVar(&f.turn, "turn", "", "`side` to move in a set-up: black or white (default: white if Black has more stones)")
	flags.IntVar(&f.number, "game", 0, "take game `N` of a file that holds several, counted from 1")
	flags.IntVar(&f.upTo, "up-to", 0, "take the position after the first `N` moves")
	completeWith(cmd, "turn", "black", "white")
}

// board returns the one position that args and the flags give.
func (f *positionFlags) board(cmd *cobra.Command, args []string) (*game.Board, error) {
	g, err := f.game(cmd, args)
	if err != nil {
		return nil, err
	}
	return g.Board, nil
}

// game returns the one game that args and the flags give, and tells on standard
// error what reading it had to assume or leave out.
func (f *positionFlags) game(cmd *cobra.Command, args []string) (*record.Game, error) {
	games, err := f.games(cmd, args)
	if err != nil {
		return nil, err
	}
	if len(games) > 1 {
		return nil, usagef("%s holds %d games: pick one with --game N ('ttt show --list' lists them)", args[0], len(games))
	}
	if len(args) == 1 {
		tellReading(cmd.ErrOrStderr(), args[0], games[0])
	}
	return games[0], nil
}

// games returns the games of one file, or the one that the moves in args make.
// With an error it may still return the readable games of a file.
func (f *positionFlags) games(cmd *cobra.Command, args []string) ([]*record.Game, error) {
	var games []*record.Game
	var err error
	switch {
	case cmd.Flags().Changed("game") && f.number < 1:
		return nil, usagef("--game counts from 1, so it cannot be %d", f.number)
	case !slices.ContainsFunc(args, namesFile):
		var b *game.Board
		if b, err = f.parse(strings.Join(args, " ")); err != nil {
			return nil, usageError{err}
		}
		games = []*record.Game{{Board: b, Number: 1}}
	case len(args) > 1:
		return nil, usagef("expected one position or one file, but got %d arguments", len(args))
	case f.setsUp():
		return nil, usagef("--black, --white and --turn cannot be used with a file")
	default:
		games, err = f.read(cmd, args[0])
	}
	if f.number > 0 && len(games) > 0 {
		if i := slices.IndexFunc(games, func(g *record.Game) bool { return g.Number == f.number }); i >= 0 {
			games, err = games[i:i+1], nil
		} else if err == nil {
			return nil, usagef("there is no game %d: the last is game %d", f.number, len(games))
		} else {
			return nil, err
		}
	}
	if cmd.Flags().Changed("up-to") {
		for _, g := range games {
			if moves := len(g.Board.Moves()); f.upTo < 0 || f.upTo > moves {
				return nil, usagef("--up-to must be from 0 to %d, the game's last move, not %d", moves, f.upTo)
			} else if f.upTo < moves {
				g.Board, g.Result = g.After(f.upTo), ""
			}
		}
	}
	return games, err
}

// namesFile reports whether an argument is meant as a file and not as moves.
func namesFile(arg string) bool {
	info, err := os.Stat(arg)
	if namesCells(arg) {
		return err == nil && !info.IsDir()
	}
	return err == nil || arg == "-" || strings.ContainsAny(arg, `./\`)
}

func namesCells(arg string) bool {
	_, err := game.ParseCells(arg)
	return err == nil
}

func (f *positionFlags) setsUp() bool { return f.black != "" || f.white != "" || f.turn != "" }

// parse returns the board after the set-up, if there is one, and the moves.
func (f *positionFlags) parse(moves string) (*game.Board, error) {
	rules, err := f.rules()
	if err != nil {
		return nil, err
	}
	black, errBlack := parseCellsFlag("black", f.black)
	white, errWhite := parseCellsFlag("white", f.white)
	cells, errMoves := game.ParseCells(moves)
	if err := errors.Join(errBlack, errWhite, errMoves); err != nil {
		return nil, err
	}
	turn, named := parseSide(f.turn)
	switch {
	case named:
	case f.turn != "":
		return nil, fmt.Errorf("--turn must be black or white, not %q", f.turn)
	case len(black) > len(white):
		turn = game.White
	default:
		turn = game.Black
	}
	b, err := game.SetUp(rules, black, white, turn)
	if err != nil {
		return nil, err
	}
	for i, c := range cells {
		if err := b.Play(c); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return b, nil
}

func parseCellsFlag(name, text string) ([]game.Cell, error) {
	cells, err := game.ParseCells(text)
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", name, err)
	}
	return cells, nil
}

// parseSide reads the name of a side.
func parseSide(name string) (game.Color, bool) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "black", "b", "x":
		return game.Black, true
	case "white", "w", "o":
		return game.White, true
	}
	return game.Empty, false
}

// read returns the games in a file, or on standard input for "-".
func (f *positionFlags) read(cmd *cobra.Command, path string) ([]*record.Game, error) {
	opts, err := f.recordOptions(cmd)
	if err != nil {
		return nil, err
	}
	if path != "-" {
		return record.ReadFile(path, opts)
	}
	data, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), record.MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	games, err := record.Read(data, opts)
	if err != nil {
		err = fmt.Errorf("standard input: %w", err)
	}
	return games, err
}

// recordOptions returns the game flags that the user gave. The others' defaults yield to a file.
func (f *positionFlags) recordOptions(cmd *cobra.Command) (opts record.Options, err error) {
	flags := cmd.Flags()
	if flags.Changed("size") {
		if opts.Width, opts.Height, err = parseSize(f.size); err != nil {
			return opts, err
		}
	}
	if flags.Changed("k") {
		if opts.K = f.k; f.k < 1 || f.k > game.MaxSize {
			return opts, usagef("--k must be from 1 to the board's longer side, not %d", f.k)
		}
	}
	if flags.Changed("rule") {
		rule, err := game.ParseRule(f.rule)
		if err != nil {
			return opts, usageError{err}
		}
		opts.Rule = &rule
	}
	return opts, nil
}

// tellReading reports what reading a game had to assume or leave out.
func tellReading(w io.Writer, path string, g *record.Game) {
	if g.Assumed != "" {
		fmt.Fprintf(w, "ttt: %s: assuming %s\n", record.Printable(path), g.Assumed)
	}
	tellWarnings(w, path, g)
}

func tellWarnings(w io.Writer, path string, g *record.Game) {
	for _, warning := range g.Warnings {
		fmt.Fprintf(w, "ttt: warning: %s: %s\n", record.Printable(path), warning)
	}
}
