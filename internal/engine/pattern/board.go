// Package pattern keeps, for every empty cell, direction and side, the class of
// line that a stone there would make, and the threat that the four make together.
//
// A move updates only the empty cells on its own lines, so its cost does not
// depend on the size of the board. It logs each change, which both undoes the
// move and lets an evaluator catch up later.
package pattern

import (
	"math/bits"

	"inarow.example/inarow/game"
)

// A Board is a position prepared for search. The zero value is ready for Load.
type Board struct {
	// Profiles makes the next Load keep profiles, for a network that reads them. A move then changes more cells.
	Profiles bool

	cells [Points]Cell // zero where there is a stone
	lines [directions][maxLines]bitLine

	rules     game.Rules
	lineRules [2]lineRule
	reach     int
	inReach   uint64      // the neighbours within reach, a bit for each neighbourIndex
	classes   *classTable // for short lines
	lineCache *lineCache  // for long ones, and for profiles
	threats   [2]*threatTable

	turn        Side
	empties     int
	now         snapshot
	moves       []move
	changes     []Change
	threatCells []Point // one list a move, end to end, of the cells that hold a threat
	tiles       []tile  // room for AppendPromising
}

// A snapshot is the part of a position that Undo restores by copying.
type snapshot struct {
	hash        uint64
	threatStart int
	last        LastMoves
	threats     uint16 // the union over all cells, laid out as in a Cell
}

type move struct {
	before      snapshot
	filled      Change
	changeStart int
	threatEnd   int
	side        Side
}

// A Change is what one move did to one empty cell. After still has the threats of Before.
type Change struct {
	Before, After Cell
	Point         Point
}

// Load sets the board to the position of g, computing everything afresh.
func (b *Board) Load(g *game.Board) {
	b.setRules(g.Rules())
	b.cells, b.lines = [Points]Cell{}, [directions][maxLines]bitLine{}
	b.moves, b.changes, b.threatCells = b.moves[:0], b.changes[:0], b.threatCells[:0]
	b.turn, b.empties = SideOf(g.Turn()), 0
	b.now = snapshot{hash: rulesKey(b.rules) ^ turnKey*uint64(b.turn), last: LastMoves{NoPoint, NoPoint}}
	for _, c := range g.Moves() {
		b.now.last = LastMoves{b.now.last.Other, PointAt(c)}
	}
	for row := range b.rules.Height {
		for col := range b.rules.Width {
			c := game.Cell{Col: col, Row: row}
			b.loadPoint(PointAt(c), g.At(c))
		}
	}
	for p := range b.EmptyPoints {
		b.cells[p] = b.computeCell(p)
		if t := b.cells[p].threats(); t != 0 {
			b.threatCells = append(b.threatCells, p)
			b.now.threats |= t
		}
	}
}

func (b *Board) setRules(r game.Rules) {
	if r == b.rules && b.Profiles == (b.lineCache != nil && b.lineCache.profiles) {
		return
	}
	b.rules, b.reach, b.classes, b.lineCache = r, reachOf(r), nil, nil
	b.lineRules = [2]lineRule{lineRuleOf(r, Black), lineRuleOf(r, White)}
	if r.K == ShapeK || b.reach <= tableReach && !b.Profiles {
		const everyDirection = 0x0001_0001_0001_0001
		b.classes = classTableFor(r)
		b.inReach = (uint64(2)<<(2*b.reach) - 1) << (tableReach - b.reach) * everyDirection
	} else {
		b.lineCache = newLineCache(b.reach, b.Profiles)
	}
	b.threats = [2]*threatTable{plainThreats(), plainThreats()}
	if r.Rule == game.Renju {
		b.threats[Black] = foulThreats()
	}
}

func (b *Board) loadPoint(p Point, content game.Color) {
	for dir := range directions {
		line, bit := p.place(dir)
		b.lines[dir][line].setDigit(bit, int(content))
	}
	if content == game.Empty {
		b.empties++
	} else {
		b.now.hash ^= stoneKey(p, SideOf(content))
	}
}

