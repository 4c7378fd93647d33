// Command search writes the kernels of internal/engine/search.
//
// The signatures here give only the layout of the arguments; go vet checks them.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func main() {
	ConstraintExpr("!purego")
	prefetch()
	storeSlot()
	nextBelow()
	Generate()
}

func prefetch() {
	TEXT("prefetch", NOSPLIT, "func(b *byte)")
	PREFETCHT0(Mem{Base: Load(Param("b"), GP64())})
	RET()
}

func storeSlot() {
	TEXT("storeSlot", NOSPLIT, "func(s *byte, check, data uint64)")
	slot := Mem{Base: Load(Param("s"), GP64())}
	for i, word := range []string{"check", "data"} {
		MOVQ(Load(Param(word), GP64()), slot.Offset(8*i))
	}
	RET()
}

// nextBelow computes what nextBelowPortable does, for at least one vector of ranks.
func nextBelow() {
	const lanes = 8
	TEXT("nextBelowAVX2", NOSPLIT, "func(ranks []int32, bound int32) int32")
	ranks, i := Load(Param("ranks").Base(), GP64()), Load(Param("ranks").Len(), GP64())
	bound, bounds, most, next := Load(Param("bound"), GP32()), YMM(), YMM(), YMM()
	VMOVD(bound, bounds.AsX())
	VPBROADCASTD(bounds.AsX(), bounds)

	Comment("The first vector, then whole ones from the end. An overlap does no harm.")
	VMOVDQU(Mem{Base: ranks}, most)
	VPSUBD(bounds, most, most)
	SUBQ(U8(lanes), i)
	Label("vector")
	VMOVDQU(Mem{Base: ranks, Index: i, Scale: 4}, next)
	VPSUBD(bounds, next, next)
	VPMAXUD(next, most, most)
	SUBQ(U8(lanes), i)
	JG(LabelRef("vector"))

	VEXTRACTI128(U8(1), most, next.AsX())
	VPMAXUD(next.AsX(), most.AsX(), most.AsX())
	for _, order := range []U8{0b01_00_11_10, 0b10_11_00_01} {
		VPSHUFD(order, most.AsX(), next.AsX())
		VPMAXUD(next.AsX(), most.AsX(), most.AsX())
	}
	result := GP32()
	VMOVD(most.AsX(), result)
	ADDL(bound, result)
	Store(result, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
