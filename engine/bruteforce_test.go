package engine

import (
	"math/rand/v2"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
)

var proofValues = map[Proof]int{Win: 1, Draw: 0, Loss: -1}

func newEngine(t testing.TB, options Options) *Engine {
	t.Helper()
	if options.Threads == 0 {
		options.Threads = 1
	}
	if options.HashMB == 0 {
		options.HashMB = 4
	}
	e, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func analyze(t testing.TB, e *Engine, b *game.Board, limits Limits) Analysis {
	t.Helper()
	a, err := e.Analyze(t.Context(), b, limits)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func smallGames() (all []game.Rules) {
	for _, rule := range []game.Rule{game.Freestyle, game.Standard} {
		for _, g := range [][3]int{{1, 1, 1}, {3, 3, 2}, {3, 3, 3}, {4, 3, 3}, {4, 3, 4}, {4, 4, 2}, {4, 4, 3}, {4, 4, 4}, {5, 5, 3}, {5, 5, 4}, {5, 5, 5}, {9, 2, 3}, {9, 3, 7}} {
			all = append(all, game.Rules{Width: g[0], Height: g[1], K: g[2], Rule: rule})
		}
	}
	return append(all, gametest.Square(7, 5, game.Renju), gametest.Square(7, 5, game.Caro), gametest.Square(7, 5, game.CaroOverline))
}

// forSmallPositions calls check on random positions that brute force can solve.
func forSmallPositions(t *testing.T, check func(*game.Board, gametest.Solver)) {
	random := rand.New(rand.NewPCG(5, 5))
	each, empties := 15, 10
	if testing.Short() {
		each, empties = 3, 7
	}
	for _, rules := range smallGames() {
		solver := gametest.Solver{}
		for range each {
			check(gametest.Random(t, rules, rules.Width*rules.Height-empties+random.IntN(5), random), solver)
		}
	}
}

func TestKeepsTheValueOfSmallPositions(t *testing.T) {
	for _, threads := range []int{1, 2} {
		e := newEngine(t, Options{Threads: threads})
		forSmallPositions(t, func(b *game.Board, solver gametest.Solver) {
			a, want := analyze(t, e, b, Limits{Nodes: 200_000}), solver.Value(b)
			if got := solver.ValueOf(b, a.Move); got != want || a.Proven == Unproven || proofValues[a.Proven] != want {
				t.Errorf("%v %v: %v is runValue %d and proven %q, want %d", b.Rules(), b.Moves(), a.Move, got, a.Proven, want)
			}
		})
	}
}

func TestProofsHoldWhereverTheSearchStops(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	engines := []*Engine{newEngine(t, Options{HashMB: 1}), newEngine(t, Options{HashMB: 1, Threads: 3})}
	forSmallPositions(t, func(b *game.Board, solver gametest.Solver) {
		check := func(a Analysis) {
			if a.Proven != Unproven && proofValues[a.Proven] != solver.Value(b) {
				t.Errorf("%v %v: proven %q, want %d", b.Rules(), b.Moves(), a.Proven, solver.Value(b))
			}
			for _, l := range a.Lines {
				if want := solver.ValueOf(b, l.PV[0]); l.Proven != Unproven && proofValues[l.Proven] != want {
					t.Errorf("%v %v: %v proven %q, want %d", b.Rules(), b.Moves(), l.PV[0], l.Proven, want)
				}
			}
		}
		for nodes := int64(1); nodes < 3000; nodes += 1 + random.Int64N(2*nodes) {
			limits := Limits{Nodes: nodes, Depth: random.IntN(12), Lines: random.IntN(4), Progress: check}
			for _, e := range engines {
				check(analyze(t, e, b, limits))
			}
		}
	})
}
