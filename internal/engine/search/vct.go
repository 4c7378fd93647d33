package search

import (
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/pattern"
)

// VCT search: victory by continuous threats, after threat-space search (Allis, van
// den Herik and Huntjens 1993). It only asks whether the side to move, the
// attacker, has a forced win. The main search is slow to prove one,
// because it is content with a high evaluation and reduces the hopeless defences
// that a proof must still refute.
//
// Here the defender tries, for free, every move that threat logic cannot dismiss.
// The attacker pays for each of its own out of a budget: little for a likely threat,
// much for an unlikely or a quiet move. A value is the attacker's win, or 0 if none
// lies within the budget. Proofs go into the table for the main search to use, and
// failures under a key of their own.

// failKeys turn a position's hash into the key of the budget at which the search last failed there, by the attacker.
var failKeys = [2]uint64{0x6A09E667F3BCC908, 0xBB67AE8584CAA73B}

// A lineKey hashes the moves since the root, without the defender's fours and the
// replies to a quiet move. Positions that share one are mostly won the same way.
type lineKey uint64

const lineKeyBits = 12

// A vctState is what VCT search keeps between its turns.
type vctState struct {
	failKey uint64
	budget  Depth // the least that has not failed at the root
	spent   int64 // nodes
	limit   int64 // the worker's count of nodes at which the present turn ends
	killers [1 << lineKeyBits]pattern.Point
}

func (s *vctState) reset(attacker pattern.Side) {
	s.failKey, s.budget, s.spent = failKeys[attacker], 0, 0
	s.killers = noPoints
}

// searchVCT tries ever larger budgets, for a share of the nodes that grows with the
// root's value. It reports whether it has found a win, which is then the best move.
func (w *worker) searchVCT() bool {
	s, value := &w.vct, w.root[0].value
	if value.decisive() {
		return false
	}
	advantage := int64(min(value-vctFrom, maxVCTShares*vctShare))
	began := w.nodes
	defer func() { s.spent += w.nodes - began }()
	s.limit = began + (began-s.spent)*advantage/int64(vctShare) - s.spent
	for ; s.budget < maxBudget; s.budget += budgetStep {
		if v, p := w.attack(s.budget, 0, 0); v != 0 {
			return w.adoptWin(v, p)
		}
		if w.vctOver() {
			break
		}
	}
	return false
}

func (w *worker) vctOver() bool { return w.stopped || w.nodes >= w.vct.limit }

// adoptWin makes p the best move. A win that threat logic sees has no move, and is left to the main search.
func (w *worker) adoptWin(v Value, p pattern.Point) bool {
	i := w.rootIndex(p)
	if i < 0 {
		return false
	}
	w.adopt(i, v, p)
	w.traceProof(&w.root[0])
	return true
}

// attack returns the win of the side to move and its first move.
func (w *worker) attack(budget Depth, ply int, at lineKey) (v Value, move pattern.Point) {
	if v, ok := w.decided(ply); ok {
		return v, pattern.NoPoint
	}
	hash, killer := w.board.Hash(), &w.vct.killers[at>>(64-lineKeyBits)]
	entry, slot := w.table.probe(hash)
	if entry.provesWin() {
		return entry.value().shifted(-ply), entry.move()
	}
	failed, failSlot := w.table.probe(hash ^ w.vct.failKey)
	if ply+4 >= maxPly || w.vctOver() || failed != noEntry && failed.depth() >= budget {
		return 0, pattern.NoPoint
	}

	if w.mustBlock() {
		v, move = w.attackByBlocks(budget, ply, at)
	} else {
		if failed == noEntry {
			v = w.vcf(ply, maxVCFDepth, pattern.NoPoint)
		}
		switch {
		case v != 0:
			move = w.stack[ply].pv[0]
		case *killer == pattern.NoPoint && entry.bound()&lower != 0 && entry.value() > promisingTTValue:
			v, move = w.attackByMoves(entry.move(), budget, ply, at)
		default:
			v, move = w.attackByMoves(*killer, budget, ply, at)
		}
		if v != 0 {
			*killer = move
		}
	}

	if v != 0 {
		slot.store(hash, newEntry(v.shifted(ply), entry.static(), move, budget, lower, w.table.age), 0)
	} else if !w.vctOver() {
		failSlot.store(hash^w.vct.failKey, newEntry(0, noValue, pattern.NoPoint, budget, upper, w.table.age), 0)
	}
	return v, move
}

// attackByBlocks answers the defender's four, which costs nothing.
func (w *worker) attackByBlocks(budget Depth, ply int, at lineKey) (Value, pattern.Point) {
	for _, p := range w.blocks(ply) {
		w.playInVCT(p, ply)
		v := w.defend(budget, ply+1, at)
		w.board.Undo()
		if v != 0 {
			return v, p
		}
	}
	return 0, pattern.NoPoint
}

