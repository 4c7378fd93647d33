package duel

import (
	"math/bits"
	"slices"
)

// This file holds positions as sets in single words, and reads off what needs no search.

// A set has a bit for each cell, or for each window.
type set = uint64

func first(s set) int { return bits.TrailingZeros64(s) % size }
func count(s set) int { return bits.OnesCount64(s) }

const (
	// size is the most cells, and the most windows, that a board can have.
	size = 64
	// mostGaps is the most empty cells in a window.
	mostGaps = 7
)

// A Window is one that is live at the root.
type Window struct {
	// Gaps are its empty cells, a bit for each.
	Gaps uint64
	// Attacker and Defender tell for which side it is live.
	Attacker, Defender bool
}

// A board is the windows that are live at the root.
type board struct {
	gaps    [size]set // by window
	through [size]set // by cell: the windows that hold it
	root    position
}

// A position is what has become of the root.
type position struct {
	attacks, counters set // the live windows of the attacker, and of the defender
	empty, defended   set // cells; the defender has taken the latter since the root
	// lack counts the gaps of all windows at once: its sets are the binary digits.
	lack [3]set
}

// load reports whether the windows fit.
func (b *board) load(windows []Window) bool {
	if len(windows) > size || slices.ContainsFunc(windows, func(w Window) bool { return count(w.Gaps) > mostGaps }) {
		return false
	}
	for i, w := range windows {
		b.gaps[i] = w.Gaps
		b.root.empty |= w.Gaps
		for s := w.Gaps; s != 0; s &= s - 1 {
			b.through[first(s)] |= 1 << i
		}
		for digit := range b.root.lack {
			b.root.lack[digit] |= set(count(w.Gaps)>>digit&1) << i
		}
		if w.Attacker {
			b.root.attacks |= 1 << i
		}
		if w.Defender {
			b.root.counters |= 1 << i
		}
	}
	return true
}

func (p *position) fill(cell int, windows set) {
	p.empty &^= 1 << (cell % size)
	p.lack[0] ^= windows
	borrow := windows & p.lack[0]
	p.lack[1] ^= borrow
	p.lack[2] ^= borrow & p.lack[1]
}

// attack and defend put a stone of that side on a cell.
func (b *board) attack(p *position, cell int) {
	p.fill(cell, b.through[cell%size])
	p.counters &^= b.through[cell%size]
}

func (b *board) defend(p *position, cell int) {
	p.fill(cell, b.through[cell%size])
	p.attacks &^= b.through[cell%size]
	p.defended |= 1 << (cell % size)
}

// fours and threes return the windows, live or not, that lack one stone and two.
func (p *position) fours() set  { return p.lack[0] &^ (p.lack[1] | p.lack[2]) }
func (p *position) threes() set { return p.lack[1] &^ (p.lack[0] | p.lack[2]) }

// cells returns those of some windows that were empty at the root.
func (b *board) cells(windows set) (cells set) {
	for ; windows != 0; windows &= windows - 1 {
		cells |= b.gaps[first(windows)]
	}
	return cells
}

// threats are what one side could do with its threes.
type threats struct {
	fours set // the cells that make a four
	// stops are the cells that spoil every double four, which the windows in forks are enough to show.
	stops, forks set
}

func (b *board) threatsOf(p *position, live set) threats {
	t, threes := threats{stops: ^set(0)}, live&p.threes()
	for rest := threes; rest != 0; rest &= rest - 1 {
		gaps := b.gaps[first(rest)] & p.empty
		for earlier := threes &^ rest; earlier != 0 && gaps&t.fours != 0; earlier &= earlier - 1 {
			if fork := gaps | b.gaps[first(earlier)]&p.empty; count(fork) == 3 && t.stops&^fork != 0 {
				t.stops &= fork
				t.forks |= rest&-rest | earlier&-earlier
			}
		}
		t.fours |= gaps
	}
	return t
}

// guard adds to a zone until it has so many gaps of each of the attacker's windows, or all of them.
func (b *board) guard(p *position, zone set, gaps int) set {
	for live := p.attacks; live != 0; live &= live - 1 {
		for window := b.gaps[first(live)] & p.empty; count(window&zone) < gaps && window&^zone != 0; {
			zone |= 1 << first(window&^zone)
		}
	}
	return zone
}

// undominated leaves out each move for which another lies in all of its live windows.
func (b *board) undominated(p *position, moves set) set {
	for rest := moves; rest != 0; rest &= rest - 1 {
		cell := rest & -rest
		windows := b.through[first(cell)] & (p.attacks | p.counters)
		rivals := b.gaps[first(windows)] & b.gaps[(bits.Len64(windows)-1)&(size-1)] & moves &^ cell
		for ; rivals != 0; rivals &= rivals - 1 {
			if windows&^b.through[first(rivals)] == 0 {
				moves &^= cell
				break
			}
		}
	}
	return moves
}
