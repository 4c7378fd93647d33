package fit

import (
	"math"
	"reflect"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/engine/search"
	"inarow.example/inarow/internal/gametest"
	"inarow.example/inarow/internal/train/selfplay"
)

var narrow = nnue.Architecture{Channels: nnue.Width}

func quickGames(t testing.TB, count int) []selfplay.Game { return playGames(t, count, 100, 0) }

func playGames(t testing.TB, count int, nodes int64, branches int) []selfplay.Game {
	s := search.New(1, 1<<16)
	s.Network = nnue.BuiltIn(game.Rules{K: nnue.K})
	games := make([]selfplay.Game, count)
	for i := range games {
		var err error
		games[i], err = selfplay.Play(t.Context(), s, gametest.Square(15, 5, game.Freestyle), nodes, branches, uint64(i))
		check(t, err)
	}
	return games
}

func TestFitsLearnWhatHoldsInUnseenGamesAndCompound(t *testing.T) {
	if testing.Short() {
		t.Skip("seconds of fitting")
	}
	games := quickGames(t, 400)
	games, unseen := games[:280], games[280:]
	fit := func(start *nnue.Weights, epochs int) (*nnue.Weights, Fitness) {
		w, _, err := Network(t.Context(), games, Options{Start: start, Architecture: narrow, Epochs: epochs, Jobs: 2})
		check(t, err)
		f, err := newFitter(Options{Start: w})
		check(t, err)
		fitness, err := f.measure(unseen)
		t.Logf("%+v", fitness)
		check(t, err)
		return w, fitness
	}
	_, brief := fit(nil, 1)
	w, long := fit(nil, 6)
	if !(long.ValueError < 0.95*brief.ValueError && long.PolicyLoss < 0.93*brief.PolicyLoss && long.PolicyHits > 0.2) {
		t.Errorf("one epoch gives %+v, and many %+v", brief, long)
	}
	if _, again := fit(w, 1); !(again.ValueError < 0.9*brief.ValueError && again.PolicyLoss < 0.96*brief.PolicyLoss) {
		t.Errorf("one epoch gives %+v from nothing, and %+v from a fitted network", brief, again)
	}
}

func TestThePolicyPrefersARareMoveThatGainsToACommonOneThatDoesNot(t *testing.T) {
	rules := gametest.Square(15, 5, game.Freestyle)
	board, err := game.ParsePosition(rules, "h8i9j8")
	check(t, err)
	common, rare := pattern.PointAt(gametest.Cells(t, "i8")[0]), pattern.PointAt(gametest.Cells(t, "g9")[0])
	for rareValue, favourite := range map[int16]pattern.Point{0: common, 1000: rare} {
		var games []selfplay.Game
		for i := range 200 {
			g, last := selfplay.Game{Rules: rules}, selfplay.Turn{Played: common, Best: common}
			for _, c := range board.Moves() {
				g.Turns = append(g.Turns, selfplay.Turn{Played: pattern.PointAt(c), Best: pattern.NoPoint})
			}
			if i%4 == 0 {
				last = selfplay.Turn{Played: rare, Best: rare, Value: rareValue}
			}
			g.Turns = append(g.Turns, last)
			games = append(games, g)
		}
		w, _, err := Network(t.Context(), games, Options{Architecture: narrow, Epochs: 60})
		check(t, err)
		if _, entropy := predict(w.Network(), example{board: board, best: favourite}); entropy > math.Ln2 {
			t.Errorf("with the rare move worth %d, %v has a chance of %.2f", rareValue, favourite.Cell(), math.Exp(-entropy))
		}
	}
}

func TestTheJobsLeaveNoTrace(t *testing.T) {
	games := quickGames(t, 20)
	var results []*nnue.Weights
	for _, jobs := range []int{1, 5} {
		w, _, err := Network(t.Context(), games, Options{Architecture: narrow, Epochs: 2, Jobs: jobs})
		check(t, err)
		results = append(results, w)
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Error("one job and five fitted different networks")
	}
}

func TestPoolingStartsFromNothingButKeepsTheClassWeights(t *testing.T) {
	games, plain := quickGames(t, 10), nnue.NewWeights(narrow)
	plain.Classes.Value[nnue.Mover][1] = 7
	var results []*nnue.Weights
	for _, start := range []*nnue.Weights{plain, nil} {
		w, _, err := Network(t.Context(), games, Options{Start: start, Architecture: nnue.Architecture{Pooled: true}, Epochs: 1})
		check(t, err)
		results = append(results, w)
	}
	if !results[0].Pooled || !reflect.DeepEqual(results[0].Blocks, results[1].Blocks) || results[0].Classes != plain.Classes {
		t.Errorf("from a plain network the fit gave %+v, with other weights than from nothing or other class weights", results[0].Architecture)
	}
}
