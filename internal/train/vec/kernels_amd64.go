//go:build !purego

package vec

import "golang.org/x/sys/cpu"

func fastestKernels() (set kernelSet, vectorised bool) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return portable, false
	}
	return kernelSet{
		gatherAVX2, scatterAVX2, dotsAVX2, combineAVX2, outerAVX2, softmaxAVX2,
		drainAVX2, sumPartsAVX2, addToPartsAVX2, adamAVX2,
		gatherPooledAVX2, spreadAVX2, unspreadAVX2, scatterPooledAVX2,
	}, true
}

//go:noescape
func gatherAVX2(rows []Row, total *Row, table []Row, cells []uint64)

//go:noescape
func scatterAVX2(table []FixedRow, cells []uint64, rows []Row, common *Row, scales *CellValues, queries *[Queries]Row)

//go:noescape
func dotsAVX2(out []float32, rows []Row, v *Row)

//go:noescape
func combineAVX2(out *Row, scales []float32, rows []Row)

//go:noescape
func outerAVX2(rows []Row, scales []float32, v *Row)

//go:noescape
func softmaxAVX2(logits []float32) (top, sum float32)

//go:noescape
func drainAVX2(rows, from []FixedRow)

//go:noescape
func sumPartsAVX2(v *HalfRow, parts []HalfRow, indices []int32)

//go:noescape
func addToPartsAVX2(v *HalfRow, parts []HalfRow, indices []int32)

//go:noescape
func adamAVX2(rows, gradient, mean, square []HalfRow, step *AdamStep)

//go:noescape
func gatherPooledAVX2(b *Board, total *Row, table []Row)

//go:noescape
func spreadAVX2(b *Board, total *Row)

//go:noescape
func unspreadAVX2(b *Board, bias *Line, common *Row, scales *CellValues, queries *[Queries]Row)

//go:noescape
func scatterPooledAVX2(b *Board, gradient []FixedRow, table []Row, common *Row, scales *CellValues, queries *[Queries]Row)
