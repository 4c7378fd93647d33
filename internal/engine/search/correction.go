package search

// Correction history, as in chess engines. Where the network misjudges a fight, it does so
// wherever the tree comes back to that fight. So the search keeps a running mean of how far its
// values end from the evaluation, by the setting of each of the last three moves, and adds that in.

// A correctionTable holds one side's means, in units of 1/correctionUnit of a point.
type correctionTable struct{ afterOther, afterOwn, afterEarlier [settings]int16 }

const (
	correctionUnit = 16
	// maxError bounds what one search teaches.
	maxError Value = 300
	// A search moves a mean by so many 256ths of the way: more for a deep one.
	leastCorrectionRate, mostCorrectionRate = 12, 128
)

// A correction is the means that apply to a node.
type correction struct{ afterOther, afterOwn, afterEarlier *int16 }

// correctionAt serves any ply but the root. Near it, the first move stands for those before.
func (w *worker) correctionAt(ply int) correction {
	t := &w.history[w.board.Turn()&1].corrections
	ago := func(plies int) setting { return w.stack[max(ply-plies, 0)].setting % settings }
	return correction{&t.afterOther[ago(1)], &t.afterOwn[ago(2)], &t.afterEarlier[ago(3)]}
}

// amount returns what to add to the evaluation.
func (c correction) amount(m *Margins) Value {
	sum := Value(*c.afterOther)*m.CorrectionAfterOther + Value(*c.afterOwn)*m.CorrectionAfterOwn + Value(*c.afterEarlier)*m.CorrectionAfterEarlier
	return sum / (16 * correctionUnit)
}

// learn takes in a search's value, unless that is a bound which the evaluation may well satisfy.
func (c correction) learn(static, searched Value, kind bound, depth Depth) {
	if kind == lower && searched <= static || kind == upper && searched >= static {
		return
	}
	target := int32(min(max(searched-static, -maxError), maxError)) * correctionUnit
	rate := min(leastCorrectionRate+int32(max(depth, 0))*2/3, mostCorrectionRate)
	pull := func(mean *int16) { *mean += int16((target - int32(*mean)) * rate / 256) }
	pull(c.afterOther)
	pull(c.afterOwn)
	pull(c.afterEarlier)
}
