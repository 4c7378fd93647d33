package vec

import "inarow.example/inarow/internal/engine/nnue"

// The kernels of line pooling, which package nnue describes. In each half of a Row,
// the gates of an embedding, or the line channels of features, start at cellChannels. The peaks follow those.

const cellChannels, lineChannels = nnue.CellChannels, nnue.LineChannels

// A Line is one value for each line channel, by role.
type Line [2][lineChannels]float32

// A Board is the cells of a position, with the lines that pool them.
type Board struct {
	// Cells numbers each cell's four rows of the table, and Through its four Lines, in 16 bits each.
	Cells, Through []uint64
	// Rows are the cells' features.
	Rows []Row
	// Lines are their activations, and Gradient is at those.
	Lines, Gradient []Line
	// Peaks are the greatest of those activations.
	Peaks Line
}

// GatherPooled sets each cell's own channels in b.Rows, and adds them to total and, through their gates, to b.Lines.
func GatherPooled(b *Board, total *Row, table []Row) { kernels.gatherPooled(b, total, table) }

// PeakFactor multiplies a peak among the features.
const PeakFactor = 1 << nnue.PeakBits

// Spread rectifies b.Lines, and adds them and their peaks to total. It sets each cell's line channels to the sum of its four lines.
func Spread(b *Board, total *Row) { kernels.spread(b, total) }

// Unspread is the gradient of Spread, from that of the features as [Scatter] takes it.
// It sets b.Gradient to that at the lines' sums, and adds all of those to bias. Of equal lines, the first counts as the peak.
func Unspread(b *Board, bias *Line, common *Row, scales *CellValues, queries *[Queries]Row) {
	kernels.unspread(b, bias, common, scales, queries)
}

// ScatterPooled is the gradient of GatherPooled at table, which it rounds and adds to gradient.
func ScatterPooled(b *Board, gradient []FixedRow, table []Row, common *Row, scales *CellValues, queries *[Queries]Row) {
	kernels.scatterPooled(b, gradient, table, common, scales, queries)
}

func gatherPooledPortable(b *Board, total *Row, table []Row) {
	for i, cell := range b.Cells {
		for role := range 2 {
			for j := range cellChannels {
				at, x := role*nnue.Half+j, float32(0)
				for dir := range 4 {
					x += table[field(cell, dir)][at]
				}
				x = max(x, 0)
				b.Rows[i][at], total[at] = x, total[at]+x
				for dir := range 4 {
					b.Lines[field(b.Through[i], dir)][role][j%lineChannels] += x * table[field(cell, dir)][at+cellChannels]
				}
			}
		}
	}
}

// eachLineChannel iterates over the places of the line channels in a Line and in a Row.
func eachLineChannel(do func(role, j, at int)) {
	for role := range 2 {
		for j := range lineChannels {
			do(role, j, role*nnue.Half+cellChannels+j)
		}
	}
}

func spreadPortable(b *Board, total *Row) {
	eachLineChannel(func(role, j, at int) {
		var peak float32
		for i := range b.Lines {
			b.Lines[i][role][j] = max(b.Lines[i][role][j], 0)
			total[at] += b.Lines[i][role][j]
			peak = max(peak, b.Lines[i][role][j])
		}
		b.Peaks[role][j] = peak
		total[at+lineChannels] += PeakFactor * peak
		for i := range b.Cells {
			b.Rows[i][at] = 0
			for dir := range 4 {
				b.Rows[i][at] += b.Lines[field(b.Through[i], dir)][role][j]
			}
		}
	})
}

func unspreadPortable(b *Board, bias *Line, common *Row, scales *CellValues, queries *[Queries]Row) {
	eachLineChannel(func(role, j, at int) {
		atPeak := PeakFactor * common[at+lineChannels]
		for i := range b.Lines {
			b.Gradient[i][role][j] = common[at]
			if b.Lines[i][role][j] == b.Peaks[role][j] {
				b.Gradient[i][role][j] += atPeak
				atPeak = 0
			}
		}
		for i := range b.Cells {
			gradient := throughQueries(i, at, scales, queries)
			for dir := range 4 {
				b.Gradient[field(b.Through[i], dir)][role][j] += gradient
			}
		}
		for i := range b.Lines {
			if b.Lines[i][role][j] <= 0 {
				b.Gradient[i][role][j] = 0
			}
			bias[role][j] += b.Gradient[i][role][j]
		}
	})
}

func scatterPooledPortable(b *Board, gradient []FixedRow, table []Row, common *Row, scales *CellValues, queries *[Queries]Row) {
	for i, cell := range b.Cells {
		for role := range 2 {
			for j := range cellChannels {
				at := role*nnue.Half + j
				sum := common[at] + throughQueries(i, at, scales, queries)
				for dir := range 4 {
					atLine := b.Gradient[field(b.Through[i], dir)][role][j%lineChannels]
					sum += atLine * table[field(cell, dir)][at+cellChannels]
					gradient[field(cell, dir)][at+cellChannels] += whole(atLine * b.Rows[i][at])
				}
				for dir := 0; dir < 4 && b.Rows[i][at] > 0; dir++ {
					gradient[field(cell, dir)][at] += whole(sum)
				}
			}
		}
	}
}
