//go:build !purego

package nnue

import (
	"golang.org/x/sys/cpu"

	"inarow.example/inarow/internal/engine/pattern"
)

func vectorKernels() (sets []kernelSet) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 {
		return nil
	}
	// Asking for VNNI also leaves out the first processors with AVX-512, whose clock it slows.
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VNNI {
		sets = append(sets, kernelSet{"avx512", updateAVX512, valueAVX512, policyAVX512, updatePooledAVX512, sumLinesAVX512, policyPooledAVX512})
	}
	return append(sets, kernelSet{"avx2", updateAVX2, valueAVX2, policyAVX2, updatePooledAVX2, sumLinesAVX2, policyPooledAVX2})
}

//go:noescape
func updateAVX2(after, before *blockSum, b *block, filled uint64, changes []pattern.Change)

//go:noescape
func valueAVX2(hidden *Vector, acc []blockSum, h *Head) int32

//go:noescape
func policyAVX2(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector)

//go:noescape
func updateAVX512(after, before *blockSum, b *block, filled uint64, changes []pattern.Change)

//go:noescape
func valueAVX512(hidden *Vector, acc []blockSum, h *Head) int32

//go:noescape
func policyAVX512(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector)

//go:noescape
func updatePooledAVX2(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change)

//go:noescape
func sumLinesAVX2(sum *blockSum, lines []lineSum)

//go:noescape
func policyPooledAVX2(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool)

//go:noescape
func updatePooledAVX512(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change)

//go:noescape
func sumLinesAVX512(sum *blockSum, lines []lineSum)

//go:noescape
func policyPooledAVX512(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool)
