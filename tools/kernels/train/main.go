// Command train writes the AVX2 kernels of internal/train/vec. Each computes
// what its twin in portable.go does, up to rounding.
// The signatures here give only the layout of the arguments; go vet checks it.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A vector is 32 channels of float32, in four registers.
type vector [4]VecVirtual

const (
	register    = 32
	vectorShift = 7
)

func main() {
	ConstraintExpr("!purego")
	gather()
	scatter()
	dots()
	combine()
	outer()
	Generate()
}

func pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }
func base(name string) Mem    { return Mem{Base: Load(Param(name).Base(), GP64())} }

func load(from Mem) (v vector) {
	for i := range v {
		v[i] = YMM()
		VMOVUPS(from.Offset(i*register), v[i])
	}
	return v
}

func store(v vector, to Mem) {
	for i := range v {
		VMOVUPS(v[i], to.Offset(i*register))
	}
}

func broadcast(from Mem) VecVirtual {
	v := YMM()
	VBROADCASTSS(from, v)
	return v
}

// eachRow runs body for each element of the slice rows, and advances each cursor by its stride.
func eachRow(body func(row Mem), cursors ...cursor) {
	row, left := base("rows"), Load(Param("rows").Len(), GP64())
	JMP(LabelRef("next"))
	Label("row")
	body(row)
	for _, c := range append(cursors, cursor{row, 1 << vectorShift}) {
		ADDQ(U32(c.stride), c.at.Base)
	}
	Label("next")
	DECQ(left)
	JGE(LabelRef("row"))
}

type cursor struct {
	at     Mem
	stride int
}

func finish() {
	VZEROUPPER()
	RET()
}

// embedding returns the row of the table for one of the four shapes at shapes.
func embedding(table, shapes Mem, dir int) Mem {
	offset := GP64()
	MOVWLZX(shapes.Offset(2*dir), offset.As32())
	SHLL(U8(vectorShift), offset.As32())
	return table.Idx(offset, 1)
}

func gather() {
	TEXT("gatherAVX2", NOSPLIT, "func(rows []byte, pool, table *byte, shapes []byte)")
	table, shapes, total, zero := pointer("table"), base("shapes"), pointer("pool"), YMM()
	pool := load(total)
	VXORPS(zero, zero, zero)
	eachRow(func(row Mem) {
		sum := load(embedding(table, shapes, 0))
		for dir := 1; dir < 4; dir++ {
			m := embedding(table, shapes, dir)
			for i, v := range sum {
				VADDPS(m.Offset(i*register), v, v)
			}
		}
		for i, v := range sum {
			VMAXPS(zero, v, v)
			VADDPS(v, pool[i], pool[i])
		}
		store(sum, row)
	}, cursor{shapes, 8})
	store(pool, total)
	finish()
}

func scatter() {
	TEXT("scatterAVX2", NOSPLIT, "func(table *byte, shapes, rows []byte, common *byte, scales []byte, scaled *byte)")
	table, shapes, scales, common, zero := pointer("table"), base("shapes"), base("scales"), pointer("common"), YMM()
	scaled := load(pointer("scaled"))
	VXORPS(zero, zero, zero)
	eachRow(func(row Mem) {
		gradient, scale := load(common), broadcast(scales)
		for i, v := range gradient {
			const lessThan = 1
			active := YMM()
			VFMADD231PS(scale, scaled[i], v)
			VCMPPS(U8(lessThan), row.Offset(i*register), zero, active)
			VANDPS(active, v, v)
		}
		for dir := range 4 {
			m := embedding(table, shapes, dir)
			for i, v := range gradient {
				sum := YMM()
				VADDPS(m.Offset(i*register), v, sum)
				VMOVUPS(sum, m.Offset(i*register))
			}
		}
	}, cursor{shapes, 8}, cursor{scales, 4})
	finish()
}

func dots() {
	TEXT("dotsAVX2", NOSPLIT, "func(out, rows []byte, v *byte)")
	out, with := base("out"), load(pointer("v"))
	eachRow(func(row Mem) {
		sum, high := YMM(), XMM()
		VMULPS(row, with[0], sum)
		for i := 1; i < len(with); i++ {
			VFMADD231PS(row.Offset(i*register), with[i], sum)
		}
		low := sum.AsX()
		VEXTRACTF128(U8(1), sum, high)
		VADDPS(high, low, low)
		VHADDPS(low, low, low)
		VHADDPS(low, low, low)
		VMOVSS(low, out)
	}, cursor{out, 4})
	finish()
}

func combine() {
	TEXT("combineAVX2", NOSPLIT, "func(out *byte, scales, rows []byte)")
	out, scales := pointer("out"), base("scales")
	sum := load(out)
	eachRow(func(row Mem) {
		scale := broadcast(scales)
		for i, v := range sum {
			VFMADD231PS(row.Offset(i*register), scale, v)
		}
	}, cursor{scales, 4})
	store(sum, out)
	finish()
}

func outer() {
	TEXT("outerAVX2", NOSPLIT, "func(rows, scales []byte, v *byte)")
	scales, with := base("scales"), load(pointer("v"))
	eachRow(func(row Mem) {
		sum, scale := load(row), broadcast(scales)
		for i, v := range sum {
			VFMADD231PS(with[i], scale, v)
		}
		store(sum, row)
	}, cursor{scales, 4})
	finish()
}
