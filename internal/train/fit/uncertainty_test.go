package fit

import (
	"cmp"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/engine/search"
	"inarow.example/inarow/internal/gametest"
)

func TestTheBuiltInNetworkForeseesWhereASearchDisagrees(t *testing.T) {
	type swing struct{ foreseen, found int32 }
	var falls, rises []swing
	net := nnue.BuiltIn(game.Rules{K: nnue.K})
	board, evaluator, searcher := new(pattern.Board), new(eval.Evaluator), search.New(1, 1<<16)
	searcher.Network = net
	for _, g := range quickGames(t, 30) {
		b := gametest.Position(t, g.Rules, "")
		for _, turn := range g.Turns {
			if board.Load(b); turn.Best != pattern.NoPoint && !turn.Score().Wins() && (board.Threats(0)|board.Threats(1))&pattern.Win == 0 {
				evaluator.Reset(board, net)
				searched := searcher.Search(t.Context(), b, search.Limits{Nodes: 500}).Lines[0].Value
				u, change := evaluator.Uncertainty(), min(max(int32(searched)-int32(evaluator.Evaluate()), -600), 600)
				falls, rises = append(falls, swing{u.Fall.Score(), max(-change, 0)}), append(rises, swing{u.Rise.Score(), max(change, 0)})
			}
			check(t, b.Play(turn.Played.Cell()))
		}
	}
	for name, swings := range map[string][]swing{"fall": falls, "rise": rises} {
		slices.SortStableFunc(swings, func(a, b swing) int { return cmp.Compare(a.foreseen, b.foreseen) })
		var halves [2]swing
		for i, s := range swings {
			h := &halves[2*i/len(swings)]
			h.foreseen, h.found = h.foreseen+s.foreseen, h.found+s.found
		}
		if calm, sharp := halves[0], halves[1]; sharp.found < 2*calm.found || sharp.found > 2*sharp.foreseen || sharp.foreseen > 2*sharp.found {
			t.Errorf("%s: the calmer half of %d positions sums to %+v, and the sharper to %+v", name, len(swings), calm, sharp)
		}
	}
}
