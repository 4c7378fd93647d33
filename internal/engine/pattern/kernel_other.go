//go:build !amd64 || purego

package pattern

var useKernel, useVectors = false, false

func updateBMI(*[Points]Cell, *neighbourTable, *classTable, *[256]uint8, []Change, uint64, uint32) uint64 {
	panic("pattern: this build has no kernel")
}

var updateRimBMI = updateBMI

func replayBMI(*[Points]Cell, *neighbour, *[256]uint8, []effect, []Change, uint32) uint64 {
	panic("pattern: this build has no kernel")
}

func fillTileAVX2(*tile, *Cell, *promiseTable) uint8 { panic("pattern: this build has no kernel") }

func atLeastAVX2(*tile, uint8) uint64 { panic("pattern: this build has no kernel") }
