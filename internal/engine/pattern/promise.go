package pattern

import (
	"math/bits"
	"slices"
)

// A cell's promise is a rough guess, from its classes alone, at how good a move there is. It costs
// a small part of what the policy does, so the search uses it to choose the cells worth asking about.

// promiseOfClass counts three times for the side to move, and twice for the other. It is a round
// version of how far a line of that class raises the policy, which the search's BenchmarkPromise fits.
var promiseOfClass = [Classes]uint8{
	OpenOne: 1, ClosedTwo: 1, OpenTwo: 3, WideTwo: 4, ClosedThree: 4,
	OpenThree: 8, WideThree: 10, ClosedFour: 9, OpenFour: 10, Five: 10,
}

// idlePromise is the most that a cell has with no stone in reach.
const idlePromise = uint8(directions * (3 + 2))

// A promiseTable gives the promise of one line, by side and class.
type promiseTable [2][Classes]uint8

// promiseTables are by the side to move.
var promiseTables = func() (tables [2]promiseTable) {
	for mover := range tables {
		for class, promise := range promiseOfClass {
			tables[mover][mover][class], tables[mover][1-mover][class] = 3*promise, 2*promise
		}
	}
	return tables
}()

const tileWidth, tileHeight = 16, 4

// A tile holds the promises of a rectangle of cells, row by row. Those of stones, and of points
// off the board, are zero. The kernels need the promises to come first.
type tile struct {
	promises [tileWidth * tileHeight]uint8
	corner   Point
}

// AppendPromising appends the empty points that have so many 64ths of the greatest promise.
// It appends none if that would let in points out of all stones' reach, or if k is not 5.
func (b *Board) AppendPromising(moves []Point, share int) []Point {
	if b.rules.K != ShapeK {
		return moves
	}
	b.layTiles()
	table, most := &promiseTables[b.turn&1], uint8(0)
	for i := range b.tiles {
		most = max(most, b.tiles[i].fill(&b.cells, table))
	}
	least := uint8(int(most) * share / 64)
	if least <= idlePromise {
		return moves
	}
	n := len(moves)
	moves = slices.Grow(moves, b.empties)[:n+b.empties]
	for i := range b.tiles {
		t := &b.tiles[i]
		for set := t.atLeast(least); set != 0; set &= set - 1 {
			moves[n] = t.point(uint(bits.TrailingZeros64(set)))
			n++
		}
	}
	return moves[:n]
}

// layTiles covers the cells that are within reach of a stone.
func (b *Board) layTiles() {
	var rows, cols uint64
	for row := range b.rules.Height {
		l := &b.lines[0][row%stride]
		stones := (l.stones[Black] | l.stones[White]) >> margin
		cols |= stones
		rows |= (-stones >> 63) << (row % stride) // a bit if the row has any
	}
	top, bottom := b.span(rows, b.rules.Height)
	left, right := b.span(cols, b.rules.Width)
	b.tiles = b.tiles[:0]
	for row := top; row < bottom; row += tileHeight {
		for col := left &^ (tileWidth - 1); col < right; col += tileWidth { // aligned, so as not to wrap round
			b.tiles = append(b.tiles, tile{corner: Point(row*stride + col)})
		}
	}
}

// span returns the rows, or columns, from the first to the last that a set of them reaches.
func (b *Board) span(set uint64, size int) (from, to int) {
	return max(bits.TrailingZeros64(set)-b.reach, 0), min(bits.Len64(set)+b.reach, size)
}

func (t *tile) point(i uint) Point { return t.corner + Point(i/tileWidth*stride+i%tileWidth) }

// fill returns the tile's greatest promise.
func (t *tile) fill(cells *[Points]Cell, table *promiseTable) uint8 {
	if useVectors {
		return fillTileAVX2(t, &cells[t.corner], table)
	}
	return t.fillPortable(cells, table)
}

func (t *tile) fillPortable(cells *[Points]Cell, table *promiseTable) (most uint8) {
	line := func(pair uint64) uint8 { return table[Black][pair&15] + table[White][pair>>4&15] }
	for i := range t.promises {
		c := cells[t.point(uint(i))%Points].state
		t.promises[i] = line(c) + line(c>>8) + line(c>>16) + line(c>>24)
		most = max(most, t.promises[i])
	}
	return most
}

// atLeast returns a bit for each cell that has this much promise.
func (t *tile) atLeast(least uint8) uint64 {
	if useVectors {
		return atLeastAVX2(t, least)
	}
	return t.atLeastPortable(least)
}

func (t *tile) atLeastPortable(least uint8) (set uint64) {
	for _, promise := range &t.promises {
		set = set>>1 | (uint64(least)-1-uint64(promise))&(1<<63) // the sign is set unless it falls short
	}
	return set
}
