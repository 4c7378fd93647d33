package search

import (
	"math"
	"slices"
	"testing"
	"time"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/gametest"
)

const evenOpening = "b12e11d11"

// twoThreads returns a searcher whose workers have each searched one ply, for a test to run in the order that it likes.
func twoThreads(t *testing.T, limits Limits) (s *Searcher, main, helper *worker) {
	b := gametest.Position(t, gametest.Square(15, 5, game.Freestyle), evenOpening)
	s = New(2, 1<<20)
	r := &run{Limits: limits, began: time.Now(), threads: 2, network: nnue.BuiltIn(b.Rules()), margins: &tuned}
	r.Lines = max(r.Lines, 1)
	r.nodeLimit.Store(math.MaxInt64)
	for _, w := range s.workers {
		w.prepare(b, r)
		w.deepen(1)
	}
	return s, s.workers[0], s.workers[1]
}

func deepenTo(w *worker, depth int) (depths []int) {
	for w.depth < depth {
		w.deepen(w.run.Lines)
		depths = append(depths, w.depth)
	}
	return depths
}

func TestThreadsTakeTurnsAtTheIterations(t *testing.T) {
	_, main, helper := twoThreads(t, Limits{Depth: 11})
	if got := deepenTo(helper, 7); !slices.Equal(got, []int{3, 5, 7}) {
		t.Errorf("the helper searched depths %v", got)
	}
	main.deepen(1)
	if main.depth != 7 || main.stopped || main.root[0].value != helper.root[0].value || !slices.Equal(main.root[0].pv, helper.root[0].pv) {
		t.Errorf("the main thread has %v at depth %d, and the helper %v", main.root[0], main.depth, helper.root[0])
	}
	if got := deepenTo(main, 11); !slices.Equal(got, []int{8, 10, 11}) {
		t.Errorf("the main thread went on with depths %v", got)
	}
}

func TestAnIterationGivesWayOnlyToNewsThatMatters(t *testing.T) {
	for _, c := range []struct {
		name               string
		iteration          int
		limits             Limits
		failedLow, refuted bool
		want               bool
	}{
		{name: "as deep", iteration: 5, want: true},
		{name: "of a refuted move", iteration: 5, refuted: true},
		{name: "of one line in two", iteration: 5, limits: Limits{Lines: 2}},
		{name: "shallower", iteration: 6},
		{name: "shallower, early on the clock", iteration: 6, limits: Limits{Target: time.Hour}},
		{name: "shallower, late on the clock", iteration: 6, limits: Limits{Target: 1}, want: true},
		{name: "shallower, late and failing low", iteration: 6, limits: Limits{Target: 1}, failedLow: true},
	} {
		_, main, helper := twoThreads(t, c.limits)
		for helper.depth < 5 {
			helper.deepen(1)
		}
		main.iteration, main.failedLow = c.iteration, c.failedLow
		main.root[main.rootIndex(helper.root[0].point)].lost = c.refuted
		if main.poll(); main.stopped != c.want {
			t.Errorf("%s: the main thread gives way: %v", c.name, main.stopped)
		}
	}
}

func TestAMoveThatAHelperHasRefutedIsNotPlayed(t *testing.T) {
	s, main, helper := twoThreads(t, Limits{})
	deepenTo(main, 6)
	refuted := main.root[0].point
	helper.root[helper.rootIndex(refuted)].lost = true
	if s.conclude(main.run, 0).Lines[0].Moves[0] == refuted.Cell() {
		t.Errorf("%v is played", refuted.Cell())
	}
}

// Neither thread then knows which defence lasts longest.
func TestALossIsNotProvenByTwoHalves(t *testing.T) {
	s, main, helper := twoThreads(t, Limits{})
	main.root[0].value, main.root[0].lost = lossAt(8), true
	for i, m := range helper.root {
		helper.root[i].lost = m.point != main.root[0].point
	}
	if got := s.conclude(main.run, 0).Lines[0]; got.Value.Loses() {
		t.Errorf("got %v", got)
	}
}

func TestAnUnfinishedIterationOfAHelperCounts(t *testing.T) {
	s, main, helper := twoThreads(t, Limits{})
	deepenTo(main, 6)
	helper.searchRoot(helper.root[1:2], -infinite, infinite, 7*onePly)
	promote(helper.root, 1)
	if got := s.conclude(main.run, 0); got.Depth != 6 || got.Lines[0].Value != helper.root[0].value || got.Lines[0].Moves[0] != helper.root[0].point.Cell() {
		t.Errorf("got %v, where the helper has %v", got, helper.root[0])
	}
}

func TestSeveralThreadsKeepToTheDepthAndTheLines(t *testing.T) {
	b := gametest.Position(t, gametest.Square(15, 5, game.Freestyle), evenOpening)
	for threads := 2; threads <= 5; threads++ {
		for lines := 1; lines <= 2; lines++ {
			s, last := New(threads, 1<<20), 0
			s.Network = nnue.BuiltIn(b.Rules())
			progress := func(r Result) {
				if r.Depth < last || lines > 1 && r.Depth != last+1 || len(r.Lines) != lines {
					t.Errorf("%d threads: %d of %d lines at depth %d, after depth %d", threads, len(r.Lines), lines, r.Depth, last)
				}
				last = r.Depth
			}
			if r := s.Search(t.Context(), b, Limits{Depth: 7 + threads, Lines: lines, Progress: progress}); r.Depth != 7+threads || last != r.Depth {
				t.Errorf("%d threads, %d lines: depth %d, last shown %d", threads, lines, r.Depth, last)
			}
		}
	}
}
