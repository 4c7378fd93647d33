// Command train writes the AVX2 kernels of internal/train/vec. Each computes
// what its twin in portable.go does, up to rounding.
// The signatures here give only the layout of the arguments; go vet checks it.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/tools/kernels/layout"
)

// A vector is all channels as float32. It takes half of AVX2's registers, and avo
// would go on into those of AVX-512, so no kernel holds two.
type vector [4 * nnue.Width / register]VecVirtual

const register = 32

// These are predicates of VCMPPS.
const equal, lessThan = 0, 1

var vectorShift = layout.Shift[[nnue.Width]float32]()

func main() {
	ConstraintExpr("!purego")
	gather()
	scatter()
	dots()
	combine()
	outer()
	softmax()
	drain()
	sumParts()
	addToParts()
	adam()
	gatherPooled()
	spread()
	unspread()
	scatterPooled()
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
func eachRow(body func(row Mem), cursors ...cursor) { each("rows", 1<<vectorShift, body, cursors...) }

// each is eachRow for any slice, whose elements have the given size.
func each(slice string, size int, body func(row Mem), cursors ...cursor) {
	row := base(slice)
	repeat("row", Load(Param(slice).Len(), GP64()), func() { body(row) }, append(cursors, cursor{row, size})...)
}

// repeat runs body so many times, under labels made of name, and advances each cursor by its stride.
func repeat(name string, times Register, body func(), cursors ...cursor) {
	JMP(LabelRef(name + "Next"))
	Label(name)
	body()
	for _, c := range cursors {
		ADDQ(U32(c.stride), c.at.Base)
	}
	Label(name + "Next")
	DECQ(times)
	JGE(LabelRef(name))
}

type cursor struct {
	at     Mem
	stride int
}

func finish() {
	VZEROUPPER()
	RET()
}

// offsetsOf returns the four 16-bit numbers at word, shifted left.
func offsetsOf(word Mem, shift int) (offsets [4]GPVirtual) {
	for dir := range offsets {
		offsets[dir] = GP64()
		MOVWLZX(word.Offset(2*dir), offsets[dir].As32())
		SHLL(U8(shift), offsets[dir].As32())
	}
	return offsets
}

// embeddings returns the four rows of the table that the cell numbers.
func embeddings(table, cell Mem) (lines [4]Mem) {
	for dir, offset := range offsetsOf(cell, vectorShift) {
		lines[dir] = table.Idx(offset, 1)
	}
	return lines
}

func gather() {
	TEXT("gatherAVX2", NOSPLIT, "func(rows []byte, total *byte, table, cells []byte)")
	table, cell, out, zero := base("table"), base("cells"), pointer("total"), YMM()
	total := load(out)
	VXORPS(zero, zero, zero)
	eachRow(func(row Mem) {
		lines := embeddings(table, cell)
		for i := range total {
			sum := YMM()
			VMOVUPS(lines[0].Offset(i*register), sum)
			for _, line := range lines[1:] {
				VADDPS(line.Offset(i*register), sum, sum)
			}
			VMAXPS(zero, sum, sum)
			VADDPS(sum, total[i], total[i])
			VMOVUPS(sum, row.Offset(i*register))
		}
	}, cursor{cell, 8})
	store(total, out)
	finish()
}

func scatter() {
	TEXT("scatterAVX2", NOSPLIT, "func(table, cells, rows []byte, common, scales, queries *byte)")
	table, cell, scales, common, queries, zero := base("table"), base("cells"), pointer("scales"), pointer("common"), pointer("queries"), YMM()
	VXORPS(zero, zero, zero)
	eachRow(func(row Mem) {
		gradient, lines := load(common), embeddings(table, cell)
		addQueries(gradient[:], func(i int) int { return i * register }, scales, queries)
		for i, v := range gradient {
			gate(v, row.Offset(i*register), zero)
			VCVTPS2DQ(v, v)
		}
		for _, line := range lines {
			for i, v := range gradient {
				addWhole(line.Offset(i*register), v)
			}
		}
	}, cursor{cell, 8}, cursor{scales, 4})
	finish()
}

func drain() {
	TEXT("drainAVX2", NOSPLIT, "func(rows, from []byte)")
	from, zero := base("from"), YMM()
	VXORPS(zero, zero, zero)
	eachRow(func(row Mem) {
		sum := load(from)
		for i, v := range sum {
			VPADDD(row.Offset(i*register), v, v)
			VMOVDQU(zero, from.Offset(i*register))
		}
		store(sum, row)
	}, cursor{from, 1 << vectorShift})
	finish()
}

// dots first takes the rows four at a time, which shares the adding up of their lanes.
func dots() {
	TEXT("dotsAVX2", NOSPLIT, "func(out, rows []byte, v *byte)")
	out, row, with := base("out"), base("rows"), load(pointer("v"))
	products := func(ahead int) VecVirtual {
		sum := YMM()
		VMULPS(row.Offset(ahead<<vectorShift), with[0], sum)
		for i := 1; i < len(with); i++ {
			VFMADD231PS(row.Offset(ahead<<vectorShift+i*register), with[i], sum)
		}
		return sum
	}
	pairs := func(a, b VecVirtual) VecVirtual {
		VHADDPS(b, a, a)
		return a
	}
	halves := func(v VecVirtual) Register {
		high := XMM()
		VEXTRACTF128(U8(1), v, high)
		VADDPS(v.AsX(), high, high)
		return high
	}
	fours, rest := Load(Param("rows").Len(), GP64()), Load(Param("rows").Len(), GP64())
	SHRQ(U8(2), fours)
	ANDQ(U8(3), rest)
	repeat("four", fours, func() {
		sums := halves(pairs(pairs(products(0), products(1)), pairs(products(2), products(3))))
		VADDPS(out, sums, sums)
		VMOVUPS(sums, out)
	}, cursor{out, 16}, cursor{row, 4 << vectorShift})
	repeat("one", rest, func() {
		sum := halves(products(0))
		VHADDPS(sum, sum, sum)
		VHADDPS(sum, sum, sum)
		VADDSS(out, sum, sum)
		VMOVSS(sum, out)
	}, cursor{out, 4}, cursor{row, 1 << vectorShift})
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
		scale := broadcast(scales)
		for i := range with {
			sum := YMM()
			VMOVUPS(row.Offset(i*register), sum)
			VFMADD231PS(with[i], scale, sum)
			VMOVUPS(sum, row.Offset(i*register))
		}
	}, cursor{scales, 4})
	finish()
}
