package eval

import (
	"math"
	"testing"

	"inarow.example/inarow/internal/engine/nnue"
)

func TestASwingIsTheNearestStepAndNeverZero(t *testing.T) {
	least, most := float64(Swing(1).Score()), float64(Swing(largestSwing).Score())
	for logarithm := -8.0; logarithm < 8; logarithm += 0.01 {
		s, want := swingOf(nnue.Fix(float32(logarithm), nnue.BiasBits)), min(max(Scale*math.Exp(logarithm), least), most)
		if s == 0 || math.Abs(math.Log(float64(s.Score())/want)) > 0.16 {
			t.Fatalf("e^%.2f: swing %d scores %d, want about %.0f", logarithm, s, s.Score(), want)
		}
	}
}
