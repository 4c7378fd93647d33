package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"inarow.example/inarow/internal/train/vec"
)

// constant returns a register with x in every lane.
func constant(x float32) VecVirtual {
	bits, v := GP32(), YMM()
	MOVL(U32(math.Float32bits(x)), bits)
	VMOVD(bits, v.AsX())
	VBROADCASTSS(v.AsX(), v)
	return v
}

// reduce leaves in every lane of v what op makes of all of them.
func reduce(v VecVirtual, op func(...Op)) {
	other := YMM()
	VPERM2F128(U8(1), v, v, other)
	op(other, v, v)
	for _, order := range []U8{0b01_00_11_10, 0b10_11_00_01} {
		VPERMILPS(order, v, other)
		op(other, v, v)
	}
}

func softmax() {
	TEXT("softmaxAVX2", NOSPLIT, "func(logits []float32) (top, sum float32)")
	eachRegister := func(name string, body func(logits Mem)) {
		logits, times := base("logits"), Load(Param("logits").Len(), GP64())
		SHRQ(U8(3), times)
		repeat(name, times, func() { body(logits) }, cursor{logits, register})
	}
	top, sum := zeros(), zeros()
	eachRegister("top", func(logits Mem) { VMAXPS(logits, top, top) })
	reduce(top, VMAXPS)

	log2E, bias, least := constant(math.Log2E), constant(vec.ExponentBias), constant(vec.LeastExponent)
	var cubic []VecVirtual
	for _, c := range vec.Cubic {
		cubic = append(cubic, constant(c))
	}
	eachRegister("exponential", func(logits Mem) {
		rest, power, y := loadOne(logits), YMM(), YMM()
		VSUBPS(top, rest, rest)
		VFMADD213PS(bias, log2E, rest)
		VMAXPS(least, rest, rest)
		VCVTTPS2DQ(rest, power)
		VCVTDQ2PS(power, y)
		VSUBPS(y, rest, rest)
		VPSLLD(U8(vec.MantissaBits), power, power)
		VMOVAPS(cubic[0], y)
		for _, c := range cubic[1:] {
			VFMADD213PS(c, rest, y)
		}
		VMULPS(power, y, y)
		VMOVUPS(y, logits)
		VADDPS(y, sum, sum)
	})
	reduce(sum, VADDPS)
	for name, v := range []VecVirtual{top, sum} {
		result, _ := ReturnIndex(name).Resolve()
		VMOVSS(v.AsX(), result.Addr)
	}
	finish()
}
