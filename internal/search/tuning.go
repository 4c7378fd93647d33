package search

import (
	"math"

	"inarow.example/inarow/internal/eval"
)

// The margins of the search. A Depth counts 16 to the ply.

// Windows and pruning by the evaluation.
const (
	aspiration Value = 30
	// A node whose evaluation beats beta by futilityPerPly for each ply left is cut off.
	futilityPerPly Value = 55
	futilityDepth        = 12 * onePly
	// A node this far below alpha searches only its fours.
	razorBase, razorPerPly Value = 100, 120
	// A leaf this far below alpha does not even search those.
	foursMargin Value = 900
)

// What moves cost, and how much shallower they are searched at first.
const (
	defenceCost Depth = 8 // of a reply to the threat of a fork
	// A deep node without a move from the table is unlikely to matter.
	unhintedDepth, unhintedCut Depth = 4 * onePly, 12

	lateReduction     = 7 // for each ln(move number) · ln(plies left)
	gapReduction      = 7 // for each Nat that a move's priority is below the top
	mostGap           = 8 * eval.Nat
	cutNodeReduction  = 12
	pvRelief          = 12
	idleFourReduction = 16 // a four that nothing follows up
)

// Which moves are tried at all: so many, and so far below the top priority.
const (
	movesBase, movesPerTwoPlies = 3, 3
	gapBase, gapPerPly          = 2 * eval.Nat, 48
)

// Move ordering, on top of the evaluator's priority.
const (
	killerBonus    = eval.Nat
	historyLimit   = 8192
	historyDivisor = 128 // brings historyLimit to one Nat
)

// When the hunt runs. For each huntShare by which the root's value is above
// huntFrom, it gets as many nodes as the main search has had.
const (
	huntFrom, huntShare  Value = 400, 160
	mostHuntShares             = 6
	reachStep, mostReach Depth = 16, 2000
)

// What the attacker pays for out of its reach.
const (
	attackCost     Depth = 16 // any move
	gapCost        Depth = 16 // each Nat that its priority is below the top
	idleFourCost   Depth = 20
	slowThreatCost Depth = 24 // it threatens only a four with a three
	quietCost      Depth = 64
	delayCost      Depth = 8 // a four by the defender

	// To go on, it needs safetyCost for each 100 by which the defender stands above -safeMargin.
	safeMargin Value = 400
	safetyCost Depth = 8

	firstShortReach, shortReachStep Depth = 24, 32
	// The main search's best move is tried first if it is worth more than this.
	promisingHint Value = 200
)

const (
	// exhaustiveEmpties is the most empty cells at which a search that is deep
	// enough to fill the board drops all pruning, and so can prove a draw.
	exhaustiveEmpties = 20
	// longestFours bounds the attacker's moves in a search of continuous fours.
	longestFours = 16
)

// logs holds 16·ln(i).
var logs = func() (t [128]int32) {
	for i := 1; i < len(t); i++ {
		t[i] = int32(16 * math.Log(float64(i)))
	}
	return t
}()
