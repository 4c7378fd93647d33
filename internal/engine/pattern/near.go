package pattern

import (
	"math/bits"
	"slices"
)

// smallBoard is the most cells that a board can have for all of them to count as near.
const smallBoard = 49

// A Vicinity says which points count as near a stone. On a small board all do.
type Vicinity uint8

// The vicinities.
const (
	// Wide is within two steps, or three along a line.
	Wide Vicinity = iota
	// Close is within two steps along a line. That includes every four, and every block of one.
	Close
)

// spread is the most rows by which a near point lies from a stone.
const spread = 3

// mark adds the vicinity of one row's stones to the rows around it.
func (v Vicinity) mark(rows *[2*spread + 1]uint64, stones uint64) {
	one, two, three := stones<<1|stones>>1, stones<<2|stones>>2, stones<<3|stones>>3
	own, first, second := one|two, stones|one, stones|two
	if v == Wide {
		own, first, second = own|three, first|two, second|one
		rows[0] |= stones | three
		rows[6] |= stones | three
	}
	rows[1] |= second
	rows[2] |= first
	rows[3] |= own
	rows[4] |= first
	rows[5] |= second
}

// AppendNear appends the empty points in the vicinity of a stone.
func (b *Board) AppendNear(moves []Point, v Vicinity) []Point {
	if b.rules.Width*b.rules.Height <= smallBoard {
		return b.AppendFar(moves, nil)
	}
	var near rowSets
	for row := range b.rules.Height {
		l := &b.lines[0][row%stride]
		if stones := l.stones[Black] | l.stones[White]; stones != 0 {
			v.mark((*[2*spread + 1]uint64)(near[row%stride:]), stones)
		}
	}
	return b.appendEmpty(moves, &near, 0)
}

// AppendFar appends the empty points that are not among near, which may share its memory with moves.
func (b *Board) AppendFar(moves, near []Point) []Point {
	var rows rowSets
	for _, p := range near {
		rows[p.row()+spread] |= 1 << margin << p.col()
	}
	return b.appendEmpty(moves, &rows, ^uint64(0))
}

// rowSets hold points as the board's lines do. Row r is at r+spread.
type rowSets [stride + 2*spread]uint64

// appendEmpty appends the empty points of rows, or if all bits of invert are set, the others.
func (b *Board) appendEmpty(moves []Point, rows *rowSets, invert uint64) []Point {
	n := len(moves)
	moves = slices.Grow(moves, b.empties)[:n+b.empties]
	for row := range b.rules.Height {
		for set := (rows[row%stride+spread] ^ invert) & b.lines[0][row%stride].free; set != 0; set &= set - 1 {
			moves[n] = Point(row*stride + bits.TrailingZeros64(set) - margin)
			n++
		}
	}
	return moves[:n]
}

// Drawn reports whether neither side can still make a line. Under renju that is
// not enough, because Black may yet be left with only an overline to play.
func (b *Board) Drawn() bool {
	if b.Fouls(Black) {
		return false
	}
	for p := range b.EmptyPoints {
		if c := b.At(p); c.Lines(Black)|c.Lines(White) != 0 {
			return false
		}
	}
	return true
}
