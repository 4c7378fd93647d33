package search

import (
	"math"

	"inarow.example/inarow/internal/eval"
)

// Tuning holds the margins. Values are in points, depths in 16ths of a ply, priorities in eval.Nat.
type Tuning struct {
	Aspiration, FutilityBase, FutilityPerPly, RazorBase, RazorPerPly, FoursMargin                                                                          Value
	DefenceCost, NoHintCut, CutNodeReduction, PVRelief, IdleFourReduction, FourCost, DelayCost, FirstRelief, BaseReduction, BehindReduction, DefenceRelief Depth
	MovesBase, MovesPerPly, GapBase, GapPerPly, GapReduction, LateReduction                                                                                int32
	KillerBonus, HistoryDiv, FutilityPlies, GapDepthReduction                                                                                              int32
}

// Tune is the default.
var Tune = Tuning{
	Aspiration: 30, FutilityBase: 0, FutilityPerPly: 55, RazorBase: 100, RazorPerPly: 120,
	DefenceCost: 10, NoHintCut: 12, CutNodeReduction: 12, PVRelief: 12, IdleFourReduction: 16, FourCost: 16,
	MovesBase: 3, MovesPerPly: 24, GapBase: 2 * eval.Nat, GapPerPly: 40, GapReduction: 7, LateReduction: 6,
	KillerBonus: 64, HistoryDiv: 128, FutilityPlies: 12, FoursMargin: 900, DelayCost: 16, GapDepthReduction: 2, BehindReduction: 4,
}

const (
	// exhaustiveEmpties is the most empty cells at which a search that is deep
	// enough to fill the board drops all pruning, and so can prove a draw.
	exhaustiveEmpties = 20
	// longestFours bounds the attacker's moves in a search of continuous fours.
	longestFours = 16
	historyLimit = 8192
)

// logs holds 16·ln(i).
var logs = func() (t [128]int32) {
	for i := 1; i < len(t); i++ {
		t[i] = int32(16 * math.Log(float64(i)))
	}
	return t
}()
