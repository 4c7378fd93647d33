package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/gametest"
)

// With a small budget VCT search may miss a win, and with the longest it may not. It never finds one that is not there.
func TestVCTAgreesWithBruteForce(t *testing.T) {
	random, searched := rand.New(rand.NewPCG(9, 9)), 0
	w := New(1, 1<<20).workers[0]
	for _, c := range []struct {
		rules     game.Rules
		positions int
	}{
		{game.Rules{Width: 4, Height: 3, K: 3}, 40},
		{gametest.Square(5, 4, game.Freestyle), 80},
		{gametest.Square(6, 4, game.Standard), 80},
		{gametest.Square(7, 5, game.Freestyle), 40},
		{gametest.Square(7, 5, game.Renju), 80},
		{gametest.Square(7, 5, game.Caro), 40},
	} {
		solver := gametest.Solver{}
		for range c.positions {
			b := gametest.Random(t, c.rules, c.rules.Width*c.rules.Height-12+random.IntN(4), random)
			r := &run{threads: 1, network: nnue.BuiltIn(game.Rules{K: nnue.K}), margins: &tuned}
			r.nodeLimit.Store(math.MaxInt64)
			w.prepare(b, r)
			w.vct.limit = math.MaxInt64
			var v Value
			var p pattern.Point
			for _, budget := range []Depth{16, 64, 128, maxBudget} {
				v, p = w.attack(budget, 0, 0)
				if v != 0 {
					break
				}
			}
			if want := solver.Value(b); (v != 0) != (want == 1) {
				t.Errorf("%v %v: VCT search gives %d, and the value is %d", c.rules, b.Moves(), v, want)
			}
			if p != pattern.NoPoint && v != 0 {
				searched++
				if solver.ValueOf(b, p.Cell()) != 1 {
					t.Errorf("%v %v: %v does not win", c.rules, b.Moves(), p.Cell())
				}
			}
		}
	}
	if searched < 20 {
		t.Errorf("only %d wins needed a search", searched)
	}
}
