package network

import (
	"math"

	"inarow.example/inarow/internal/pattern"
)

// The portable kernels define what the vector kernels compute. Sums wrap at the
// width of their type, as they do in the vector unit.

func activate(e *embeddings, shapes uint64) (sum Vector) {
	a, b, c, d := &e[uint16(shapes)], &e[uint16(shapes>>16)], &e[uint16(shapes>>32)], &e[uint16(shapes>>48)]
	for i := range sum {
		sum[i] = max(a[i]+b[i]+c[i]+d[i], 0)
	}
	return sum
}

func updatePortable(after, before *Pool, e *embeddings, filled uint64, changes []pattern.Change) {
	lost := activate(e, filled)
	for c := range changes {
		was, is := activate(e, changes[c].Before.Shapes), activate(e, changes[c].After.Shapes)
		for i := range lost {
			lost[i] += was[i] - is[i]
		}
	}
	for i := range after {
		after[i] = before[i] - int32(lost[i])
	}
}

func saturate(x int32) int16 { return int16(min(max(x, math.MinInt16), math.MaxInt16)) }

// apply returns the layer's outputs, none below floor.
func (l *layer) apply(in *Vector, floor int16) (out Vector) {
	sums := l.bias
	for i := range l.weights {
		even, odd, row := int32(in[2*i]), int32(in[2*i+1]), &l.weights[i]
		for j := range sums {
			sums[j] += even*int32(row[j][0]) + odd*int32(row[j][1])
		}
	}
	for j, sum := range sums {
		out[j] = max(saturate(sum>>weightBits), floor)
	}
	return out
}

func dot(a, b *Vector) (sum int32) {
	for i := range a {
		sum += int32(a[i]) * int32(b[i])
	}
	return sum
}

func valuePortable(hidden *Vector, pool *Pool, h *Head) int32 {
	var in Vector
	for i, sum := range pool {
		in[i] = saturate(sum >> PoolBits)
	}
	in = h.first.apply(&in, 0)
	*hidden = h.second.apply(&in, 0)
	return dot(hidden, &h.value) + h.valueBias
}

func prioritiesPortable(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, e *embeddings, policy *layer, hidden *Vector) {
	query := policy.apply(hidden, math.MinInt16)
	for i, p := range moves {
		activations := activate(e, cells[p].Shapes)
		out[i] = dot(&activations, &query) >> (2*activationBits - priorityBits)
	}
}
