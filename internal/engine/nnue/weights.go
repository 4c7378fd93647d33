package nnue

import (
	"math"
	"sync"

	"inarow.example/inarow/internal/engine/memory"
	"inarow.example/inarow/internal/engine/pattern"
)

// Weights are a network as it is stored and trained, in fixed point and without
// the copies that symmetry implies.
type Weights struct {
	Architecture
	// Rules names the rules of the games that it was fitted to.
	Rules  []string
	Blocks []BlockWeights
	Heads  [HeadKinds]HeadWeights
	// Swings are the outputs for uncertainty, by head.
	Swings [HeadKinds][Swings]Output
	// Proximity serves every head.
	Proximity ProximityWeights
	Classes   ClassWeights
}

// BlockWeights are all that belongs to one block of channels.
type BlockWeights struct {
	// Embeddings are one side's channels by the input's Row, for lines in which that
	// side is Black. The diagonals' table, if there is one, follows.
	Embeddings []Vector
	Heads      [HeadKinds]BlockHeadWeights
	// LineBias is where line pooling starts each line's sum. None is above zero, so that an empty line is silent.
	LineBias [LineChannels]int16
}

// The kinds of head.
const (
	PlainHead = iota
	RenjuBlackHead
	RenjuWhiteHead
	HeadKinds
)

// BlockHeadWeights are the layers of a head that touch a block, by the role of the side whose channels they touch.
type BlockHeadWeights struct {
	First     [2]Layer
	Query     [2]Layer
	QueryBias [2][Half]int32
}

// HeadWeights are the rest of a head.
type HeadWeights struct {
	Second                Layer
	FirstBias, SecondBias [Half]int32
	Value                 Vector
	ValueBias             int32
}

// A Layer is weights by output, then input.
type Layer [Half]Vector

// NewWeights returns a network of zeros.
func NewWeights(a Architecture) *Weights {
	w := &Weights{Architecture: a, Blocks: make([]BlockWeights, a.Blocks())}
	for i := range w.Blocks {
		w.Blocks[i].Embeddings = make([]Vector, a.Tables()*a.Input().Rows())
	}
	return w
}

// BiasBits is the fixed point of a bias.
const BiasBits = ActivationBits + WeightBits

// Fix converts x to a fixed point with so many binary places.
func Fix(x float32, bits int) int32 { return int32(math.Round(math.Ldexp(float64(x), bits))) }

// Fix16 is Fix, saturated to 16 bits.
func Fix16(x float32, bits int) int16 { return saturate(Fix(x, bits)) }

// Network lays the weights out for the kernels.
func (w *Weights) Network() *Network {
	n := &Network{Architecture: w.Architecture, proximity: w.Proximity.table(), classes: w.Classes}
	for i := range w.Blocks {
		n.blocks = append(n.blocks, newBlock(&w.Blocks[i], w.Architecture))
	}
	for _, mover := range [...]pattern.Side{pattern.Black, pattern.White} {
		w.layOut(&n.heads[0][mover], PlainHead, mover)
		w.layOut(&n.heads[1][mover], RenjuBlackHead+int(mover), mover)
	}
	return n
}

// layOutRows returns a block's embeddings as the kernels read them: both sides' channels for every line.
func layOutRows(w *BlockWeights, a Architecture) [][Width]int16 {
	// A side's lanes make two runs, and White's lie a fixed distance after Black's.
	const run = Half / 2
	type runs [2][run]int16
	second, white := a.embeddingLane(pattern.Black, run), a.embeddingLane(pattern.White, 0)
	var lanes [run]int
	for i := range lanes {
		lanes[i] = a.embeddingLane(pattern.Black, i)
	}
	in := a.Input()
	rows, ordered := make([][Width]int16, a.Tables()*in.Lines()), make([]runs, in.Rows())
	memory.UseHugePages(rows)
	for table := range a.Tables() {
		for row := range ordered {
			from, to := &w.Embeddings[table*in.Rows()+row], &ordered[row]
			for i, lane := range &lanes {
				to[0][lane], to[1][lane] = clampEmbedding(from[i]), clampEmbedding(from[run+i])
			}
		}
		to := rows[table*in.Lines():]
		for line := range in.Lines() {
			from, own, swapped := &ordered[in.Row(line)], to[line][:], to[in.Swapped(line)][white:]
			*(*[run]int16)(own), *(*[run]int16)(own[second:]) = from[0], from[1]
			*(*[run]int16)(swapped), *(*[run]int16)(swapped[second:]) = from[0], from[1]
		}
	}
	return rows
}

func clampEmbedding(x int16) int16 { return min(max(x, -embeddingLimit), embeddingLimit-1) }

func newBlock(w *BlockWeights, a Architecture) block {
	rows := layOutRows(w, a)
	b := block{rows: rows, offsets: DiagonalOffset((a.Tables() - 1) * a.Input().Lines()), packed: sync.OnceValue(func() []packedRow { return pack(rows) })}
	b.pooled = sync.OnceValue(func() []pooledRow { return packPooled(rows) })
	for i := range b.lineBias {
		b.lineBias[i] = int32(w.LineBias[i%LineChannels]) << ActivationBits
	}
	return b
}

// layOut builds the head of one side to move.
func (w *Weights) layOut(h *Head, kind int, mover pattern.Side) {
	from := &w.Heads[kind]
	h.swings = newSwingLayer(&w.Swings[kind])
	h.firstBias, h.secondBias, h.value, h.valueBias = from.FirstBias, from.SecondBias, from.Value, from.ValueBias
	for out := range Half {
		for in := range Half {
			h.second.set(in, out, from.Second[out][in])
		}
	}
	for i := range w.Blocks {
		from, query := &w.Blocks[i].Heads[kind], &h.queries[i]
		for role, side := range [...]pattern.Side{Mover: mover, Opponent: mover.Other()} {
			for channel := range w.features() {
				lane := w.featureLane(side, channel)
				half, at := lane/Half, lane%Half
				query.bias[half][at] = from.QueryBias[role][channel]
				if w.Pooled {
					query.bias[half][at] += 1 << WeightBits / 2 // rounds the query, whose error a line's large sums multiply
				}
				for unit := range Half {
					h.first[i][half].set(at, unit, from.First[role][unit][channel])
					query.weights[half].set(unit, at, from.Query[role][channel][unit])
				}
			}
		}
	}
	h.pack(len(w.Blocks))
}

func (m *matrix) set(in, out int, weight int16) { m[in/2][out][in%2] = weight }
