package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"inarow.example/inarow/game"
)

// What is assumed of a record that does not say.
const (
	usualSize = 15
	usualK    = 5
)

// A draft is a game as its file gives it, before any rule is applied.
type draft struct {
	Game
	line          int // where the game begins
	width, height int // 0 if the file does not say
	k             int
	rules         []game.Rule // those that the file allows, likeliest first; none if it does not say
	grounds       string      // why rules is a guess; "" if the file states it
	sizeAssumed   bool
	black, white  []game.Cell // set-up stones
	turn          game.Color
	moves         []move
	waived        int   // the number of the first forbidden move after which the record goes on
	firstNameWon  *bool // a .psq's verdict, which is on its names and not on colours
}

// A move is a point that a file names, legal or not.
type move struct {
	cell    game.Cell
	text    string // the file's own spelling, if it is not the cell's name
	line    int
	time    time.Duration
	comment string
}

var errTooLong = fmt.Errorf("the game has more than the limit of %d moves and stones", maxMoves)

// replay settles the rules and plays the moves. An illegal last move, or play
// that goes on after the end, is a warning; any other illegal move is an error.
func (d *draft) replay(opts Options) (*Game, error) {
	b, fault, err := d.playBestRule(opts)
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", d.line, err)
	}
	g := d.Game
	g.Board, g.Assumed = b, d.assumptions(b.Rules(), opts)
	played := d.moves[:len(b.Moves())]
	if opts.Width != 0 && (opts.Width != b.Rules().Width || opts.Height != b.Rules().Height) {
		g.warn("the record's own board, %dx%d, is used and not %dx%d", d.width, d.height, opts.Width, opts.Height)
	}
	switch left := len(d.moves) - len(played); {
	case fault == nil:
	case errors.Is(fault, game.ErrOffBoard) && d.width == 0 && opts.Width == 0:
		return nil, fmt.Errorf("%w; the file stores no board size, so give it with --size", fault)
	case left == 1:
		g.warn("%v; the record is read up to that move", fault)
	case errors.Is(fault, game.ErrGameOver):
		g.warn("%v under the %s rule; the last %d moves are left out", fault, b.Rules().Rule, left)
	default:
		return nil, fault
	}
	if 0 < d.waived && d.waived < len(played) {
		m := played[d.waived-1]
		g.warn("line %d: move %d, %s, is forbidden under renju, but play goes on", m.line, d.waived, m.cell)
	}
	g.annotate(played)
	if d.firstNameWon != nil && len(played) > 0 {
		// Such a game ends with a line, or with the side to move forfeiting.
		if winner := cmp.Or(b.Winner(), b.Turn().Opponent()); *d.firstNameWon != (winner == game.Black) {
			g.Black, g.White = g.White, g.Black
		}
	}
	return &g, nil
}

// playBestRule plays the moves under the first candidate rule that explains
// them best: one that lets every move be played, and then one that ends the game there.
func (d *draft) playBestRule(opts Options) (best *game.Board, fault, err error) {
	rules := game.Rules{Width: cmp.Or(d.width, opts.Width, usualSize), Height: cmp.Or(d.height, opts.Height, usualSize)}
	rules.K = cmp.Or(opts.K, d.k, min(usualK, max(rules.Width, rules.Height)))
	candidates := d.rules
	if opts.Rule != nil {
		candidates = []game.Rule{*opts.Rule}
	} else if len(candidates) == 0 {
		candidates = []game.Rule{game.Freestyle, game.Standard, game.Caro}
	}
	for _, rules.Rule = range candidates {
		b, f, err := d.play(rules)
		switch {
		case err != nil && best == nil:
			return nil, nil, err
		case err != nil:
			continue
		case best == nil, f == nil && (fault != nil || b.Over()):
			best, fault = b, f
		}
		if fault == nil && (best.Over() || len(d.rules) == 0) {
			break
		}
	}
	return best, fault, nil
}

