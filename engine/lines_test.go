package engine

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
)

// checkLines checks that the lines are in order, and that each proof is played to its stated end. It returns how many proofs there are.
func checkLines(t *testing.T, b *game.Board, a Analysis) (proofs int) {
	t.Helper()
	if a.Move != a.Lines[0].PV[0] || !slices.IsSortedFunc(a.Lines, func(x, y Line) int { return cmp.Compare(y.Score, x.Score) }) {
		t.Errorf("%v %v: the lines are out of order: %v", b.Rules(), b.Moves(), a.Lines)
	}
	for _, l := range a.Lines {
		winner, decided := map[Proof]game.Color{Win: b.Turn(), Loss: b.Turn().Opponent()}[l.Proven]
		if !decided {
			continue
		}
		proofs++
		end := b.Clone()
		for _, c := range l.PV {
			if end.Over() || end.Play(c) != nil {
				t.Fatalf("%v %v: %v is illegal at %v", b.Rules(), b.Moves(), l.PV, c)
			}
		}
		if end.Winner() != winner || len(l.PV) != l.Plies {
			t.Errorf("%v %s: a %s in %d has the line %v", b.Rules(), game.FormatCells(b.Moves()), l.Proven, l.Plies, l.PV)
		}
	}
	return proofs
}

func TestAWinByThreatLogicShowsItsLine(t *testing.T) {
	b := gametest.Position(t, gomoku, "h8i9i7g9j7k7j8i8h6g5j9j6j10j11l10k9i10k10k8l7")
	if a := analyze(t, newEngine(t, Options{}), b, Limits{Nodes: 50_000}); checkLines(t, b, a) != 1 || a.Plies != 5 {
		t.Errorf("got %+v, want a win in 5 plies", a.Line)
	}
}

// The games go on to their end with a small table, so proofs come from every source and parts of them are forgotten.
func TestProofsArePlayedOutUnderEveryRule(t *testing.T) {
	random, games := rand.New(rand.NewPCG(9, 9)), 4
	if testing.Short() {
		games = 1
	}
	all := []game.Rules{gametest.Square(6, 4, game.Freestyle), gametest.Square(9, 4, game.Standard)}
	for _, rule := range []game.Rule{game.Freestyle, game.Standard, game.Renju, game.Caro, game.CaroOverline} {
		all = append(all, gametest.Square(15, 5, rule))
	}
	for _, rules := range all {
		e, proofs := newEngine(t, Options{HashMB: 1}), 0
		for played := 0; played < games || proofs == 0; played++ {
			for b := gametest.Random(t, rules, 4, random); !b.Over(); {
				a := analyze(t, e, b, Limits{Nodes: 1 << random.IntN(14), Lines: 1 + random.IntN(5)/3*2})
				proofs += checkLines(t, b, a)
				if err := b.Play(a.Move); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

// winsWithin reports by brute force whether winner ends the game within plies against every defence.
func winsWithin(b *game.Board, winner game.Color, plies int) bool {
	if b.Over() || plies == 0 {
		return b.Winner() == winner
	}
	attacks := b.Turn() == winner
	for _, c := range b.Cells(game.Empty) {
		_ = b.Play(c)
		won := winsWithin(b, winner, plies-1)
		b.Undo()
		if won == attacks {
			return won
		}
	}
	return !attacks
}

func TestTheStatedLengthHoldsAgainstEveryDefence(t *testing.T) {
	random, e := rand.New(rand.NewPCG(2, 7)), newEngine(t, Options{HashMB: 1})
	forSmallPositions(t, func(b *game.Board, _ gametest.Solver) {
		a := analyze(t, e, b, Limits{Nodes: 1 << random.IntN(16), Lines: random.IntN(4)})
		checkLines(t, b, a)
		for _, l := range a.Lines {
			winner, decided := map[Proof]game.Color{Win: b.Turn(), Loss: b.Turn().Opponent()}[l.Proven]
			after := b.Clone()
			if !decided || after.Play(l.PV[0]) != nil {
				continue
			}
			if !winsWithin(after, winner, l.Plies-1) {
				t.Errorf("%v %v: %v is no %s in %d", b.Rules(), b.Moves(), l.PV, l.Proven, l.Plies)
			}
		}
	})
}

func TestLinesAreSortedWhereverTheSearchStops(t *testing.T) {
	b := gametest.Position(t, gomoku, "h8i9j10")
	for nodes := int64(1); nodes < 20_000; nodes += 1 + nodes/3 {
		check := func(a Analysis) { checkLines(t, b, a) }
		check(analyze(t, newEngine(t, Options{HashMB: 1}), b, Limits{Nodes: nodes, Lines: 6, Progress: check}))
	}
}

func TestLinesLeaveOutMirrorImages(t *testing.T) {
	for _, c := range []struct {
		rules game.Rules
		moves string
		want  int
	}{
		{gametest.Square(3, 3, game.Freestyle), "", 3},
		{gametest.Square(3, 3, game.Freestyle), "b2", 2},
		{gametest.Square(3, 3, game.Freestyle), "a1", 5},
		{gametest.Square(3, 3, game.Freestyle), "a2b1", 7}, // a reflection swaps the stones, but not their colours
		{game.Rules{Width: 4, Height: 2, K: 3}, "", 2},
	} {
		for _, options := range []Options{{}, {Classic: true}} {
			b := gametest.Position(t, c.rules, c.moves)
			if a := analyze(t, newEngine(t, options), b, Limits{Nodes: 5_000_000, Lines: 9}); len(a.Lines) != c.want {
				t.Errorf("%v %q %+v: got %v, want %d lines", c.rules, c.moves, options, a.Lines, c.want)
			}
		}
	}
}

func TestTheLastProgressShowsTheMoveThatIsChosen(t *testing.T) {
	b := gametest.Position(t, gomoku, "h8i9j10")
	for nodes := int64(200); nodes < 6000; nodes += 97 {
		var last Analysis
		a := analyze(t, newEngine(t, Options{HashMB: 1}), b, Limits{Nodes: nodes, Progress: func(a Analysis) { last = a }})
		if last.Move != a.Move {
			t.Errorf("%d nodes: showed %v, and chose %v", nodes, last.Move, a.Move)
		}
	}
}
