//go:build !amd64 || purego

package pattern

var useKernel = false

func updateBMI(*[Points]Cell, *neighbourTable, *classTable, *[256]uint8, []Change, uint64, uint32) uint64 {
	panic("pattern: this build has no kernel")
}

var updateRimBMI = updateBMI

func replayBMI(*[Points]Cell, *neighbour, *[256]uint8, []effect, []Change, uint32) uint64 {
	panic("pattern: this build has no kernel")
}
