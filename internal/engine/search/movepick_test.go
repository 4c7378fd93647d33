package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/gametest"
)

func TestPickerGivesEachLegalMoveOnceAndTheFarOnesLast(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	s, promisingFirst := New(1, 1<<16), 0
	s.Network = nnue.BuiltIn(game.Rules{K: nnue.K})
	w := s.workers[0]
	for i := range 200 {
		g := gametest.Random(t, gametest.Square(7+i%14, 5, []game.Rule{game.Freestyle, game.Renju, game.Standard}[i%3]), 1+random.IntN(30), random)
		if g.Over() {
			continue
		}
		w.prepare(g, &run{network: s.Network, margins: &s.Margins})
		f, b := &w.stack[0], &w.board
		f.picker.start(pattern.NoPoint, pattern.NoPoint, breadth{promise: 35, vicinity: pattern.Close})
		var picked []pattern.Point
		for p := w.next(f, true); p != pattern.NoPoint; p = w.next(f, true) {
			picked = append(picked, p)
		}
		if legal := slices.DeleteFunc(slices.Collect(b.EmptyPoints), b.Forbidden); !slices.Equal(slices.Sorted(slices.Values(picked)), legal) {
			t.Fatalf("%v %v: picked %v", g.Rules(), g.Moves(), picked)
		}
		promising, near := b.AppendPromising(nil, 35), b.AppendNear(nil, pattern.Close)
		turn := func(p pattern.Point) int {
			if slices.Contains(promising, p) {
				return 0
			}
			return 2 - btoi(slices.Contains(near, p))
		}
		if !slices.IsSortedFunc(picked, func(p, q pattern.Point) int { return turn(p) - turn(q) }) {
			t.Fatalf("%v %v: picked %v, where %v are promising", g.Rules(), g.Moves(), picked, promising)
		}
		promisingFirst += min(len(promising), 1)
	}
	if promisingFirst < 100 {
		t.Errorf("only %d positions had promising cells", promisingFirst)
	}
}
