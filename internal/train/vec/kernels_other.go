//go:build !amd64 || purego

package vec

// Without vector kernels their names stand for the portable ones, and are never called.
const useVectors = false

var (
	gatherAVX2  = gatherPortable
	scatterAVX2 = scatterPortable
	dotsAVX2    = dotsPortable
	combineAVX2 = combinePortable
	outerAVX2   = outerPortable
)
