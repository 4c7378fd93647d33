package blind_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"inarow.example/inarow/blind"
	"inarow.example/inarow/game"
)

// A racer picks uniformly among the untried cells of those unrefuted windows that
// hold most of its own stones.
type racer struct{ rng *rand.Rand }

func newRacer(seed uint64) blind.Player { return racer{rand.New(rand.NewPCG(seed, 1))} }

func (racer) Start(context.Context, game.Setup) error { return nil }

func (racer) Finish(blind.Result) {}

func (r racer) Move(_ context.Context, req blind.Request) (blind.Decision, error) {
	v := req.View
	cells, most := v.Untried(), -1
	for _, window := range windows(v.Rules()) {
		untried := slices.DeleteFunc(slices.Clone(window), func(c game.Cell) bool { return v.At(c) != game.Empty })
		own := len(window) - len(untried)
		if own < most || len(untried) == 0 || slices.ContainsFunc(window, func(c game.Cell) bool { return v.At(c) == v.Side().Opponent() }) {
			continue
		}
		if own > most {
			cells, most = nil, own
		}
		for _, c := range untried {
			if !slices.Contains(cells, c) {
				cells = append(cells, c)
			}
		}
	}
	return blind.Decision{Cell: cells[r.rng.IntN(len(cells))]}, nil
}

func windows(rules game.Rules) (all [][]game.Cell) {
	for i := range rules.Width * rules.Height {
		for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			var window []game.Cell
			for n := range rules.K {
				window = append(window, game.Cell{Col: i%rules.Width + n*step[0], Row: i/rules.Width + n*step[1]})
			}
			if rules.Contains(window[rules.K-1]) {
				all = append(all, window)
			}
		}
	}
	return all
}

// beliefGame plays game number n, in which Belief moves first if n is even, and returns its points.
func beliefGame(tb testing.TB, master blind.Master, rules game.Rules, opponent func(seed uint64) blind.Player, n int) (float64, blind.Result) {
	players, side := [2]blind.Player{}, game.Black+game.Color(n%2)
	players[n%2], players[1-n%2] = blind.Belief(uint64(2*n)), opponent(uint64(2*n+1))
	result, err := master.Play(tb.Context(), rules, players[0], players[1])
	if err != nil {
		tb.Fatal(err)
	}
	if result.Ending == game.ByFault {
		tb.Fatalf("game %d: %v", n, result.Fault)
	}
	return map[game.Color]float64{side: 1, game.Empty: 0.5}[result.Winner], result
}

// BenchmarkBelief measures strength at 50 ms a move. Run it with -benchtime 400x for 400 games.
func BenchmarkBelief(b *testing.B) {
	opponents := map[string]func(uint64) blind.Player{"random": blind.Random, "racer": newRacer, "nash": blind.Nash().Player}
	for _, match := range []struct {
		opponent string
		side, k  int
	}{{"random", 7, 4}, {"random", 15, 5}, {"random", 52, 5}, {"racer", 5, 4}, {"racer", 7, 4}, {"nash", 3, 3}} {
		b.Run(fmt.Sprintf("%s/%dx%[2]d,k%d", match.opponent, match.side, match.k), func(b *testing.B) {
			master := blind.Master{Clock: game.Clock{Move: 50 * time.Millisecond}}
			var sums, squares [2]float64
			var games, late float64
			for b.Loop() {
				n := int(games)
				points, result := beliefGame(b, master, game.Rules{Width: match.side, Height: match.side, K: match.k}, opponents[match.opponent], n)
				sums[n%2], squares[n%2], games = sums[n%2]+points, squares[n%2]+points*points, games+1
				if result.Ending == game.ByTime {
					late++
				}
			}
			spread := squares[0] + squares[1] - (sums[0]*sums[0]+sums[1]*sums[1])/(games/2) // within the seats
			b.ReportMetric(100*(sums[0]+sums[1])/games, "%points")
			b.ReportMetric(100*1.96*math.Sqrt(max(spread, 0))/games, "%interval95")
			b.ReportMetric(200*sums[0]/games, "%as-first")
			b.ReportMetric(200*sums[1]/games, "%as-second")
			b.ReportMetric(late, "lost-on-time")
		})
	}
}
