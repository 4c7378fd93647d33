package nnue

import (
	"slices"
	"unsafe"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/geometry"
)

// Line pooling lets a network see that two cells are on one line, as the moves of
// an attack are. Each cell sends its activations along its four lines, times gates
// that depend on what it sees along each. Every line of the board sums what it
// gets, and rectifies that. The value then reads the sum over the lines beside
// that over the cells, and a cell's policy also reads its own four lines. A sum cannot
// tell one strong line from several weak ones, so a head may also read the peak: the greatest.
//
// Of one side's channels in a pooled block, the first CellChannels are the cell's.
// In an embedding the rest are their gates. Among the features that the heads read,
// the lines' sums follow, and then their peaks. Cell channels i and i+LineChannels
// feed line channel i.
const (
	CellChannels = Half / 2
	LineChannels = CellChannels / 2
	FirstPeak    = CellChannels + LineChannels
	// PeakBits multiplies a peak by a power of two, to bring it near the size of a sum.
	PeakBits = 2
)

// A lineSum is what one line of the board has got for both sides, on top of its bias.
// It has twice ActivationBits binary places.
type lineSum [2 * LineChannels]int32

const (
	lineSize = int(unsafe.Sizeof(lineSum{}))
	// mostLines bounds those of any board.
	mostLines = 6*game.MaxSize + LineGroup
	// LineGroup is how many lines the kernels sum at a time.
	LineGroup = 4
	// ShortLine stands for every line that is too short for a win. Its bias keeps it silent.
	ShortLine, shortLineBias = 0, -1 << 30
)

// A Grid numbers the lines of a board.
type Grid struct {
	// offsets holds the places in memory of a point's four lines, in the order of its shapes.
	offsets [pattern.Points]uint64
	rules   game.Rules
	// Lines is their count, rounded up to a multiple of LineGroup.
	Lines int
}

// NewGrid returns the grid of the board that has these rules.
func NewGrid(rules game.Rules) *Grid {
	g, board := &Grid{rules: rules, Lines: ShortLine + 1}, geometry.Grid{Width: rules.Width, Height: rules.Height}
	for dir, d := range geometry.Directions {
		for line := range board.Lines(d) {
			if line.Len < rules.K {
				continue
			}
			for i := range line.Len {
				g.offsets[pattern.PointAt(game.Cell(line.At(i)))] |= uint64(g.Lines*lineSize) << (16 * dir)
			}
			g.Lines++
		}
	}
	g.Lines += -g.Lines & (LineGroup - 1)
	return g
}

// LinesAt returns the numbers of a point's four lines, in 16 bits each.
func (g *Grid) LinesAt(p pattern.Point) uint64 { return g.offsets[p%pattern.Points] / uint64(lineSize) }

// A pool holds the sums of all lines, for one block.
type pool struct {
	lines []lineSum
	grid  *Grid
}

// fit makes room for the lines of a grid.
func (p *pool) fit(g *Grid) {
	if p.grid != g {
		p.lines, p.grid = slices.Grow(p.lines[:0], g.Lines)[:g.Lines], g
	}
}

// clear empties every line of the board that has these rules.
func (p *pool) clear(rules game.Rules) {
	if p.grid == nil || p.grid.rules != rules {
		p.fit(NewGrid(rules))
	}
	clear(p.lines)
}

// takeFrom replaces each line's sum with the bias less that sum.
func (p *pool) takeFrom(bias *lineSum) {
	for i := range p.lines {
		for j, sum := range &p.lines[i] {
			p.lines[i][j] = bias[j] - sum
		}
	}
	for j := range bias {
		p.lines[ShortLine][j] += shortLineBias
	}
}

// embeddingLane returns the place in a block's row of one side's channel. Line
// pooling has the cells' channels first, with those that feed one line side by side.
func (a Architecture) embeddingLane(side pattern.Side, channel int) int {
	if !a.Pooled {
		return int(side)*Half + channel
	}
	i := channel % CellChannels
	return channel/CellChannels*Half + int(side)*CellChannels + 2*(i%LineChannels) + i/LineChannels
}

// features returns how many of one side's channels in a block the heads read.
func (a Architecture) features() int {
	if a.Pooled && !a.Peaks {
		return FirstPeak
	}
	return Half
}

// featureLane is embeddingLane for a block's sum, and for a query.
func (a Architecture) featureLane(side pattern.Side, channel int) int {
	if !a.Pooled || channel < CellChannels {
		return a.embeddingLane(side, channel)
	}
	i := channel - CellChannels
	return Half + (i/LineChannels*2+int(side))*LineChannels + i%LineChannels
}
