package eval

import (
	"math"

	"inarow.example/inarow/internal/engine/nnue"
)

// An Uncertainty says how far a short search is expected to end below an evaluation, and above it.
type Uncertainty struct{ Fall, Rise Swing }

// A Swing is such a distance on a logarithmic scale, with four steps to a factor of e. It is never 0.
type Swing uint8

const (
	// SwingBits is the size of a Swing.
	SwingBits    = 4
	largestSwing = 1<<SwingBits - 1
	// scaleSwing stands for a distance of Scale.
	scaleSwing    = 12
	swingStepBits = 2
)

// The swings of an ordinary position, and of any where the evaluation cannot tell.
const (
	UsualFall Swing = 7
	UsualRise Swing = 8
)

var swingScores = func() (scores [largestSwing + 1]int32) {
	for s := range scores {
		scores[s] = int32(math.Round(Scale * math.Exp(float64(s-scaleSwing)/(1<<swingStepBits))))
	}
	return scores
}()

// Score returns the distance in the units of an evaluation.
func (s Swing) Score() int32 { return swingScores[s&largestSwing] }

// swingOf rounds one of a network's outputs.
func swingOf(logarithm int32) Swing {
	const shift = nnue.BiasBits - swingStepBits
	return Swing(min(max((logarithm>>(shift-1)+1)>>1+scaleSwing, 1), largestSwing))
}

// Uncertainty returns that of the evaluation of the board's position.
func (e *Evaluator) Uncertainty() Uncertainty {
	if e.net == nil || !e.net.Uncertainty {
		return Uncertainty{UsualFall, UsualRise}
	}
	fall, rise := e.heads[e.board.Turn()&1].Swings(&e.current().hidden)
	return Uncertainty{swingOf(fall), swingOf(rise)}
}
