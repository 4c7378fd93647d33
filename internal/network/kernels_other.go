//go:build !amd64 || purego

package network

// Without vector kernels their names stand for the portable ones, and are never called.
const useVectors = false

var (
	updateAVX2     = updatePortable
	valueAVX2      = valuePortable
	prioritiesAVX2 = prioritiesPortable
)
