// Command network writes the AVX2 kernels of internal/network. Each computes
// exactly what its twin in portable.go does.
// The signatures here give only the layout of the arguments; go vet checks it.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of the types of internal/network and internal/pattern, in bytes.
const (
	register    = 32
	vectorShift = 6 // a Vector is two registers
	cellShift   = 4
	changeSize  = 40
	changeAfter = 16
	layerBias   = 2048
	layerSize   = layerBias + 128
	headValue   = 3 * layerSize
	headBias    = headValue + 64

	activationBits, weightBits, poolBits, priorityBits = 8, 10, 3, 6
)

// A vector is 32 channels of 16 bits.
type vector [2]VecVirtual

func main() {
	ConstraintExpr("!purego")
	update()
	value()
	priorities()
	Generate()
}

func zeroed() VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

// row returns the embedding of the shape in the low 16 bits of shapes.
func row(table Register, shapes GPVirtual) Mem {
	offset := GP64()
	MOVWLZX(shapes.As16(), offset.As32())
	SHLL(U8(vectorShift), offset.As32())
	return Mem{Base: table, Index: offset, Scale: 1}
}

// sumRows adds the embeddings of the lowest n shapes, and shifts them out.
func sumRows(table Register, shapes GPVirtual, n int) vector {
	sum := vector{YMM(), YMM()}
	for i := range n {
		m := row(table, shapes)
		for half, v := range sum {
			if i == 0 {
				VMOVDQU(m.Offset(half*register), v)
			} else {
				VPADDW(m.Offset(half*register), v, v)
			}
		}
		if i < n-1 {
			SHRQ(U8(16), shapes)
		}
	}
	return sum
}

func rectify(v vector, zero VecVirtual) vector {
	for _, half := range v {
		VPMAXSW(zero, half, half)
	}
	return v
}

func update() {
	TEXT("updateAVX2", NOSPLIT, "func(after, before, e *byte, filled uint64, changes []byte)")
	table, filled := Load(Param("e"), GP64()), GP64()
	Load(Param("filled"), filled)
	change, left := Load(Param("changes").Base(), GP64()), Load(Param("changes").Len(), GP64())
	zero := zeroed()
	lost := rectify(sumRows(table, filled, 4), zero)
	TESTQ(left, left)
	JZ(LabelRef("done"))

	Label("change")
	Comment("One shape differs. Rotate it to the bottom, and sum the other three once.")
	was, is := GP64(), GP64()
	MOVQ(Mem{Base: change}, was)
	MOVQ(Mem{Base: change, Disp: changeAfter}, is)
	MOVQ(was, RCX)
	XORQ(is, RCX)
	TZCNTQ(RCX, RCX)
	ANDL(U8(48), ECX)
	RORQ(CL, was)
	RORQ(CL, is)
	wasRow, isRow := row(table, was), row(table, is)
	SHRQ(U8(16), was)
	for half, rest := range sumRows(table, was, 3) {
		before, after := YMM(), YMM()
		VPADDW(wasRow.Offset(half*register), rest, before)
		VPADDW(isRow.Offset(half*register), rest, after)
		rectify(vector{before, after}, zero)
		VPSUBW(after, before, before)
		VPADDW(before, lost[half], lost[half])
	}
	ADDQ(U8(changeSize), change)
	DECQ(left)
	JNZ(LabelRef("change"))

	Label("done")
	from, to := Load(Param("before"), GP64()), Load(Param("after"), GP64())
	for quarter := range 4 {
		narrow, wide, sum := XMM(), YMM(), YMM()
		VEXTRACTI128(U8(quarter%2), lost[quarter/2], narrow)
		VPMOVSXWD(narrow, wide)
		VMOVDQU(Mem{Base: from, Disp: quarter * register}, sum)
		VPSUBD(wide, sum, sum)
		VMOVDQU(sum, Mem{Base: to, Disp: quarter * register})
	}
	VZEROUPPER()
	RET()
}

