package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/vec"
	"inarow.example/inarow/tools/kernels/layout"
)

// The kernels of line pooling. One role's line channels fill a register, and its cell channels two.

// beyondCells is how far the gates or the line channels lie after the cell's channels.
const beyondCells = 4 * nnue.CellChannels

var lineShift = layout.Shift[vec.Line]()

// cellPart returns where register i of the four that hold a cell's channels lies in a row.
func cellPart(i int) int { return i/2*halfSize + i%2*register }

func linePart(role int) int { return role*halfSize + beyondCells }

func peakPart(role int) int { return linePart(role) + register }

// peaks returns that field of the board b.
func peaks() Mem { return pointer("b").Offset(layout.Offset[vec.Board]("Peaks")) }

// timesPeakFactor multiplies v in place.
func timesPeakFactor(v VecVirtual) VecVirtual {
	for range nnue.PeakBits {
		VADDPS(v, v, v)
	}
	return v
}

// slice returns the start and the length of a field of the board b.
func slice(field string) (start Mem, length GPVirtual) {
	start, length = pointer("b"), GP64()
	MOVQ(start.Offset(layout.Offset[vec.Board](field)+8), length)
	MOVQ(start.Offset(layout.Offset[vec.Board](field)), start.Base)
	return start, length
}

func loadOne(from Mem) VecVirtual {
	v := YMM()
	VMOVUPS(from, v)
	return v
}

func zeros() VecVirtual {
	v := YMM()
	VXORPS(v, v, v)
	return v
}

func addTo(m Mem, v VecVirtual) {
	sum := YMM()
	VADDPS(m, v, sum)
	VMOVUPS(sum, m)
}

func gatherPooled() {
	TEXT("gatherPooledAVX2", NOSPLIT, "func(b, total *byte, table []byte)")
	table, zero := base("table"), zeros()
	cell, cells := slice("Cells")
	through, _ := slice("Through")
	row, _ := slice("Rows")
	lines, _ := slice("Lines")
	total := [...]VecVirtual{zeros(), zeros(), zeros(), zeros()}
	repeat("cell", cells, func() {
		rows := embeddings(table, cell)
		var own [len(total)]VecVirtual
		for i := range own {
			own[i] = loadOne(rows[0].Offset(cellPart(i)))
			for _, other := range rows[1:] {
				VADDPS(other.Offset(cellPart(i)), own[i], own[i])
			}
			VMAXPS(zero, own[i], own[i])
			VADDPS(own[i], total[i], total[i])
			VMOVUPS(own[i], row.Offset(cellPart(i)))
		}
		for dir, embedding := range rows {
			line := lineAt(lines, through, dir)
			for role := range 2 {
				sum := loadOne(line.Offset(role * register))
				for i := 2 * role; i < 2*role+2; i++ {
					VFMADD231PS(embedding.Offset(cellPart(i)+beyondCells), own[i], sum)
				}
				VMOVUPS(sum, line.Offset(role*register))
			}
		}
	}, cursor{cell, 8}, cursor{through, 8}, cursor{row, 1 << vectorShift})
	out := pointer("total")
	for i, v := range total {
		addTo(out.Offset(cellPart(i)), v)
	}
	finish()
}

// lineAt returns the element of lines that through numbers for a direction.
func lineAt(lines, through Mem, dir int) Mem {
	offset := GP64()
	MOVWLZX(through.Offset(2*dir), offset.As32())
	SHLL(U8(lineShift), offset.As32())
	return lines.Idx(offset, 1)
}

func spread() {
	TEXT("spreadAVX2", NOSPLIT, "func(b, total *byte)")
	line, count := slice("Lines")
	zero, total, peak := zeros(), [...]VecVirtual{zeros(), zeros()}, [...]VecVirtual{zeros(), zeros()}
	repeat("line", count, func() {
		for role, sum := range total {
			v := YMM()
			VMAXPS(line.Offset(role*register), zero, v)
			VMOVUPS(v, line.Offset(role*register))
			VADDPS(v, sum, sum)
			VMAXPS(v, peak[role], peak[role])
		}
	}, cursor{line, 1 << lineShift})
	out := pointer("total")
	for role, sum := range total {
		addTo(out.Offset(linePart(role)), sum)
		VMOVUPS(peak[role], peaks().Offset(role*register))
		addTo(out.Offset(peakPart(role)), timesPeakFactor(peak[role]))
	}

	_, cells := slice("Cells")
	through, _ := slice("Through")
	row, _ := slice("Rows")
	lines, _ := slice("Lines")
	repeat("cell", cells, func() {
		offsets := offsetsOf(through, lineShift)
		for role := range 2 {
			sum := loadOne(lines.Idx(offsets[0], 1).Offset(role * register))
			for _, offset := range offsets[1:] {
				VADDPS(lines.Idx(offset, 1).Offset(role*register), sum, sum)
			}
			VMOVUPS(sum, row.Offset(linePart(role)))
		}
	}, cursor{through, 8}, cursor{row, 1 << vectorShift})
	finish()
}

