package nnue

import (
	"math/bits"

	"inarow.example/inarow/internal/engine/pattern"
)

// The portable kernels of line pooling. They sum and rectify packed embeddings, as
// those in portable.go do, and skip the many pairs of channels that are off.

// cellWords is the length of the cells' channels in a packedRow.
const cellWords = Half / lanes

// gatesOf returns the gates in an embedding.
func (b *block) gatesOf(row uint16) *Vector { return (*Vector)(b.rows[row][Half:]) }

// gate returns what a pair of activations, in the lowest lanes, sends to line channel i.
func (gates *Vector) gate(i int, pair uint64) int32 {
	return int32(int16(pair))*int32(gates[2*i]) + int32(int16(pair>>16))*int32(gates[2*i+1])
}

func updatePooledPortable(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change) {
	rows, shapes, lines := b.packed(), filled.Before.Shapes+b.offsets, p.grid.LinesAt(filled.Point)
	var lost Vector
	for i := range cellWords {
		word := rectify(rows[uint16(shapes)][i] + rows[uint16(shapes>>16)][i] + rows[uint16(shapes>>32)][i] + rows[uint16(shapes>>48)][i])
		for lane := range lanes {
			lost[lanes*i+lane] = int16(word >> (16 * lane))
		}
		for shift := 0; shift < 64; shift += 16 {
			line, gates := &p.lines[uint16(lines>>shift)], b.gatesOf(uint16(shapes>>shift))
			line[2*i] -= gates.gate(2*i, word)
			line[2*i+1] -= gates.gate(2*i+1, word>>32)
		}
	}
	for i := range changes {
		p.change(&lost, b, rows, &changes[i])
	}
	for i, x := range &lost {
		after[i] = before[i] - int32(x)
	}
}

// change applies c to the cell's four lines, and adds what the cell's channels lose to lost.
func (p *pool) change(lost *Vector, b *block, rows []packedRow, c *pattern.Change) {
	// Only one of the four shapes has changed. Turn it to the front.
	was, is := c.Before.Shapes+b.offsets, c.After.Shapes+b.offsets
	shift := -(bits.TrailingZeros64(was^is) & 48)
	was, is = bits.RotateLeft64(was, shift), bits.RotateLeft64(is, shift)
	at := bits.RotateLeft64(p.grid.LinesAt(c.Point), shift)

	var before, after [len(lineSum{})]uint32 // pairs of activations
	var on uint32
	e0, e1, e2, e3, changed := &rows[uint16(was)], &rows[uint16(was>>16)], &rows[uint16(was>>32)], &rows[uint16(was>>48)], &rows[uint16(is)]
	for i := range cellWords {
		rest := e1[i] + e2[i] + e3[i]
		x, y := rectify(rest+e0[i]), rectify(rest+changed[i])
		before[2*i], before[2*i+1], after[2*i], after[2*i+1] = uint32(x), uint32(x>>32), uint32(y), uint32(y>>32)
		on |= (min(uint32(x|y), 1) | min(uint32((x|y)>>32), 1)<<1) << (2 * i)
	}
	l0, l1, l2, l3 := &p.lines[uint16(at)], &p.lines[uint16(at>>16)], &p.lines[uint16(at>>32)], &p.lines[uint16(at>>48)]
	g0, g1, g2, g3, g := b.gatesOf(uint16(was)), b.gatesOf(uint16(was>>16)), b.gatesOf(uint16(was>>32)), b.gatesOf(uint16(was>>48)), b.gatesOf(uint16(is))
	for ; on != 0; on &= on - 1 {
		i := bits.TrailingZeros32(on) % len(before)
		x, y := before[i], after[i]
		low, high := int32(uint16(y))-int32(uint16(x)), int32(y>>16)-int32(x>>16)
		lost[2*i], lost[2*i+1] = lost[2*i]-int16(low), lost[2*i+1]-int16(high)
		l0[i] += g.gate(i, uint64(y)) - g0.gate(i, uint64(x))
		l1[i] += low*int32(g1[2*i]) + high*int32(g1[2*i+1])
		l2[i] += low*int32(g2[2*i]) + high*int32(g2[2*i+1])
		l3[i] += low*int32(g3[2*i]) + high*int32(g3[2*i+1])
	}
}

// sumLinesPortable sets the lines' part of sum.
func sumLinesPortable(sum *blockSum, lines []lineSum) {
	for j := 0; j < len(lineSum{}); j += 4 {
		var a, b, c, d int32
		for i := range lines {
			x := (*[4]int32)(lines[i][j:])
			a, b, c, d = a+max(x[0], 0), b+max(x[1], 0), c+max(x[2], 0), d+max(x[3], 0)
		}
		*(*[4]int32)(sum[Half+j:]) = [4]int32{a >> ActivationBits, b >> ActivationBits, c >> ActivationBits, d >> ActivationBits}
	}
}

// policyPooledPortable adds one block's share of the policy to out.
func policyPooledPortable(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool) {
	var query packedQuery
	query.set(0, q.query(0, hidden))
	lineQuery := q.query(1, hidden)

	// A line's share is worked out when a move first needs it.
	var shares [mostLines]int32
	var known [mostLines]bool
	rows := b.packed()
	for i, move := range moves {
		shapes := cells[move%pattern.Points].Shapes + b.offsets
		sum := int32(query.dot(&rows[uint16(shapes)], &rows[uint16(shapes>>16)], &rows[uint16(shapes>>32)], &rows[uint16(shapes>>48)], cellWords)) << ActivationBits
		for at, dir := p.grid.LinesAt(move), 0; dir < 4; at, dir = at>>16, dir+1 {
			line := uint16(at)
			if !known[line] {
				shares[line], known[line] = p.lines[line].dot(&lineQuery), true
			}
			sum += shares[line]
		}
		out[i] += sum >> (3*ActivationBits - PolicyBits)
	}
}

// dot multiplies the line's activations with the start of query.
func (l *lineSum) dot(query *Vector) (sum int32) {
	for j, x := range l {
		sum += max(x, 0) * int32(query[j])
	}
	return sum
}
