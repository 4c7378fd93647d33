package pattern

import (
	"math/rand/v2"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
)

// someRules covers every rule, the class table with and without its rim, and the line cache.
func someRules(random *rand.Rand) game.Rules {
	r := game.Rules{Width: 1 + random.IntN(12), Height: 5 + random.IntN(8), K: 5, Rule: game.Rule(random.IntN(5))}
	if random.IntN(10) == 0 {
		r.Width, r.Height = game.MaxSize, 1+random.IntN(3)
	}
	if random.IntN(2) == 0 {
		r.Width, r.Height = r.Height, r.Width
	}
	if r.Rule <= game.Standard {
		r.K = 1 + random.IntN(max(r.Width, r.Height))
	}
	return r
}

func somePosition(t *testing.T, random *rand.Rand) *game.Board {
	r := someRules(random)
	return gametest.Random(t, r, random.IntN(r.Width*r.Height), random)
}

func loaded(g *game.Board) *Board {
	b := &Board{Profiles: true}
	b.Load(g)
	return b
}

func sorted(points []Point) []Point { return slices.Sorted(slices.Values(points)) }

func TestIncrementalStateEqualsRecomputation(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var fresh Board
	hasKernel := useKernel
	defer func() { useKernel = hasKernel }()
	for i := range 400 {
		useKernel = hasKernel && i%2 == 0
		g := somePosition(t, random)
		b := &Board{Profiles: i%3 > 0}
		b.Load(g)
		fresh.Profiles = b.Profiles
		for range 40 {
			if empty := g.Cells(game.Empty); !g.Over() && (b.Ply() == 0 || random.IntN(3) > 0) {
				c := empty[random.IntN(len(empty))]
				want := b.HashAfter(PointAt(c))
				b.Play(PointAt(c))
				if g.Play(c) != nil || b.Hash() != want {
					t.Fatalf("%v %v: hash differs from HashAfter", g.Rules(), g.Moves())
				}
			} else {
				g.Undo()
				b.Undo()
			}
			fresh.Load(g)
			if b.cells != fresh.cells || b.lines != fresh.lines || b.Hash() != fresh.Hash() || b.now.threats != fresh.now.threats ||
				b.turn != fresh.turn || b.empties != fresh.empties || !slices.Equal(sorted(b.ThreatCells()), fresh.ThreatCells()) {
				t.Fatalf("%v %v: the incremental state differs", g.Rules(), g.Moves())
			}
		}
	}
}

// winsByRules lists the cells with which the side to move wins.
func winsByRules(g *game.Board) (wins []Point) {
	mover := g.Turn()
	for _, c := range g.Cells(game.Empty) {
		if g.Play(c) == nil {
			if g.Winner() == mover {
				wins = append(wins, PointAt(c))
			}
			g.Undo()
		}
	}
	return wins
}

func passed(t *testing.T, g *game.Board) *game.Board {
	p, err := game.SetUp(g.Rules(), g.Cells(game.Black), g.Cells(game.White), g.Turn().Opponent())
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// blocksByRules lists the cells that leave the opponent no win, with no regard to forbidden points.
func blocksByRules(t *testing.T, g *game.Board) (blocks []Point) {
	for _, c := range g.Cells(game.Empty) {
		stones := map[game.Color][]game.Cell{game.Black: g.Cells(game.Black), game.White: g.Cells(game.White)}
		stones[g.Turn()] = append(stones[g.Turn()], c)
		after, err := game.SetUp(g.Rules(), stones[game.Black], stones[game.White], g.Turn().Opponent())
		if err != nil {
			t.Fatal(err)
		}
		if len(winsByRules(after)) == 0 {
			blocks = append(blocks, PointAt(c))
		}
	}
	return blocks
}

func TestWinsAndBlocksFollowTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	blocked := 0
	for range 1500 {
		g := somePosition(t, random)
		b := loaded(g)
		wins := slices.DeleteFunc(sorted(b.ThreatCells()), func(p Point) bool { return b.At(p).Threat(b.Turn()) != Win })
		if want := winsByRules(g); !slices.Equal(wins, want) {
			t.Fatalf("%v %v: wins %v, want %v", g.Rules(), g.Moves(), wins, want)
		}
		if len(wins) == 0 && len(winsByRules(passed(t, g))) > 0 {
			blocked++
			if got, want := sorted(b.AppendBlocks(nil)), blocksByRules(t, g); !slices.Equal(got, want) {
				t.Fatalf("%v %v: blocks %v, want %v", g.Rules(), g.Moves(), got, want)
			}
		}
	}
	if blocked < 100 {
		t.Errorf("only %d positions needed a block", blocked)
	}
}

func TestForksCannotBeBlockedAndDefencesAreComplete(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	forks := 0
	for range 6000 {
		g := somePosition(t, random)
		b := loaded(g)
		fork, attacker := b.SureFork(), b.Turn().Other()
		if fork == NoPoint || (b.Threats(Black)|b.Threats(White))&Win != 0 {
			continue
		}
		forks++
		after := passed(t, g)
		if after.Play(fork.Cell()) != nil || after.Over() || len(blocksByRules(t, after)) > 0 {
			t.Fatalf("%v %v: %v is no fork", g.Rules(), g.Moves(), fork)
		}
		defences := b.AppendDefences(nil, fork)
		for p := range b.EmptyPoints {
			b.Play(p)
			remains := slices.ContainsFunc(b.ThreatCells(), func(q Point) bool { return b.surely(attacker, q, Fork) })
			b.Undo()
			if listed := slices.Contains(defences, p); !listed && !remains || listed && remains && !b.Fouls(attacker) {
				t.Fatalf("%v %v: %v listed %v, but a fork remains: %v", g.Rules(), g.Moves(), p, listed, remains)
			}
		}
	}
	if forks < 200 {
		t.Errorf("only %d positions had a fork", forks)
	}
}

func TestNearAndFarSplitTheEmptyPoints(t *testing.T) {
	b := loaded(gametest.Position(t, gametest.Square(52, 5, game.Freestyle), "h8az52"))
	for vicinity, want := range map[Vicinity]int{Wide: 24 + 8 + 8 + 3, Close: 16 + 6} {
		near := b.AppendNear(nil, vicinity)
		if len(near) != want {
			t.Errorf("%d near points, want %d", len(near), want)
		}
		if !slices.Equal(sorted(b.AppendFar(near, near)), slices.Collect(b.EmptyPoints)) {
			t.Error("near and far points are not the empty points")
		}
	}
}

func TestClassesOfFiveInARow(t *testing.T) {
	for _, test := range []struct {
		black, white string
		want         Class
	}{
		{"", "", OpenOne}, {"", "g8", ClosedOne}, {"", "f8k8", Dead},
		{"i8", "", WideTwo}, {"k8", "", OpenTwo}, {"i8", "g8", ClosedTwo},
		{"g8i8", "", WideThree}, {"i8k8", "", OpenThree}, {"g8i8", "e8k8", ClosedThree},
		{"g8i8j8", "f8", ClosedFour}, {"g8i8j8", "", OpenFour}, {"e8g8i8k8", "", OpenFour},
		{"f8g8i8j8", "", Five},
	} {
		b := loaded(gametest.SetUp(t, gametest.Square(15, 5, game.Freestyle), test.black, test.white, game.Black))
		if got := b.At(PointAt(game.Cell{Col: 7, Row: 7})).Lines(Black).Class(0); got != test.want {
			t.Errorf("h8 beside %q and %q: class %d, want %d", test.black, test.white, got, test.want)
		}
	}
}
