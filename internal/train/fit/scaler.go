package fit

import (
	"math"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/vec"
)

// The sums that the first layer reads are far from zero, and differ in size a
// hundredfold, which slows gradient descent. So the model reads them standardised
// by their running mean and variance. A stored network has that folded into its weights.

const (
	// leastVariance keeps a channel that is nearly always off from being blown up.
	leastVariance = 0.05
	// scalerRate is the share of a batch in the running figures, at the start of a fit.
	scalerRate = 0.3
)

// moments sum the inputs of some samples, and their squares.
type moments struct{ sum, squares vec.Row }

func (m *moments) add(in *vec.Row) {
	for i, x := range in {
		m.sum[i] += x
		m.squares[i] += x * x
	}
}

func (m *moments) merge(other *moments) {
	for i := range m.sum {
		m.sum[i] += other.sum[i]
		m.squares[i] += other.squares[i]
	}
}

// A scaler standardises one block's sums.
type scaler struct{ mean, variance, factor vec.Row }

func identity() (s scaler) {
	for i := range s.factor {
		s.factor[i] = 1
	}
	return s
}

// follow moves the scaler a share of the way to the moments of so many samples.
func (s *scaler) follow(m *moments, samples int, share float32) {
	for i := range s.mean {
		mean := m.sum[i] / float32(samples)
		s.mean[i] += share * (mean - s.mean[i])
		s.variance[i] += share * (max(m.squares[i]/float32(samples)-mean*mean, 0) - s.variance[i])
		s.factor[i] = float32(1 / math.Sqrt(float64(s.variance[i]+leastVariance)))
	}
}

func (s *scaler) apply(in *vec.Row) {
	for i, x := range in {
		in[i] = (x - s.mean[i]) * s.factor[i]
	}
}

// fold changes heads that read the scalers' outputs into ones that give the same from their inputs.
func (all heads) fold(scalers []scaler) {
	all.eachFirstWeight(scalers, func(weight, bias *float32, mean, factor float32) {
		*weight *= factor
		*bias -= *weight * mean
	})
}

// unfold is the inverse of fold.
func (all heads) unfold(scalers []scaler) {
	all.eachFirstWeight(scalers, func(weight, bias *float32, mean, factor float32) {
		*bias += *weight * mean
		*weight /= factor
	})
}

func (all heads) eachFirstWeight(scalers []scaler, do func(weight, bias *float32, mean, factor float32)) {
	for _, h := range all {
		for block := range scalers {
			for out := range half {
				for in := range nnue.Width {
					do(&h.first(block)[out][in], &h[firstBiasRow][out], scalers[block].mean[in], scalers[block].factor[in])
				}
			}
		}
	}
}
