package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/tools/kernels/layout"
)

// The kernels of line pooling, whose twins are in pooling_portable.go.

// gates is where they start in an embedding, and so the size of the cell's channels.
const gates = 2 * nnue.Half

// A pooler holds the addresses that these kernels read.
type pooler struct {
	isa
	table, offsets GPVirtual
	lines, grid    Mem
	zero           VecVirtual
}

func (s isa) openPool() pooler {
	p, pool := pooler{isa: s, lines: Mem{Base: GP64()}, grid: Mem{Base: GP64()}, zero: s.zero()}, pointer("p")
	p.table, p.offsets = openBlock()
	MOVQ(pool.Offset(layout.PoolLines), p.lines.Base)
	MOVQ(pool.Offset(layout.PoolGrid), p.grid.Base)
	return p
}

// rows returns the embeddings of the lowest n shapes, which it shifts out.
func (p pooler) rows(shapes GPVirtual, n int) (rows []Mem) {
	for i := range n {
		if i > 0 {
			SHRQ(U8(16), shapes)
		}
		rows = append(rows, row(p.table, shapes))
	}
	return rows
}

// sum adds the cell's channels of some embeddings.
func (p pooler) sum(rows []Mem) vector {
	sum := p.load(rows[0], gates)
	for _, row := range rows[1:] {
		for part, v := range sum {
			VPADDW(row.Offset(part*p.size), v, v)
		}
	}
	return sum
}

// linesOf returns the offsets of the lines through a change's cell.
func (p pooler) linesOf(change Mem) GPVirtual {
	at := GP64()
	MOVWLZX(change.Offset(layout.ChangePoint), at.As32())
	MOVQ(p.grid.Idx(at, 8), at)
	return at
}

// eachOfLine lets do change each register of the line whose offset is lowest in at, which it shifts out.
func (p pooler) eachOfLine(at GPVirtual, do func(part int, sum VecVirtual)) {
	offset := GP64()
	MOVWLZX(at.As16(), offset.As32())
	SHRQ(U8(16), at)
	sums := p.load(p.lines.Idx(offset, 1), layout.LineSize)
	for part, sum := range sums {
		do(part, sum)
	}
	p.store(sums, p.lines.Idx(offset, 1))
}

// withdraw takes from a line's sum what one register of activations sends through the gates of row.
func (p pooler) withdraw(row Mem, part int, activations, sum VecVirtual) {
	sent := p.register()
	VPMADDWD(row.Offset(gates+part*p.size), activations, sent)
	VPSUBD(sent, sum, sum)
}

func (s isa) updatePooled() {
	TEXT("updatePooled"+s.name, NOSPLIT, "func(after, before, b, p, filled *byte, changes []byte)")
	p, filled, shapes := s.openPool(), pointer("filled"), GP64()
	MOVQ(filled, shapes)
	ADDQ(p.offsets, shapes)
	at, rows := p.linesOf(filled), p.rows(shapes, 4)
	lost := relu(p.sum(rows), p.zero)
	for _, row := range rows {
		p.eachOfLine(at, func(part int, sum VecVirtual) { p.withdraw(row, part, lost[part], sum) })
	}
	change, left := Mem{Base: Load(Param("changes").Base(), GP64())}, Load(Param("changes").Len(), GP64())
	TESTQ(left, left)
	JZ(LabelRef("done"))

	Label("change")
	p.change(change, lost)
	ADDQ(U8(layout.ChangeSize), change.Base)
	DECQ(left)
	JNZ(LabelRef("change"))

	Label("done")
	s.take(lost)
}

func (p pooler) change(change Mem, lost vector) {
	Comment("One shape differs. Rotate it to the bottom, and its line too.")
	was, is, at := GP64(), GP64(), p.linesOf(change)
	MOVQ(change, was)
	MOVQ(change.Offset(layout.ChangeAfter), is)
	MOVQ(was, RCX)
	XORQ(is, RCX)
	TZCNTQ(RCX, RCX)
	ANDL(U8(48), ECX)
	for _, shapes := range []GPVirtual{was, is} {
		ADDQ(p.offsets, shapes)
		RORQ(CL, shapes)
	}
	RORQ(CL, at)
	isRow, rows := row(p.table, is), p.rows(was, 4)
	var before, after vector
	for part, rest := range p.sum(rows[1:]) {
		before, after = append(before, p.register()), append(after, rest)
		VPADDW(rows[0].Offset(part*p.size), rest, before[part])
		VPADDW(isRow.Offset(part*p.size), rest, rest)
	}
	relu(append(before, after...), p.zero)
	p.eachOfLine(at, func(part int, sum VecVirtual) {
		p.withdraw(rows[0], part, before[part], sum)
		p.multiplyAdd(isRow.Offset(gates+part*p.size), after[part], sum)
	})
	gained := after
	for part, v := range gained {
		VPSUBW(before[part], v, v)
		VPSUBW(v, lost[part], lost[part])
	}
	for _, row := range rows[1:] {
		p.eachOfLine(at, func(part int, sum VecVirtual) { p.multiplyAdd(row.Offset(gates+part*p.size), gained[part], sum) })
	}
}

