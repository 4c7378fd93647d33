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
var strength = [pattern.Classes]float64{
	pattern.Faint: 0.05, pattern.Begun: 0.2, pattern.Grown: 0.4,
	pattern.ClosedOne: 0.6, pattern.OpenOne: 1,
	pattern.ClosedTwo: 1.6, pattern.OpenTwo: 3.5, pattern.WideTwo: 4.2,
	pattern.ClosedThree: 4.5, pattern.OpenThree: 9, pattern.WideThree: 10,
	pattern.ClosedFour: 9, pattern.OpenFour: 22, pattern.Five: 30,
}

const (
	crossing  = 0.4 // lines that cross add this share of the product of their strengths
	worthUnit = 8   // worth is stored in these fractions of a point
	// The side to move gets to use its lines first. In 16ths:
	moverShare, waiterShare = 19, 14
	tempo                   = 20
)

var derivedWeights = sync.OnceValue(func() *classWeights {
	w := new(classWeights)
	for lines := range w {
		var crossed float64
		for dir := range 4 {
			s := strength[pattern.Lines(lines).Class(dir)]
			// A line that holds only the new stone supports no other.
			beyond := max(0, s-strength[pattern.OpenOne])
			w[lines].worth += int16(worthUnit * (s + crossing*beyond*crossed))
			crossed += beyond
		}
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
