package pattern

import "sync"

// Lines holds a cell's four classes for one side, four bits a direction.
type Lines uint16

// Class returns the class in one direction, from 0 to 3.
func (l Lines) Class(dir int) Class { return Class(l >> (4 * dir) & 15) }

func (l Lines) with(dir int, c Class) Lines { return l&^(15<<(4*dir)) | Lines(c)<<(4*dir) }

// count returns how many of the four classes lie from low to high.
func (l Lines) count(low, high Class) (n int) {
	for dir := range directions {
		if c := l.Class(dir); low <= c && c <= high {
			n++
		}
	}
	return n
}

// A Threat is what a stone on an empty cell would threaten, all four directions
// taken together. Each is one bit, so that threats both compare by strength and
// combine into sets.
type Threat uint8

// The threats, weakest first.
const (
	// Foul is certainly forbidden. A cell with two open threes may be, whatever
	// its Threat: ask [Board.Forbidden].
	Foul Threat = 1 << iota
	DoubleThree
	Four
	FourPlus // a four with a line that can follow it up
	FourThree
	Fork // two ways to win: an open four, or two fours
	Win

	// AnyFour is the set of threats that force a reply.
	AnyFour = Four | FourPlus | FourThree | Fork
)

func (l Lines) threat(fouls bool) Threat {
	var n [Classes]int
	for dir := range directions {
		n[l.Class(dir)]++
	}
	fours, threes := n[ClosedFour]+n[OpenFour], n[OpenThree]+n[WideThree]
	switch {
	case n[Five] > 0:
		return Win
	case n[FoulLine] > 0 || fouls && fours > 1:
		return Foul
	case n[OpenFour] > 0 || fours > 1:
		return Fork
	case fours > 0 && threes > 0:
		return FourThree
	case fours > 0 && n[OpenTwo]+n[WideTwo]+n[ClosedThree] > 0:
		return FourPlus
	case fours > 0:
		return Four
	case threes > 1:
		return DoubleThree
	}
	return 0
}

type threatTable [1 << 16]Threat

var (
	plainThreats = sync.OnceValue(func() *threatTable { return newThreatTable(false) })
	foulThreats  = sync.OnceValue(func() *threatTable { return newThreatTable(true) })
)

func newThreatTable(fouls bool) *threatTable {
	t := new(threatTable)
	for l := range t {
		t[l] = Lines(l).threat(fouls)
	}
	return t
}

// FollowsUp reports whether a four at p by the side to move prepares a further four, or strengthens one that it has.
func (b *Board) FollowsUp(p Point) bool {
	lines := b.At(p).Lines(b.turn)
	if lines.count(ClosedThree, ClosedThree) > 0 {
		return true
	}
	for _, q := range b.ThreatCells() {
		if q == p || b.At(q).Threat(b.turn)&AnyFour == 0 {
			continue
		}
		if dir, n, aligned := p.offset(q); aligned && max(n, -n) <= b.reach && ClosedTwo <= lines.Class(dir) && lines.Class(dir) < ClosedFour {
			return true
		}
	}
	return false
}