func (s isa) sumLines() {
	TEXT("sumLines"+s.name, NOSPLIT, "func(sum *byte, lines []byte)")
	line, left, zero := Mem{Base: Load(Param("lines").Base(), GP64())}, Load(Param("lines").Len(), GP64()), s.zero()
	var total, peak vector
	for range layout.LineSize / s.size {
		total, peak = append(total, s.zero()), append(peak, s.zero())
	}
	Label("group")
	for part, sum := range total {
		var group [nnue.LineGroup]VecVirtual
		for i := range group {
			group[i] = s.register()
			VPMAXSD(line.Offset(i*layout.LineSize+part*s.size), zero, group[i])
			VPMAXSD(group[i], peak[part], peak[part])
			if i > 0 {
				VPADDD(group[i], group[0], group[0])
			}
		}
		VPADDD(group[0], sum, sum)
	}
	ADDQ(U32(nnue.LineGroup*layout.LineSize), line.Base)
	SUBQ(U8(nnue.LineGroup), left)
	JG(LabelRef("group"))
	for part, sum := range total {
		VPSRAD(U8(nnue.ActivationBits), sum, sum)
		VPSRAD(U8(nnue.ActivationBits-nnue.PeakBits), peak[part], peak[part])
	}
	s.store(append(total, peak...), pointer("sum").Offset(layout.SumsSize))
	VZEROUPPER()
	RET()
}

// policyPooled first takes the moves four at a time, which shares the adding up of their lanes.
func (s isa) policyPooled() {
	const shift = 3*nnue.ActivationBits - nnue.PolicyBits
	TEXT("policyPooled"+s.name, NOSPLIT, "func(out, moves []byte, cells, b, q, hidden, p *byte)")
	layer, hidden := pointer("q"), pointer("hidden")
	query, second := s.query(layer, hidden, 0), s.query(layer, hidden, 1)[0]
	var lineQuery vector
	for half := range layout.LineSize / s.size {
		lineQuery = append(lineQuery, s.widen(second, half))
	}
	out, cells := Mem{Base: Load(Param("out").Base(), GP64())}, pointer("cells")
	moves, i := Mem{Base: Load(Param("moves").Base(), GP64())}, Load(Param("moves").Len(), GP64())
	p := s.openPool()
	Comment("From here on, offsets is the table of the diagonals.")
	SHRQ(U8(48), p.offsets)
	SHLQ(U8(layout.EmbeddingShift), p.offsets)
	ADDQ(p.table, p.offsets)
	logit := func(ahead int) VecVirtual { return p.logit(moves.Idx(i, 2).Offset(2*ahead), cells, query, lineQuery) }
	JMP(LabelRef("more"))

	Label("four")
	low := s.interleave(logit(0), logit(1), VPUNPCKLDQ, VPUNPCKHDQ)
	sums := s.interleave(low, s.interleave(logit(2), logit(3), VPUNPCKLDQ, VPUNPCKHDQ), VPUNPCKLQDQ, VPUNPCKHQDQ)
	s.fold(sums)
	VPSRAD(U8(shift), sums.AsX(), sums.AsX())
	VPADDD(out.Idx(i, 4), sums.AsX(), sums.AsX())
	VMOVDQU(sums.AsX(), out.Idx(i, 4))
	Label("more")
	SUBQ(U8(4), i)
	JGE(LabelRef("four"))
	ADDQ(U8(4), i)
	JMP(LabelRef("next"))

	Label("one")
	sum := GP32()
	VMOVD(s.total(logit(0)), sum)
	SARL(U8(shift), sum)
	ADDL(sum, out.Idx(i, 4))
	Label("next")
	DECQ(i)
	JGE(LabelRef("one"))
	VZEROUPPER()
	RET()
}

// interleave halves the lanes of a and of b by adding them in pairs, and returns both in one register.
func (s isa) interleave(a, b VecVirtual, low, high func(...Op)) VecVirtual {
	lows := s.register()
	low(b, a, lows)
	high(b, a, a)
	VPADDD(lows, a, a)
	return a
}

// logit returns a register whose lanes add up to a move's logit.
func (p pooler) logit(move, cells Mem, query, lineQuery vector) VecVirtual {
	point, cell := GP64(), GP64()
	MOVWLZX(move, point.As32())
	LEAQ(Mem{Base: point, Index: point, Scale: 1}, cell)
	var rows []Mem
	for dir, table := range []GPVirtual{p.table, p.table, p.offsets, p.offsets} {
		offset := GP64()
		MOVWLZX(cells.Idx(cell, 1<<(layout.CellShift-1)).Offset(2*dir), offset.As32())
		SHLL(U8(layout.EmbeddingShift), offset.As32())
		rows = append(rows, Mem{Base: table, Index: offset, Scale: 1})
	}
	logit := p.products(relu(p.sum(rows), p.zero), query)
	VPSLLD(U8(nnue.ActivationBits), logit, logit)

	sums := make(vector, len(lineQuery))
	for dir := range 4 {
		offset := GP64()
		MOVWLZX(p.grid.Idx(point, 8).Offset(2*dir), offset.As32())
		for part := range sums {
			line := p.register()
			VPMAXSD(p.lines.Idx(offset, 1).Offset(part*p.size), p.zero, line)
			if dir == 0 {
				sums[part] = line
			} else {
				VPADDD(line, sums[part], sums[part])
			}
		}
	}
	for part, sum := range sums {
		VPMULLD(lineQuery[part], sum, sum)
		VPADDD(sum, logit, logit)
	}
	return logit
}
