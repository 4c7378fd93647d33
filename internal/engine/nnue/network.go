// Package nnue runs the efficiently updatable neural network (NNUE; Nasu 2018) that
// evaluates positions. Its line embeddings follow Mixnet (Jin, Duan and Hang 2025).
//
//	line ×4 ─ embed ─ sum ─ ReLU ─┬─ sum over the empty cells ─ 2 layers ─┬─ value
//	   (one empty cell)           └─────────── dot ─── 1 layer ───────────┘
//	                                            └─ that cell's policy
//
// A network may also pool the cells of each line of the board: see pooling.go.
// A move changes only the cells on its lines, so the accumulator is updated from
// the board's log. A cell that sees no stone contributes nothing, which makes
// the network independent of the size of the board. The channels come in blocks,
// which the kernels take one at a time. All arithmetic is in integers, and every
// set of kernels agrees with the portable one to the bit.
package nnue

import (
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
)

//go:generate go run -C ../../../tools/kernels -tags purego ./nnue -out ../../internal/engine/nnue/kernels_amd64.s

// A Vector is the activations of one side's channels in a block, or of a hidden layer.
type Vector [Half]int16

// An Accumulator is the sum of the activations of all empty cells, by block.
type Accumulator struct {
	sums  [MaxBlocks]blockSum
	pools [MaxBlocks]pool // with line pooling
}

type blockSum [Width]int32

// A matrix takes one Vector to another. Inputs come in pairs, as the vector unit
// multiplies them: [i][j] holds the weights from inputs 2i and 2i+1 to output j.
type matrix [Half / 2][Half][2]int16

// The sums of a matrix's outputs, before they are scaled down.
type sums [Half]int32

// A Head turns an Accumulator into a value and a policy, for one side to move.
type Head struct {
	first                 [MaxBlocks][2]matrix // from each half of a block
	second                matrix
	queries               [MaxBlocks]queryLayer
	firstBias, secondBias sums
	value                 Vector
	valueBias             int32
	packed                *packedLayers
	swings                *swingLayer
	_                     [10]int32 // keeps the next head on a cache line
}

// A queryLayer gives, for each half of a block, its channels' weights in the policy.
type queryLayer struct {
	weights [2]matrix
	bias    [2]sums
}

// A block holds the embeddings of Width channels.
type block struct {
	rows [][Width]int16
	// offsets, added to a cell's four shapes, gives their rows.
	offsets uint64
	// These return the rows as the portable kernels read them, without line pooling and with it.
	packed   func() []packedRow
	pooled   func() []pooledRow
	lineBias lineSum
}

// A Network is ready to run, on any number of threads.
type Network struct {
	// heads are by whether Black has fouls, then by the side to move. They come first, to start on a cache line.
	heads [2][2]Head
	Architecture
	blocks    []block
	proximity *proximityTable
	classes   ClassWeights
}

// A kernelSet is the network's arithmetic for one kind of processor.
type kernelSet struct {
	name   string
	update func(after, before *blockSum, b *block, filled uint64, changes []pattern.Change)
	value  func(hidden *Vector, acc []blockSum, h *Head) int32
	policy func(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector)

	updatePooled func(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change)
	sumLines     func(sum *blockSum, lines []lineSum)
	policyPooled func(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool)
}

var (
	// kernelSets are those that this processor can run, the fastest first.
	kernelSets = append(vectorKernels(), kernelSet{
		"portable", updatePortable, valuePortable, policyPortable, updatePooledPortable, sumLinesPortable, policyPooledPortable,
	})
	kernels = kernelSets[0]
)

// Heads returns the heads for a rule, by the side to move.
func (n *Network) Heads(rule game.Rule) *[2]Head {
	if rule == game.Renju {
		return &n.heads[1]
	}
	return &n.heads[0]
}

// Refresh computes the accumulator of b afresh.
func (n *Network) Refresh(acc *Accumulator, b *pattern.Board) {
	// An update can only take a cell away, so this sums downwards from zero and turns the sign.
	var filled pattern.Change
	for i := range n.blocks {
		sum, pool := &acc.sums[i], &acc.pools[i]
		*sum = blockSum{}
		if n.Pooled {
			pool.clear(b.Rules())
		}
		for filled.Point = range b.EmptyPoints {
			filled.Before = b.At(filled.Point)
			n.updateBlock(i, acc, acc, &filled, nil)
		}
		for j := range sum {
			sum[j] = -sum[j]
		}
		if n.Pooled {
			pool.takeFrom(&n.blocks[i].lineBias)
		}
	}
}

// Update sets after to the accumulator that a move makes of before.
func (n *Network) Update(after, before *Accumulator, filled *pattern.Change, changes []pattern.Change) {
	for i := range n.blocks {
		if n.Pooled {
			after.pools[i].fit(before.pools[i].grid)
			copy(after.pools[i].lines, before.pools[i].lines)
		}
		n.updateBlock(i, after, before, filled, changes)
	}
}

func (n *Network) updateBlock(i int, after, before *Accumulator, filled *pattern.Change, changes []pattern.Change) {
	if n.Pooled {
		kernels.updatePooled(&after.sums[i], &before.sums[i], &n.blocks[i], &after.pools[i], filled, changes)
	} else {
		kernels.update(&after.sums[i], &before.sums[i], &n.blocks[i], filled.Before.Shapes, changes)
	}
}

// Value returns the log-odds of winning, times scale, and sets hidden for Policy.
func (n *Network) Value(hidden *Vector, acc *Accumulator, h *Head, scale int) int {
	sums := acc.sums[:len(n.blocks)]
	for i := 0; n.Pooled && i < len(sums); i++ {
		kernels.sumLines(&sums[i], acc.pools[i].lines)
	}
	return int(int64(kernels.value(hidden, sums, h)) * int64(scale) >> (ActivationBits + WeightBits))
}

// Policy sets out[i] to 64 times the logarithm of the odds that moves[i] is best, plus a constant.
func (n *Network) Policy(out []int32, moves []pattern.Point, b *pattern.Board, acc *Accumulator, h *Head, hidden *Vector) {
	out = out[:len(moves)]
	n.proximity.fill(out, moves, b.LastMoves())
	for i := range n.blocks {
		if n.Pooled {
			kernels.policyPooled(out, moves, b.Cells(), &n.blocks[i], &h.queries[i], hidden, &acc.pools[i])
		} else {
			kernels.policy(out, moves, b.Cells(), &n.blocks[i], &h.queries[i], hidden)
		}
	}
}
