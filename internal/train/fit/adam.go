package fit

import (
	"math"
	"unsafe"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/vec"
)

// All but the plain head's layers learn by AdamW (Loshchilov and Hutter 2019).
const (
	beta1, beta2 = 0.9, 0.995
	// The rate rises over this many steps, or over this share of a shorter fit.
	warmUpSteps, warmUpShare = 200, 0.15

	// A part that most shapes have moves a whole channel at once. At the full rate a third of them would go dark for good.
	commonShare, broadShare = 0.04, 0.2
	// The parts that only one shape or only renju uses learn at a share of the rate too, and decay faster.
	privateShare, renjuShare  = 0.5, 0.2
	sharedDecay, privateDecay = 0.01, 0.15
)

// partRates give the share of the rate and the decay of each kind of part, up to where it ends.
var partRates = [...]struct {
	end          int
	share, decay float32
}{
	{ownClassParts, commonShare, sharedDecay},
	{classPairParts, broadShare, sharedDecay},
	{halfParts, 1, sharedDecay},
	{privateParts, broadShare, sharedDecay},
	{math.MaxInt, privateShare, privateDecay},
}

type optimiser struct {
	mean, square *parameters
	steps        int
}

func adamStep(rate, decay float32) *vec.AdamStep {
	return &vec.AdamStep{MeanShare: 1 - beta1, SquareShare: 1 - beta2, Rate: rate, Decay: decay, Epsilon: 1e-2, Tiny: 1e-12}
}

// step updates p. The rate rises to about the given one, and falls to nothing as done nears 1.
func (o *optimiser) step(p, gradient *parameters, rate, done float32) {
	o.steps++
	rate *= (1 - done) * min(1, max(float32(o.steps)/warmUpSteps, done/warmUpShare))
	unbias := float32(math.Sqrt(1-math.Pow(beta2, float64(o.steps))) / (1 - math.Pow(beta1, float64(o.steps))))
	update := func(share, decay float32, rows func(*parameters) []vec.HalfRow) {
		vec.Adam(rows(p), rows(gradient), rows(o.mean), rows(o.square), adamStep(share*rate*unbias, share*rate*decay))
	}
	for block, parts := range p.parts {
		start := 0
		for _, r := range partRates {
			end := min(r.end, len(parts))
			update(r.share, r.decay, func(p *parameters) []vec.HalfRow { return p.parts[block][start:end] })
			start = end
		}
	}
	for kind := nnue.PlainHead + 1; kind < nnue.HeadKinds; kind++ {
		update(renjuShare, privateDecay, func(p *parameters) []vec.HalfRow { return p.heads[kind].halves() })
	}

	layer := func(rows func(head) []vec.Row) {
		muon(rows(p.heads[nnue.PlainHead]), rows(gradient.heads[nnue.PlainHead]), rows(o.mean.heads[nnue.PlainHead]), rate)
	}
	update(1, sharedDecay, func(p *parameters) []vec.HalfRow { return p.heads[nnue.PlainHead][valueRows:blockRows].halves() })
	layer(head.second)
	for block := range p.parts {
		layer(func(h head) []vec.Row { return h.first(block) })
		for q := range vec.Queries {
			layer(func(h head) []vec.Row { return h.query(block, q) })
		}
		update(1, sharedDecay, func(p *parameters) []vec.HalfRow { return p.heads[nnue.PlainHead].lineBiasRow(block).halves() })
	}
}

// halves views each row as two.
func (h head) halves() []vec.HalfRow { return unsafe.Slice(halfOf(&h[0], 0), 2*len(h)) }