// computeCell derives an empty cell from the stones alone.
func (b *Board) computeCell(p Point) (c Cell) {
	for dir := range directions {
		line, bit := p.place(dir)
		l := &b.lines[dir][line]
		if b.classes == nil {
			classes, profiles := b.describe(l, bit)
			c = c.withClasses(uint(dir), classes)
			c.Shapes |= uint64(profiles) << (16 * dir)
			continue
		}
		c.Shapes |= uint64(l.arm(bit, -1, b.reach)*Arms+l.arm(bit, +1, b.reach)) << (16 * dir)
		if b.reach == tableReach {
			c.state |= uint64(l.digit(bit-tableReach)<<2|l.digit(bit+tableReach)) << (rimShift + 4*dir)
		}
		c = c.withClasses(uint(dir), b.classes[c.tableIndex(uint(dir))])
	}
	b.setThreats(&c)
	return c
}

// Rules returns the rules of the loaded position.
func (b *Board) Rules() game.Rules { return b.rules }

// Turn returns the side to move.
func (b *Board) Turn() Side { return b.turn }

// Empties returns the number of empty cells.
func (b *Board) Empties() int { return b.empties }

// Hash identifies the rules, the stones and the side to move.
func (b *Board) Hash() uint64 { return b.now.hash }

// HashAfter returns the hash that playing p would give.
func (b *Board) HashAfter(p Point) uint64 { return b.now.hash ^ turnKey ^ stoneKey(p, b.turn) }

// At returns what is known about p, which is nothing unless p is empty.
func (b *Board) At(p Point) Cell { return b.cells[p%Points] }

// Cells returns the cells by Point, for reading.
func (b *Board) Cells() *[Points]Cell { return &b.cells }

// IsEmpty reports whether p is an empty point of the board.
func (b *Board) IsEmpty(p Point) bool { return b.freeRow(p.row())>>p.col()&1 != 0 }

// freeRow returns the empty cells of a row, with column 0 in bit 0.
func (b *Board) freeRow(row int) uint64 { return b.lines[0][row].free >> margin }

// EmptyPoints iterates over the empty points, row by row.
func (b *Board) EmptyPoints(yield func(Point) bool) {
	for row := range b.rules.Height {
		for free := b.freeRow(row); free != 0; free &= free - 1 {
			if !yield(Point(row*stride + bits.TrailingZeros64(free))) {
				return
			}
		}
	}
}

// Threats returns the set of threats that side s could make somewhere.
func (b *Board) Threats(s Side) Threat { return Threat(b.now.threats >> (8 * (s & 1))) }

// ThreatCells returns the cells on which either side has a Threat. The list stays valid
// until the move that led to this position is undone.
func (b *Board) ThreatCells() []Point { return b.threatCells[b.now.threatStart:] }

// Find returns a point where side s has one of the threats in set, or NoPoint.
func (b *Board) Find(s Side, set Threat) Point {
	for _, p := range b.ThreatCells() {
		if b.At(p).Threat(s)&set != 0 {
			return p
		}
	}
	return NoPoint
}

// LastMoves are the two moves that led to a position: that of the side to move,
// and the reply. One that was never made is NoPoint.
type LastMoves struct{ Own, Other Point }

// LastMoves returns the moves that led to the position, even before Load.
func (b *Board) LastMoves() LastMoves { return b.now.last }

// Ply returns the number of moves played since Load.
func (b *Board) Ply() int { return len(b.moves) }

// HashBefore returns the hash of the position in which move number ply, from 0, was played.
func (b *Board) HashBefore(ply int) uint64 { return b.moves[ply].before.hash }

// Effect returns the cell that move number ply filled, and the changes that it made to others.
func (b *Board) Effect(ply int) (filled *Change, changes []Change) {
	end := len(b.changes)
	if ply+1 < len(b.moves) {
		end = b.moves[ply+1].changeStart
	}
	return &b.moves[ply].filled, b.changes[b.moves[ply].changeStart:end]
}
