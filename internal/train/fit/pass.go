package fit

import (
	"math"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/vec"
)

// The weight of each target's cross-entropy in the loss.
var (
	valueShares  = [valueTargets]float32{lambdaValue: 1, searchValue: 0.3, finalValue: 0.1}
	policyShares = [vec.Queries]float32{bestMove: 0.15, bestReply: 0.04, laterMove: 0.04}
)

// The search needs the policy most where the value is wrong: a move that it passes over there costs a result, and in a
// quiet position little. So the best move weighs more, the further the chance of winning proved to lie above the network's.
const quietEmphasis, emphasisPerGain, largestGain = 0.25, 10, 0.4

// gradientUnit is the whole number that stands for 1 in the embeddings' gradient.
const gradientUnit = 1 << 19

// A loss sums the errors over some samples.
type loss struct {
	total          float64 // what fitting lowers
	value, policy  float64 // squared error of the chance of winning, and cross-entropy of the best move
	samples, moves int
	hits           int // of the policy's favourite
}

func (l *loss) add(other loss) {
	l.total, l.value, l.policy = l.total+other.total, l.value+other.value, l.policy+other.policy
	l.samples, l.moves, l.hits = l.samples+other.samples, l.moves+other.moves, l.hits+other.hits
}

// A pass runs one sample at a time through a model, and back.
type pass struct {
	model *model
	// gradient is that of the embeddings, by block.
	gradient [][]vec.FixedRow

	boards        []vec.Board // the activations, by block
	sums, inputs  []vec.Row   // of the first layer before and after the scalers, by block
	queries       [][vec.Queries]vec.Row
	first, second vec.Row
	// The outputs' logits, and after that the loss's gradient at them.
	values [valueOutputs]float32
	logits vec.CellValues
	at     struct{ first, second, input, query vec.Row } // gradients
}

func newPass(m *model) *pass {
	p := &pass{model: m, sums: make([]vec.Row, m.Blocks()), inputs: make([]vec.Row, m.Blocks()), queries: make([][vec.Queries]vec.Row, m.Blocks())}
	for _, table := range m.embeddings {
		p.gradient = append(p.gradient, make([]vec.FixedRow, len(table)))
		p.boards = append(p.boards, vec.Board{Rows: make([]vec.Row, len(p.logits[0]))})
	}
	return p
}

// forward computes the logits.
func (p *pass) forward(s *sample) {
	h, n := p.model.heads[s.head], len(s.cells)
	p.first = h[firstBiasRow]
	for block := range p.boards {
		p.gather(s, block)
		p.inputs[block] = p.sums[block]
		p.model.scalers[block].apply(&p.inputs[block])
		vec.Dots(p.first[:], h.first(block), &p.inputs[block])
	}
	activate(&p.first)
	p.second, p.values = vec.Row{}, [valueOutputs]float32{}
	vec.Dots(p.second[:], h.second(), &p.first)
	activate(&p.second)
	vec.Dots(p.values[:], h.values(), &p.second)

	for q := range p.logits {
		bias := &p.model.heads[nnue.PlainHead][proximityRows+q]
		for i, steps := range s.steps {
			p.logits[q][i] = bias[steps[nnue.Mover]%half] + bias[half+steps[nnue.Opponent]%half]
		}
		for block := range p.queries {
			query := &p.queries[block][q]
			*query = vec.Row{}
			vec.Combine(query, p.second[:], h.query(block, q))
			vec.Dots(p.logits[q][:], p.boards[block].Rows[:n], query)
		}
	}
}

// emphasis returns the weight of the sample's best move. It follows from the value, which does not learn from it.
func (p *pass) emphasis(s *sample) float32 {
	gain := s.values[lambdaValue] - sigmoid(p.values[lambdaValue])
	return quietEmphasis + emphasisPerGain*min(max(gain, 0), largestGain)
}

// judge returns the loss, and turns the logits into its gradient at them.
func (p *pass) judge(s *sample, emphasis float32) loss {
	l, shares := p.judgeValues(s), policyShares
	shares[bestMove] *= emphasis
	for q := range p.logits {
		targets := s.moves[q].all()
		entropy, hit := softmax(p.logits[q][:len(s.cells)], s.bare, targets, shares[q])
		l.total += float64(shares[q]) * entropy
		if q == bestMove && len(targets) > 0 {
			l.policy, l.moves = entropy, 1
			if hit {
				l.hits = 1
			}
		}
	}
	return l
}

