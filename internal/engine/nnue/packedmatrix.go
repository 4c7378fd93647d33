package nnue

import "math"

// A packedMatrix holds the weights to two outputs in each word, so that one
// multiplication serves both. That is exact while the lower sum fits 32 bits.
type packedMatrix struct {
	// weights are by group of outputs, then by input. A group's sums stay in registers.
	weights [Half / groupSize][Half][groupSize / 2]int64
	// No sum can overflow while the inputs' magnitudes are below safeInput.
	safeInput int32
	plain     *matrix
}

const groupSize = 16

// packedLayers are a Head's layers as the portable kernel reads them.
type packedLayers struct {
	first  [][2]packedMatrix
	second packedMatrix
}

func (h *Head) pack(blocks int) {
	h.packed = &packedLayers{first: make([][2]packedMatrix, blocks)}
	for i := range blocks {
		for side := range h.first[i] {
			h.packed.first[i][side].pack(&h.first[i][side])
		}
	}
	h.packed.second.pack(&h.second)
}

func (p *packedMatrix) pack(m *matrix) {
	p.plain, p.safeInput = m, math.MaxInt32
	for out := range Half {
		norm := int32(1)
		for in := range Half {
			w := int32(m[in/2][out][in%2])
			p.weights[out/groupSize][in][out%groupSize/2] += int64(w) << (32 * (out % 2))
			norm += max(w, -w)
		}
		p.safeInput = min(p.safeInput, math.MaxInt32/norm)
	}
}

// addPacked is add in half the multiplications.
func (s *sums) addPacked(m *packedMatrix, in *Vector) {
	var magnitudes int16
	for _, x := range in {
		magnitudes |= x ^ x>>15
	}
	if int32(magnitudes) >= m.safeInput {
		s.add(m.plain, in)
		return
	}
	for group := range m.weights {
		var a, b, c, d, e, f, g, h int64
		for i := range in {
			x, w := int64(in[i]), &m.weights[group][i]
			a, b, c, d = a+x*w[0], b+x*w[1], c+x*w[2], d+x*w[3]
			e, f, g, h = e+x*w[4], f+x*w[5], g+x*w[6], h+x*w[7]
		}
		out := (*[groupSize]int32)(s[group*groupSize:])
		for j, both := range [...]int64{a, b, c, d, e, f, g, h} {
			out[2*j] += int32(both)
			out[2*j+1] += upper(both)
		}
	}
}
