package opening

import (
	"math/rand/v2"
	"testing"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
)

func TestLopsidedPositionsLeaveAGameToPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range []game.Rules{{Width: 1, Height: 1, K: 1}, {Width: 52, Height: 2, K: 30}, gametest.Square(6, 3, game.Standard), gametest.Square(19, 6, game.Freestyle)} {
		for range 30 {
			if b := Lopsided(gametest.Position(t, rules, ""), random); b.Over() {
				t.Fatalf("%v: %v is over", rules, b.Moves())
			}
			if b := Brink(gametest.Position(t, rules, ""), random, func(*game.Board) bool { return false }); b.Over() {
				t.Fatalf("%v: %v is over", rules, b.Moves())
			}
		}
	}
}

func TestTheBrinkLiesShortOfTheDecidedPosition(t *testing.T) {
	random, empty := rand.New(rand.NewPCG(1, 1)), gametest.Position(t, gametest.Square(25, 7, game.Freestyle), "")
	for range 30 {
		b := Brink(empty, random, func(b *game.Board) bool { return len(b.Moves()) >= 30 })
		if n := len(b.Moves()); n >= 30 || n < 19 {
			t.Fatalf("it has %d stones", n)
		}
	}
}

// A high score is not enough: at k = 7 most positions that have one are drawn by anybody.
// About half of these openings are won, so it takes several for the test not to fail by chance.
func TestUnevenOpeningsAreOpenButWonAgainstAWeakPlayer(t *testing.T) {
	rules := gametest.Square(19, 7, game.Freestyle)
	openings, _, err := Distinct(t.Context(), rules, Plan{To: 7, Uneven: true})
	if err != nil || len(openings) != 7 {
		t.Fatalf("got %v and %v", openings, err)
	}
	wins := 0
	for _, b := range boardsOf(t, rules, openings) {
		e, _ := engine.New(engine.Options{Threads: 1, HashMB: 4})
		a, _ := e.Analyze(t.Context(), b, engine.Limits{Nodes: 2000})
		if a.Proven != engine.Unproven {
			t.Errorf("%v is a proven %v", b.Moves(), a.Proven)
		}
		nodes := [2]int64{3000, 100}
		if a.Score < 0 {
			nodes = [2]int64{100, 3000}
		}
		for ply := 0; ply < 80 && !b.Over(); ply++ {
			a, _ = e.Analyze(t.Context(), b, engine.Limits{Nodes: nodes[ply%2]})
			if err := b.Play(a.Move); err != nil {
				t.Fatal(err)
			}
		}
		if b.Over() {
			wins++
		}
	}
	if wins == 0 {
		t.Error("no game was won")
	}
}
