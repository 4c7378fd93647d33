package nnue

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/gametest"
)

// afterMove returns a random position whose last move is in the board's log.
func afterMove(t testing.TB, rules game.Rules, random *rand.Rand) *pattern.Board {
	b := &pattern.Board{Profiles: true}
	b.Load(gametest.Random(t, rules, 10+random.IntN(50), random))
	near := b.AppendNear(nil, pattern.Wide)
	b.Play(near[random.IntN(len(near))])
	return b
}

// noise is a network of random bits, whose sums overflow and saturate everywhere.
func noise(t testing.TB, a Architecture) *Weights {
	w, random := NewWeights(a), rand.NewChaCha8([32]byte{})
	for _, part := range w.parts() {
		if err := binary.Read(random, binary.LittleEndian, part); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

// outputs are all that a network computes for a position.
type outputs struct {
	before, after Accumulator
	hidden        Vector
	value         int
	policy        [pattern.Points]int32
}

// compute runs n on one set of kernels, with at most limit changes and moves.
func compute(n *Network, set kernelSet, b *pattern.Board, limit int) (o outputs) {
	defer func(old kernelSet) { kernels = old }(kernels)
	kernels = set
	n.Refresh(&o.before, b)
	filled, changes := b.Effect(0)
	n.Update(&o.after, &o.before, filled, changes[:min(limit, len(changes))])
	h, moves := &n.Heads(b.Rules().Rule)[b.Turn()], b.AppendNear(nil, pattern.Wide)
	o.value = n.Value(&o.hidden, &o.after, h, 1<<BiasBits)
	n.Policy(o.policy[:], moves[:min(limit, len(moves))], b, &o.after, h, &o.hidden)
	return o
}

func TestAllKernelsEqualThePlainOnes(t *testing.T) {
	networks := []*Network{
		five.network(), noise(t, Architecture{Channels: Width}).Network(), noise(t, Architecture{Channels: 3 * Width, Diagonals: true}).Network(),
		noise(t, Architecture{Channels: Width, Diagonals: true, Profiles: true}).Network(),
		noise(t, Architecture{Channels: 2 * Width, Diagonals: true, Pooled: true, Peaks: true}).Network(),
		noise(t, Architecture{Channels: Width, Pooled: true, Profiles: true}).Network(),
	}
	for _, set := range kernelSets {
		t.Run(set.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 1))
			for i := range 200 {
				n, rules := networks[i%len(networks)], gametest.Square(12+i%7, K, game.Rule(i%5))
				if n.Profiles {
					rules = gametest.Square(15, 6+i%3, game.Freestyle)
				}
				b := afterMove(t, rules, random)
				if got, want := compute(n, set, b, i), compute(n, plainKernels, b, i); !reflect.DeepEqual(got, want) {
					t.Fatalf("position %d: values %d and %d, hidden layers %v and %v", i, got.value, want.value, got.hidden, want.hidden)
				}
			}
		})
	}
}

func TestAnEmptyBoardOfAnySizeAccumulatesNothing(t *testing.T) {
	for _, side := range []int{5, 8, 52} {
		var b pattern.Board
		var acc Accumulator
		b.Load(gametest.Position(t, gametest.Square(side, K, game.Freestyle), ""))
		n := five.network()
		n.Refresh(&acc, &b)
		n.Value(new(Vector), &acc, &n.heads[0][0], 1)
		if acc.sums != ([MaxBlocks]blockSum{}) {
			t.Errorf("%dx%[1]d: %v", side, acc.sums)
		}
	}
}

func TestProximityIsTheStepFromEachOfTheLastTwoMoves(t *testing.T) {
	w := NewWeights(Architecture{Channels: Width})
	for step := 1; step < Steps; step++ {
		w.Proximity[Mover][step], w.Proximity[Opponent][step] = int16(step), int16(100*step)
	}
	n := w.Network()
	for _, position := range []string{"a1az52", "az1a2", "h8i9j10"} {
		g, b := gametest.Position(t, gametest.Square(52, K, game.Freestyle), position), new(pattern.Board)
		b.Load(g)
		last, moves := g.Moves()[len(g.Moves())-2:], slices.Collect(b.EmptyPoints)
		got := make([]int32, len(moves))
		n.Policy(got, moves, b, new(Accumulator), &n.heads[0][0], new(Vector))
		for i, p := range moves {
			if want := stepIndex(last[0], p.Cell()) + 100*stepIndex(last[1], p.Cell()); int(got[i]) != want {
				t.Fatalf("after %s, %v has %d, want %d", position, p, got[i], want)
			}
		}
	}
}

// BenchmarkKernels times one node's work on each set of kernels.
func BenchmarkKernels(b *testing.B) {
	n, board := five.network(), afterMove(b, gametest.Square(15, K, game.Freestyle), rand.New(rand.NewPCG(1, 1)))
	filled, changes := board.Effect(0)
	moves, h, o := board.AppendNear(nil, pattern.Wide), &n.heads[0][0], new(outputs)
	n.Refresh(&o.before, board)
	defer func(old kernelSet) { kernels = old }(kernels)
	for _, kernel := range []struct {
		name string
		run  func()
	}{
		{"update", func() { n.Update(&o.after, &o.before, filled, changes) }},
		{"value", func() { n.Value(&o.hidden, &o.after, h, 1) }},
		{"policy", func() { n.Policy(o.policy[:], moves, board, &o.after, h, &o.hidden) }},
	} {
		for _, kernels = range kernelSets {
			b.Run(fmt.Sprint(kernel.name, "/", kernels.name), func(b *testing.B) {
				for b.Loop() {
					kernel.run()
				}
			})
		}
	}
}
