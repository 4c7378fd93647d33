package main

// This file writes as much of WebAssembly's binary format as the kernels need.
// The numbers are those of the WebAssembly Core Specification 2.0, chapter 5.

import (
	"encoding/binary"
	"slices"
)

// Code is a run of instructions: an expression if it leaves a value, and otherwise a statement.
type code = []byte

type valueType byte

const (
	i32  valueType = 0x7F
	i64  valueType = 0x7E
	v128 valueType = 0x7B
)

const (
	vectorSize = 16
	end        = 0x0B
)

func unsigned(n int) code { return binary.AppendUvarint(nil, uint64(n)) }

// signed encodes a number that is not negative.
func signed(n int) code {
	if n < 0x40 {
		return code{byte(n)}
	}
	return append(code{byte(n) | 0x80}, signed(n>>7)...)
}

// An operator follows its operands.
type operator func(operands ...code) code

func op(opcode ...byte) operator {
	return func(operands ...code) code { return append(slices.Concat(operands...), opcode...) }
}

func vectorOpcode(n int) code { return append(code{0xFD}, unsigned(n)...) }
func vectorOp(n int) operator { return op(vectorOpcode(n)...) }

var (
	i32Eq, i32Add, i32And, i32Mul, i32Shl, i32ShrS = op(0x46), op(0x6A), op(0x71), op(0x6C), op(0x74), op(0x75)
	i64Ctz, i64Add, i64And, i64Xor, i64Rotr        = op(0x7A), op(0x7C), op(0x83), op(0x85), op(0x8A)
	i32WrapI64                                     = op(0xA7)

	i16x8Narrow, i16x8Add, i16x8Sub, i16x8MaxS = vectorOp(0x85), vectorOp(0x8E), vectorOp(0x91), vectorOp(0x98)
	i32x4ExtendLow, i32x4ExtendHigh            = vectorOp(0xA7), vectorOp(0xA8)
	i32x4ShrS, i32x4Add, i32x4Sub, i32x4Dot    = vectorOp(0xAC), vectorOp(0xAE), vectorOp(0xB1), vectorOp(0xBA)
	i32x4Shl, i32x4Mul, i32x4MaxS              = vectorOp(0xAB), vectorOp(0xB5), vectorOp(0xB8)
)

func i32Const(n int) code { return append(code{0x41}, signed(n)...) }
func i64Const(n int) code { return append(code{0x42}, signed(n)...) }

func i32x4Lane(v code, lane int) code { return slices.Concat(v, vectorOpcode(0x1B), code{byte(lane)}) }

// An access reads memory, or with a value writes it, at a constant offset from an address.
type access func(address code, offset int, value ...code) code

func memoryOp(opcode ...byte) access {
	return func(address code, offset int, value ...code) code {
		const anyAlignment = 0
		return slices.Concat(address, slices.Concat(value...), opcode, code{anyAlignment}, unsigned(offset))
	}
}

var (
	i32Load, i64Load, i32Load16U, i32Store = memoryOp(0x28), memoryOp(0x29), memoryOp(0x2F), memoryOp(0x36)

	v128Load        = memoryOp(vectorOpcode(0x00)...)
	v128Load32Splat = memoryOp(vectorOpcode(0x09)...)
	v128Store       = memoryOp(vectorOpcode(0x0B)...)
)

// A function is written a statement at a time. Its parameters and its result, if any, are i32.
type function struct {
	name       string
	parameters int
	locals     []valueType
	body       code
	returns    bool
}

// A local is the expression that reads a parameter or a local variable.
type local = code

func (f *function) next() local { return append(code{0x20}, unsigned(f.parameters+len(f.locals))...) }

// parameter adds one. All come before the first local.
func (f *function) parameter() local {
	l := f.next()
	f.parameters++
	return l
}

// zero adds a local, which is zero on entry.
func (f *function) zero(t valueType) local {
	l := f.next()
	f.locals = append(f.locals, t)
	return l
}

func (f *function) let(t valueType, value code) local {
	l := f.zero(t)
	f.set(l, value)
	return l
}

func (f *function) do(statement code)       { f.body = append(f.body, statement...) }
func (f *function) set(l local, value code) { f.do(slices.Concat(value, code{0x21}, l[1:])) }
func (f *function) advance(l local, n int)  { f.set(l, i32Add(l, i32Const(n))) }

func (f *function) result(value code) {
	f.do(value)
	f.returns = true
}

// each runs body with the address of each element of an array.
func (f *function) each(array, length code, size int, body func(element local)) {
	const block, loop, branch, branchIf, noValue = 0x02, 0x03, 0x0C, 0x0D, 0x40
	element := f.let(i32, array)
	beyond := f.let(i32, i32Add(element, i32Mul(length, i32Const(size))))
	f.do(code{block, noValue, loop, noValue})
	f.do(append(i32Eq(element, beyond), branchIf, 1))
	body(element)
	f.advance(element, size)
	f.do(code{branch, 0, end, end})
}

func list(items ...code) code { return append(unsigned(len(items)), slices.Concat(items...)...) }
func sized(content code) code { return append(unsigned(len(content)), content...) }

// module returns one that exports the functions, and imports its memory as go.mem.
func module(functions ...*function) []byte {
	const (
		typeSection, importSection, functionSection, exportSection, codeSection = 1, 2, 3, 7, 10
		functionType, isFunction, isMemory                                      = 0x60, 0, 2
	)
	var types, typeIndices, exports, bodies []code
	for i, f := range functions {
		var results code
		if f.returns {
			results = code{byte(i32)}
		}
		var locals []code
		for _, t := range f.locals {
			locals = append(locals, code{1, byte(t)})
		}
		types = append(types, slices.Concat(code{functionType}, sized(slices.Repeat(code{byte(i32)}, f.parameters)), sized(results)))
		typeIndices = append(typeIndices, unsigned(i))
		exports = append(exports, slices.Concat(sized(code(f.name)), code{isFunction}, unsigned(i)))
		bodies = append(bodies, sized(slices.Concat(list(locals...), f.body, code{end})))
	}
	anySize := code{0, 0}
	memory := slices.Concat(sized(code("go")), sized(code("mem")), code{isMemory}, anySize)
	section := func(id byte, items ...code) code { return append(code{id}, sized(list(items...))...) }
	return slices.Concat(code("\x00asm\x01\x00\x00\x00"),
		section(typeSection, types...), section(importSection, memory), section(functionSection, typeIndices...),
		section(exportSection, exports...), section(codeSection, bodies...))
}
