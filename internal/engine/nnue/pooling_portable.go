package nnue

import (
	"math/bits"

	"inarow.example/inarow/internal/engine/memory"
	"inarow.example/inarow/internal/engine/pattern"
)

// The portable kernels of line pooling. They sum and rectify packed embeddings, as
// those in portable.go do, and gate both activations of a line channel in one multiplication.

// cellWords is the length of the cells' channels in a packedRow.
const cellWords = Half / lanes

// A pooledRow is an embedding as these kernels read it.
type pooledRow struct {
	// cells has the two channels that feed a line channel 32 bits apart.
	cells cellRow
	// gates has their gates likewise, in the reverse order.
	gates pairs
}

// A cellRow is the cells' channels of a pooledRow, or their activations.
type cellRow [cellWords]uint64

// pairs are two numbers for each line channel, the second shifted up by 32 bits.
type pairs [len(lineSum{})]int64

func packPooled(rows [][Width]int16) []pooledRow {
	packed := make([]pooledRow, len(rows))
	memory.UseHugePages(packed)
	for r := range rows {
		for i := range packed[r].gates {
			cells, gates := rows[r][2*i:], rows[r][Half+2*i:]
			packed[r].cells[i/2] |= (uint64(cells[0]+embeddingLimit) | uint64(cells[1]+embeddingLimit)<<32) << (16 * (i % 2))
			packed[r].gates[i] = reversed(gates[0], gates[1])
		}
	}
	return packed
}

// The loops below are functions of their own, with few pointers each, because the compiler then keeps them in registers.

// activate sets the activations of a cell whose line with the embedding was becomes is.
//
//go:noinline
func activate(out *[2]cellRow, a, b, c, was, is *cellRow) {
	for i := range a {
		rest := a[i] + b[i] + c[i]
		out[0][i] = rectify(rest + was[i])
		out[1][i] = rectify(rest + is[i])
	}
}

// replace takes from the line what the first activations sent through the gates was, and adds
// what the second send through is. It sets gained[0] to their difference, and adds that to gained[1].
//
//go:noinline
func (l *lineSum) replace(gained *[2]pairs, activations *[2]cellRow, was, is *pairs) {
	for i := 0; i < len(l)-1; i += 2 {
		before, after := activations[0][uint(i)/2%cellWords], activations[1][uint(i)/2%cellWords]
		x, y := int64(before&evenLanes), int64(after&evenLanes)
		l[i] += upper(y*is[i] - x*was[i])
		gained[0][i] = y - x
		gained[1][i] += y - x
		x, y = int64(before>>16&evenLanes), int64(after>>16&evenLanes)
		l[i+1] += upper(y*is[i+1] - x*was[i+1])
		gained[0][i+1] = y - x
		gained[1][i+1] += y - x
	}
}

// send adds to each of three lines what the activations send through its gates.
//
//go:noinline
func send(activations *pairs, a, b, c *lineSum, toA, toB, toC *pairs) {
	for i := 0; i < len(a)-1; i += 2 {
		x, y := activations[i], activations[i+1]
		a[i] += upper(x * toA[i])
		b[i] += upper(x * toB[i])
		c[i] += upper(x * toC[i])
		a[i+1] += upper(y * toA[i+1])
		b[i+1] += upper(y * toB[i+1])
		c[i+1] += upper(y * toC[i+1])
	}
}

func updatePooledPortable(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change) {
	var activations [2]cellRow
	var gained [2]pairs // by one cell, and by all
	rows := b.pooled()
	for i := range len(changes) + 1 {
		c := filled // it counts as a change that leaves no activation
		if i < len(changes) {
			c = &changes[i]
		}
		// Only one of the four shapes has changed. Turn it to the front.
		was, is := c.Before.Shapes+b.offsets, c.After.Shapes+b.offsets
		shift := -(bits.TrailingZeros64(was^is) & 48)
		was, is = bits.RotateLeft64(was, shift), bits.RotateLeft64(is, shift)
		at := bits.RotateLeft64(p.grid.LinesAt(c.Point), shift)

		e0, e1, e2, e3, changed := &rows[uint16(was)], &rows[uint16(was>>16)], &rows[uint16(was>>32)], &rows[uint16(was>>48)], &rows[uint16(is)]
		activate(&activations, &e1.cells, &e2.cells, &e3.cells, &e0.cells, &changed.cells)
		if c == filled {
			activations[1] = cellRow{}
		}
		p.lines[uint16(at)].replace(&gained, &activations, &e0.gates, &changed.gates)
		send(&gained[0], &p.lines[uint16(at>>16)], &p.lines[uint16(at>>32)], &p.lines[uint16(at>>48)], &e1.gates, &e2.gates, &e3.gates)
	}
	for i, pair := range &gained[1] {
		after[2*i], after[2*i+1] = before[2*i]-int32(-int16(pair)), before[2*i+1]-int32(-int16(upper(pair)))
	}
}

// sumLinesPortable sets the lines' part of sum: their sums, and their peaks.
func sumLinesPortable(sum *blockSum, lines []lineSum) {
	sums, peaks := sum[Half:], sum[Half+len(lineSum{}):]
	for j := 0; j < len(lineSum{}); j += 2 {
		var a, b, peakA, peakB int32
		for i := range lines {
			x := (*[2]int32)(lines[i][j:])
			a, b, peakA, peakB = a+max(x[0], 0), b+max(x[1], 0), max(peakA, x[0]), max(peakB, x[1])
		}
		sums[j], sums[j+1] = a>>ActivationBits, b>>ActivationBits
		peaks[j], peaks[j+1] = peakA>>(ActivationBits-PeakBits), peakB>>(ActivationBits-PeakBits)
	}
}

// policyPooledPortable adds one block's share of the policy to out.
func policyPooledPortable(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool) {
	var query pairs
	cellQuery, lineQuery := q.query(0, hidden), q.query(1, hidden)
	for i := range query {
		query[i] = reversed(cellQuery[2*i], cellQuery[2*i+1])
	}

	// A line's share is worked out when a move first needs it.
	var shares [mostLines]int32
	var known [mostLines]bool
	rows := b.pooled()
	for i, move := range moves {
		shapes := cells[move%pattern.Points].Shapes + b.offsets
		sum := query.dot(&rows[uint16(shapes)], &rows[uint16(shapes>>16)], &rows[uint16(shapes>>32)], &rows[uint16(shapes>>48)]) << ActivationBits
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

// dot multiplies the query with the activations that four embeddings give.
//
//go:noinline
func (q *pairs) dot(a, b, c, d *pooledRow) (sum int32) {
	for i := range cellWords {
		x := rectify(a.cells[i] + b.cells[i] + c.cells[i] + d.cells[i])
		sum += upper(int64(x&evenLanes)*q[2*i] + int64(x>>16&evenLanes)*q[2*i+1])
	}
	return sum
}
