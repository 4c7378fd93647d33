package opening

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/solver"
	"inarow.example/inarow/internal/gametest"
)

func boardsOf(t *testing.T, rules game.Rules, openings [][]game.Cell) (boards []*game.Board) {
	t.Helper()
	for _, moves := range openings {
		b, err := game.ParsePosition(rules, game.FormatCells(moves))
		if err != nil || b.Over() {
			t.Fatalf("%v: %v is no opening: %v", rules, moves, err)
		}
		boards = append(boards, b)
	}
	return boards
}

func TestAnOpeningDependsOnlyOnItsNumber(t *testing.T) {
	rules := game.Rules{Width: 15, Height: 15, K: 5}
	if testing.Short() {
		rules = game.Rules{Width: 3, Height: 3, K: 3}
	}
	all, err := Generate(t.Context(), rules, Plan{To: 4, Seed: 7, Jobs: 2})
	if err != nil {
		t.Fatal(err)
	}
	if last, _ := Generate(t.Context(), rules, Plan{From: 2, To: 4, Seed: 7, Jobs: 1}); !reflect.DeepEqual(last, all[2:]) {
		t.Errorf("got %v, then %v", all, last)
	}
	if testing.Short() {
		return
	}
	// A short search picks them, so a longer one may find a lead in any one.
	var lead float64
	for _, b := range boardsOf(t, rules, all) {
		e, _ := engine.New(engine.Options{Threads: 1, HashMB: 4})
		a, _ := e.Analyze(t.Context(), b, engine.Limits{Nodes: 100_000})
		lead += math.Abs(engine.WinChance(a.Score)-0.5) / float64(len(all))
	}
	if lead > 0.2 {
		t.Errorf("in %v a longer search finds a mean lead of %.2f", all, lead)
	}
}

func TestEveryGameHasOpenings(t *testing.T) {
	if testing.Short() {
		t.Skip("slow, and no more concurrent than the other tests")
	}
	for _, rules := range []game.Rules{
		{Width: 1, Height: 1, K: 1}, {Width: 5, Height: 5, K: 2}, {Width: 9, Height: 1, K: 3}, {Width: 7, Height: 7, K: 4},
		{Width: 52, Height: 3, K: 40}, {Width: 15, Height: 15, K: 5, Rule: game.Renju},
	} {
		openings, err := Generate(t.Context(), rules, Plan{To: 1})
		if err != nil || len(boardsOf(t, rules, openings)) != 1 {
			t.Errorf("%v: got %v, %v", rules, openings, err)
		}
	}
}

func TestProgressTellsOfEachSearch(t *testing.T) {
	var found []bool
	plan := Plan{To: 3, Stones: 1, Jobs: 1, Progress: func(ok bool) { found = append(found, ok) }}
	if _, err := Generate(t.Context(), game.Rules{Width: 3, Height: 3, K: 3}, plan); err != nil || !reflect.DeepEqual(found, []bool{true, true, true}) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestNoughtsAndCrossesHasThreeFirstMovesAndDrawnOpenings(t *testing.T) {
	rules := game.Rules{Width: 3, Height: 3, K: 3}
	if got, draws, err := Distinct(t.Context(), rules, Plan{To: 5, Stones: 1}); err != nil || len(got) != 3 || draws != 3 {
		t.Errorf("got %v, %v", got, err)
	}
	openings, _ := Generate(t.Context(), rules, Plan{To: 10})
	for _, b := range boardsOf(t, rules, openings) {
		if value := (gametest.Solver{}).Value(b); value != 0 {
			t.Errorf("%v is worth %d", b.Moves(), value)
		}
	}
}

func TestGenerateRefusesAndStops(t *testing.T) {
	rules := game.Rules{Width: 3, Height: 3, K: 3}
	if _, err := Generate(t.Context(), rules, Plan{To: 1, Stones: 9}); err == nil {
		t.Error("a full board was accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Generate(ctx, rules, Plan{To: 1000}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNoOpeningIsWonByForce(t *testing.T) {
	if testing.Short() {
		t.Skip("slow, and no more concurrent than the other tests")
	}
	rules := game.Rules{Width: 6, Height: 6, K: 4}
	openings, draws, err := Distinct(t.Context(), rules, Plan{To: 4})
	if err != nil || len(openings) != 4 || draws != 4 {
		t.Fatalf("got %v, %d draws, %v", openings, draws, err)
	}
	for _, b := range boardsOf(t, rules, openings) {
		if r, err := solver.Solve(t.Context(), b, solver.Options{Threads: 1, HashMB: 16}); r.Outcome != solver.Draw {
			t.Errorf("%v is a %s: %v", b.Moves(), r.Outcome, err)
		}
	}
	// After any first move, two in a row cannot be stopped.
	rules = game.Rules{Width: 5, Height: 5, K: 2}
	if openings, _, err := Distinct(t.Context(), rules, Plan{To: 4}); openings != nil || err != nil {
		t.Errorf("got %v, %v", openings, err)
	}
	if openings, err := Generate(t.Context(), rules, Plan{To: 1}); err != nil || len(openings[0]) != 0 {
		t.Errorf("got %v, %v", openings, err)
	}
}

func TestADeeperCheckEndsWithTheSearchAskedFor(t *testing.T) {
	got := filtersFor(Plan{Nodes: 1_000_000, Tolerance: 0.05})[2:]
	if want := []filter{{40_000, 0.05}, {320_000, 0.05}, {1_000_000, 0.05}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
