package pattern

import (
	"sync"

	"inarow.example/inarow/game"
)

// A Shape numbers the contents of the four cells on each side of a point along
// one line: lower arm · Arms + upper arm. An arm with w cells before the edge is
// numbered from armBase[w], one ternary digit a cell (empty, Black, White) with
// the nearest lowest. A new stone therefore adds a constant to a shape.
//
// The fifth cell on each side is the rim, two bits each (3 is off the board). A
// shape and its rim index the class table, which serves while a stone reaches no
// further than that.
type Shape uint16

const (
	// ShapeK is the length of line that a shape shows whole.
	ShapeK     = 5
	armLength  = ShapeK - 1
	tableReach = armLength + 1
	// Arms is the number of different arms.
	Arms = 121
	// Shapes is the number of different shapes.
	Shapes    = Arms * Arms
	shapeBits = 14
	rimEdge   = 3
)

var (
	armBase = [armLength + 1]int{0, 1, 4, 13, 40}
	ternary = [armLength]int{1, 3, 9, 27}
)

// A bitLine is one line of the board, a bit a cell.
type bitLine struct {
	stones [2]uint64
	free   uint64
}

// digit returns 0 for an empty cell, 1 + its side for a stone, or rimEdge.
func (l *bitLine) digit(bit int) int {
	switch {
	case l.free>>bit&1 != 0:
		return 0
	case l.stones[Black]>>bit&1 != 0:
		return 1 + int(Black)
	case l.stones[White]>>bit&1 != 0:
		return 1 + int(White)
	}
	return rimEdge
}

func (l *bitLine) setDigit(bit, digit int) {
	switch digit {
	case 0:
		l.free |= 1 << bit
	case rimEdge:
	default:
		l.stones[digit-1] |= 1 << bit
	}
}

// arm numbers the arm that leaves bit towards sign, seeing stones up to reach.
func (l *bitLine) arm(bit, sign, reach int) int {
	number, length := 0, 0
	for ; length < armLength; length++ {
		digit := l.digit(bit + sign*(length+1))
		if digit == rimEdge {
			break
		}
		if length < reach {
			number += digit * ternary[length]
		}
	}
	return armBase[length] + number
}

// setArm is the inverse of arm.
func (l *bitLine) setArm(bit, sign, arm int) {
	length := armLength
	for arm < armBase[length] {
		length--
	}
	for i := range length {
		l.setDigit(bit+sign*(i+1), (arm-armBase[length])/ternary[i]%3)
	}
}

// bitLine returns the shape as a line with its centre at bit margin.
func (s Shape) bitLine() (l bitLine) {
	l.setArm(margin, -1, int(s/Arms))
	l.setArm(margin, +1, int(s%Arms))
	return l
}

// Swapped returns the shape with the colours exchanged.
func (s Shape) Swapped() Shape { return swappedArms[s/Arms]*Arms + swappedArms[s%Arms] }

var swappedArms = func() (arms [Arms]Shape) {
	for arm := range arms {
		var l bitLine
		l.setArm(margin, +1, arm)
		l.stones[Black], l.stones[White] = l.stones[White], l.stones[Black]
		arms[arm] = Shape(l.arm(margin, +1, armLength))
	}
	return arms
}()

// Mirrored returns the shape read from its other end.
func (s Shape) Mirrored() Shape { return s%Arms*Arms + s/Arms }

// Bare reports whether the shape holds no stone.
func (s Shape) Bare() bool { return s.bitLine().stones == [2]uint64{} }

// Class returns the class of the shape for one side in freestyle five in a row.
func (s Shape) Class(side Side) Class {
	l := s.bitLine()
	return lineRule{k: ShapeK}.classify(l.stones[side], l.stones[side.Other()], l.free, margin)
}

// A classTable caches lineRule.classify by rim<<shapeBits | shape.
type classTable [16 << shapeBits]classPair

// classTables maps a [2]lineRule to the function that builds its table once.
var classTables sync.Map

func classTableFor(r game.Rules) *classTable {
	rules := [2]lineRule{lineRuleOf(r, Black), lineRuleOf(r, White)}
	build, _ := classTables.LoadOrStore(rules, sync.OnceValue(func() *classTable {
		return newClassTable(&rules, reachOf(r) == tableReach)
	}))
	return build.(func() *classTable)()
}

func newClassTable(rules *[2]lineRule, withRim bool) *classTable {
	rims := 1
	if withRim {
		rims = 16
	}
	t := new(classTable)
	for shape := range Shape(Shapes) {
		mirrored := shape.Mirrored()
		if mirrored < shape {
			continue
		}
		inner := shape.bitLine()
		for rim := range rims {
			l := inner
			l.setDigit(margin-tableReach, rim>>2)
			l.setDigit(margin+tableReach, rim&3)
			black := rules[Black].classify(l.stones[Black], l.stones[White], l.free, margin)
			white := rules[White].classify(l.stones[White], l.stones[Black], l.free, margin)
			pair, mirroredRim := classPair(black|white<<4), rim>>2|rim&3<<2
			t[rim<<shapeBits|int(shape)], t[mirroredRim<<shapeBits|int(mirrored)] = pair, pair
		}
	}
	return t
}
