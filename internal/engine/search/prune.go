package search

import (
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/pattern"
)

// Selectivity: reverse futility pruning, razoring, late-move pruning (LMP) and
// late-move reductions (LMR), as in chess engines.

// staticCutoff returns a value without trying ordinary moves, at a leaf or when the
// evaluation is so far outside the window that they are unlikely to matter.
func (w *worker) staticCutoff(n *node, entry ttEntry, static Value) (Value, bool) {
	if n.exhaustive {
		return 0, false
	}
	guess := entry.refine(w.blendWithParent(static, n.ply))
	w.stack[n.ply].static = static
	switch {
	case n.depth <= -w.margins.ForkExtension || n.depth <= 0 && w.opponentThreats()&pattern.Fork == 0:
		if guess >= n.beta || guess+w.margins.VCFMargin < n.alpha {
			return guess, true
		}
	case n.pv:
		return 0, false
	case guess >= n.beta:
		n.lead = min(int32((guess-n.beta)*leadUnit/(n.hints.fall()+leastSwing)), maxLead)
		safe := n.depth <= futilityDepth && !n.beta.Loses()
		return guess - (guess-n.beta)*w.margins.FutilityDoubt/16, safe && guess-w.futilityMargin(n) >= n.beta
	case n.alpha.Wins() || guess+w.razorMargin(n) > n.alpha:
		n.lead = max(int32((guess-n.alpha)*leadUnit/(n.hints.rise()+leastSwing)), -maxLead)
		return 0, false
	}
	if v := w.vcf(n.ply, maxVCFDepth, pattern.NoPoint); v != 0 {
		return v, true
	}
	return guess, true
}

// blendWithParent moves an evaluation towards that of the position before. Each has its own error, so both say more than one.
func (w *worker) blendWithParent(static Value, ply int) Value {
	parent := &w.stack[ply-1]
	if parent.blocking {
		return static
	}
	return static + min(max(-parent.static-static, -maxPull), maxPull)*w.margins.ParentShare/64
}

// perPlyLeft multiplies a margin by the plies left.
func (n *node) perPlyLeft(margin Value) Value { return margin * Value(n.depth) / Value(onePly) }

// futilityMargin returns by how much the evaluation must beat beta to be trusted.
func (w *worker) futilityMargin(n *node) Value {
	margin := w.margins.FutilityBase + n.perPlyLeft(w.margins.FutilityPerPly)
	if w.opponentThreats()&pattern.Fork != 0 {
		margin += w.margins.FutilityUnderFork
	} else if w.opponentThreats()&pattern.FourThree != 0 {
		margin += w.margins.FutilityUnderFourThree
	}
	if w.improving(n) {
		margin += w.margins.FutilityImproving
	}
	margin += (n.hints.fall() - usualFall) * (w.margins.FutilityPerFall + n.perPlyLeft(w.margins.FutilityPerFallAndPly)) / 16
	margin += max(n.correction, -n.correction) * w.margins.FutilityPerCorrection / 16
	return max(margin, 0)
}

// razorMargin returns by how much the evaluation must fall short of alpha to be trusted.
func (w *worker) razorMargin(n *node) Value {
	m := &w.margins
	return m.RazorBase + n.perPlyLeft(m.RazorPerPly) + (n.hints.rise()-usualRise)*(m.RazorPerRise+n.perPlyLeft(m.RazorPerRiseAndPly))/16
}

// improving reports whether the evaluation is above that of two plies before.
func (w *worker) improving(n *node) bool {
	return n.ply >= 2 && w.stack[n.ply].static > w.stack[n.ply-2].static
}

// cost returns the depth that a move uses up. One that forces or is forced has few alternatives, so it is cheap.
func (w *worker) cost(n *node, p pattern.Point) Depth {
	cost := onePly
	switch {
	case n.exhaustive:
		return onePly
	case w.board.At(p).Threat(w.board.Turn())&pattern.AnyFour != 0:
		cost = w.margins.FourCost
	case w.stack[n.ply].picker.fork != pattern.NoPoint:
		cost = w.margins.DefenceCost
	case w.opponentThreats()&pattern.FourThree != 0:
		cost = w.margins.FourThreeDefenceCost
	}
	return max(cost+n.surcharge, leastCost)
}

// surcharge returns what all moves of a node cost extra. They are cheaper where the policy is sure of its
// favourite, as in realisation-probability search (Tsuruoka et al. 2002), and where the position is sharp.
func (w *worker) surcharge(n *node, doubt int32) Depth {
	m := &w.margins
	return Depth(((doubt-m.UsualDoubt)*m.DoubtCost-n.sharpness*m.SharpRelief)/eval.Nat + n.lead*m.LeadCost/leadUnit)
}

// breadth returns where a node looks for its moves. A shallow one tries few, so it need rank only few.
func (w *worker) breadth(n *node) breadth {
	m := &w.margins
	b := breadth{promise: max(m.PromiseBase-int32(n.depth)*m.PromiseRelief/int32(4*onePly), m.LeastPromise), vicinity: pattern.Wide}
	if n.depth < m.WideDepth {
		b.vicinity = pattern.Close
	}
	return b
}

// prunesLateMove reports whether a move, and so every later one, is too unlikely to try.
func (w *worker) prunesLateMove(n *node, count int, policyGap int32) bool {
	m := &w.margins
	widest := m.GapBase + m.GapPerPly*n.depth/onePly + Depth(n.sharpness*m.GapPerSharpness+n.lead*m.GapPerLead)/16
	if n.pv {
		widest += m.PVGapRelief
	} else {
		// A move is late or early by its place beside the plies left. The later, the likelier it must be.
		widest -= Depth((logOf(count+1) - logOf(int(n.depth/onePly)+2)) * m.GapPerLateness / 16)
	}
	return Depth(16*(count+1)) > m.MovesBase+m.MovesPerPly*n.depth/onePly || Depth(policyGap) > widest
}

// reduction returns how much shallower a move is searched at first.
func (w *worker) reduction(n *node, p pattern.Point, count int, policyGap int32) Depth {
	if count == 0 || n.exhaustive {
		return 0
	}
	late := logOf(count+1) * logOf(int(n.depth/onePly)+1)
	r := Depth(late*w.margins.LateReduction/(4*16*16) + min(policyGap, maxGap)*w.margins.GapReduction/(4*eval.Nat))
	r += Depth(int32(max(n.depth-shallowDepth, 0)) * (min(policyGap, maxDeepGap) - usualGap) * w.margins.DeepGapReduction / (128 * eval.Nat))
	r -= Depth(int32(w.history[w.board.Turn()&1].bySetting[settingOf(&w.board, p)]) * w.margins.SettingRelief >> historyBits)
	if n.cut {
		r += w.margins.CutNodeReduction
	}
	if n.ply < 2 || w.improving(n) {
		r -= w.margins.ImprovingRelief
	} else {
		r += w.margins.ImprovingRelief
	}
	if n.pv {
		r -= w.margins.PVReductionRelief
	}
	if w.board.At(p).Threat(w.board.Turn()) == pattern.Four {
		r += w.margins.IdleFourReduction
	}
	return r
}
