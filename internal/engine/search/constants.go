package search

import (
	"math"

	"inarow.example/inarow/internal/engine/eval"
)

// The constants of the search that are not among its Margins. A Depth counts 16 to the ply.

const (
	futilityDepth Depth = 192
	// Above raisedDepth, a node loses depth each time that a move raises alpha.
	raisedDepth = 3 * onePly
	// leastCost is what an extended move still uses up. Without it a line of extensions would never end.
	leastCost Depth = 3
	maxGap          = 8 * eval.Nat
	// Beyond shallowDepth, a move's reduction also grows with the depth times its policy gap beyond the usual.
	shallowDepth         = 3 * onePly
	usualGap, maxDeepGap = 105, 5 * eval.Nat
	maxDoubt             = 4 * eval.Nat
	// A node's lead counts leadUnit for each swing, which is taken to be leastSwing larger than the network says.
	leadUnit, maxLead       = 64, 4 * leadUnit
	leastSwing        Value = 30
	// maxPull bounds the difference between the evaluations of a node and its parent that is blended.
	maxPull Value = 300
	// singularSlack is how much too shallow an entry may be for its move to be tested against its rivals.
	singularSlack = 3 * onePly

	historyBits  = 13
	historyLimit = 1 << historyBits
)

// When VCT search runs. For each vctShare by which the root's value is above
// vctFrom, it gets as many nodes as the main search has had.
const (
	vctFrom, vctShare     Value = 400, 120
	maxVCTShares                = 7
	budgetStep, maxBudget Depth = 20, 2000
)

// What the attacker pays for out of its budget.
const (
	attackCost     Depth = 14 // any move
	gapCost        Depth = 16 // each Nat that its priority is below the top
	idleFourCost   Depth = 20
	slowThreatCost Depth = 24 // it threatens only a four with a three
	quietCost      Depth = 64
	delayCost      Depth = 6 // a four by the defender

	// To go on, it needs safetyCost for each 100 by which the defender stands above -safeMargin.
	safeMargin Value = 520
	safetyCost Depth = 11

	firstShortBudget, shortBudgetStep Depth = 24, 32
	// The main search's best move is tried first if it is worth more than this.
	promisingTTValue Value = 200
)

const (
	// exhaustiveEmpties is the most empty cells at which a search that is deep
	// enough to fill the board drops all pruning, and so can prove a draw.
	exhaustiveEmpties = 20
	// maxVCFDepth bounds the attacker's moves in a search of continuous fours.
	maxVCFDepth = 16
)

// logs holds 16·ln(i).
var logs = func() (t [128]int32) {
	for i := 1; i < len(t); i++ {
		t[i] = int32(16 * math.Log(float64(i)))
	}
	return t
}()

// logOf returns 16·ln(i), or the nearest that logs holds.
func logOf(i int) int32 { return logs[min(max(i, 0), len(logs)-1)] }
