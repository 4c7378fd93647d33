//go:build !purego

package search

import "golang.org/x/sys/cpu"

var useVectors = cpu.X86.HasAVX2

// prefetch asks the processor to load b while the move that needs it is made.
//
//go:noescape
func prefetch(b *bucket)

// storeSlot writes each word atomically, but without the fence that package atomic adds.
//
//go:noescape
func storeSlot(s *slot, check, data uint64)

//go:noescape
func nextBelowAVX2(ranks []int32, bound int32) int32
