package cli

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/record"
	"inarow.example/inarow/internal/ui/terminal"
)

type playFlags struct {
	position    positionFlags
	search      searchFlags
	blind       blindPlayFlags
	side, save  string
	certificate string
	level       levelFlag
	ponder      bool
	terms       termsFlags
}

func newPlay() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play [POSITION|FILE]",
		Short: "Play a game in the terminal",
		Long: `Play against the computer or another person. On a terminal the board fills the
screen: click a cell, use the arrows, or type it, as in h8. You can also type
undo, hint, save FILE, pass, draw, resign, moves, help and quit.

The computer plays at full strength for a second a move, unless you choose a
--level or a limit. Ctrl-C makes it move at once; on your turn it ends the game.
Given a position or a saved game, play goes on from there.

With --blind you see only your own tries, until the game is over.`,
		Example: `  ttt play --level 1                 a first game of five in a row
  ttt play --size 3 --k 3            noughts and crosses
  ttt play --side white --time 3s    the computer begins, and thinks longer
  ttt play --side both               two people
  ttt play --rule renju
  ttt play --rule standard --opening-rule swap2
  ttt play --opening-rule soosyrv-8 --game-time 10m --increment 5s
  ttt play --save game.sgf           save after every move
  ttt play game.sgf                  resume
  ttt play --certificate 8x8.proof   try to beat a proof
  ttt play --blind                   blind noughts and crosses, against perfect play
  ttt play --blind --size 7 --k 4`,
		RunE: f.run,
	}
	f.position.register(cmd)
	f.search.registerPlayer(cmd)
	f.blind.register(cmd)
	f.terms.register(cmd)
	f.level.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.side, "side", "", "your `side`: black, white, both (two people) or none (watch) (default: the side to move)")
	flags.StringVar(&f.save, "save", "", "save the game to this `file` after every move")
	flags.StringVar(&f.certificate, "certificate", "", "play against the proof in this `file`, from 'ttt solve --proof'")
	ponderFlag(cmd, &f.ponder)
	plainFlag(cmd)
	completeWith(cmd, "side", "black", "white", "both", "none")
	return cmd
}

func (f *playFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.checkCertificateFlags(cmd); err != nil {
		return err
	}
	if f.blind.on || f.blind.against != "" || f.blind.variant.given {
		return f.runBlind(cmd, args)
	}
	play, err := f.session(cmd, args)
	if err != nil {
		return err
	}
	warnIfNetworkIsUnused(cmd, play.Engine, play.Record.Board.Rules().K)
	var closeBook func()
	play.Book, closeBook, err = f.search.book.open(cmd, play.Record.Board.Rules())
	if err != nil {
		return err
	}
	defer closeBook()
	console, release := openConsole(cmd)
	defer release()
	play.Engine.Ponder = play.Certificate == nil && ponders(cmd, f.ponder, console)
	return play.Run(cmd.Context(), console)
}

// session turns the command line into a game to play.
func (f *playFlags) session(cmd *cobra.Command, args []string) (p terminal.Play, err error) {
	p.Engine, p.Limits, err = f.search.settings()
	if err != nil {
		return p, err
	}
	if !cmd.Flags().Changed("seed") {
		p.Engine.Seed = rand.Uint64()
	}
	terms, err := f.terms.terms(cmd)
	if err != nil {
		return p, err
	}
	if cmd.Flags().Changed("certificate") {
		p.Certificate, p.Record, err = f.certificateGame(cmd, args)
	} else {
		p.Record, err = f.position.game(cmd, args)
	}
	if err != nil {
		return p, err
	}
	p.State, err = stateUnder(p.Record, terms)
	if err != nil {
		return p, err
	}
	if p.State.Terms().Clocks == [2]game.Clock{} {
		p.Limits = orTime(p.Limits, time.Second)
	}
	if err := f.assignSides(cmd, &p); err != nil {
		return p, err
	}
	p.Autosave, p.Source = f.save, f.source(cmd, args, p.Record)
	if holdsData(f.save) && !sameFile(f.save, p.Source) {
		return p, fmt.Errorf("--save would replace %s: choose another name, or resume it with: ttt play %s", f.save, terminal.ShellWord(f.save))
	}
	return p, nil
}

// assignSides settles the computer's sides and level: from the flags, or else as they were in a saved game.
func (f *playFlags) assignSides(cmd *cobra.Command, p *terminal.Play) error {
	computer, level, saved := terminal.SavedSeats(p.Record)
	switch side, named := parseSide(f.side); {
	case named:
		computer = []game.Color{side.Opponent()}
	case strings.EqualFold(f.side, "both"):
		computer = nil
	case strings.EqualFold(f.side, "none"):
		computer = []game.Color{game.Black, game.White}
	case f.side != "":
		return usagef("--side must be black, white, both or none, not %q", f.side)
	case !saved:
		computer = []game.Color{p.State.Color(p.State.Turn().Other())}
	}
	level, err := f.level.or(cmd, level)
	if err != nil {
		return err
	}
	p.Computer, p.Engine.Level = computer, min(max(level, 0), engine.MaxLevel)
	if p.Certificate != nil {
		p.Engine.Level = 0
		return f.seatCertificate(p)
	}
	return nil
}

// source returns the file that g came from, if g is all of it and can be written back as it was.
func (f *playFlags) source(cmd *cobra.Command, args []string, g *record.Game) string {
	if len(args) != 1 || g.Format == "" || cmd.Flags().Changed("game") || cmd.Flags().Changed("up-to") {
		return ""
	}
	_, _, ours := terminal.SavedSeats(g)
	if !ours || !record.CanRewrite(args[0], g) {
		return ""
	}
	return args[0]
}
