package search

// Margins are the numbers of the search that "ttt tune" fits to match results. A
// Depth counts 16 to the ply. Each tag gives the margin's name and its range.
type Margins struct {
	// Aspiration windows, reverse futility pruning and razoring.

	AspirationWindow Value `margin:"aspiration_window,8,150"`
	// A node whose evaluation beats beta by this much, and more for each ply left, is cut off.
	FutilityBase           Value `margin:"futility_base,-200,200"`
	FutilityPerPly         Value `margin:"futility_per_ply,10,250"`
	FutilityUnderFork      Value `margin:"futility_under_fork,0,600"`
	FutilityUnderFourThree Value `margin:"futility_under_four_three,-50,300"`
	FutilityImproving      Value `margin:"futility_improving,-200,100"` // the evaluation is above that of two plies before
	FutilityDoubt          Value `margin:"futility_doubt,0,15"`         // the sixteenths of its lead over beta that such a node gives up
	// It takes so many sixteenths more of what the evaluation may fall beyond the usual.
	FutilityPerFall       Value `margin:"futility_per_fall,0,40"`
	FutilityPerFallAndPly Value `margin:"futility_per_fall_and_ply,0,30"`
	FutilityPerCorrection Value `margin:"futility_per_correction,0,40"` // in sixteenths of its size
	// A node this far below alpha searches only its fours.
	RazorBase          Value `margin:"razor_base,-100,300"`
	RazorPerPly        Value `margin:"razor_per_ply,20,400"`
	RazorPerRise       Value `margin:"razor_per_rise,0,50"` // in sixteenths, as for a fall
	RazorPerRiseAndPly Value `margin:"razor_per_rise_and_ply,0,30"`
	VCFMargin          Value `margin:"vcf_margin,200,2000"` // a leaf this far below alpha does not even search those
	ForkExtension      Depth `margin:"fork_extension,0,48"` // under the threat of a fork, the leaves lie this much deeper
	ParentShare        Value `margin:"parent_share,0,40"`   // the sixty-fourths of an evaluation that come from the position before
	// The sixteenths of the mean errors after the last three moves that correct an evaluation.
	CorrectionAfterOther   Value `margin:"correction_after_other,0,16"`
	CorrectionAfterOwn     Value `margin:"correction_after_own,0,16"`
	CorrectionAfterEarlier Value `margin:"correction_after_earlier,0,16"`

	// An entry of the table settles a node even if it is this much too shallow. So a move that
	// beats alpha under a smaller reduction is not searched again.
	TableSlack Depth `margin:"table_slack,0,15"`

	// What moves cost, and how much shallower they are searched at first.

	FourCost             Depth `margin:"four_cost,1,24"`
	DefenceCost          Depth `margin:"defence_cost,0,20"`            // of a reply to the threat of a fork
	FourThreeDefenceCost Depth `margin:"four_three_defence_cost,1,24"` // of a reply to the threat of a four with a three
	DoubtCost            int32 `margin:"doubt_cost,0,24"`              // for each Nat of doubt beyond the usual
	UsualDoubt           int32 `margin:"usual_doubt,0,128"`
	SharpRelief          int32 `margin:"sharp_relief,0,24"` // for each Nat of sharpness
	LeadCost             int32 `margin:"lead_cost,0,20"`    // for each swing by which the evaluation beats the window
	PVCost               Depth `margin:"pv_cost,0,12"`      // extra, for the first move of a node with an open window
	// Internal iterative reduction: a deep node without a move from the table is unlikely to matter.
	IIRDepth          Depth `margin:"iir_depth,16,160"`
	IIRReduction      Depth `margin:"iir_reduction,0,32"`
	LateReduction     int32 `margin:"late_reduction,0,100"`    // for 4 in ln(move number) · ln(plies left)
	GapReduction      int32 `margin:"gap_reduction,0,70"`      // for 4 Nats that a move's priority is below the top
	DeepGapReduction  int32 `margin:"deep_gap_reduction,0,32"` // for a Nat and 8 plies
	CutNodeReduction  Depth `margin:"cut_node_reduction,0,64"`
	PVReductionRelief Depth `margin:"pv_reduction_relief,0,40"`
	SettingRelief     int32 `margin:"setting_relief,0,48"`      // for a move whose history in its setting is at historyLimit
	IdleFourReduction Depth `margin:"idle_four_reduction,0,64"` // a four that nothing follows up

	ImprovingRelief Depth `margin:"improving_relief,0,24"` // less if the evaluation is above that of two plies before, and else more
	// Once a move has raised alpha, the others are less likely to.
	RaisedReduction Depth `margin:"raised_reduction,0,48"`
	// A reduced move that beats alpha by this much is searched again more deeply than usual.
	SurpriseMargin    Value `margin:"surprise_margin,0,300"`
	SurpriseExtension Depth `margin:"surprise_extension,0,32"`

	// From this depth, the rivals of the table's move are searched to so many sixteenths of it.
	SingularDepth Depth `margin:"singular_depth,64,320"`
	SingularShare Depth `margin:"singular_share,1,12"`
	// If all stay this far below its value, the table's move costs less.
	SingularBase      Value `margin:"singular_base,0,150"`
	SingularPerPly    Value `margin:"singular_per_ply,0,20"`
	SingularExtension Depth `margin:"singular_extension,0,40"`

	// Late-move pruning keeps so many sixteenths of a move, and so far below the top priority.

	MovesBase       Depth `margin:"moves_base,16,128"`
	MovesPerPly     Depth `margin:"moves_per_ply,4,100"`
	GapBase         Depth `margin:"gap_base,0,300"`
	GapPerPly       Depth `margin:"gap_per_ply,5,160"`
	GapPerSharpness int32 `margin:"gap_per_sharpness,0,40"` // in sixteenths
	GapPerLead      int32 `margin:"gap_per_lead,0,24"`
	GapPerLateness  int32 `margin:"gap_per_lateness,0,200"` // less for 1 in ln(move number) − ln(plies left + 2)
	PVGapRelief     Depth `margin:"pv_gap_relief,0,200"`    // more with an open window, where lateness does not count
	// A node ranks the cells that have so many 64ths of the greatest promise.
	PromiseBase   int32 `margin:"promise_base,0,48"`
	PromiseRelief int32 `margin:"promise_relief,0,16"` // less for 4 plies left
	LeastPromise  int32 `margin:"least_promise,0,48"`  // but no less than this
	// Where promise singles out none, a shallower node ranks only the cells that are close to a stone.
	WideDepth Depth `margin:"wide_depth,0,256"`

	// Move ordering, on top of the policy.

	KillerBonus      int32 `margin:"killer_bonus,0,250"`
	CounterBonus     int32 `margin:"counter_bonus,0,350"`
	FollowUpBonus    int32 `margin:"follow_up_bonus,0,250"`
	PairCounterBonus int32 `margin:"pair_counter_bonus,0,250"`
	HistoryBonus     int32 `margin:"history_bonus,0,400"` // at historyLimit
	StepBonus        int32 `margin:"step_bonus,0,400"`
	SettingBonus     int32 `margin:"setting_bonus,0,400"`
	HistoryPerDepth  int32 `margin:"history_per_depth,1,40"`
}

