package selfplay

import (
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/engine/search"
	"inarow.example/inarow/internal/gametest"
	"inarow.example/inarow/internal/geometry"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func searcher(n *nnue.Network) *search.Searcher {
	s := search.New(1, 1<<20)
	s.Network = n
	return s
}

func TestAGameDependsOnlyOnItsSeed(t *testing.T) {
	s, rules := searcher(nnue.BuiltIn(game.Rules{K: nnue.K})), gametest.Square(15, 5, game.Renju)
	var games []Game
	for _, seed := range []uint64{1, 2, 1} {
		g, err := Play(t.Context(), s, rules, 300, 1, seed)
		check(t, err)
		games = append(games, g)
	}
	if !reflect.DeepEqual(games[0], games[2]) || games[0].Hash() == games[1].Hash() || len(games[0].Branches) == 0 {
		t.Errorf("seeds 1, 2 and 1 gave %v", games)
	}
}

func TestRenjuHas26Openings(t *testing.T) {
	rules, grid, random := gametest.Square(15, 5, game.Renju), geometry.Grid{Width: 15, Height: 15}, rand.New(rand.NewPCG(1, 1))
	seen := map[string]bool{}
	for range 1000 {
		b := gametest.Position(t, rules, "")
		for _, s := range renjuOpening(rules, random)[:3] {
			check(t, b.Play(randomNear(b, s.around, s.spread, random)))
		}
		var images []string
		for _, symmetry := range grid.Symmetries() {
			var image string
			for _, c := range b.Moves() {
				image += game.Cell(grid.Image(symmetry, geometry.Cell(c))).String()
			}
			images = append(images, image)
		}
		seen[slices.Min(images)] = true
	}
	if len(seen) != 26 {
		t.Errorf("%d openings: %v", len(seen), seen)
	}
}

func TestPairsTellAStrongNetworkFromABlankOne(t *testing.T) {
	strong, blank := searcher(nnue.BuiltIn(game.Rules{K: nnue.K})), searcher(nnue.NewWeights(nnue.Architecture{Channels: nnue.Width}).Network())
	score := func(candidate, best *search.Searcher) (total int) {
		for seed := range uint64(10) {
			halves, err := PlayPair(t.Context(), candidate, best, gametest.Square(15, 5, game.Freestyle), 100, seed)
			check(t, err)
			total += halves
		}
		return total
	}
	if won, lost, even := score(strong, blank), score(blank, strong), score(strong, searcher(nnue.BuiltIn(game.Rules{K: nnue.K}))); won < 30 || lost > 10 || even != 20 {
		t.Errorf("of 40 half points, the strong candidate took %d, the blank one %d and an equal one %d", won, lost, even)
	}
}

func TestBranchesAreLegalAndSearchedAtTheirEnds(t *testing.T) {
	for _, rules := range []game.Rules{
		gametest.Square(15, 5, game.Renju), gametest.Square(9, 5, game.Standard), gametest.Square(9, 5, game.Caro), gametest.Square(6, 4, game.Freestyle),
	} {
		s, total := searcher(nnue.BuiltIn(rules)), 0
		for seed := range uint64(6) {
			g, err := Play(t.Context(), s, rules, 1200, 2, seed)
			check(t, err)
			perMove := map[int]int{}
			for _, branch := range g.Branches {
				b := gametest.Position(t, rules, "")
				for _, turn := range slices.Concat(g.Turns[:branch.From], branch.Turns) {
					check(t, b.Play(turn.Played.Cell()))
				}
				line := slices.IndexFunc(branch.Turns, func(turn Turn) bool { return turn.Best != pattern.NoPoint })
				if perMove[branch.From]++; line < 1 || len(branch.Turns) > line+branchTurns || perMove[branch.From] > 2 {
					t.Errorf("%v, seed %d: branch %d of its move is %v", rules, seed, perMove[branch.From], branch)
				}
			}
			total += len(g.Branches)
		}
		if total == 0 {
			t.Errorf("%v: no game has a branch", rules)
		}
	}
}

func TestEveryVersionOfGamesIsReadAndTheLastWritten(t *testing.T) {
	at := func(cell string) pattern.Point { return pattern.PointAt(gametest.Cells(t, cell)[0]) }
	want := []Game{
		{Rules: gametest.Square(15, 5, game.Renju), Turns: []Turn{{at("h8"), pattern.NoPoint, 0}, {at("a15"), at("i9"), -321}}},
		{Rules: gametest.Square(20, 5, game.Freestyle), Turns: []Turn{{at("t1"), at("t1"), 45}}},
	}
	read := func(name string) []byte {
		file, err := os.ReadFile("testdata/" + name)
		check(t, err)
		if got, err := ParseFile(file); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is read as %v (%v)", name, got, err)
		}
		return file
	}
	write := func() string {
		var records [][]byte
		for _, g := range want {
			data, err := g.AppendBinary(nil)
			check(t, err)
			records = append(records, data)
		}
		return string(MarshalFile(records))
	}
	read("v1.games")
	want[0].Branches = []Branch{{From: 1, Turns: []Turn{{at("b1"), pattern.NoPoint, 0}, {at("c1"), at("c1"), 7}}}}
	file := read("v2.games")
	if got := write(); got != string(file) {
		t.Errorf("written as %q", got)
	}
	want[0].Branches[0].From = 2
	for want, data := range map[string]string{
		"format version 3": gamesMagic + "\x03", "not a file of": "h8", "cut short": string(file[:len(file)-1]), "game 1: branch 1 is out of place": write(),
	} {
		if _, err := ParseFile([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
