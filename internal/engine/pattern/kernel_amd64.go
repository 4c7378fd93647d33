//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

var useKernel, useVectors = cpu.X86.HasBMI1 && cpu.X86.HasBMI2, cpu.X86.HasAVX2

// updateRimBMI is updatePortable in fewer instructions.
//
//go:noescape
func updateRimBMI(cells *[Points]Cell, table *neighbourTable, classes *classTable, threatening *[256]uint8, changes []Change, nearby uint64, p uint32) (stale uint64)

// updateBMI is updateRimBMI where no stone reaches a rim.
//
//go:noescape
func updateBMI(cells *[Points]Cell, table *neighbourTable, classes *classTable, threatening *[256]uint8, changes []Change, nearby uint64, p uint32) (stale uint64)

// replayBMI is replayPortable in fewer instructions, for one effect or more.
//
//go:noescape
func replayBMI(cells *[Points]Cell, next *neighbour, threatening *[256]uint8, effects []effect, changes []Change, p uint32) (stale uint64)

// fillTileAVX2 is tile.fillPortable, from the cell in the tile's corner.
//
//go:noescape
func fillTileAVX2(t *tile, corner *Cell, table *promiseTable) uint8

//go:noescape
func atLeastAVX2(t *tile, least uint8) uint64