// play returns the board after the moves, or after those before the first fault.
func (d *draft) play(rules game.Rules) (b *game.Board, fault, err error) {
	b, err = game.SetUp(rules, d.black, d.white, cmp.Or(d.turn, game.Black))
	if err != nil {
		return nil, nil, err
	}
	for i, m := range d.moves {
		if rules.Rule == game.Renju && b.Winner() != game.Empty && b.WinningLine() == nil && d.waived == 0 {
			d.waived = i
		}
		err := b.Play(m.cell)
		switch {
		case err == nil:
			continue
		case m.text == "":
			return b, fmt.Errorf("line %d: move %d: %w", m.line, i+1, err), nil
		case !rules.Contains(m.cell):
			return b, fmt.Errorf("line %d: move %d: %s is %w", m.line, i+1, m.text, game.ErrOffBoard), nil
		}
		return b, fmt.Errorf("line %d: move %d (%s): %w", m.line, i+1, m.text, err), nil
	}
	return b, nil, nil
}

// opening returns the position that the draft gives under rules, if play can go on from it.
func (d *draft) opening(rules game.Rules) (*game.Board, error) {
	if d.width != 0 && (d.width != rules.Width || d.height != rules.Height) {
		return nil, fmt.Errorf("line %d: the opening is for %dx%d, not %dx%d", d.line, d.width, d.height, rules.Width, rules.Height)
	}
	b, fault, err := d.play(rules)
	switch {
	case err != nil:
		return nil, fmt.Errorf("line %d: %w", d.line, err)
	case fault != nil:
		return nil, fault
	case b.Over():
		return nil, fmt.Errorf("line %d: the opening is a finished game", d.line)
	}
	return b, nil
}

// assumptions names the parts of rules that neither the file nor the user gave.
func (d *draft) assumptions(rules game.Rules, opts Options) string {
	var parts []string
	if opts.Rule == nil && (len(d.rules) == 0 || d.grounds != "") {
		grounds := cmp.Or(d.grounds, "the record names no rule")
		if len(d.rules) == 0 && rules.Rule != game.Freestyle {
			grounds = "play goes on after a line that would win in freestyle"
		}
		parts = append(parts, fmt.Sprintf("%s (%s)", rules.Rule, grounds))
	}
	if opts.Width == 0 && (d.width == 0 || d.sizeAssumed) {
		parts = append(parts, fmt.Sprintf("a %dx%d board", rules.Width, rules.Height))
	}
	if opts.K == 0 && d.k == 0 && rules.K != usualK {
		parts = append(parts, fmt.Sprintf("%d in a row", rules.K))
	}
	return strings.Join(parts, " and ")
}

func (g *Game) warn(format string, args ...any) {
	g.Warnings = append(g.Warnings, fmt.Sprintf(format, args...))
}

// annotate keeps the moves' times and comments, if they have any.
func (g *Game) annotate(moves []move) {
	if slices.ContainsFunc(moves, func(m move) bool { return m.time != 0 }) {
		for _, m := range moves {
			g.Times = append(g.Times, m.time)
		}
	}
	if slices.ContainsFunc(moves, func(m move) bool { return m.comment != "" }) {
		for _, m := range moves {
			g.Comments = append(g.Comments, m.comment)
		}
	}
}

// ruleNamedIn returns the rule that a name such as "Renju (RIF)" or "Standard1" speaks of.
func ruleNamedIn(name string) (game.Rule, bool) {
	if rule, err := game.ParseRule(name); err == nil {
		return rule, true
	}
	name = strings.ToLower(name)
	for _, known := range []struct {
		word string
		rule game.Rule
	}{
		{"renju", game.Renju}, {"caro", game.Caro}, {"standard", game.Standard}, {"free", game.Freestyle}, {"fastgame", game.Freestyle},
		// Renju's opening rules.
		{"rif", game.Renju}, {"yamaguchi", game.Renju}, {"soosyrv", game.Renju}, {"taraguchi", game.Renju},
	} {
		if strings.Contains(name, known.word) {
			return known.rule, true
		}
	}
	return 0, false
}
