package pattern

//go:generate go run -C ../../../tools/kernels -tags purego ./pattern -out ../../internal/engine/pattern/kernel_amd64.s

import (
	"math/bits"
	"slices"
)

// Play puts a stone of the side to move on the empty point p. It does not ask
// whether the move wins or is forbidden.
func (b *Board) Play(p Point) { b.put(p, b.turn) }

// put adds a stone of either side and passes the turn.
func (b *Board) put(p Point, s Side) {
	p %= Points
	b.moves = slices.Grow(b.moves, 1)[:len(b.moves)+1]
	m := &b.moves[len(b.moves)-1] // filled in place, which saves a copy
	m.before, m.filled.Before, m.filled.Point, m.side = b.now, b.cells[p], p, s
	m.changeStart, m.threatEnd = len(b.changes), len(b.threatCells)
	b.cells[p] = Cell{}
	b.now.hash ^= turnKey ^ stoneKey(p, s)
	b.now.last = LastMoves{b.now.last.Other, p}
	b.turn ^= 1
	b.empties--

	most := 2 * directions * b.reach
	b.changes = slices.Grow(b.changes, most)
	b.threatCells = slices.Grow(b.threatCells, len(b.ThreatCells())+2*most)
	nearby := b.toggle(p, s)
	if b.classes != nil {
		b.updateByTable(p, s, nearby)
	} else {
		b.updateByCache(p, s)
	}
	b.listThreatCells()
}

// Undo takes back the last move.
func (b *Board) Undo() {
	m := &b.moves[len(b.moves)-1]
	changes := b.changes[m.changeStart:]
	for i := range changes {
		b.cells[changes[i].Point%Points] = changes[i].Before
	}
	b.cells[m.filled.Point%Points] = m.filled.Before
	b.toggle(m.filled.Point, m.side)
	b.threatCells = b.threatCells[:m.threatEnd]
	b.changes = b.changes[:m.changeStart]
	b.now = m.before
	b.turn ^= 1
	b.empties++
	b.moves = b.moves[:len(b.moves)-1]
}

// toggle adds or removes a stone in its four lines. It returns the empty cells
// from tableReach steps below p upwards, one bit for each neighbourIndex.
func (b *Board) toggle(p Point, s Side) (nearby uint64) {
	col, row := p.col(), p.row()
	return b.lines[0][row].toggle(col, s) |
		b.lines[1][col].toggle(row, s)<<16 |
		b.lines[2][(col-row+stride)&(maxLines-1)].toggle(col, s)<<32 |
		b.lines[3][(col+row)&(maxLines-1)].toggle(col, s)<<48
}

func (l *bitLine) toggle(at int, s Side) (nearby uint64) {
	bit := uint64(1<<margin) << (at & 63)
	l.stones[s&1] ^= bit
	l.free ^= bit
	return l.free >> ((at + margin - tableReach) & 63) & 0xFFFF
}

// updateByTable adds the stone to its neighbours' shapes, looks their classes up, and logs the changes.
func (b *Board) updateByTable(p Point, s Side, nearby uint64) {
	first := len(b.changes)
	nearby &= b.inReach
	b.changes = b.changes[:first+bits.OnesCount64(nearby)]
	var stale uint64
	switch {
	case !useKernel:
		stale = b.updatePortable(s, b.changes[first:], nearby, p)
	case b.reach < tableReach:
		stale = updateBMI(&b.cells, &neighbours[s&1], b.classes, &threatening[s&1], b.changes[first:], nearby, uint32(p))
	default:
		stale = updateRimBMI(&b.cells, &neighbours[s&1], b.classes, &threatening[s&1], b.changes[first:], nearby, uint32(p))
	}
	b.updateThreats(stale)
}

// updatePortable returns a bit for each change, the last lowest, that is set if
// the cell's threats may be stale. All four directions share one loop, whose only
// branch is its end.
func (b *Board) updatePortable(s Side, changes []Change, nearby uint64, p Point) (stale uint64) {
	for i := range changes {
		n := &neighbours[s&1][bits.TrailingZeros64(nearby)&63]
		nearby &= nearby - 1
		q := (p + Point(n.offset)) % Points
		before := b.cells[q]
		c := Cell{Shapes: before.Shapes + n.shapes, state: before.state + n.state}
		pair := b.classes[c.tableIndex(uint(n.dir))]
		c = c.withClasses(uint(n.dir), pair)
		b.cells[q], changes[i] = c, Change{Before: before, After: c, Point: q}
		stale = stale<<1 | uint64(nonZero(before.threats()|uint16(threatening[s&1][pair])))
	}
	return stale
}

// updateThreats takes a bit for each of the latest changes, the last lowest. It sets the
// threats of those cells, and appends the ones that had none to b.threatCells.
func (b *Board) updateThreats(stale uint64) {
	changes, list, n := b.changes, b.threatCells[:cap(b.threatCells)], len(b.threatCells)
	for ; stale != 0; stale &= stale - 1 {
		p := changes[len(changes)-1-bits.TrailingZeros64(stale)].Point
		c := &b.cells[p%Points]
		had := c.threats()
		b.setThreats(c)
		list[n] = p
		n += nonZero(c.threats()) &^ nonZero(had)
	}
	b.threatCells = b.threatCells[:n]
}

// reachFrom returns the bits of a line that a stone at centre reaches.
func (b *Board) reachFrom(centre int) uint64 {
	return (uint64(2)<<(centre+b.reach) - 1) &^ (uint64(1)<<max(0, centre-b.reach) - 1)
}

// listThreatCells starts the new position's list of threat cells: those of the old list and
// the new ones after it that hold a threat now. It has no branch to mispredict.
func (b *Board) listThreatCells() {
	old, start := b.ThreatCells(), len(b.threatCells)
	list := b.threatCells[start : start+len(old)]
	n, union := 0, uint16(0)
	for _, p := range old {
		t := b.At(p).threats()
		union |= t
		list[n] = p
		n += nonZero(t)
	}
	b.threatCells = b.threatCells[:start+n]
	b.now.threatStart, b.now.threats = start, union
}

// nonZero returns 1 unless x is 0.
func nonZero(x uint16) int { return (int(x) + 0xFFFF) >> 16 }
