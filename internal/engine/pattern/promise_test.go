package pattern

import (
	"math/rand/v2"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
)

// promisingByDefinition looks at every empty cell of the board.
func promisingByDefinition(b *Board, share int) []Point {
	promise := func(p Point) (sum int) {
		own, other := b.At(p).Lines(b.Turn()), b.At(p).Lines(b.Turn().Other())
		for dir := range directions {
			sum += 3*int(promiseOfClass[own.Class(dir)]) + 2*int(promiseOfClass[other.Class(dir)])
		}
		return sum
	}
	points, least := slices.Collect(b.EmptyPoints), 0
	for _, p := range points {
		least = max(least, promise(p)*share/64)
	}
	if least <= int(idlePromise) {
		return nil
	}
	return slices.DeleteFunc(points, func(p Point) bool { return promise(p) < least })
}

// fightSomewhere scatters stones around one cell, which may be in a corner.
func fightSomewhere(t *testing.T, random *rand.Rand) *game.Board {
	r := game.Rules{Width: 5 + random.IntN(game.MaxSize-4), Height: 5 + random.IntN(game.MaxSize-4), K: 5, Rule: game.Rule(random.IntN(5))}
	g := gametest.Random(t, r, 0, random)
	col, row := random.IntN(r.Width), random.IntN(r.Height)
	for range random.IntN(40) {
		if c := (game.Cell{Col: col + random.IntN(7) - 3, Row: row + random.IntN(7) - 3}); g.Play(c) == nil && g.Over() {
			g.Undo()
		}
	}
	return g
}

func TestPromisingPointsAreThoseOfTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	hasVectors := useVectors
	defer func() { useVectors = hasVectors }()
	const positions = 300
	singledOut := 0
	for range positions {
		g, share := fightSomewhere(t, random), 20+random.IntN(45)
		b := loaded(g)
		useVectors = false
		portable := b.AppendPromising([]Point{NoPoint}, share)
		useVectors = hasVectors
		if got := b.AppendPromising([]Point{NoPoint}, share); !slices.Equal(got, portable) {
			t.Fatalf("%v %v: %v, but the portable kernels give %v", g.Rules(), g.Moves(), got, portable)
		}
		if want := append(promisingByDefinition(b, share), NoPoint); !slices.Equal(sorted(portable), want) {
			t.Fatalf("%v %v at %d/64: %v, want %v", g.Rules(), g.Moves(), share, portable, want)
		}
		singledOut += min(len(portable)-1, 1)
	}
	if singledOut < positions/2 {
		t.Errorf("only %d of %d positions had promising points", singledOut, positions)
	}
}

func TestPromiseIsOnlyForFiveInARow(t *testing.T) {
	g := gametest.Position(t, gametest.Square(15, 6, game.Freestyle), "h8a1i8a3j8a5k8")
	if got := loaded(g).AppendPromising(nil, 64); len(got) > 0 {
		t.Errorf("six in a row has the promising points %v", got)
	}
}
