package search

import (
	"reflect"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/gametest"
)

func TestAGlimpseShowsAPositionAndChangesNothing(t *testing.T) {
	root := gametest.Position(t, gametest.Square(15, 5, game.Renju), "h8h9j10i7")
	search := func(b *game.Board, limits Limits) Result {
		s := New(1, 1<<18)
		s.Network = nnue.BuiltIn(b.Rules())
		return s.Search(t.Context(), b, limits)
	}
	glimpses := 0
	glimpse := func(line []game.Cell, static Value) {
		glimpses++
		b := root.Clone()
		for _, c := range line {
			if err := b.Play(c); err != nil {
				t.Fatalf("%v: %v", line, err)
			}
		}
		if want := search(b, Limits{Nodes: 1}).Static; int(static) != want {
			t.Errorf("%v is evaluated as %d, and afresh as %d", line, static, want)
		}
	}
	got, want := search(root, Limits{Nodes: 10_000, Glimpse: glimpse}), search(root, Limits{Nodes: 10_000})
	if glimpses < 10 || !reflect.DeepEqual(got, want) {
		t.Errorf("with %d glimpses the result is %v, and without them %v", glimpses, got, want)
	}
}
