package fit

import (
	"math"
	"slices"

	"inarow.example/inarow/internal/engine/nnue"
)

// A converter copies one number between a model and fixed-point weights.
type converter struct {
	short func(x *float32, fixed *int16, bits int)
	long  func(x *float32, fixed *int32, bits int)
}

// weights returns the model in fixed point.
func (m *model) weights() *nnue.Weights {
	w := nnue.NewWeights(m.Architecture)
	folded := *m
	for kind, h := range m.heads {
		folded.heads[kind] = slices.Clone(h)
	}
	folded.heads.fold(m.scalers)
	folded.convert(w, converter{
		func(x *float32, fixed *int16, bits int) { *fixed = nnue.Fix16(*x, bits) },
		func(x *float32, fixed *int32, bits int) { *fixed = nnue.Fix(*x, bits) },
	})
	return w
}

// Late in a fit the embeddings are rounded to coarseBits binary places after each step,
// and the other weights make up for it. That nearly halves a compressed file.
const coarseFrom, coarseBits = 0.8, 5

func (m *model) coarsen() {
	const shifter = 3 << (22 - coarseBits) // adding it drops the lower bits of a float32
	for _, table := range m.embeddings {
		for i := range table {
			for j, x := range &table[i] {
				table[i][j] = float32(x+shifter) - shifter
			}
		}
	}
}

// load copies w, which may have fewer blocks or tables. Of an embedding it sets only the mover's half.
func (m *model) load(w *nnue.Weights) {
	m.convert(w, converter{
		func(x *float32, fixed *int16, bits int) { *x = float32(math.Ldexp(float64(*fixed), -bits)) },
		func(x *float32, fixed *int32, bits int) { *x = float32(math.Ldexp(float64(*fixed), -bits)) },
	})
}

// convert pairs each number of w with its place in the model.
func (m *model) convert(w *nnue.Weights, c converter) {
	for block := range w.Blocks {
		stored := w.Blocks[block].Embeddings
		for i := range m.embeddings[block] {
			c.vector(m.embeddings[block][i][:], stored[i%len(stored)][:], nnue.ActivationBits)
		}
		c.vector(m.heads[nnue.PlainHead].lineBias(block)[:], w.Blocks[block].LineBias[:], nnue.ActivationBits)
		for kind, h := range m.heads {
			c.blockHead(h, block, &w.Blocks[block].Heads[kind])
		}
	}
	for kind, h := range m.heads {
		stored := &w.Heads[kind]
		for j := range half {
			c.vector(h.second()[j][:], stored.Second[j][:], nnue.WeightBits)
			c.long(&h.second()[j][half], &stored.SecondBias[j], nnue.BiasBits)
			c.long(&h[firstBiasRow][j], &stored.FirstBias[j], nnue.BiasBits)
		}
		c.vector(h.values()[lambdaValue][:], stored.Value[:], nnue.WeightBits)
		c.long(&h.values()[lambdaValue][half], &stored.ValueBias, nnue.BiasBits)
		for i := range h.swings() {
			c.vector(h.swings()[i][:], w.Swings[kind][i].Weights[:], nnue.WeightBits)
			c.long(&h.swings()[i][half], &w.Swings[kind][i].Bias, nnue.BiasBits)
		}
	}
	for role := range w.Proximity {
		c.vector(halfOf(&m.heads[nnue.PlainHead][proximityRows+bestMove], role)[:], w.Proximity[role][:], nnue.PolicyBits)
	}
}

func (c converter) blockHead(h head, block int, stored *nnue.BlockHeadWeights) {
	query := h.query(block, bestMove)
	for role := range 2 {
		for out := range half {
			c.vector(h.first(block)[out][role*half:], stored.First[role][out][:], nnue.WeightBits)
			for in := range half {
				c.short(&query[in][role*half+out], &stored.Query[role][out][in], nnue.WeightBits)
			}
			c.long(&query[half][role*half+out], &stored.QueryBias[role][out], nnue.BiasBits)
		}
	}
}

func (c converter) vector(row []float32, stored []int16, bits int) {
	for i := range stored {
		c.short(&row[i], &stored[i], bits)
	}
}
