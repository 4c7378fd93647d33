package fit

import (
	"math"

	"inarow.example/inarow/internal/engine/nnue"
)

const (
	// swingShare is the weight of each swing's loss.
	swingShare = 0.04
	// A swing counts up to largestSwing, in log-odds, so that a proof is no outlier.
	largestSwing = 3
	// The loss is that of Poisson regression for means below swingKnee, and of gamma regression above it.
	swingKnee = 0.3
	// firstSwing is the logarithm from which a new output starts.
	firstSwing = -1.2
)

// judgeSwings returns the loss of the outputs for uncertainty, and turns them into its gradient.
// Their targets are measured from the value, which does not learn from them.
func judgeSwings(outputs *[nnue.Swings]float32, value, searched float32) (loss float64) {
	for i, swing := range [...]float32{nnue.Fall: value - searched, nnue.Rise: searched - value} {
		target, mean := float64(min(max(swing, 0), largestSwing)), math.Exp(float64(outputs[i]))
		loss += swingShare * ((1+target/swingKnee)*math.Log(mean+swingKnee) - target/swingKnee*float64(outputs[i]))
		outputs[i] = float32(swingShare * (mean - target) / (mean + swingKnee))
	}
	return loss
}
