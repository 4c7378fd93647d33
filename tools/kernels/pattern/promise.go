package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	tileWidth, tileHeight = 16, 4
	rowSize               = 64 << cellShift
	vectorSize            = 32
)

// everyByte returns a vector that has the low byte of r in all its bytes.
func everyByte(r Register) VecVirtual {
	v := YMM()
	VMOVD(r, v.AsX())
	VPBROADCASTB(v.AsX(), v)
	return v
}

func constant(value U32) Register {
	r := GP32()
	MOVL(value, r)
	return r
}

// classesOf returns the classes of eight cells, four bytes each: the even cells in the low half, and the odd in the high.
func classesOf(cells Mem) VecVirtual {
	halves := [2]VecVirtual{YMM(), YMM()}
	for i, v := range halves {
		VMOVDQU(cells.Offset(2*i*vectorSize), v)
		VPUNPCKHDQ(cells.Offset((2*i+1)*vectorSize), v, v)
	}
	VPUNPCKLQDQ(halves[1], halves[0], halves[0])
	return halves[0]
}

// fillTile computes what tile.fillPortable does.
func fillTile() {
	TEXT("fillTileAVX2", NOSPLIT, "func(t, corner, table *byte) uint8")
	tile, corner, table := pointer("t"), pointer("corner"), pointer("table")
	ofBlack, ofWhite, most := YMM(), YMM(), XMM()
	VBROADCASTI128(table, ofBlack)
	VBROADCASTI128(table.Offset(16), ofWhite)
	nibble, one := everyByte(constant(15)), everyByte(constant(1))
	VPXOR(most, most, most)

	for row := range tileHeight {
		var sums [2]VecVirtual // of two directions each
		for i := range sums {
			black, white := classesOf(corner.Offset(row*rowSize+i*4*vectorSize)), YMM()
			VPSRLW(U8(4), black, white)
			VPAND(nibble, black, black)
			VPAND(nibble, white, white)
			VPSHUFB(black, ofBlack, black)
			VPSHUFB(white, ofWhite, white)
			VPADDB(white, black, black)
			VPMADDUBSW(one, black, black)
			sums[i] = black
		}
		even, odd := sums[0], XMM()
		VPHADDW(sums[1], even, even)
		VEXTRACTI128(U8(1), even, odd)
		VPSLLW(U8(8), odd, odd)
		VPOR(even.AsX(), odd, odd)
		VMOVDQU(odd, tile.Offset(row*tileWidth))
		VPMAXUB(odd, most, most)
	}

	rest := XMM()
	for _, bytes := range []U8{8, 4, 2, 1} {
		VPSRLDQ(bytes, most, rest)
		VPMAXUB(rest, most, most)
	}
	result := GP32()
	VMOVD(most, result)
	Store(result.As8(), ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// atLeast computes what tile.atLeastPortable does.
func atLeast() {
	TEXT("atLeastAVX2", NOSPLIT, "func(t *byte, least uint8) uint64")
	tile, least := pointer("t"), everyByte(Load(Param("least"), GP32()))
	sets := [2]GPVirtual{GP64(), GP64()}
	for i, set := range sets {
		v := YMM()
		VPMINUB(tile.Offset(i*vectorSize), least, v)
		VPCMPEQB(least, v, v)
		VPMOVMSKB(v, set.As32())
	}
	SHLQ(U8(32), sets[1])
	ORQ(sets[1], sets[0])
	Store(sets[0], ReturnIndex(0))
	VZEROUPPER()
	RET()
}
