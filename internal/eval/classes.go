package eval

import (
	"math"
	"sync"

	"inarow.example/inarow/internal/pattern"
)

// classWeights evaluate a cell by its four line classes alone, so they serve every k.
type classWeights [1 << 16]struct{ worth, appeal int16 }

// strength is what a class is worth alone. It roughly doubles with each step
// towards a win, and an open line equals a closed one with a stone more.
var strength = [pattern.Classes]int{
	pattern.Faint: 1, pattern.Begun: 2, pattern.Grown: 3,
	pattern.ClosedOne: 5, pattern.OpenOne: 8,
	pattern.ClosedTwo: 13, pattern.OpenTwo: 28, pattern.WideTwo: 34,
	pattern.ClosedThree: 36, pattern.OpenThree: 72, pattern.WideThree: 80,
	pattern.ClosedFour: 72, pattern.OpenFour: 176, pattern.Five: 240,
}

const (
	crossingDivisor = 20 // lines that cross add the product of their strengths, over this
	worthUnit       = 8  // worth is stored in these fractions of a point
	// The side to move gets to use its lines first. In 16ths:
	moverShare, waiterShare = 19, 14
	tempo                   = 20
)

var derivedWeights = sync.OnceValue(func() *classWeights {
	w := new(classWeights)
	for lines := range w {
		// Whole numbers make the sum the same in any order of the directions, and on any processor.
		var alone, crossings, support int
		for dir := range 4 {
			s := strength[pattern.Lines(lines).Class(dir)]
			// A line that holds only the new stone supports no other.
			beyond := max(0, s-strength[pattern.OpenOne])
			alone, crossings, support = alone+s, crossings+beyond*support, support+beyond
		}
		w[lines].worth = int16(alone + crossings/crossingDivisor)
		w[lines].appeal = int16(Nat * math.Sqrt(float64(w[lines].worth)/worthUnit))
	}
	return w
})

func (w *classWeights) add(worth *[2]int32, c pattern.Cell, sign int32) {
	worth[pattern.Black] += sign * int32(w[c.Lines(pattern.Black)].worth)
	worth[pattern.White] += sign * int32(w[c.Lines(pattern.White)].worth)
}

func (w *classWeights) update(worth [2]int32, filled pattern.Cell, changes []pattern.Change) [2]int32 {
	w.add(&worth, filled, -1)
	for i := range changes {
		w.add(&worth, changes[i].Before, -1)
		w.add(&worth, changes[i].After, +1)
	}
	return worth
}

func (w *classWeights) priority(c pattern.Cell, mover pattern.Side) int32 {
	return (moverShare*int32(w[c.Lines(mover)].appeal) + waiterShare*int32(w[c.Lines(mover.Other())].appeal)) / 16
}

func judge(worth *[2]int32, mover pattern.Side) int {
	own, other := int(worth[mover&1]), int(worth[mover.Other()&1])
	return tempo + (own-other)/worthUnit + min(own/worthUnit/16, 4*tempo)
}
