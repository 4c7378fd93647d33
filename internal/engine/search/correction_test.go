package search

import (
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/gametest"
)

func TestACorrectionApproachesTheSearchsError(t *testing.T) {
	const static = 40
	whole := &Margins{CorrectionAfterOther: 8, CorrectionAfterOwn: 4, CorrectionAfterEarlier: 4}
	for _, c := range []struct {
		name           string
		searched, want Value
		kind           bound
	}{
		{"a value", 140, 100, exact},
		{"at least more", 140, 100, lower},
		{"at most less", -60, -100, upper},
		{"at least less", -60, 0, lower},
		{"at most more", 140, 0, upper},
		{"a win", winAt(5), maxError, lower},
		{"a loss", lossAt(6), -maxError, upper},
	} {
		for _, depth := range []Depth{-onePly, onePly, maxDepth * onePly} {
			means := correction{new(int16), new(int16), new(int16)}
			for range 200 {
				means.learn(static, c.searched, c.kind, depth)
			}
			if got := means.amount(whole); got < c.want-2 || got > c.want+2 {
				t.Errorf("%s at depth %d: %d, want %d", c.name, depth, got, c.want)
			}
		}
	}
}

func TestASettingChangesOnlyWithAStoneOnItsLines(t *testing.T) {
	at := func(moves string) setting {
		var b pattern.Board
		b.Load(gametest.Position(t, gametest.Square(15, 5, game.Freestyle), moves))
		return settingOf(&b, pattern.PointAt(gametest.Cells(t, "h8")[0]))
	}
	for moves, same := range map[string]bool{"h9i9i10j9": true, "h9i9h13c3": true, "h9i9h12a1": false, "h9i9a1e5": false, "i9h9": false} {
		if got := at(moves) == at("h9i9"); got != same {
			t.Errorf("%s: the same setting is %v", moves, got)
		}
	}
}
