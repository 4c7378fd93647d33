// Command nnue writes the x86 kernels of internal/engine/nnue. Each computes
// exactly what its twin in portable.go does.
// The signatures here give only the layout of the arguments; go vet checks it.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/tools/kernels/layout"
)

func main() {
	ConstraintExpr("!purego")
	for _, set := range []isa{avx2, avx512} {
		set.update()
		set.value()
		set.policy()
		set.updatePooled()
		set.sumLines()
		set.policyPooled()
	}
	Generate()
}

func pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

// openBlock returns the table of the block b, and what turns shapes into its rows.
func openBlock() (table, offsets GPVirtual) {
	b, table, offsets := pointer("b"), GP64(), GP64()
	MOVQ(b.Offset(layout.BlockRows), table)
	MOVQ(b.Offset(layout.BlockOffsets), offsets)
	return table, offsets
}

// row returns the embedding of the shape in the low 16 bits of shapes.
func row(table Register, shapes GPVirtual) Mem {
	offset := GP64()
	MOVWLZX(shapes.As16(), offset.As32())
	SHLL(U8(layout.EmbeddingShift), offset.As32())
	return Mem{Base: table, Index: offset, Scale: 1}
}

// sumRows adds the embeddings of the lowest n shapes, and shifts them out.
func (s isa) sumRows(table Register, shapes GPVirtual, n int) vector {
	sum := s.load(row(table, shapes), 2*nnue.Width)
	for range n - 1 {
		SHRQ(U8(16), shapes)
		m := row(table, shapes)
		for part, v := range sum {
			VPADDW(m.Offset(part*s.size), v, v)
		}
	}
	return sum
}

func (s isa) update() {
	TEXT("update"+s.name, NOSPLIT, "func(after, before, b *byte, filled uint64, changes []byte)")
	table, offsets := openBlock()
	filled := GP64()
	Load(Param("filled"), filled)
	ADDQ(offsets, filled)
	change, left := Load(Param("changes").Base(), GP64()), Load(Param("changes").Len(), GP64())
	zero := s.zero()
	lost := relu(s.sumRows(table, filled, 4), zero)
	TESTQ(left, left)
	JZ(LabelRef("done"))

	Label("change")
	Comment("One shape differs. Rotate it to the bottom, and sum the other three once.")
	was, is := GP64(), GP64()
	MOVQ(Mem{Base: change}, was)
	MOVQ(Mem{Base: change, Disp: layout.ChangeAfter}, is)
	MOVQ(was, RCX)
	XORQ(is, RCX)
	TZCNTQ(RCX, RCX)
	ANDL(U8(48), ECX)
	for _, shapes := range []GPVirtual{was, is} {
		ADDQ(offsets, shapes)
		RORQ(CL, shapes)
	}
	wasRow, isRow := row(table, was), row(table, is)
	SHRQ(U8(16), was)
	for part, rest := range s.sumRows(table, was, 3) {
		before, after := s.register(), s.register()
		VPADDW(wasRow.Offset(part*s.size), rest, before)
		VPADDW(isRow.Offset(part*s.size), rest, after)
		relu(vector{before, after}, zero)
		VPSUBW(after, before, before)
		VPADDW(before, lost[part], lost[part])
	}
	ADDQ(U8(layout.ChangeSize), change)
	DECQ(left)
	JNZ(LabelRef("change"))

	Label("done")
	s.take(lost)
}

// take ends a kernel that sets the start of after to that of before, less lost.
func (s isa) take(lost vector) {
	from, to := pointer("before"), pointer("after")
	for part := range 2 * len(lost) {
		wide, sum := s.widen(lost[part/2], part%2), s.load(from.Offset(part*s.size), s.size)
		VPSUBD(wide, sum[0], sum[0])
		s.store(sum, to.Offset(part*s.size))
	}
	VZEROUPPER()
	RET()
}

// apply adds the matrix's outputs to the sums.
func (s isa) apply(sums vector, matrix, in Mem) vector {
	for i := range nnue.Half / 2 {
		pair := s.register()
		VPBROADCASTD(in.Offset(4*i), pair)
		for j, sum := range sums {
			s.multiplyAdd(matrix.Offset(i*layout.SumsSize+j*s.size), pair, sum)
		}
	}
	return sums
}

func (s isa) value() {
	TEXT("value"+s.name, NOSPLIT, "func(hidden *byte, acc []byte, h *byte) int32")
	hidden, head, zero := pointer("hidden"), pointer("h"), s.zero()
	acc, left := Mem{Base: Load(Param("acc").Base(), GP64())}, Load(Param("acc").Len(), GP64())
	matrix := Mem{Base: GP64()}
	LEAQ(head.Offset(layout.HeadFirst), matrix.Base)
	ADDQ(left, left)
	first := s.load(head.Offset(layout.HeadFirstBias), layout.SumsSize)

	Label("half")
	Comment("Each input of a matrix passes through hidden.")
	s.store(s.narrow(s.load(acc, layout.SumsSize), nnue.AccumulatorBits), hidden)
	s.apply(first, matrix, hidden)
	ADDQ(U32(layout.SumsSize), acc.Base)
	ADDQ(U32(layout.MatrixSize), matrix.Base)
	DECQ(left)
	JNZ(LabelRef("half"))

	s.store(relu(s.narrow(first, nnue.WeightBits), zero), hidden)
	second := s.apply(s.load(head.Offset(layout.HeadSecondBias), layout.SumsSize), head.Offset(layout.HeadSecond), hidden)
	second = relu(s.narrow(second, nnue.WeightBits), zero)
	s.store(second, hidden)

	result := GP32()
	VMOVD(s.dot(second, s.load(head.Offset(layout.HeadValue), 2*nnue.Half)), result)
	ADDL(head.Offset(layout.HeadValueBias), result)
	Store(result, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// query returns one half of the weights of a block's channels in the policy.
func (s isa) query(layer, hidden Mem, half int) vector {
	sums := s.load(layer.Offset(layout.QueryBias+half*layout.SumsSize), layout.SumsSize)
	return s.narrow(s.apply(sums, layer.Offset(layout.QueryWeights+half*layout.MatrixSize), hidden), nnue.WeightBits)
}

func (s isa) policy() {
	TEXT("policy"+s.name, NOSPLIT, "func(out, moves []byte, cells, b, q, hidden *byte)")
	layer, hidden := pointer("q"), pointer("hidden")
	query := append(s.query(layer, hidden, 0), s.query(layer, hidden, 1)...)
	out, cells := Load(Param("out").Base(), GP64()), Load(Param("cells"), GP64())
	moves, i := Load(Param("moves").Base(), GP64()), Load(Param("moves").Len(), GP64())
	table, offsets := openBlock()
	zero := s.zero()
	JMP(LabelRef("next"))

	Label("move")
	shapes, logit := GP64(), GP32()
	MOVWLZX(Mem{Base: moves, Index: i, Scale: 2}, shapes.As32())
	SHLL(U8(layout.CellShift), shapes.As32())
	MOVQ(Mem{Base: cells, Index: shapes, Scale: 1}, shapes)
	ADDQ(offsets, shapes)
	VMOVD(s.dot(relu(s.sumRows(table, shapes, 4), zero), query), logit)
	SARL(U8(2*nnue.ActivationBits-nnue.PolicyBits), logit)
	ADDL(logit, Mem{Base: out, Index: i, Scale: 4})

	Label("next")
	DECQ(i)
	JGE(LabelRef("move"))
	VZEROUPPER()
	RET()
}