func (p *pass) judgeValues(s *sample) loss {
	if s.tactical {
		clear(p.values[:])
		return loss{}
	}
	l := loss{samples: 1}
	if swings := (*[nnue.Swings]float32)(p.values[valueTargets:]); p.model.Uncertainty {
		l.total = judgeSwings(swings, p.values[lambdaValue], s.score)
	} else {
		clear(swings[:])
	}
	for i, logit := range p.values[:valueTargets] {
		miss := sigmoid(logit) - s.values[i]
		l.total += float64(valueShares[i]) * (math.Log1p(math.Exp(float64(logit))) - float64(s.values[i]*logit))
		p.values[i] = valueShares[i] * miss
		if i == lambdaValue {
			l.value = float64(miss * miss)
		}
	}
	return l
}

// backward adds the heads' gradient to g, and the embeddings' to p.gradient.
func (p *pass) backward(s *sample, g *heads) {
	h, gh, at, n := p.model.heads[s.head], g[s.head], &p.at, len(s.cells)
	at.first, at.second = vec.Row{}, vec.Row{}
	vec.Outer(gh.values(), p.values[:], &p.second)
	vec.Combine(&at.second, p.values[:], h.values())
	for q := range p.logits {
		bias := &g[nnue.PlainHead][proximityRows+q]
		for i, steps := range s.steps {
			bias[steps[nnue.Mover]%half] += p.logits[q][i]
			bias[half+steps[nnue.Opponent]%half] += p.logits[q][i]
		}
		bias[0], bias[half] = 0, 0 // a far cell has no bias
		for block := range p.queries {
			at.query = vec.Row{}
			vec.Combine(&at.query, p.logits[q][:], p.boards[block].Rows[:n])
			vec.Outer(gh.query(block, q), p.second[:], &at.query)
			vec.Dots(at.second[:], h.query(block, q), &at.query)
			scale(&p.queries[block][q], gradientUnit)
		}
	}
	gate(&at.second, &p.second)
	vec.Outer(gh.second(), at.second[:], &p.first)
	vec.Combine(&at.first, at.second[:], h.second())
	gate(&at.first, &p.first)
	vec.Outer(gh[firstBiasRow:][:1], one, &at.first)
	for block := range p.gradient {
		vec.Outer(gh.first(block), at.first[:], &p.inputs[block])
		at.input = vec.Row{}
		vec.Combine(&at.input, at.first[:], h.first(block))
		for i, factor := range &p.model.scalers[block].factor {
			at.input[i] *= factor * (gradientUnit >> nnue.AccumulatorBits)
		}
		p.scatter(block, g[nnue.PlainHead].lineBias(block))
	}
}

// softmax turns logits into the gradient of share times their cross-entropy with
// the targets. There are also bare cells, whose logit is 0. It returns that
// cross-entropy, and whether the first target has the highest logit. The capacity
// of logits must reach a multiple of vec.Lanes.
func softmax(logits []float32, bare int, targets []uint16, share float32) (entropy float64, hit bool) {
	if len(targets) == 0 {
		clear(logits)
		return 0, false
	}
	var chosen float32
	for _, i := range targets {
		chosen += logits[i] / float32(len(targets))
	}
	first, padded := logits[targets[0]], logits[:len(logits)+-len(logits)&(vec.Lanes-1)]
	for i := len(logits); i < len(padded); i++ {
		padded[i] = -math.MaxFloat32
	}
	top, total := vec.Softmax(padded)
	total += float32(bare) * float32(math.Exp(float64(-top)))
	factor := share / total
	for i := range logits {
		logits[i] *= factor
	}
	for _, i := range targets {
		logits[i] -= share / float32(len(targets))
	}
	return math.Log(float64(total)) - float64(chosen-top), first == top
}

func scale(r *vec.Row, factor float32) {
	for i := range r {
		r[i] *= factor
	}
}

// activate makes a hidden layer of its sums: ReLU, without a branch, and the 1 after it.
func activate(r *vec.Row) {
	for i, x := range r[:half] {
		r[i] = math.Float32frombits(math.Float32bits(x) &^ uint32(int32(math.Float32bits(x))>>31))
	}
	r[half] = 1
}

// gate clears the gradient of the units that were off, and of all after the layer.
func gate(gradient, outputs *vec.Row) {
	for i, x := range outputs[:half] {
		on := uint32(-int32(math.Float32bits(x)) >> 31)
		gradient[i] = math.Float32frombits(math.Float32bits(gradient[i]) & on)
	}
	clear(gradient[half:])
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(float64(-x)))) }
