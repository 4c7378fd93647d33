//go:build simd128 && !purego

package nnue

// These kernels are a second module, written by tools/kernels/wasm, that shares Go's memory.
// Whoever starts the program must supply it, which is why they need a build tag.

import (
	"unsafe"

	"inarow.example/inarow/internal/engine/pattern"
)

func vectorKernels() []kernelSet {
	return []kernelSet{{"simd128", updateSIMD128, valueSIMD128, policySIMD128, updatePooledSIMD128, sumLinesSIMD128, policyPooledSIMD128}}
}

// An imported function takes no slice and no pointer to a Go struct.
func address[T any](p *T) unsafe.Pointer { return unsafe.Pointer(p) }
func first[T any](s []T) unsafe.Pointer  { return unsafe.Pointer(unsafe.SliceData(s)) }

func updateSIMD128(after, before *blockSum, b *block, filled uint64, changes []pattern.Change) {
	// JavaScript lies between the modules, and would make a BigInt of filled itself.
	importedUpdate(address(after), address(before), address(b), &filled, first(changes), int32(len(changes)))
}

func valueSIMD128(hidden *Vector, acc []blockSum, h *Head) int32 {
	return importedValue(address(hidden), first(acc), int32(len(acc)), address(h))
}

func policySIMD128(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector) {
	importedPolicy(first(out), first(moves), int32(len(moves)), address(cells), address(b), address(q), address(hidden))
}

func updatePooledSIMD128(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change) {
	importedUpdatePooled(address(after), address(before), address(b), address(p), address(filled), first(changes), int32(len(changes)))
}

func sumLinesSIMD128(sum *blockSum, lines []lineSum) {
	importedSumLines(address(sum), first(lines), int32(len(lines)))
}

func policyPooledSIMD128(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool) {
	importedPolicyPooled(first(out), first(moves), int32(len(moves)), address(cells), address(b), address(q), address(hidden), address(p))
}

//go:wasmimport nnue update
//go:noescape
func importedUpdate(after, before, b unsafe.Pointer, filled *uint64, changes unsafe.Pointer, length int32)

//go:wasmimport nnue value
//go:noescape
func importedValue(hidden, acc unsafe.Pointer, blocks int32, h unsafe.Pointer) int32

//go:wasmimport nnue policy
//go:noescape
func importedPolicy(out, moves unsafe.Pointer, length int32, cells, b, q, hidden unsafe.Pointer)

//go:wasmimport nnue updatePooled
//go:noescape
func importedUpdatePooled(after, before, b, p, filled, changes unsafe.Pointer, length int32)

//go:wasmimport nnue sumLines
//go:noescape
func importedSumLines(sum, lines unsafe.Pointer, length int32)

//go:wasmimport nnue policyPooled
//go:noescape
func importedPolicyPooled(out, moves unsafe.Pointer, length int32, cells, b, q, hidden, p unsafe.Pointer)
