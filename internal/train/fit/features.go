package fit

import (
	"slices"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/vec"
)

// The part of a pass that lies between the embeddings and the heads.

// gather sets a block's features of each cell, and their sum.
func (p *pass) gather(s *sample, block int) {
	b, sum, table := &p.boards[block], &p.sums[block], p.model.embeddings[block]
	b.Cells, *sum = s.cells, vec.Row{}
	if p.model.Pooled {
		startLines(b, s, p.model.heads[nnue.PlainHead].lineBias(block))
		vec.GatherPooled(b, sum, table)
		vec.Spread(b, sum)
	} else {
		vec.Gather(b.Rows[:len(b.Cells)], sum, table, b.Cells)
	}
	scale(sum, 1.0/(1<<nnue.AccumulatorBits))
}

// startLines gives b the lines of the sample's board, each at the bias.
func startLines(b *vec.Board, s *sample, bias *[nnue.LineChannels]float32) {
	const silent = -1e9
	b.Through = b.Through[:0]
	for _, point := range s.points {
		b.Through = append(b.Through, s.grid.LinesAt(point))
	}
	n := s.grid.Lines
	b.Lines, b.Gradient = slices.Grow(b.Lines[:0], n)[:n], slices.Grow(b.Gradient[:0], n)[:n]
	start := vec.Line{*bias, *bias}
	for i := range b.Lines {
		b.Lines[i] = start
	}
	for i := range bias {
		b.Lines[nnue.ShortLine][nnue.Mover][i], b.Lines[nnue.ShortLine][nnue.Opponent][i] = silent, silent
	}
}

// scatter is the gradient of gather. It adds to that of the embeddings, and to lineBias.
func (p *pass) scatter(block int, lineBias *[nnue.LineChannels]float32) {
	b, common, queries := &p.boards[block], &p.at.input, &p.queries[block]
	if !p.model.Pooled {
		vec.Scatter(p.gradient[block], b.Cells, b.Rows[:len(b.Cells)], common, &p.logits, queries)
		return
	}
	var bias vec.Line
	vec.Unspread(b, &bias, common, &p.logits, queries)
	vec.ScatterPooled(b, p.gradient[block], p.model.embeddings[block], common, &p.logits, queries)
	for i := range lineBias {
		lineBias[i] += (bias[nnue.Mover][i] + bias[nnue.Opponent][i]) / gradientUnit
	}
}
