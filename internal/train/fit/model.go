package fit

import (
	"slices"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/vec"
)

// The network of package nnue in floating point, with the auxiliary outputs.

const half = nnue.Half

// A head is rows of weights, or of their gradient. A hidden layer fills the first
// half of a row and has a 1 after it, so that the next layer's bias is one more weight.
type head []vec.Row

// Where the parts of a head start. The layers that touch a block come last, block by block.
const (
	secondRows    = 0 // one for each output
	valueRows     = secondRows + half
	firstBiasRow  = valueRows + valueOutputs
	proximityRows = firstBiasRow + 1 // one for each query, with a half for each role
	blockRows     = proximityRows + vec.Queries

	queryInputs  = half + 1
	rowsPerBlock = half + vec.Queries*queryInputs + 1
)

func newHead(blocks int) head { return make(head, blockRows+blocks*rowsPerBlock) }

func (h head) second() []vec.Row { return h[secondRows:][:half] }

// values returns a row for each of the valueTargets, and then those of swings.
func (h head) values() []vec.Row { return h[valueRows:][:valueOutputs] }
func (h head) swings() []vec.Row { return h.values()[valueTargets:] }

// first returns a row for each output of the first layer.
func (h head) first(block int) []vec.Row { return h[blockRows+block*rowsPerBlock:][:half] }

// ignorePeaks clears the weights that read the peaks. In a network without peaks they hold noise.
func (h head) ignorePeaks(block int) {
	for out := range half {
		for role := range 2 {
			clear(halfOf(&h.first(block)[out], role)[nnue.FirstPeak:])
		}
	}
}

// query returns a row for each input of a query's layer.
func (h head) query(block, q int) []vec.Row {
	return h[blockRows+block*rowsPerBlock+half+q*queryInputs:][:queryInputs]
}

// lineBias returns that of a block with line pooling. Only the plain head has one, which serves all.
func (h head) lineBias(block int) *[nnue.LineChannels]float32 {
	return (*[nnue.LineChannels]float32)(h.lineBiasRow(block)[0][:])
}

func (h head) lineBiasRow(block int) head { return h[blockRows+(block+1)*rowsPerBlock-1:][:1] }

func (h head) add(other head) {
	for i := range h {
		vec.Outer(h[i:i+1], one, &other[i])
	}
}

var one = []float32{1}

type heads [nnue.HeadKinds]head

func newHeads(blocks int) (all heads) {
	for kind := range all {
		all[kind] = newHead(blocks)
	}
	return all
}

// A model is the weights of a network.
type model struct {
	nnue.Architecture
	// embeddings are by block. A row holds the channels of the side to move, and then the opponent's.
	embeddings [][]vec.Row
	heads      heads
	// scalers standardise what the first layers read, by block.
	scalers []scaler
}

func newModel(a nnue.Architecture) *model {
	m := &model{Architecture: a, heads: newHeads(a.Blocks()), scalers: slices.Repeat([]scaler{identity()}, a.Blocks())}
	for range a.Blocks() {
		m.embeddings = append(m.embeddings, make([]vec.Row, a.Tables()*a.Input().Rows()))
	}
	return m
}

// cellChannels returns how many of one side's channels in an embedding are summed and rectified.
func (m *model) cellChannels() int {
	if m.Pooled {
		return nnue.CellChannels
	}
	return half
}

func halfOf(row *vec.Row, role int) *vec.HalfRow { return (*vec.HalfRow)(row[role*half:]) }
