package search

import "inarow.example/inarow/internal/engine/pattern"

// VCF search: victory by continuous fours, the quiescence search of this game.
// A win that it finds is exact.

// vcf looks for a win by continuous fours, and returns 0 if it finds none. To
// stay small it tries only fours that can be followed up, and after the first
// only those in line with the one before, last.
func (w *worker) vcf(ply, left int, last pattern.Point) Value {
	b := &w.board
	attacker := b.Turn()
	promising := pattern.FourPlus | pattern.FourThree
	if attacker == pattern.White && b.Threats(pattern.Black)&(pattern.Foul|pattern.DoubleThree) != 0 && b.Fouls(pattern.Black) {
		promising |= pattern.Four // the block may be forbidden
	}
	if b.Threats(attacker)&promising == 0 {
		return 0
	}
	for _, kind := range [...]pattern.Threat{pattern.FourThree, promising &^ pattern.FourThree} {
		if b.Threats(attacker)&kind == 0 {
			continue
		}
		for _, p := range b.ThreatCells() {
			if b.At(p).Threat(attacker)&kind == 0 || kind != pattern.FourThree && last != pattern.NoPoint && !last.Sees(p, b.Rules().K) {
				continue
			}
			if kind == pattern.FourPlus && !b.FollowsUp(p) {
				continue
			}
			if v := w.tryFour(p, ply, left); v != 0 {
				return v
			}
		}
	}
	return 0
}

// tryFour plays the four at p and every reply to it. It returns the win, or 0.
func (w *worker) tryFour(p pattern.Point, ply, left int) Value {
	if left == 0 || ply+2 >= maxPly || w.stopped || w.board.Forbidden(p) {
		return 0
	}
	w.play(p, ply)
	v := winAt(ply + 3)
	for _, block := range w.blocks(ply + 1) {
		if w.stopped {
			v = 0
			break
		}
		w.play(block, ply+1)
		after := w.continueVCF(ply+2, left-1, p)
		w.board.Undo()
		v = min(v, after)
		if v == 0 {
			break
		}
		w.extendPV(block, ply+1)
	}
	w.board.Undo()
	if v != 0 {
		w.extendPV(p, ply)
	}
	return v
}

// continueVCF is the attacker's turn after a block.
func (w *worker) continueVCF(ply, left int, last pattern.Point) Value {
	if v, ok := w.decided(ply); ok {
		return v
	}
	if !w.mustBlock() {
		return w.vcf(ply, left, last)
	}
	// The block made a four, so the attack goes on only if blocking that makes one too.
	for _, p := range w.blocks(ply) {
		if w.board.At(p).Threat(w.board.Turn())&pattern.AnyFour != 0 {
			return w.tryFour(p, ply, left)
		}
	}
	return 0
}
