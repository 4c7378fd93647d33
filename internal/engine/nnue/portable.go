package nnue

import (
	"math"
	"math/bits"

	"inarow.example/inarow/internal/engine/pattern"
)

// The portable kernels hold four channels in each 64-bit word (SIMD within a
// register). A packed embedding is raised by embeddingLimit, so that the sum of
// four carries nothing into the next lane, and has its top bit set unless it is negative.

const (
	lanes     = 4
	topBits   = 0x8000_8000_8000_8000
	evenLanes = 0x0000_FFFF_0000_FFFF
)

type packedRow [Width / lanes]uint64

func pack(rows [][Width]int16) []packedRow {
	packed := make([]packedRow, len(rows))
	for r := range rows {
		for i, x := range &rows[r] {
			packed[r][i/lanes] |= uint64(x+embeddingLimit) << (16 * (i % lanes))
		}
	}
	return packed
}

// rectify turns the sum of four packed embeddings into their activations.
func rectify(sum uint64) uint64 {
	top := sum & topBits
	return sum & (top - top>>15)
}

// A tally sums packed words. The lanes of all run into each other, and odd tells them apart again.
type tally struct{ all, odd packedRow }

// replace counts in a cell whose line with the embedding was becomes is. Each lane gains 1<<15 too much, so that it cannot borrow.
func (t *tally) replace(a, b, c, was, is *packedRow) {
	for i := range t.all {
		rest := a[i] + b[i] + c[i]
		lost := rectify(rest+was[i]) + topBits - rectify(rest+is[i])
		t.all[i] += lost
		t.odd[i] += lost >> 16 & evenLanes
	}
}

func updatePortable(after, before *blockSum, b *block, filled uint64, changes []pattern.Change) {
	rows, filled := b.packed(), filled+b.offsets
	var t tally
	e0, e1, e2, e3 := &rows[uint16(filled)], &rows[uint16(filled>>16)], &rows[uint16(filled>>32)], &rows[uint16(filled>>48)]
	for i := range t.all {
		t.all[i] = rectify(e0[i] + e1[i] + e2[i] + e3[i])
		t.odd[i] = t.all[i] >> 16 & evenLanes
	}
	var excess uint64
	for i := range changes {
		was, is := changes[i].Before.Shapes+b.offsets, changes[i].After.Shapes+b.offsets
		if was == is {
			continue
		}
		// Only one of the four lines has changed. Turn it to the front.
		shift := bits.TrailingZeros64(was^is) &^ 15
		was, is = bits.RotateLeft64(was, -shift), bits.RotateLeft64(is, -shift)
		t.replace(&rows[uint16(was>>16)], &rows[uint16(was>>32)], &rows[uint16(was>>48)], &rows[uint16(was)], &rows[uint16(is)])
		excess += 1<<15 | 1<<47
	}
	for i := range t.all {
		// Twice the excess vanishes in 16 bits.
		even, odd := t.all[i]-t.odd[i]<<16+excess, t.odd[i]+excess
		to, from := (*[lanes]int32)(after[lanes*i:]), (*[lanes]int32)(before[lanes*i:])
		to[0], to[1] = from[0]-int32(int16(even)), from[1]-int32(int16(odd))
		to[2], to[3] = from[2]-int32(int16(even>>32)), from[3]-int32(int16(odd>>32))
	}
}

func saturate(x int32) int16 { return int16(min(max(x, math.MinInt16), math.MaxInt16)) }

// add adds the matrix's outputs to s. After a ReLU many inputs are zero, and are skipped.
func (s *sums) add(m *matrix, in *Vector) {
	for i := range m {
		even, odd := int32(in[2*i]), int32(in[2*i+1])
		if even|odd == 0 {
			continue
		}
		for j := 0; j < Half; j += 4 {
			out, w := (*[4]int32)(s[j:]), (*[4][2]int16)(m[i][j:])
			out[0] += even*int32(w[0][0]) + odd*int32(w[0][1])
			out[1] += even*int32(w[1][0]) + odd*int32(w[1][1])
			out[2] += even*int32(w[2][0]) + odd*int32(w[2][1])
			out[3] += even*int32(w[3][0]) + odd*int32(w[3][1])
		}
	}
}

// narrow scales the sums down by a power of two, to no less than floor.
func (s *sums) narrow(bits int, floor int16) (out Vector) {
	for j, sum := range s {
		out[j] = max(saturate(sum>>bits), floor)
	}
	return out
}

func dot(a, b *Vector) (sum int32) {
	for i := range a {
		sum += int32(a[i]) * int32(b[i])
	}
	return sum
}

func valuePortable(hidden *Vector, acc []blockSum, h *Head) int32 {
	total := h.firstBias
	for i := range acc {
		for side := range h.first[i] {
			in := (*sums)(acc[i][side*Half:]).narrow(AccumulatorBits, math.MinInt16)
			total.addPacked(&h.packed.first[i][side], &in)
		}
	}
	first := total.narrow(WeightBits, 0)
	total = h.secondBias
	total.addPacked(&h.packed.second, &first)
	*hidden = total.narrow(WeightBits, 0)
	return dot(hidden, &h.value) + h.valueBias
}

// reversed puts two weights in a word, in the reverse order of the activations that they
// multiply. The upper half of such a product is the sum of both terms.
func reversed(first, second int16) int64 { return int64(first)<<32 + int64(second) }

// upper returns the upper half of a word whose lower half may be negative.
func upper(word int64) int32 { return int32((word + math.MaxInt32) >> 32) }

// A packedQuery holds a block's weights in the policy, reversed.
type packedQuery struct{ even, odd [Width / lanes]int64 }

// set fills one half of the query.
func (q *packedQuery) set(half int, w Vector) {
	for j := 0; j < Half; j += lanes {
		i := (half*Half + j) / lanes
		q.even[i], q.odd[i] = reversed(w[j], w[j+2]), reversed(w[j+1], w[j+3])
	}
}

// query returns one half of the weights of a block's channels in the policy.
func (q *queryLayer) query(half int, hidden *Vector) Vector {
	total := q.bias[half]
	total.add(&q.weights[half], hidden)
	return total.narrow(WeightBits, math.MinInt16)
}

// dot multiplies the query with the activations that four embeddings give.
func (q *packedQuery) dot(a, b, c, d *packedRow) (sum int32) {
	for i := range a {
		x := rectify(a[i] + b[i] + c[i] + d[i])
		sum += upper(int64(x&evenLanes)*q.even[i] + int64(x>>16&evenLanes)*q.odd[i])
	}
	return sum
}

// policyPortable adds one block's share of the policy to out.
func policyPortable(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector) {
	var query packedQuery
	for half := range q.weights {
		query.set(half, q.query(half, hidden))
	}
	rows := b.packed()
	for i, p := range moves {
		lines := cells[p%pattern.Points].Shapes + b.offsets
		sum := query.dot(&rows[uint16(lines)], &rows[uint16(lines>>16)], &rows[uint16(lines>>32)], &rows[uint16(lines>>48)])
		out[i] += sum >> (2*ActivationBits - PolicyBits)
	}
}
