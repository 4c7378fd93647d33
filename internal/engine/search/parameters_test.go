package search

import (
	"math/rand/v2"
	"strings"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/gametest"
)

func TestEveryMarginChangesTheSearch(t *testing.T) {
	s := New(1, 1<<20)
	s.Network = nnue.BuiltIn(game.Rules{K: nnue.K})
	nodes := func(values map[string]int) (n [3]int64) {
		var err error
		if s.Margins, err = NewMargins(values); err != nil {
			t.Fatal(err)
		}
		for i, moves := range []string{"j6f6e4h9i5j5i8g5i9h4e7i6h7f5f7g7e5e6g4i10", "j6h5j4h4j3j5h6i5", "h8"} {
			s.Clear()
			n[i] = s.Search(t.Context(), gametest.Position(t, gametest.Square(15, 5, game.Freestyle), moves), Limits{Depth: 10, Nodes: 50_000}).Nodes
		}
		return n
	}
	usual := nodes(nil)
	for _, p := range Parameters() {
		if p.Default < p.Min || p.Default > p.Max || p.Min >= p.Max {
			t.Errorf("%+v", p)
		}
		if nodes(map[string]int{p.Name: p.Min}) == usual && nodes(map[string]int{p.Name: p.Max}) == usual {
			t.Errorf("%s changes nothing", p.Name)
		}
	}
}

func TestExtensionsLetAnIterationEnd(t *testing.T) {
	const depth, plenty = 8, 2_000_000
	s := New(1, 1<<22)
	var err error
	if s.Margins, err = NewMargins(map[string]int{"surprise_margin": 0, "surprise_extension": 32}); err != nil {
		t.Fatal(err)
	}
	b := gametest.Position(t, gametest.Square(25, 7, game.Freestyle), "j6f6e4h9i5j5i8g5i9h4e7i6h7f5f7g7e5e6g4i10")
	if r := s.Search(t.Context(), b, Limits{Depth: depth, Nodes: plenty}); r.Depth != depth {
		t.Errorf("depth %d after %d nodes", r.Depth, r.Nodes)
	}
}

// A tuner may try any corner of the ranges.
func TestExtremeMarginsStillGiveALegalMove(t *testing.T) {
	random, s := rand.New(rand.NewPCG(3, 3)), New(1, 1<<18)
	s.Network = nnue.BuiltIn(game.Rules{K: nnue.K})
	for range 150 {
		values := map[string]int{}
		for _, p := range Parameters() {
			values[p.Name] = [...]int{p.Min, p.Default, p.Max}[random.IntN(3)]
		}
		margins, err := NewMargins(values)
		if err != nil {
			t.Fatal(err)
		}
		s.Margins = margins
		b := gametest.Position(t, gametest.Square(15, 5, game.Freestyle), "j6h5j4h4j3j5h6i5")
		for range 4 {
			if err := b.Play(s.Search(t.Context(), b, Limits{Nodes: 1000}).Lines[0].Moves[0]); err != nil {
				t.Fatalf("%v: %v", values, err)
			}
		}
	}
}

func TestABadMarginIsNamed(t *testing.T) {
	for want, values := range map[string]map[string]int{`no margin "razor"`: {"razor": 1}, "four_cost must be from 1 to 24, not 0": {"FOUR_COST": 0}} {
		if _, err := NewMargins(values); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
