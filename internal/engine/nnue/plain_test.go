package nnue

import (
	"math"

	"inarow.example/inarow/internal/engine/pattern"
)

// The plain kernels define what all others compute. Sums wrap at the width of their type.
var plainKernels = kernelSet{"plain", updatePlain, valuePlain, policyPlain, updatePooledPlain, sumLinesPlain, policyPooledPlain}

func (block *block) activate(shapes uint64) (sum [Width]int16) {
	e, shapes := block.rows, shapes+block.offsets
	a, b, c, d := &e[uint16(shapes)], &e[uint16(shapes>>16)], &e[uint16(shapes>>32)], &e[uint16(shapes>>48)]
	for i := range sum {
		sum[i] = max(a[i]+b[i]+c[i]+d[i], 0)
	}
	return sum
}

func updatePlain(after, before *blockSum, b *block, filled uint64, changes []pattern.Change) {
	lost := b.activate(filled)
	for c := range changes {
		was, is := b.activate(changes[c].Before.Shapes), b.activate(changes[c].After.Shapes)
		for i := range lost {
			lost[i] += was[i] - is[i]
		}
	}
	for i := range after {
		after[i] = before[i] - int32(lost[i])
	}
}

// addPlain returns s with the matrix's outputs added.
func (s sums) addPlain(m *matrix, in *Vector) sums {
	for i := range m {
		even, odd, row := int32(in[2*i]), int32(in[2*i+1]), &m[i]
		for j := range s {
			s[j] += even*int32(row[j][0]) + odd*int32(row[j][1])
		}
	}
	return s
}

func valuePlain(hidden *Vector, acc []blockSum, h *Head) int32 {
	total := h.firstBias
	for i := range acc {
		for side := range h.first[i] {
			in := (*sums)(acc[i][side*Half:]).narrow(AccumulatorBits, math.MinInt16)
			total = total.addPlain(&h.first[i][side], &in)
		}
	}
	first := total.narrow(WeightBits, 0)
	total = h.secondBias.addPlain(&h.second, &first)
	*hidden = total.narrow(WeightBits, 0)
	return dot(hidden, &h.value) + h.valueBias
}

func (q *queryLayer) queryPlain(hidden *Vector) (query [2]Vector) {
	for half := range query {
		total := q.bias[half].addPlain(&q.weights[half], hidden)
		query[half] = total.narrow(WeightBits, math.MinInt16)
	}
	return query
}

// policyPlain adds one block's share of the policy to out.
func policyPlain(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector) {
	query := q.queryPlain(hidden)
	for i, p := range moves {
		a := b.activate(cells[p].Shapes)
		out[i] += (dot((*Vector)(a[:]), &query[0]) + dot((*Vector)(a[Half:]), &query[1])) >> (2*ActivationBits - PolicyBits)
	}
}

// sendPlain adds a cell's activations to gained and to its lines, with a sign.
func (p *pool) sendPlain(gained *Vector, b *block, point pattern.Point, shapes uint64, sign int16) {
	activations := b.activate(shapes)
	for i, x := range activations[:Half] {
		gained[i] += sign * x
		for shift := 0; shift < 64; shift += 16 {
			gate := b.rows[uint16((shapes+b.offsets)>>shift)][Half+i]
			p.lines[uint16(p.grid.LinesAt(point)>>shift)][i/2] += int32(sign*x) * int32(gate)
		}
	}
}

func updatePooledPlain(after, before *blockSum, b *block, p *pool, filled *pattern.Change, changes []pattern.Change) {
	var gained Vector
	p.sendPlain(&gained, b, filled.Point, filled.Before.Shapes, -1)
	for _, c := range changes {
		p.sendPlain(&gained, b, c.Point, c.Before.Shapes, -1)
		p.sendPlain(&gained, b, c.Point, c.After.Shapes, +1)
	}
	for i, x := range gained {
		after[i] = before[i] - int32(-x)
	}
}

func sumLinesPlain(sum *blockSum, lines []lineSum) {
	for j := range lines[0] {
		var total, peak int32
		for i := range lines {
			total, peak = total+max(lines[i][j], 0), max(peak, lines[i][j])
		}
		sum[Half+j], sum[Half+2*LineChannels+j] = total>>ActivationBits, peak>>(ActivationBits-PeakBits)
	}
}

func policyPooledPlain(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, b *block, q *queryLayer, hidden *Vector, p *pool) {
	query := q.queryPlain(hidden)
	for i, move := range moves {
		a := b.activate(cells[move].Shapes)
		sum := dot((*Vector)(a[:]), &query[0]) << ActivationBits
		for shift := 0; shift < 64; shift += 16 {
			for j, x := range p.lines[uint16(p.grid.LinesAt(move)>>shift)] {
				sum += max(x, 0) * int32(query[1][j])
			}
		}
		out[i] += sum >> (3*ActivationBits - PolicyBits)
	}
}
