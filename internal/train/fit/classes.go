package fit

import (
	"cmp"
	"context"
	"slices"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/train/selfplay"
	"inarow.example/inarow/internal/train/vec"
)

// The class weights are a linear model: logistic regression for a position's
// value, and a softmax over its cells for the policy.

const (
	// classGames is plenty for a few hundred weights.
	classGames     = 12_000
	classChunk     = 2000
	classBatch     = 128
	classRate      = 0.01
	classValueRate = 0.05 // of classRate: a position's value sums hundreds of pairs
)

// pairWeights are one weight for each pair of classes.
type pairWeights [nnue.ClassPairs / half]vec.HalfRow

func (w *pairWeights) at(pair uint8) *float32 { return &w[pair/half][pair%half] }

// classModel holds the value, then the policy, each by role.
type classModel [2][2]pairWeights

const (
	valuePart = iota
	policyPart
)

type classFitter struct {
	weights, gradient, mean, square classModel
	classes                         [][2]pattern.Class // by row, then by role
	pairsOf                         [1 << 16][6]uint8
	cells                           [][2]*[6]uint8 // of one sample, by role
	logits                          []float32
}

// fitClasses fits the class weights to games in one pass. They serve other lengths
// of line, which no gate tests, so those of the starting network are kept.
func (f *fitter) fitClasses(ctx context.Context, games []selfplay.Game) (w nnue.ClassWeights, err error) {
	if f.model.Profiles {
		return w, nil // the network itself serves those
	}
	if f.classes != nil {
		return *f.classes, nil
	}
	in := f.model.Input()
	c := &classFitter{classes: make([][2]pattern.Class, in.Rows())}
	for s := range pattern.Shape(pattern.Shapes) {
		c.classes[in.Row(int(s))] = [2]pattern.Class{nnue.Mover: s.Class(pattern.Black), nnue.Opponent: s.Class(pattern.White)}
	}
	for lines := range c.pairsOf {
		c.pairsOf[lines] = nnue.Pairs(pattern.Lines(lines))
	}
	games = games[:min(len(games), classGames)]
	size := min(classChunk, len(games)/max(chunksOf(games), 1)+1)
	for start := 0; start < len(games); start += size {
		if err := cmp.Or(ctx.Err(), f.unpack(games[start:min(start+size, len(games))], wholeGames)); err != nil {
			return w, err
		}
		samples := slices.DeleteFunc(f.samples, func(s *sample) bool { return s.head != nnue.PlainHead })
		shuffle(samples, f.random)
		for batch := range slices.Chunk(samples, classBatch) {
			c.learn(batch, classRate*(1-float32(start)/float32(len(games))))
		}
	}
	for role := range w.Value {
		for pair := range nnue.ClassPairs {
			w.Value[role][pair] = nnue.Fix16(*c.weights[valuePart][role].at(uint8(pair)), nnue.WeightBits)
			w.Policy[role][pair] = nnue.Fix16(*c.weights[policyPart][role].at(uint8(pair)), nnue.WeightBits)
		}
	}
	return w, nil
}

func (c *classFitter) learn(batch []*sample, rate float32) {
	c.gradient = classModel{}
	for _, s := range batch {
		c.addGradient(s)
	}
	for part, rate := range [...]float32{valuePart: rate * classValueRate, policyPart: rate} {
		for role := range 2 {
			vec.Adam(c.weights[part][role][:], c.gradient[part][role][:], c.mean[part][role][:], c.square[part][role][:], adamStep(rate, 0))
			// Two short lines stay at zero: they are every cell of an empty board.
			*c.weights[part][role].at(0) = 0
		}
	}
}

func (c *classFitter) addGradient(s *sample) {
	c.cells, c.logits = c.cells[:0], c.logits[:0]
	var odds float32
	for _, rows := range s.cells {
		cell := [2]*[6]uint8{c.pairs(rows, nnue.Mover), c.pairs(rows, nnue.Opponent)}
		var logit float32
		for role, pairs := range cell {
			for _, pair := range pairs {
				odds, logit = odds+*c.weights[valuePart][role].at(pair), logit+*c.weights[policyPart][role].at(pair)
			}
		}
		c.cells, c.logits = append(c.cells, cell), append(c.logits, logit)
	}
	miss := sigmoid(odds) - s.values[lambdaValue]
	c.logits = slices.Grow(c.logits, vec.Lanes)
	softmax(c.logits, s.bare, s.moves[bestMove].all(), policyShares[bestMove])
	for i, cell := range c.cells {
		for role, pairs := range cell {
			for _, pair := range pairs {
				*c.gradient[valuePart][role].at(pair) += miss
				*c.gradient[policyPart][role].at(pair) += c.logits[i]
			}
		}
	}
}

func (c *classFitter) pairs(rows uint64, role int) *[6]uint8 {
	var lines pattern.Lines
	for dir := range 4 {
		lines |= pattern.Lines(c.classes[int(uint16(rows>>(16*dir)))%len(c.classes)][role]) << (4 * dir)
	}
	return &c.pairsOf[lines]
}
