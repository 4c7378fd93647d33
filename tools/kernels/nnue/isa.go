package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// An isa is an instruction set. Its methods here are all in which the two differ.
type isa struct {
	name string
	size int // of a register, in bytes
}

var avx2, avx512 = isa{"AVX2", 32}, isa{"AVX512", 64}

// A vector is values that fill one or more registers.
type vector []VecVirtual

func (s isa) register() VecVirtual {
	if s == avx512 {
		return ZMM()
	}
	return YMM()
}

func (s isa) zero() VecVirtual {
	v := s.register()
	VPXOR(v.AsY(), v.AsY(), v.AsY())
	return v
}

func (s isa) move(from, to Op) {
	if s == avx512 {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

func (s isa) load(from Mem, bytes int) (v vector) {
	for at := 0; at < bytes; at += s.size {
		v = append(v, s.register())
		s.move(from.Offset(at), v[len(v)-1])
	}
	return v
}

func (s isa) store(v vector, to Mem) {
	for i, part := range v {
		s.move(part, to.Offset(i*s.size))
	}
}

func relu(v vector, zero VecVirtual) vector {
	for _, part := range v {
		VPMAXSW(zero, part, part)
	}
	return v
}

// multiplyAdd adds the products of pairs of 16-bit values to a 32-bit sum.
func (s isa) multiplyAdd(a Op, b, sum VecVirtual) {
	if s == avx512 {
		VPDPWSSD(a, b, sum)
		return
	}
	product := YMM()
	VPMADDWD(a, b, product)
	VPADDD(product, sum, sum)
}

// widen extends the lower or upper half of v from 16 to 32 bits.
func (s isa) widen(v VecVirtual, half int) VecVirtual {
	wide := s.register()
	if s == avx512 {
		VEXTRACTI64X4(U8(half), v, wide.AsY())
		VPMOVSXWD(wide.AsY(), wide)
	} else {
		VEXTRACTI128(U8(half), v, wide.AsX())
		VPMOVSXWD(wide.AsX(), wide)
	}
	return wide
}

// narrow shifts 32-bit sums right and saturates them to 16 bits.
func (s isa) narrow(sums vector, shift int) (out vector) {
	for i := 0; i < len(sums); i += 2 {
		low, high, v := sums[i], sums[i+1], s.register()
		VPSRAD(U8(shift), low, low)
		VPSRAD(U8(shift), high, high)
		if s == avx512 {
			VPMOVSDW(low, low.AsY())
			VPMOVSDW(high, high.AsY())
			VINSERTI64X4(U8(1), high.AsY(), low, v)
		} else {
			VPACKSSDW(high, low, v)
			VPERMQ(U8(0b11_01_10_00), v, v) // packing works within 128-bit lanes
		}
		out = append(out, v)
	}
	return out
}

// dot returns the dot product in the low 32 bits of a register. It overwrites a.
func (s isa) dot(a, b vector) Register {
	return s.total(s.products(a, b))
}

// products returns a register whose 32-bit lanes add up to the dot product. It overwrites a.
func (s isa) products(a, b vector) VecVirtual {
	VPMADDWD(b[0], a[0], a[0])
	for part := 1; part < len(a); part++ {
		s.multiplyAdd(b[part], a[part], a[0])
	}
	return a[0]
}

// fold adds a register's upper 128-bit lanes to its lowest.
func (s isa) fold(sum VecVirtual) {
	other := YMM()
	if s == avx512 {
		VEXTRACTI64X4(U8(1), sum, other)
		VPADDD(other, sum.AsY(), sum.AsY())
	}
	VEXTRACTI128(U8(1), sum.AsY(), other.AsX())
	VPADDD(other.AsX(), sum.AsX(), sum.AsX())
}

// total leaves the sum of a register's 32-bit lanes in the lowest.
func (s isa) total(sum VecVirtual) Register {
	other := YMM()
	s.fold(sum)
	for _, order := range []U8{0b01_00_11_10, 0b10_11_00_01} {
		VPSHUFD(order, sum.AsX(), other.AsX())
		VPADDD(other.AsX(), sum.AsX(), sum.AsX())
	}
	return sum.AsX()
}
