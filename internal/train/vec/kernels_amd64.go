//go:build !purego

package vec

import "golang.org/x/sys/cpu"

var useVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func gatherAVX2(rows []Row, pool *Row, table *Table, shapes []uint64)

//go:noescape
func scatterAVX2(table *Table, shapes []uint64, rows []Row, common *Row, scales []float32, scaled *Row)

//go:noescape
func dotsAVX2(out []float32, rows []Row, v *Row)

//go:noescape
func combineAVX2(out *Row, scales []float32, rows []Row)

//go:noescape
func outerAVX2(rows []Row, scales []float32, v *Row)
