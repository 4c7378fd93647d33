// Command wasm writes the WebAssembly module that holds the vector kernels of
// internal/engine/nnue, since Go's compiler emits no such instructions. Each computes
// exactly what its twin in portable.go does. Their signatures are in kernels_wasm.go.
package main

import (
	"flag"
	"log"
	"os"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/tools/kernels/layout"
)

// rowVectors is the number of vectors in an embedding.
const rowVectors = 2 * nnue.Width / vectorSize

func main() {
	out := flag.String("out", "kernels.wasm", "the file to write")
	flag.Parse()
	if err := os.WriteFile(*out, module(update(), value(), policy(), updatePooled(), sumLines(), policyPooled()), 0o666); err != nil {
		log.Fatal(err)
	}
}

// openBlock returns the table of the block b, and what turns shapes into its rows.
func (f *function) openBlock(b local) (table, offsets local) {
	return f.let(i32, i32Load(b, layout.BlockRows)), f.let(i64, i64Load(b, layout.BlockOffsets))
}

// rows returns the addresses of the embeddings of the given shapes, which count from the lowest.
func (f *function) rows(table, shapes local, which ...int) (rows []local) {
	for _, i := range which {
		rows = append(rows, f.let(i32, i32Add(table, i32Shl(field(shapes, i), i32Const(layout.EmbeddingShift)))))
	}
	return rows
}

// field returns one of the four 16-bit numbers in word.
func field(word local, i int) code {
	return i32And(i32WrapI64(i64Rotr(word, i64Const(16*i))), i32Const(0xFFFF))
}

// sumRows adds one vector of each of the embeddings.
func sumRows(rows []local, part int) code {
	sum := v128Load(rows[0], part*vectorSize)
	for _, row := range rows[1:] {
		sum = i16x8Add(sum, v128Load(row, part*vectorSize))
	}
	return sum
}

func update() *function {
	f := &function{name: "update"}
	after, before, b, filled, changes, length := f.parameter(), f.parameter(), f.parameter(), f.parameter(), f.parameter(), f.parameter()
	table, offsets := f.openBlock(b)
	zero := f.zero(v128)
	rows := f.rows(table, f.let(i64, i64Add(i64Load(filled, 0), offsets)), 0, 1, 2, 3)
	var lost [rowVectors]local
	for part := range lost {
		lost[part] = f.let(v128, i16x8MaxS(sumRows(rows, part), zero))
	}
	f.each(changes, length, layout.ChangeSize, func(change local) {
		was, is, _ := f.turn(change, offsets)
		others, wasRow, isRow := f.rows(table, was, 1, 2, 3), f.rows(table, was, 0), f.rows(table, is, 0)
		for part := range lost {
			rest := f.let(v128, sumRows(others, part))
			activation := func(row []local) code { return i16x8MaxS(i16x8Add(rest, sumRows(row, part)), zero) }
			f.set(lost[part], i16x8Add(lost[part], i16x8Sub(activation(wasRow), activation(isRow))))
		}
	})
	f.take(after, before, lost[:])
	return f
}

// turn returns a change's rows before and after. One differs, and it rotates that to the bottom.
func (f *function) turn(change, offsets local) (was, is, shift local) {
	was = f.let(i64, i64Add(i64Load(change, 0), offsets))
	is = f.let(i64, i64Add(i64Load(change, layout.ChangeAfter), offsets))
	shift = f.let(i64, i64And(i64Ctz(i64Xor(was, is)), i64Const(48)))
	f.set(was, i64Rotr(was, shift))
	f.set(is, i64Rotr(is, shift))
	return was, is, shift
}

// take sets the start of after to that of before, less lost.
func (f *function) take(after, before local, lost []local) {
	for part := range lost {
		for half, extend := range []operator{i32x4ExtendLow, i32x4ExtendHigh} {
			at := (2*part + half) * vectorSize
			f.do(v128Store(after, at, i32x4Sub(v128Load(before, at), extend(lost[part]))))
		}
	}
}

func (f *function) loadSums(address local, offset int) (sums []local) {
	for at := 0; at < layout.SumsSize; at += vectorSize {
		sums = append(sums, f.let(v128, v128Load(address, offset+at)))
	}
	return sums
}

