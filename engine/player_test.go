package engine

import (
	"context"
	"math/rand/v2"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
)

// A novice wins when it can and blocks a line that is about to win. Otherwise it
// plays next to as many of its own stones in line as it can, and never looks ahead.
type novice struct{ random *rand.Rand }

func (novice) Start(context.Context, game.Setup) error { return nil }
func (novice) Finish(game.Result)                      {}

func (n novice) Move(_ context.Context, req game.Request) (best game.Decision, _ error) {
	b, highest := req.Board, -1.0
	for _, c := range b.Cells(game.Empty) {
		score := float64(longestRun(b, c, b.Turn())) + n.random.Float64()
		if longestRun(b, c, b.Turn().Opponent()) >= b.Rules().K {
			score = float64(b.Rules().K) - 0.001
		}
		if score > highest {
			best.Cell, highest = c, score
		}
	}
	return best, nil
}

func longestRun(b *game.Board, c game.Cell, color game.Color) (longest int) {
	for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		length := 1
		for _, way := range []int{1, -1} {
			for n := way; b.At(game.Cell{Col: c.Col + n*d[0], Row: c.Row + n*d[1]}) == color; n += way {
				length++
			}
		}
		longest = max(longest, length)
	}
	return longest
}

// wins plays games in alternate seats, and counts those that the first player wins.
func wins(t *testing.T, rules game.Rules, games int, first, second func(seed uint64) game.Player) (won int) {
	for i := range games {
		players := [2]game.Player{first(uint64(i)), second(uint64(i))}
		result, err := game.Referee{MaxMoves: 150}.Play(t.Context(), gametest.Position(t, rules, ""), players[i%2], players[1-i%2])
		if err != nil || result.Fault != nil {
			t.Fatal(err, result.Fault)
		}
		if result.Winner == game.Black+game.Color(i%2) {
			won++
		}
	}
	return won
}

func novices(seed uint64) game.Player { return novice{rand.New(rand.NewPCG(seed, 0))} }

func players(t *testing.T, options Options, nodes int64) func(uint64) game.Player {
	return func(seed uint64) game.Player {
		options.Seed, options.HashMB = seed, 1
		return newEngine(t, options).Player(Limits{Nodes: nodes})
	}
}

func TestANoviceBeatsTheLowestLevelButNotTheMiddle(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many games")
	}
	for _, rules := range []game.Rules{gomoku, gametest.Square(7, 4, game.Freestyle)} {
		low := wins(t, rules, 20, novices, players(t, Options{Level: 1}, 5000))
		middle := wins(t, rules, 20, novices, players(t, Options{Level: 5}, 5000))
		if low < 8 || middle > 2 {
			t.Errorf("%v: the novice wins %d of 20 at level 1 and %d at level 5", rules, low, middle)
		}
	}
}

func TestEachUpperLevelBeatsTheOneTwoBelow(t *testing.T) {
	if testing.Short() {
		t.Skip("plays many games")
	}
	for level := 5; level < MaxLevel; level++ {
		won := wins(t, gomoku, 12, players(t, Options{Level: level}, 20_000), players(t, Options{Level: level - 2}, 20_000))
		if won < 8 {
			t.Errorf("level %d wins %d of 12 against level %d", level, won, level-2)
		}
	}
}

func TestBuildsLongLines(t *testing.T) {
	for _, k := range []int{6, 7, 8, 9, 10, 12} {
		if won := wins(t, gametest.Square(19, k, game.Freestyle), 2, players(t, Options{}, 300), randomMovers); won != 2 {
			t.Errorf("k = %d: won %d of 2 against random moves", k, won)
		}
	}
}

type randomMover struct{ novice }

func randomMovers(seed uint64) game.Player {
	return randomMover{novice{rand.New(rand.NewPCG(seed, 0))}}
}

func (s randomMover) Move(_ context.Context, req game.Request) (game.Decision, error) {
	empty := req.Board.Cells(game.Empty)
	return game.Decision{Cell: empty[s.random.IntN(len(empty))]}, nil
}

// One search can be unlucky, and in a won position by more nodes than all others take. So each position has one vote.
func TestPonderingFillsTheTable(t *testing.T) {
	helped := 0
	for _, moves := range []string{"h8h9j10g7", "h8i9j10h10", "h8i9f6g9", "c3d4e3f5", "h8g7k9j7", "h8h10l8i9", "e5f7g4d8", "k11j9l8i10"} {
		b, limits := gametest.Position(t, gomoku, moves), Limits{Depth: 9}
		e := newEngine(t, Options{Ponder: true})
		expected := analyze(t, newEngine(t, Options{}), b, Limits{Depth: limits.Depth + 1}).Move
		e.Player(limits).(game.Ponderer).Ponder(t.Context(), b)
		if err := b.Play(expected); err != nil {
			t.Fatal(err)
		}
		if analyze(t, e, b, limits).Nodes < analyze(t, newEngine(t, Options{}), b, limits).Nodes {
			helped++
		}
	}
	if helped < 6 {
		t.Errorf("pondering saves nodes in %d of 8 positions", helped)
	}
}

func TestPonderingPlayersFinishAGame(t *testing.T) {
	if won := wins(t, gomoku, 2, players(t, Options{Ponder: true, Threads: 2}, 2000), novices); won != 2 {
		t.Errorf("won %d of 2", won)
	}
}
