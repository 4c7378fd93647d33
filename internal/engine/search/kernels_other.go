//go:build !amd64 || purego

package search

var useVectors = false

func prefetch(*bucket) {}

func storeSlot(s *slot, check, data uint64) {
	s.check.Store(check)
	s.data.Store(data)
}

func nextBelowAVX2([]int32, int32) int32 { panic("search: this build has no kernel") }
