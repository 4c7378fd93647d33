package engine

import (
	"testing"

	"inarow.example/inarow/internal/gametest"
)

func TestALevelReportsTheLinesAskedForAndEndsOnItsChoice(t *testing.T) {
	b := gametest.Position(t, gomoku, "h8i9j10")
	for seed := range uint64(20) {
		var last Analysis
		a := analyze(t, newEngine(t, Options{Level: 1, Seed: seed, HashMB: 1}), b, Limits{Lines: 2, Progress: func(a Analysis) {
			if last = a; len(a.Lines) != 2 {
				t.Errorf("seed %d: a report has %d lines, want 2", seed, len(a.Lines))
			}
		}})
		if last.Move != a.Move {
			t.Errorf("seed %d: the last report has %v, and the move is %v", seed, last.Move, a.Move)
		}
	}
}
