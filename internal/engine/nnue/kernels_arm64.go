//go:build !purego

package nnue

import "inarow.example/inarow/internal/engine/pattern"

// The NEON kernels are unrolled by hand. This fails to compile for a block of any other width.
var _ [64]int32 = blockSum{}

// Every arm64 processor has NEON.
func vectorKernels() []kernelSet {
	return []kernelSet{{"neon", updateNEON, valueNEON, policyNEON, updatePooledNEON, sumLinesNEON, policyPooledNEON}}
}

//go:noescape
func updateNEON(after, before *blockSum, b *block, filled uint64, changes []pattern.Change)

//go:noescape
func valueNEON(hidden *Vector, acc []blockSum, h *Head) int32

//go:noescape
func policyNEON(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector)

//go:noescape
func updatePooledNEON(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change)

//go:noescape
func sumLinesNEON(sum *blockSum, lines []lineSum)

//go:noescape
func policyPooledNEON(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool)
