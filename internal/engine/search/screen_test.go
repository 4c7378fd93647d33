package search_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/arena/rating"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/search"
	"inarow.example/inarow/internal/gametest"
	"inarow.example/inarow/internal/study/opening"
)

var (
	factors  = flag.String("screen", "", "the margins of BenchmarkScreen, each as NAME:VALUE:VALUE, with commas between")
	moveTime = flag.Duration("move-time", 8*time.Millisecond, "its time for a move")
	nodes    = flag.Int64("nodes", 0, "its nodes for a move, in place of a time")
)

// BenchmarkScreen measures what the second value of each margin gains on the first. In each pair
// of games the sides share out every margin's values by lot, so all games count for all margins.
func BenchmarkScreen(b *testing.B) {
	if *factors == "" {
		b.Skip("needs -screen")
	}
	rules, random, gains := gametest.Square(15, 5, game.Freestyle), rand.New(rand.NewPCG(1, 1)), map[string]*rating.Pairs{}
	for pair := 0; b.Loop(); pair++ {
		values, second := [2]map[string]int{{}, {}}, map[string]int{}
		for factor := range strings.SplitSeq(*factors, ",") {
			var name string
			var first, other int
			if _, err := fmt.Sscan(strings.ReplaceAll(factor, ":", " "), &name, &first, &other); err != nil {
				b.Fatalf("%q: %v", factor, err)
			}
			second[name] = random.IntN(2)
			values[1-second[name]][name], values[second[name]][name] = first, other
		}
		openings, err := opening.Generate(b.Context(), rules, opening.Plan{From: pair, To: pair + 1})
		if err != nil {
			b.Fatal(err)
		}
		start := gametest.Position(b, rules, game.FormatCells(openings[0]))
		halves := play(b, start.Clone(), values[0], values[1]) + 2 - play(b, start, values[1], values[0])
		for name, side := range second {
			if gains[name] == nil {
				gains[name] = new(rating.Pairs)
			}
			gains[name][[...]int{halves, 4 - halves}[side]]++
		}
	}
	for name, pairs := range gains {
		b.Log(name, pairs.Estimate())
	}
}

// play returns the half points of the side that moves first, which has the first margins.
func play(b *testing.B, board *game.Board, values ...map[string]int) int {
	const longestGame = 110
	var searchers []*search.Searcher
	for _, v := range values {
		s := search.New(1, max(1<<20, 64*int(*nodes)))
		margins, err := search.NewMargins(v)
		if err != nil {
			b.Fatal(err)
		}
		s.Network, s.Margins = nnue.BuiltIn(board.Rules()), margins
		searchers = append(searchers, s)
	}
	for side := 0; !board.Over() && len(board.Moves()) < longestGame; side ^= 1 {
		limits := search.Limits{Nodes: *nodes, ForcedTime: 1}
		if *nodes == 0 {
			limits.Deadline = time.Now().Add(*moveTime)
		}
		best := searchers[side].Search(b.Context(), board, limits).Lines[0]
		if best.Value.Wins() {
			return 2 - 2*side
		}
		if err := board.Play(best.Moves[0]); err != nil {
			b.Fatal(err)
		}
	}
	return 1
}
