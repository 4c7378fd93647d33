package blind_test

import (
	"math"
	"testing"

	"inarow.example/inarow/blind"
	"inarow.example/inarow/game"
)

// average plays real games, and returns the mean result of s on the given side.
func average(t *testing.T, s, opponent *blind.Strategy, side game.Color, games int, tally *blind.Tally) (mean float64) {
	for seed := range uint64(games) {
		players := map[game.Color]blind.Player{side: s.Player(2 * seed), side.Opponent(): opponent.Player(2*seed + 1)}
		g := play(t, blind.TicTacToe(), "")
		for !g.Over() {
			d, err := players[g.Turn()].Move(t.Context(), blind.Request{View: g.View(g.Turn())})
			if err != nil {
				t.Fatal(err)
			}
			g.Try(d.Cell)
		}
		tally.Add(g.View(side), 1)
		mean += map[game.Color]float64{side: 1, side.Opponent(): -1}[g.Result().Winner] / float64(games)
	}
	return mean
}

func TestVerdictsComeTrueUnderTheGameMaster(t *testing.T) {
	const games = 10_000
	file, err := blind.ReadStrategy("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, s := range map[string]*blind.Strategy{"nash": blind.Nash(), "file": file} {
		v := blind.Judge(s)
		for side, seat := range map[game.Color]blind.SeatVerdict{game.Black: v.First, game.White: v.Second} {
			for opponent, want := range map[*blind.Strategy]float64{v.Refutation: seat.Guarantee, {}: seat.VsRandom} {
				if got := average(t, s, opponent, side, games, new(blind.Tally)); math.Abs(got-want) > 4/math.Sqrt(games) {
					t.Errorf("%s as %v averages %.3f, want %.3f", name, side, got, want)
				}
			}
			if math.Abs(seat.Wins-seat.Losses-seat.Guarantee) > 1e-9 || math.Abs(seat.Wins+seat.Draws+seat.Losses-1) > 1e-9 ||
				seat.Losses > 0 && seat.Game.Winner != side.Opponent() {
				t.Errorf("%s as %v: the refutation does not add up: %+v", name, side, seat)
			}
		}
	}
}

func TestTallyRecoversAStrategyFromItsGames(t *testing.T) {
	var tally blind.Tally
	for _, side := range []game.Color{game.Black, game.White} {
		average(t, blind.Nash(), new(blind.Strategy), side, 30_000, &tally)
	}
	if v := blind.Judge(tally.Strategy()); v.Exploitability > 0.03 || v.First.Exact != nil {
		t.Errorf("a copy of nash has exploitability %v and exact guarantee %v", v.Exploitability, v.First.Exact)
	}
}

func TestSolveRefusesANegativeRisk(t *testing.T) {
	for _, risk := range []float64{-0.1, math.NaN()} {
		if _, err := blind.Solve(t.Context(), blind.SolveOptions{Risk: risk}); err == nil {
			t.Errorf("risk %v was accepted", risk)
		}
	}
}
