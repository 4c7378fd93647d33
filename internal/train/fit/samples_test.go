package fit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/engine/search"
	"inarow.example/inarow/internal/gametest"
	"inarow.example/inarow/internal/train/selfplay"
)

func TestOnlyAWinByThreatsIsKeptFromTheValue(t *testing.T) {
	const (
		closedThree = "h8 g8 i8 a1 j8 a15"
		doubleThree = "h8 a1 i8 a15 j9 o1 j10 o15" // at j8
		won, unsure = search.Won - 9, 300
	)
	for _, c := range []struct {
		opening, best string
		value         search.Value
		tactical      bool
	}{
		{closedThree, "k8", won, true},
		{closedThree, "k8", unsure, false},
		{closedThree, "i9", won, false},
		{doubleThree, "j8", won, true},
	} {
		point := func(name string) pattern.Point {
			cell, err := game.ParseCell(name)
			check(t, err)
			return pattern.PointAt(cell)
		}
		g := selfplay.Game{Rules: gametest.Square(15, 5, game.Freestyle)}
		for name := range strings.FieldsSeq(c.opening) {
			g.Turns = append(g.Turns, selfplay.Turn{Played: point(name), Best: pattern.NoPoint})
		}
		g.Turns = append(g.Turns, selfplay.Turn{Played: point(c.best), Best: point(c.best), Value: int16(c.value)})
		s := newSampler(nnue.Architecture{Channels: nnue.Width})
		check(t, s.add(g, wholeGames))
		if len(s.samples) != 1 || s.samples[0].tactical != c.tactical {
			t.Errorf("%+v gave the samples %+v", c, s.samples)
		}
	}
}

func TestLargeBoardsAreUnpackedInSmallerChunks(t *testing.T) {
	for size, want := range map[int]int{15: 2, 52: 18} {
		g := selfplay.Game{Rules: gametest.Square(size, 5, game.Freestyle), Turns: make([]selfplay.Turn, 40)}
		if got := chunksOf(slices.Repeat([]selfplay.Game{g}, 8000)); got != want {
			t.Errorf("%d cells a side: %d chunks, want %d", size, got, want)
		}
	}
}

func TestTheSweepsTakeEachPositionOnce(t *testing.T) {
	games := playGames(t, 5, 300, 1)
	scores := func(sweeps int) (all []float32) {
		for offset := range sweeps {
			s := newSampler(narrow)
			for _, g := range games {
				check(t, s.add(g, sweep{offset, sweeps}))
			}
			if sweeps > 1 && len(s.samples) == 0 {
				t.Errorf("sweep %d is empty", offset)
			}
			for _, sample := range s.samples {
				all = append(all, sample.score)
			}
		}
		return slices.Sorted(slices.Values(all))
	}
	if got, want := scores(mostSweeps), scores(1); !slices.Equal(got, want) {
		t.Errorf("the sweeps took %d positions of %d, or other ones", len(got), len(want))
	}
}

func TestABranchTeachesWhatAGameWithItsMovesWould(t *testing.T) {
	samples := func(games ...selfplay.Game) map[string]int {
		s, all := newSampler(narrow), map[string]int{}
		for _, g := range games {
			check(t, s.add(g, wholeGames))
		}
		for _, each := range s.samples {
			all[fmt.Sprint(each.cells, each.steps, each.moves, each.values, each.tactical)]++
		}
		return all
	}
	branched := playGames(t, 3, 600, 2)
	var plain []selfplay.Game
	for _, g := range branched {
		plain = append(plain, selfplay.Game{Rules: g.Rules, Turns: g.Turns})
		for _, branch := range g.Branches {
			opening := slices.Clone(g.Turns[:branch.From])
			for i := range opening {
				opening[i].Best = pattern.NoPoint
			}
			plain = append(plain, selfplay.Game{Rules: g.Rules, Turns: append(opening, branch.Turns...)})
		}
	}
	if got, want := samples(branched...), samples(plain...); len(plain) == len(branched) || !maps.Equal(got, want) {
		t.Errorf("%d branches gave %d samples, and as games %d or other ones", len(plain)-len(branched), len(got), len(want))
	}
}
