package eval

import (
	"math/rand/v2"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/gametest"
)

func follow(g *game.Board) *Evaluator {
	net := nnue.BuiltIn(g.Rules())
	b, e := &pattern.Board{Profiles: net != nil && net.Profiles}, new(Evaluator)
	b.Load(g)
	e.Reset(b, net)
	return e
}

func priorities(e *Evaluator) []int32 {
	moves := e.board.AppendNear(nil, pattern.Wide)
	out := make([]int32, len(moves))
	e.Policy(out, moves)
	return out
}

func TestLazyUpdatesEqualRecomputation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range []game.Rules{
		gametest.Square(12, 5, game.Freestyle), gametest.Square(9, 5, game.Renju), gametest.Square(9, 5, game.Caro),
		gametest.Square(7, 4, game.Standard), gametest.Square(11, 6, game.Freestyle), gametest.Square(12, 9, game.Standard),
		gametest.Square(7, 3, game.Standard), gametest.Square(12, 10, game.Freestyle),
	} {
		g := gametest.Random(t, rules, 10, random)
		e := follow(g)
		for range 600 {
			// Few cells to choose from bring transpositions about.
			if c := g.Cells(game.Empty)[random.IntN(6)]; e.board.Ply() == 0 || !g.Over() && e.board.Ply() < 20 && random.IntN(2) == 0 {
				if err := g.Play(c); err != nil {
					t.Fatal(err)
				}
				e.board.Play(pattern.PointAt(c))
			} else {
				g.Undo()
				e.board.Undo()
			}
			if random.IntN(3) == 0 {
				if fresh := follow(g); e.Evaluate() != fresh.Evaluate() || !slices.Equal(priorities(e), priorities(fresh)) {
					t.Fatalf("%v %v: %d, but %d afresh", rules, g.Moves(), e.Evaluate(), fresh.Evaluate())
				}
			}
		}
	}
}

func TestEvaluationIsSymmetric(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for k := 3; k <= 10; k++ {
		g := gametest.Random(t, gametest.Square(13, k, game.Freestyle), 20, random)
		turned := func(color game.Color) (cells []game.Cell) {
			for _, c := range g.Cells(color) {
				cells = append(cells, game.Cell{Col: 12 - c.Row, Row: c.Col})
			}
			return cells
		}
		twin, err := game.SetUp(g.Rules(), turned(game.White), turned(game.Black), g.Turn().Opponent())
		if err != nil {
			t.Fatal(err)
		}
		if a, b := follow(g).Evaluate(), follow(twin).Evaluate(); a != b {
			t.Errorf("k = %d: %d, but %d turned and with colours exchanged", k, a, b)
		}
	}
}
