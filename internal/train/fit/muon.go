package fit

import (
	"math"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/vec"
)

// Muon (Jordan et al. 2024) moves a layer equally far in every direction that its
// gradient has, which suits small layers with correlated inputs better than Adam does.
const (
	muonMomentum, muonDecay = 0.95, 0.02
	// muonStep makes a step about as long as one of Adam's at the same rate.
	muonStep = 1.6
	// Each iteration grows a small singular value by half.
	orthogonalIterations = 13
)

// muon updates a layer and its momentum. It overwrites the gradient.
func muon(layer, gradient, momentum []vec.Row, rate float32) {
	for i := range layer {
		for j, g := range &gradient[i] {
			momentum[i][j] = muonMomentum*momentum[i][j] + g
			gradient[i][j] = muonMomentum*momentum[i][j] + g // looks ahead, after Nesterov
		}
	}
	orthogonalise(gradient)
	for i := range layer {
		for j, step := range &gradient[i] {
			layer[i][j] -= rate * muonStep * (step + muonDecay*layer[i][j])
		}
	}
}

// orthogonalise brings all singular values of x near 1, unless they are tiny, by the
// Newton–Schulz iteration x ← (3 − x·xᵀ)·x / 2. It takes up to nnue.Width rows.
func orthogonalise(x []vec.Row) {
	var squares [1]float32
	for i := range x {
		vec.Dots(squares[:], x[i:i+1], &x[i])
	}
	if squares[0] < 1e-20 {
		clear(x)
		return
	}
	for i := range x {
		scale(&x[i], float32(1/math.Sqrt(float64(squares[0]))))
	}
	next := make([]vec.Row, len(x))
	for range orthogonalIterations {
		for i := range x {
			var shares [nnue.Width]float32
			vec.Dots(shares[:], x, &x[i])
			shares[i] -= 3
			next[i] = vec.Row{}
			vec.Combine(&next[i], shares[:], x)
			scale(&next[i], -0.5)
		}
		copy(x, next)
	}
}