// narrow shifts 32 sums right and saturates them to 16 bits.
func narrow(sums [4]VecVirtual, shift int) vector {
	for _, s := range sums {
		VPSRAD(U8(shift), s, s)
	}
	out := vector{YMM(), YMM()}
	for half, v := range out {
		VPACKSSDW(sums[2*half+1], sums[2*half], v)
		VPERMQ(U8(0b11_01_10_00), v, v) // packing works within 128-bit lanes
	}
	return out
}

func loadSums(from Mem) (sums [4]VecVirtual) {
	for i := range sums {
		sums[i] = YMM()
		VMOVDQU(from.Offset(i*register), sums[i])
	}
	return sums
}

func store(v vector, to Mem) {
	for half := range v {
		VMOVDQU(v[half], to.Offset(half*register))
	}
}

func apply(layer, in Mem) vector {
	sums := loadSums(layer.Offset(layerBias))
	for i := range 16 {
		pair := YMM()
		VPBROADCASTD(in.Offset(4*i), pair)
		for j, sum := range sums {
			product := YMM()
			VPMADDWD(layer.Offset((4*i+j)*register), pair, product)
			VPADDD(product, sum, sum)
		}
	}
	return narrow(sums, weightBits)
}

// dot returns the dot product in the low 32 bits of a register. It overwrites a.
func dot(a vector, b [2]Op) Register {
	VPMADDWD(b[0], a[0], a[0])
	VPMADDWD(b[1], a[1], a[1])
	VPADDD(a[1], a[0], a[0])
	sum, other := a[0].AsX(), XMM()
	VEXTRACTI128(U8(1), a[0], other)
	VPADDD(other, sum, sum)
	for _, order := range []U8{0b01_00_11_10, 0b10_11_00_01} {
		VPSHUFD(order, sum, other)
		VPADDD(other, sum, sum)
	}
	return sum
}

func value() {
	TEXT("valueAVX2", NOSPLIT, "func(hidden, pool, h *byte) int32")
	hidden, head := Mem{Base: Load(Param("hidden"), GP64())}, Mem{Base: Load(Param("h"), GP64())}
	zero := zeroed()
	v := narrow(loadSums(Mem{Base: Load(Param("pool"), GP64())}), poolBits)
	for layer := range 2 {
		store(v, hidden)
		v = rectify(apply(head.Offset(layer*layerSize), hidden), zero)
	}
	store(v, hidden)
	result := GP32()
	VMOVD(dot(v, [2]Op{head.Offset(headValue), head.Offset(headValue + register)}), result)
	ADDL(head.Offset(headBias), result)
	Store(result, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func priorities() {
	TEXT("prioritiesAVX2", NOSPLIT, "func(out, moves []byte, cells, e, policy, hidden *byte)")
	query := apply(Mem{Base: Load(Param("policy"), GP64())}, Mem{Base: Load(Param("hidden"), GP64())})
	out, cells, table := Load(Param("out").Base(), GP64()), Load(Param("cells"), GP64()), Load(Param("e"), GP64())
	moves, i := Load(Param("moves").Base(), GP64()), Load(Param("moves").Len(), GP64())
	zero := zeroed()
	JMP(LabelRef("next"))

	Label("move")
	shapes := GP64()
	MOVWLZX(Mem{Base: moves, Index: i, Scale: 2}, shapes.As32())
	SHLL(U8(cellShift), shapes.As32())
	MOVQ(Mem{Base: cells, Index: shapes, Scale: 1}, shapes)
	sum := dot(rectify(sumRows(table, shapes, 4), zero), [2]Op{query[0], query[1]})
	VPSRAD(U8(2*activationBits-priorityBits), sum, sum)
	VMOVD(sum, Mem{Base: out, Index: i, Scale: 4})

	Label("next")
	DECQ(i)
	JGE(LabelRef("move"))
	VZEROUPPER()
	RET()
}
