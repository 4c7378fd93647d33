package train

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/gametest"
)

func TestAFolderLearnsAnyGameAndKeepsToIt(t *testing.T) {
	newGame := func(rules game.Rules) *Game {
		g, err := NewGame(rules)
		check(t, err)
		return g
	}
	plan := tinyPlan(t)
	plan.From, plan.Games, plan.GateGames = Start{}, 4, 0
	for i, g := range []*Game{newGame(gametest.Square(11, 6, game.Standard)), nil, newGame(game.Rules{Width: 7, Height: 6, K: 4})} {
		plan.Game, plan.Generations = g, i+1
		want := []string{"standard-11x11-k6", "standard-11x11-k6", "freestyle-7x6-k4"}[i]
		if batches := mustRun(t, plan).Generations[i].SelfPlay; len(batches) != 1 || batches[0].Rules != want || batches[0].Games != 4 {
			t.Errorf("generation %d played %+v, want %s", i+1, batches, want)
		}
	}
	file, err := os.ReadFile(filepath.Join(plan.Dir, BestFile))
	check(t, err)
	n, err := nnue.Parse(file)
	check(t, err)
	if !n.Serves(9) || n.Evaluates(5) {
		t.Errorf("the network is %+v", n.Architecture)
	}

	plan.Game = newGame(gametest.Square(15, 5, game.Caro))
	_, err = Run(t.Context(), plan, new(log))
	expectError(t, err, "cannot learn 5")
	_, err = NewGame(gametest.Square(3, 3, game.Freestyle))
	expectError(t, err, "too small")
}

func TestTheMixStartsFromTheNetworkThatPlaysRenju(t *testing.T) {
	var mix *Game
	renju, freestyle := &Game{15, 15, 5, "renju"}, &Game{15, 15, 5, "freestyle"}
	if !bytes.Equal(mix.builtIn(), renju.builtIn()) || bytes.Equal(mix.builtIn(), freestyle.builtIn()) {
		t.Error("the mix starts from a network that was fitted to another rule alone")
	}
}
