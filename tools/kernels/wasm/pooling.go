package main

import (
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/tools/kernels/layout"
)

// The kernels of line pooling, whose twins are in pooling_portable.go.

// cellVectors is the number of vectors in a cell's channels, in their gates, and in a line.
const cellVectors = rowVectors / 2

// openPool returns the lines of the pool p, and its grid.
func (f *function) openPool(p local) (lines, grid local) {
	return f.let(i32, i32Load(p, layout.PoolLines)), f.let(i32, i32Load(p, layout.PoolGrid))
}

// linesAt returns the addresses of the four lines through a point, after a rotation by shift bits.
func (f *function) linesAt(lines, grid local, point, shift code) (at [4]local) {
	offsets := f.let(i64, i64Rotr(i64Load(i32Add(grid, i32Shl(point, i32Const(3))), 0), shift))
	for dir := range at {
		at[dir] = f.let(i32, i32Add(lines, field(offsets, dir)))
	}
	return at
}

// sent returns what one vector of activations sends through the gates of row.
func sent(activations code, row local, part int) code {
	return i32x4Dot(activations, v128Load(row, (cellVectors+part)*vectorSize))
}

// changeLine applies op to one vector of a line and to amount.
func (f *function) changeLine(line local, part int, op operator, amount code) {
	f.do(v128Store(line, part*vectorSize, op(v128Load(line, part*vectorSize), amount)))
}

func updatePooled() *function {
	f := &function{name: "updatePooled"}
	after, before, b, p := f.parameter(), f.parameter(), f.parameter(), f.parameter()
	filled, changes, length := f.parameter(), f.parameter(), f.parameter()
	table, offsets := f.openBlock(b)
	lines, grid := f.openPool(p)
	zero := f.zero(v128)
	rows := f.rows(table, f.let(i64, i64Add(i64Load(filled, 0), offsets)), 0, 1, 2, 3)
	at := f.linesAt(lines, grid, i32Load16U(filled, layout.ChangePoint), i64Const(0))
	var lost [cellVectors]local
	for part := range lost {
		lost[part] = f.let(v128, i16x8MaxS(sumRows(rows, part), zero))
		for dir, line := range at {
			f.changeLine(line, part, i32x4Sub, sent(lost[part], rows[dir], part))
		}
	}
	f.each(changes, length, layout.ChangeSize, func(change local) {
		was, is, shift := f.turn(change, offsets)
		others, wasRow, isRow := f.rows(table, was, 1, 2, 3), f.rows(table, was, 0), f.rows(table, is, 0)
		at := f.linesAt(lines, grid, i32Load16U(change, layout.ChangePoint), shift)
		for part := range lost {
			rest := f.let(v128, sumRows(others, part))
			activate := func(row []local) local { return f.let(v128, i16x8MaxS(i16x8Add(rest, sumRows(row, part)), zero)) }
			old, fresh := activate(wasRow), activate(isRow)
			f.changeLine(at[0], part, i32x4Add, i32x4Sub(sent(fresh, isRow[0], part), sent(old, wasRow[0], part)))
			gained := f.let(v128, i16x8Sub(fresh, old))
			for i, row := range others {
				f.changeLine(at[1+i], part, i32x4Add, sent(gained, row, part))
			}
			f.set(lost[part], i16x8Sub(lost[part], gained))
		}
	})
	f.take(after, before, lost[:])
	return f
}

func sumLines() *function {
	f := &function{name: "sumLines"}
	sum, lines, length := f.parameter(), f.parameter(), f.parameter()
	zero := f.zero(v128)
	var total, peak [cellVectors]local
	for part := range total {
		total[part], peak[part] = f.zero(v128), f.zero(v128)
	}
	f.each(lines, length, layout.LineSize, func(line local) {
		for part, v := range total {
			x := f.let(v128, v128Load(line, part*vectorSize))
			f.set(v, i32x4Add(v, i32x4MaxS(x, zero)))
			f.set(peak[part], i32x4MaxS(peak[part], x))
		}
	})
	for part, v := range total {
		f.do(v128Store(sum, layout.SumsSize+part*vectorSize, i32x4ShrS(v, i32Const(nnue.ActivationBits))))
		f.do(v128Store(sum, layout.SumsSize+layout.LineSize+part*vectorSize, i32x4ShrS(peak[part], i32Const(nnue.ActivationBits-nnue.PeakBits))))
	}
	return f
}

func policyPooled() *function {
	f := &function{name: "policyPooled"}
	out, moves, length, cells := f.parameter(), f.parameter(), f.parameter(), f.parameter()
	b, layer, hidden, p := f.parameter(), f.parameter(), f.parameter(), f.parameter()
	query := f.query(layer, hidden)
	var lineQuery []local
	for _, v := range query[cellVectors:][:cellVectors/2] {
		lineQuery = append(lineQuery, f.let(v128, i32x4ExtendLow(v)), f.let(v128, i32x4ExtendHigh(v)))
	}
	table, offsets := f.openBlock(b)
	lines, grid := f.openPool(p)
	zero := f.zero(v128)
	f.each(moves, length, layout.Size[pattern.Point](), func(move local) {
		point := f.let(i32, i32Load16U(move, 0))
		cell := i32Add(cells, i32Shl(point, i32Const(layout.CellShift)))
		rows, at := f.rows(table, f.let(i64, i64Add(i64Load(cell, 0), offsets)), 0, 1, 2, 3), f.linesAt(lines, grid, point, i64Const(0))
		own, pooled := zero, zero
		for part := range cellVectors {
			own = i32x4Add(own, i32x4Dot(i16x8MaxS(sumRows(rows, part), zero), query[part]))
			sum := i32x4MaxS(v128Load(at[0], part*vectorSize), zero)
			for _, line := range at[1:] {
				sum = i32x4Add(sum, i32x4MaxS(v128Load(line, part*vectorSize), zero))
			}
			pooled = i32x4Add(pooled, i32x4Mul(sum, lineQuery[part]))
		}
		sum := f.total(i32x4Add(i32x4Shl(own, i32Const(nnue.ActivationBits)), pooled))
		f.do(i32Store(out, 0, i32Add(i32Load(out, 0), i32ShrS(sum, i32Const(3*nnue.ActivationBits-nnue.PolicyBits)))))
		f.advance(out, layout.Size[int32]())
	})
	return f
}
