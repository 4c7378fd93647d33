package search

import (
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/gametest"
)

// On a slow machine the time for a forced move can be over before the search has begun.
func TestAForcedMoveThatWinsIsProvenHoweverLateTheSearch(t *testing.T) {
	b := gametest.Position(t, gametest.Square(15, 5, game.Freestyle), "g2g5e7b7d3d5f5g6g7f7e6e8d9f8f9d8g8i6i4c6e4d7b8e5e10d11f11c8c9b5a4e9f10d10g10a5c5b6")
	for _, scored := range []bool{false, true} {
		s := New(1, 1<<22)
		s.Network = nnue.BuiltIn(b.Rules())
		r := s.Search(t.Context(), b, Limits{ForcedTime: 1, ScoreForced: scored, Nodes: 2_000_000})
		if r.Lines[0].Value.Wins() != scored || !scored && r.Depth > 1 {
			t.Errorf("with ScoreForced %v: value %d at depth %d", scored, r.Lines[0].Value, r.Depth)
		}
	}
}
