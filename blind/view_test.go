package blind_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"inarow.example/inarow/blind"
	"inarow.example/inarow/game"
)

// replay returns the views that side is given when the tries are made.
func replay(t *testing.T, rules game.Rules, tries []blind.Try, side game.Color) (views []blind.View) {
	g := play(t, rules, "")
	for _, try := range tries {
		if g.Turn() == side {
			views = append(views, g.View(side))
		}
		if g.Turn() != try.Side || g.Try(try.Cell) != try.Placed {
			t.Fatalf("%v does not replay", tries)
		}
	}
	return append(views, g.View(side))
}

func randomGame(t *testing.T, rules game.Rules, rng *rand.Rand) blind.Result {
	r, err := blind.Master{}.Play(t.Context(), rules, blind.Random(rng.Uint64()), blind.Random(rng.Uint64()))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func randomRules(rng *rand.Rand, longest int) game.Rules {
	width, height := 1+rng.IntN(longest), 1+rng.IntN(longest)
	return game.Rules{Width: width, Height: height, K: 1 + rng.IntN(max(width, height)), Rule: game.Rule(rng.IntN(2))}
}

func TestViewNeverDependsOnTheOpponentsRefusedTries(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		rules, side := randomRules(rng, 6), game.Black+game.Color(rng.IntN(2))
		tries := randomGame(t, rules, rng).Tries
		// The same game, but the opponent's refusals are drawn afresh from all taken cells.
		var other []blind.Try
		var taken []game.Cell
		for _, try := range tries {
			for try.Side != side && try.Placed && len(taken) > 0 && rng.IntN(2) == 0 {
				i := rng.IntN(len(taken))
				other, taken = append(other, blind.Try{Side: try.Side, Cell: taken[i]}), slices.Delete(taken, i, i+1)
			}
			if try.Placed {
				taken = append(taken, try.Cell)
			}
			if try.Side == side || try.Placed {
				other = append(other, try)
			}
		}
		if !reflect.DeepEqual(replay(t, rules, tries, side), replay(t, rules, other, side)) {
			t.Fatalf("%v: %v sees a difference between %v and %v", rules, side, tries, other)
		}
	}
}

// everFree tries every placement of the opponent's hidden stones under the freestyle rule.
func everFree(v blind.View) map[game.Cell]bool {
	var known []game.Cell
	for _, try := range v.Tries() {
		if !try.Placed {
			known = append(known, try.Cell)
		}
	}
	free := map[game.Cell]bool{}
	var place func(stones, from []game.Cell)
	place = func(stones, from []game.Cell) {
		if len(stones) < (v.Count()+1)/2 {
			for i, c := range from {
				place(append(stones, c), from[i+1:])
			}
		} else if b, _ := game.SetUp(v.Rules(), stones, nil, game.White); b.Winner() == game.Empty {
			for _, c := range v.Untried() {
				free[c] = free[c] || b.At(c) == game.Empty
			}
		}
	}
	place(known, v.Untried())
	return free
}

func TestDeducedEqualsBruteForce(t *testing.T) {
	rng, found := rand.New(rand.NewPCG(2, 2)), map[game.Rule]int{}
	for i := range 2500 {
		rules := []game.Rules{{Width: 3, Height: 3, K: 3}, {Width: 4, Height: 3, K: 3}, {Width: 4, Height: 4, K: 4}, randomRules(rng, 4)}[i%4]
		g := play(t, rules, "")
		for _, try := range randomGame(t, rules, rng).Tries {
			v := g.View(g.Turn())
			deduced := v.Deduced()
			found[rules.Rule] += len(deduced)
			for _, c := range deduced {
				if g.Result().Board.At(c) != v.Side().Opponent() || !v.Knowable(c) {
					t.Fatalf("%v after %v: %s is wrongly deduced", rules, v.Tries(), c)
				}
			}
			if rules.Rule == game.Freestyle && len(v.Untried()) <= 8 {
				free := everFree(v)
				if want := slices.DeleteFunc(v.Untried(), func(c game.Cell) bool { return free[c] }); fmt.Sprint(deduced) != fmt.Sprint(want) {
					t.Fatalf("%v after %v: deduced %v, want %v", rules, v.Tries(), deduced, want)
				}
			}
			g.Try(try.Cell)
		}
	}
	if found[game.Freestyle] < 100 || found[game.Standard] == 0 {
		t.Errorf("too few deductions to tell: %v", found)
	}
}
