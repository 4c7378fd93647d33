// Package vec holds the floating-point kernels of training. Most work on rows of
// one block's width.
package vec

import (
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
)

//go:generate go run -C ../../../tools/kernels -tags purego ./train -out ../../internal/train/vec/kernels_amd64.s

// A Row is one value for each channel of a block.
type Row [nnue.Width]float32

// A FixedRow is a Row of whole numbers. Their sums do not depend on the order of the terms.
type FixedRow [nnue.Width]int32

// Queries is the number of policies that a cell's activations feed.
const Queries = 3

// CellValues hold one value for each query and cell.
type CellValues [Queries][game.MaxSize * game.MaxSize]float32

// Gather sets rows[i] to the rectified sum of the four rows of the table that
// cells[i] numbers, in 16 bits each, and adds it to total.
func Gather(rows []Row, total *Row, table []Row, cells []uint64) {
	kernels.gather(rows, total, table, cells[:len(rows)])
}

// Scatter is the gradient of Gather. It adds common + Σ scales[q][i]·queries[q],
// rounded, to the table's rows for cells[i], in the channels where rows[i] is positive.
func Scatter(table []FixedRow, cells []uint64, rows []Row, common *Row, scales *CellValues, queries *[Queries]Row) {
	kernels.scatter(table, cells[:len(rows)], rows, common, scales, queries)
}

// Dots adds to out[i] the dot product of rows[i] and v.
func Dots(out []float32, rows []Row, v *Row) { kernels.dots(out[:len(rows)], rows, v) }

// Combine adds scales[i]·rows[i] to out, for every i.
func Combine(out *Row, scales []float32, rows []Row) { kernels.combine(out, scales[:len(rows)], rows) }

// Outer adds scales[i]·v to rows[i], for every i.
func Outer(rows []Row, scales []float32, v *Row) { kernels.outer(rows, scales[:len(rows)], v) }

// Softmax replaces each logit with its exponential over that of top, within 0.1%, and returns their sum.
// top is the largest, or 0 if that is more. The length must be a multiple of Lanes.
func Softmax(logits []float32) (top, sum float32) { return kernels.softmax(logits) }

// Lanes is the number of values that a kernel takes at a time.
const Lanes = 8

// Drain adds from[i] to rows[i], and clears it.
func Drain(rows, from []FixedRow) { kernels.drain(rows, from[:len(rows)]) }

// A HalfRow is one side's channels of a block.
type HalfRow [nnue.Half]float32

// SumParts adds parts[i] to sum, for every i of indices.
func SumParts(sum *HalfRow, parts []HalfRow, indices []int32) { kernels.sumParts(sum, parts, indices) }

// AddToParts adds v to parts[i], for every i of indices.
func AddToParts(v *HalfRow, parts []HalfRow, indices []int32) { kernels.addToParts(v, parts, indices) }

// An AdamStep holds the factors of one step of AdamW.
type AdamStep struct {
	// The shares of the new gradient in the two moments: 1 − β.
	MeanShare, SquareShare float32
	Rate, Decay            float32
	// Epsilon damps the steps of parameters that few samples touch.
	Epsilon float32
	// Tiny keeps the moments from becoming denormal.
	Tiny float32
}

// Adam updates the rows and their moments from the gradient.
func Adam(rows, gradient, mean, square []HalfRow, step *AdamStep) {
	kernels.adam(rows, gradient[:len(rows)], mean[:len(rows)], square[:len(rows)], step)
}

// A kernelSet is the arithmetic for one kind of processor.
type kernelSet struct {
	gather               func(rows []Row, total *Row, table []Row, cells []uint64)
	scatter              func(table []FixedRow, cells []uint64, rows []Row, common *Row, scales *CellValues, queries *[Queries]Row)
	dots                 func(out []float32, rows []Row, v *Row)
	combine              func(out *Row, scales []float32, rows []Row)
	outer                func(rows []Row, scales []float32, v *Row)
	softmax              func(logits []float32) (top, sum float32)
	drain                func(rows, from []FixedRow)
	sumParts, addToParts func(v *HalfRow, parts []HalfRow, indices []int32)
	adam                 func(rows, gradient, mean, square []HalfRow, step *AdamStep)

	gatherPooled  func(b *Board, total *Row, table []Row)
	spread        func(b *Board, total *Row)
	unspread      func(b *Board, bias *Line, common *Row, scales *CellValues, queries *[Queries]Row)
	scatterPooled func(b *Board, gradient []FixedRow, table []Row, common *Row, scales *CellValues, queries *[Queries]Row)
}

var kernels, vectorised = fastestKernels()