// tuned are the margins that ship. docs/engine.md says how they are fitted and screened.
var tuned = Margins{
	AspirationWindow:       27,
	FutilityBase:           -48,
	FutilityPerPly:         72,
	FutilityUnderFork:      225,
	FutilityUnderFourThree: 68,
	FutilityImproving:      -58,
	FutilityDoubt:          8,
	FutilityPerFall:        8,
	FutilityPerFallAndPly:  20,
	FutilityPerCorrection:  14,
	RazorBase:              20,
	RazorPerPly:            260,
	RazorPerRise:           15,
	RazorPerRiseAndPly:     7,
	VCFMargin:              700,
	ForkExtension:          9,
	ParentShare:            13,
	CorrectionAfterOther:   7,
	CorrectionAfterOwn:     3,
	CorrectionAfterEarlier: 4,
	TableSlack:             12,
	FourCost:               4,
	DefenceCost:            5,
	FourThreeDefenceCost:   10,
	DoubtCost:              8,
	UsualDoubt:             46,
	SharpRelief:            3,
	LeadCost:               6,
	PVCost:                 4,
	IIRDepth:               64,
	IIRReduction:           12,
	LateReduction:          17,
	GapReduction:           23,
	DeepGapReduction:       8,
	CutNodeReduction:       35,
	PVReductionRelief:      16,
	SettingRelief:          20,
	IdleFourReduction:      23,
	ImprovingRelief:        4,
	RaisedReduction:        12,
	SurpriseMargin:         60,
	SurpriseExtension:      18,
	SingularDepth:          128,
	SingularShare:          4,
	SingularBase:           40,
	SingularPerPly:         4,
	SingularExtension:      20,
	MovesBase:              52,
	MovesPerPly:            28,
	GapBase:                70,
	GapPerPly:              46,
	GapPerSharpness:        14,
	GapPerLead:             5,
	GapPerLateness:         100,
	PVGapRelief:            70,
	PromiseBase:            32,
	PromiseRelief:          11,
	LeastPromise:           23,
	WideDepth:              64,
	KillerBonus:            40,
	CounterBonus:           78,
	FollowUpBonus:          40,
	PairCounterBonus:       42,
	HistoryBonus:           85,
	StepBonus:              100,
	SettingBonus:           85,
	HistoryPerDepth:        13,
}
