//go:build !purego

package search

// prefetch asks the processor to load b while the move that needs it is made.
//
//go:noescape
func prefetch(b *bucket)
