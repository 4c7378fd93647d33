package engine

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"inarow.example/inarow/game"
)

func answerSwap2(ctx context.Context, t *testing.T, e *Engine, limits Limits, rules game.Rules, moves string) []game.Cell {
	t.Helper()
	b, err := game.ParsePosition(rules, moves)
	if err != nil {
		t.Fatal(err)
	}
	d, err := e.Player(limits).(game.Swapper).Swap2(ctx, game.Request{Board: b})
	if err != nil {
		t.Fatal(err)
	}
	return d.Cells
}

func TestSwap2TakesTheBetterSide(t *testing.T) {
	rules := game.Rules{Width: 15, Height: 15, K: 5}
	for moves, stones := range map[string]int{"h8a1i8": 0, "a1h8o15": 1, "h8a1i8o1h9": 0, "a1h8o15i8a15": 1} {
		if got := answerSwap2(t.Context(), t, newEngine(t, Options{}), Limits{Nodes: 5000}, rules, moves); len(got) != stones {
			t.Errorf("after %s it adds %v, want %d stones", moves, got, stones)
		}
	}
}

func TestSwap2OpensEvenly(t *testing.T) {
	rules, limits := game.Rules{Width: 15, Height: 15, K: 5, Rule: game.Standard}, Limits{Nodes: 100_000}
	cells := answerSwap2(t.Context(), t, newEngine(t, Options{Seed: 1}), limits, rules, "")
	if again := answerSwap2(t.Context(), t, newEngine(t, Options{Seed: 1}), limits, rules, ""); !slices.Equal(cells, again) {
		t.Errorf("one seed gave %v and %v", cells, again)
	}
	b, err := game.ParsePosition(rules, game.FormatCells(cells))
	if err != nil || len(cells) != 3 {
		t.Fatalf("the opening is %v: %v", cells, err)
	}
	if chance := WinChance(analyze(t, newEngine(t, Options{}), b, limits).Score); math.Abs(chance-0.5) > 0.2 {
		t.Errorf("after %v White's chance is %.2f", cells, chance)
	}
}

func TestSwap2OpensWhenStoppedAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := answerSwap2(ctx, t, newEngine(t, Options{}), Limits{Time: time.Hour}, game.Rules{Width: 7, Height: 1, K: 4}, ""); len(got) != 3 {
		t.Errorf("the opening is %v", got)
	}
}