// addQueries adds to each of sums the gradient that the policies give the part of a row that place returns.
func addQueries(sums []VecVirtual, place func(i int) int, scales, queries Mem) {
	for q := range vec.Queries {
		scale := broadcast(scales.Offset(q * layout.Size[vec.CellValues]() / vec.Queries))
		for i, sum := range sums {
			VFMADD231PS(queries.Offset(q<<vectorShift+place(i)), scale, sum)
		}
	}
}

// gate clears the lanes of v whose activations are not positive.
func gate(v VecVirtual, activations Op, zero VecVirtual) {
	active := YMM()
	VCMPPS(U8(lessThan), activations, zero, active)
	VANDPS(active, v, v)
}

func unspread() {
	TEXT("unspreadAVX2", NOSPLIT, "func(b, bias, common, scales, queries *byte)")
	common, zero := pointer("common"), zeros()
	var atSum, atPeak, peak [2]VecVirtual
	for role := range peak {
		atSum[role], atPeak[role] = loadOne(common.Offset(linePart(role))), timesPeakFactor(loadOne(common.Offset(peakPart(role))))
		peak[role] = loadOne(peaks().Offset(role * register))
	}
	line, count := slice("Lines")
	gradient, _ := slice("Gradient")
	repeat("start", count, func() {
		for role := range peak {
			isPeak, v := YMM(), YMM()
			VCMPPS(U8(equal), line.Offset(role*register), peak[role], isPeak)
			VANDPS(atPeak[role], isPeak, v)
			VANDNPS(atPeak[role], isPeak, atPeak[role])
			VADDPS(atSum[role], v, v)
			VMOVUPS(v, gradient.Offset(role*register))
		}
	}, cursor{line, 1 << lineShift}, cursor{gradient, 1 << lineShift})

	_, cells := slice("Cells")
	through, _ := slice("Through")
	gradient, _ = slice("Gradient")
	scales, queries := pointer("scales"), pointer("queries")
	repeat("cell", cells, func() {
		sums := []VecVirtual{zeros(), zeros()}
		addQueries(sums, linePart, scales, queries)
		for dir := range 4 {
			line := lineAt(gradient, through, dir)
			for role, v := range sums {
				addTo(line.Offset(role*register), v)
			}
		}
	}, cursor{through, 8}, cursor{scales, 4})

	line, count = slice("Lines")
	total := [...]VecVirtual{zeros(), zeros()}
	repeat("line", count, func() {
		for role, sum := range total {
			v := loadOne(gradient.Offset(role * register))
			gate(v, line.Offset(role*register), zero)
			VMOVUPS(v, gradient.Offset(role*register))
			VADDPS(v, sum, sum)
		}
	}, cursor{line, 1 << lineShift}, cursor{gradient, 1 << lineShift})
	bias := pointer("bias")
	for role, sum := range total {
		addTo(bias.Offset(role*register), sum)
	}
	finish()
}

func addWhole(m Mem, v VecVirtual) {
	sum := YMM()
	VPADDD(m, v, sum)
	VMOVDQU(sum, m)
}

func scatterPooled() {
	TEXT("scatterPooledAVX2", NOSPLIT, "func(b *byte, gradient, table []byte, common, scales, queries *byte)")
	gradient, table, scales, queries, zero := base("gradient"), base("table"), pointer("scales"), pointer("queries"), zeros()
	cell, cells := slice("Cells")
	through, _ := slice("Through")
	row, _ := slice("Rows")
	lines, _ := slice("Gradient")
	repeat("cell", cells, func() {
		common := pointer("common")
		var own, sums [4]VecVirtual
		for i := range own {
			own[i], sums[i] = loadOne(row.Offset(cellPart(i))), loadOne(common.Offset(cellPart(i)))
		}
		addQueries(sums[:], cellPart, scales, queries)
		offsets := offsetsOf(cell, vectorShift)
		for dir, offset := range offsets {
			line := lineAt(lines, through, dir)
			for role := range 2 {
				atLine := loadOne(line.Offset(role * register))
				for i := 2 * role; i < 2*role+2; i++ {
					VFMADD231PS(table.Idx(offset, 1).Offset(cellPart(i)+beyondCells), atLine, sums[i])
					atGate := YMM()
					VMULPS(atLine, own[i], atGate)
					VCVTPS2DQ(atGate, atGate)
					addWhole(gradient.Idx(offset, 1).Offset(cellPart(i)+beyondCells), atGate)
				}
			}
		}
		for i, v := range sums {
			gate(v, own[i], zero)
			VCVTPS2DQ(v, v)
			for _, offset := range offsets {
				addWhole(gradient.Idx(offset, 1).Offset(cellPart(i)), v)
			}
		}
	}, cursor{cell, 8}, cursor{through, 8}, cursor{row, 1 << vectorShift}, cursor{scales, 4})
	finish()
}
