package pattern

import (
	"math/bits"
	"slices"
)

// AppendBlocks appends the moves that stop every Win of the opponent, who must
// have one. They may be forbidden.
func (b *Board) AppendBlocks(moves []Point) []Point {
	attacker := b.turn.Other()
	if b.lineRules[attacker&1].caro {
		// A five can also be stopped by enclosing it.
		return b.appendStops(moves, b.Find(attacker, Win), Win, Five)
	}
	block := NoPoint
	for _, p := range b.ThreatCells() {
		if b.At(p).Threat(attacker) == Win {
			if block != NoPoint {
				return moves
			}
			block = p
		}
	}
	return append(moves, block)
}

// SureFork returns a point where the opponent threatens a Fork that no move off
// its lines can spoil, or NoPoint.
func (b *Board) SureFork() Point {
	attacker := b.turn.Other()
	if b.Threats(attacker)&Fork != 0 {
		for _, p := range b.ThreatCells() {
			if b.surely(attacker, p, Fork) {
				return p
			}
		}
	}
	return NoPoint
}

// AppendDefences appends the moves that stop fork, which SureFork returned, and
// all others like it. Any further move loses unless it makes a four. The moves
// may be forbidden.
func (b *Board) AppendDefences(moves []Point, fork Point) []Point {
	return b.appendStops(moves, fork, Fork, ClosedFour)
}

// AppendCandidates appends the moves that a search considers: the near ones, or
// if SureFork returned a fork, only the defences and the mover's own fours.
func (b *Board) AppendCandidates(moves []Point, fork Point, v Vicinity) []Point {
	if fork == NoPoint {
		return b.AppendNear(moves, v)
	}
	start := len(moves)
	moves = b.AppendDefences(moves, fork)
	defences := moves[start:]
	for _, p := range b.ThreatCells() {
		if b.At(p).Threat(b.turn)&AnyFour != 0 && !slices.Contains(defences, p) {
			moves = append(moves, p)
		}
	}
	return moves
}

// surely reports whether the attacker has threat t at p, and p cannot turn out to be forbidden.
func (b *Board) surely(attacker Side, p Point, t Threat) bool {
	c := b.At(p)
	return c.Threat(attacker) == t && (t == Win || !b.Fouls(attacker) || c.Lines(attacker).count(OpenThree, WideThree) < 2)
}

// appendStops appends the moves after which the opponent has threat t nowhere.
// They all lie on the lines of class weakest or better through any one cell with
// that threat, such as first.
func (b *Board) appendStops(moves []Point, first Point, t Threat, weakest Class) []Point {
	attacker, start := b.turn.Other(), len(moves)
	moves = append(moves, first)
	for dir := range directions {
		if b.At(first).Lines(attacker).Class(dir) < weakest {
			continue
		}
		line, centre := first.place(dir)
		for free := b.lines[dir][line].free & b.reachFrom(centre) &^ (1 << centre); free != 0; free &= free - 1 {
			if n := bits.TrailingZeros64(free) - centre; b.threatAfter(first, dir, n) < t {
				moves = append(moves, first.step(dir, n))
			}
		}
	}
	for _, p := range b.ThreatCells() {
		if p != first && b.surely(attacker, p, t) {
			kept := slices.DeleteFunc(moves[start:], func(m Point) bool { return !b.stops(m, p, t) })
			moves = moves[:start+len(kept)]
		}
	}
	return moves
}

// stops reports whether playing m leaves the opponent less than threat t at p.
func (b *Board) stops(m, p Point, t Threat) bool {
	dir, n, aligned := p.offset(m)
	return m == p || aligned && max(n, -n) <= b.reach && b.threatAfter(p, dir, n) < t
}

// threatAfter returns the opponent's threat at p if the side to move played n steps from it.
func (b *Board) threatAfter(p Point, dir, n int) Threat {
	c, attacker := b.At(p), b.turn.Other()&1
	var class Class
	if b.classes != nil {
		change := &neighbours[b.turn&1][neighbourIndex(dir, -n)]
		after := Cell{Shapes: c.Shapes + change.shapes, state: c.state + change.state}
		class = Class(b.classes[after.tableIndex(uint(dir))] >> (4 * attacker) & 15)
	} else {
		line, bit := p.place(dir)
		l, stone := &b.lines[dir][line], uint64(1)<<(bit+n)
		class = b.lineRules[attacker].classify(l.stones[attacker], l.stones[b.turn]|stone, l.free&^stone, bit)
	}
	return b.threats[attacker][c.Lines(attacker).with(dir, class)]
}