func (w *worker) attackByMoves(ttMove pattern.Point, budget Depth, ply int, at lineKey) (Value, pattern.Point) {
	f, b := &w.stack[ply], &w.board
	attacker := b.Turn()
	f.picker.start(ttMove, b.SureFork(), fullBreadth)
	for {
		p := w.next(f, false)
		left := budget - attackCost - Depth(f.picker.policyGap)*gapCost/eval.Nat
		if p == pattern.NoPoint || left < 0 {
			return 0, pattern.NoPoint
		}
		made, next := b.At(p).Threat(attacker), at.after(b, p)
		w.playInVCT(p, ply)
		var v Value
		left -= ThreatCost(made, b.Threats(attacker))
		if left >= 0 {
			v = w.defend(left, ply+1, next)
		}
		b.Undo()
		if v != 0 {
			return v, p
		}
	}
}

// ThreatCost returns what an attacking move costs extra, by the threat that it is and those that it prepares.
func ThreatCost(made, prepared pattern.Threat) Depth {
	switch {
	case made == pattern.Four:
		return idleFourCost
	case made&pattern.AnyFour != 0 || prepared&pattern.Fork != 0:
		return 0
	case prepared&pattern.FourThree != 0:
		return slowThreatCost
	}
	return quietCost
}

// defend returns the win of the side that has just moved.
func (w *worker) defend(budget Depth, ply int, at lineKey) Value {
	if _, ok := w.decided(ply); ok {
		return 0
	}
	if w.mustBlock() {
		return w.defendByBlocks(budget, ply, at)
	}
	hash := w.board.Hash()
	entry, slot := w.table.probe(hash)
	if entry.provesLoss() {
		return -entry.value().shifted(-ply)
	}
	failed, failSlot := w.table.probe(hash ^ w.vct.failKey)
	if failed != noEntry && failed.depth() >= budget {
		return 0
	}
	static := entry.static()
	if static == noValue {
		static = Value(w.eval.Evaluate())
	}
	if Depth(entry.refine(static)+safeMargin)*safetyCost/100 > budget {
		return 0
	}

	ttMove := failed.move()
	if ttMove == pattern.NoPoint {
		ttMove = entry.move()
	}
	v, move := w.defendByMoves(ttMove, budget, ply, at)
	if v != 0 {
		slot.store(hash, newEntry(-v.shifted(ply), static, move, budget, upper, w.table.age), 0)
	} else if !w.vctOver() {
		failSlot.store(hash^w.vct.failKey, newEntry(0, noValue, move, budget, upper, w.table.age), 0)
	}
	return v
}

func (w *worker) defendByBlocks(budget Depth, ply int, at lineKey) Value {
	v := winAt(ply + 2)
	for _, p := range w.blocks(ply) {
		w.playInVCT(p, ply)
		after, _ := w.attack(budget, ply+1, at)
		w.board.Undo()
		v = min(v, after)
		if v == 0 {
			break
		}
	}
	return v
}

// defendByMoves also returns the defence that holds, or else the one that lasts longest.
func (w *worker) defendByMoves(ttMove pattern.Point, budget Depth, ply int, at lineKey) (v Value, move pattern.Point) {
	f, b := &w.stack[ply], &w.board
	f.picker.start(ttMove, b.SureFork(), fullBreadth)
	forced := f.picker.fork != pattern.NoPoint
	v, move = winAt(ply+2), pattern.NoPoint
	if forced {
		v = winAt(ply + 4) // what the moves that are not generated come to
	}
	for first := true; v != 0; first = false {
		p := w.next(f, true)
		if p == pattern.NoPoint {
			break
		}
		left, next := budget, at
		if b.At(p).Threat(b.Turn())&pattern.AnyFour != 0 {
			left -= delayCost
		} else if forced {
			next = at.after(b, p)
		}
		w.playInVCT(p, ply)
		// A lesser defence falls to a short attack, which a large budget would wander past.
		var after Value
		for short := firstShortBudget; !first && short < left && after == 0; short += shortBudgetStep {
			after, _ = w.attack(short, ply+1, next)
		}
		if after == 0 {
			after, _ = w.attack(left, ply+1, next)
		}
		b.Undo()
		if after < v {
			v, move = after, p
		}
	}
	return v, move
}

// after returns the key that playing p makes of at.
func (at lineKey) after(b *pattern.Board, p pattern.Point) lineKey {
	return at ^ lineKey(b.Hash()^b.HashAfter(p))
}

func (w *worker) playInVCT(p pattern.Point, ply int) {
	hash := w.board.HashAfter(p)
	prefetch(w.table.bucketOf(hash))
	prefetch(w.table.bucketOf(hash ^ w.vct.failKey))
	w.play(p, ply)
}