// apply adds the matrix's outputs to the sums.
func (f *function) apply(sums []local, matrix code, in local) {
	weights := f.let(i32, matrix)
	f.each(in, i32Const(nnue.Half/2), 4, func(inputs local) {
		pair := f.let(v128, v128Load32Splat(inputs, 0))
		for j, sum := range sums {
			f.set(sum, i32x4Add(sum, i32x4Dot(pair, v128Load(weights, j*vectorSize))))
		}
		f.advance(weights, layout.SumsSize)
	})
}

// narrow scales the sums down by a power of two, and saturates them to 16 bits.
func (f *function) narrow(sums []local, bits int) (out []local) {
	for j := 0; j < len(sums); j += 2 {
		out = append(out, f.let(v128, i16x8Narrow(i32x4ShrS(sums[j], i32Const(bits)), i32x4ShrS(sums[j+1], i32Const(bits)))))
	}
	return out
}

// dot returns the sum of the products of two arrays of n vectors.
func (f *function) dot(n int, a, b func(part int) code) code {
	products := i32x4Dot(a(0), b(0))
	for part := 1; part < n; part++ {
		products = i32x4Add(products, i32x4Dot(a(part), b(part)))
	}
	return f.total(products)
}

// total returns the sum of a vector's four lanes.
func (f *function) total(vector code) code {
	v := f.let(v128, vector)
	return i32Add(i32Add(i32x4Lane(v, 0), i32x4Lane(v, 1)), i32Add(i32x4Lane(v, 2), i32x4Lane(v, 3)))
}

func value() *function {
	f := &function{name: "value"}
	hidden, acc, blocks, head := f.parameter(), f.parameter(), f.parameter(), f.parameter()
	zero := f.zero(v128)
	activate := func(sums []local) {
		for part, v := range f.narrow(sums, nnue.WeightBits) {
			f.do(v128Store(hidden, part*vectorSize, i16x8MaxS(v, zero)))
		}
	}
	first, matrix := f.loadSums(head, layout.HeadFirstBias), f.let(i32, i32Add(head, i32Const(layout.HeadFirst)))
	f.each(acc, i32Add(blocks, blocks), layout.SumsSize, func(side local) {
		// Each input of a matrix passes through hidden.
		for part, v := range f.narrow(f.loadSums(side, 0), nnue.AccumulatorBits) {
			f.do(v128Store(hidden, part*vectorSize, v))
		}
		f.apply(first, matrix, hidden)
		f.advance(matrix, layout.MatrixSize)
	})
	activate(first)
	second := f.loadSums(head, layout.HeadSecondBias)
	f.apply(second, i32Add(head, i32Const(layout.HeadSecond)), hidden)
	activate(second)
	sum := f.dot(rowVectors/2,
		func(part int) code { return v128Load(hidden, part*vectorSize) },
		func(part int) code { return v128Load(head, layout.HeadValue+part*vectorSize) })
	f.result(i32Add(sum, i32Load(head, layout.HeadValueBias)))
	return f
}

// query returns the weights of a block's channels in the policy.
func (f *function) query(layer, hidden local) (query []local) {
	for half := range 2 {
		sums := f.loadSums(layer, layout.QueryBias+half*layout.SumsSize)
		f.apply(sums, i32Add(layer, i32Const(layout.QueryWeights+half*layout.MatrixSize)), hidden)
		query = append(query, f.narrow(sums, nnue.WeightBits)...)
	}
	return query
}

func policy() *function {
	f := &function{name: "policy"}
	out, moves, length, cells := f.parameter(), f.parameter(), f.parameter(), f.parameter()
	b, layer, hidden := f.parameter(), f.parameter(), f.parameter()
	query := f.query(layer, hidden)
	table, offsets := f.openBlock(b)
	zero := f.zero(v128)
	f.each(moves, length, layout.Size[pattern.Point](), func(move local) {
		cell := i32Add(cells, i32Shl(i32Load16U(move, 0), i32Const(layout.CellShift)))
		rows := f.rows(table, f.let(i64, i64Add(i64Load(cell, 0), offsets)), 0, 1, 2, 3)
		sum := f.dot(rowVectors,
			func(part int) code { return i16x8MaxS(sumRows(rows, part), zero) },
			func(part int) code { return query[part] })
		logit := i32ShrS(sum, i32Const(2*nnue.ActivationBits-nnue.PolicyBits))
		f.do(i32Store(out, 0, i32Add(i32Load(out, 0), logit)))
		f.advance(out, layout.Size[int32]())
	})
	return f
}
