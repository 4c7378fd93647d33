//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

var useKernel = cpu.X86.HasBMI1 && cpu.X86.HasBMI2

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
