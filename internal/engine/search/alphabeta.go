package search

import (
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/pattern"
)

// Principal-variation search (Marsland and Campbell 1982), fail-soft.
//
// Pruning never yields a proven value: a win above alpha and a loss below beta
// are always true. A node prunes moves only once it has one that does not lose,
// so a proven loss has tried every legal move that threat logic cannot dismiss.

// A node is the state of one call of search.
type node struct {
	alpha, beta Value
	depth       Depth
	ply         int
	pv          bool // the window is open
	cut         bool // a cut-off is expected
	exhaustive  bool // the search reaches the end of the game, so nothing is pruned
	singular    bool // the table's move seems much better than its rivals
	rivalsOnly  bool // that move is left out, so the node's value proves nothing
	hints       hints
	correction  Value // of the evaluation
	sharpness   int32 // as in hints
	lead        int32 // how far the evaluation is above beta, or if negative below alpha; 0 if pv
	surcharge   Depth // on the cost of the move at hand
}

func (w *worker) search(alpha, beta Value, depth Depth, ply int, cut bool) Value {
	if v, ok := w.decided(ply); ok {
		return v
	}
	if ply >= maxPly-1 || w.stopped {
		return Value(w.eval.Evaluate())
	}
	n := node{
		alpha: max(alpha, lossAt(ply+2)), beta: min(beta, winAt(ply+3)), depth: depth, ply: ply,
		pv: beta-alpha > 1, cut: cut, exhaustive: w.exhaustive(depth),
	}
	if n.alpha >= n.beta {
		return n.alpha
	}
	if w.mustBlock() {
		return w.searchBlocks(&n)
	}

	correction := w.correctionAt(ply) // read first, to wait for memory together with the probe
	n.correction = correction.amount(&w.margins)
	hash := w.board.Hash()
	entry, slot := w.table.probe(hash)
	if v, ok := n.ttCutoff(entry, w.margins.TableSlack); ok {
		return v
	}
	static := entry.static()
	if n.hints = slot.hints(); static == noValue || n.hints == 0 {
		static, n.hints = Value(w.eval.Evaluate()), newHints(w.eval.Uncertainty())
	}
	if v, ok := w.staticCutoff(&n, entry, min(max(static+n.correction, -eval.Max), eval.Max)); ok {
		if entry == noEntry || v.Wins() {
			slot.store(hash, w.staticCutoffEntry(v, static, ply), n.hints)
		}
		return v
	}

	if entry.move() == pattern.NoPoint && n.depth >= w.margins.IIRDepth && !n.exhaustive {
		n.depth -= w.margins.IIRReduction
	}
	if w.testsRivals(&n, entry) {
		if v, ok := w.multiCut(&n, entry); ok {
			return v
		}
	}
	best, move := w.searchMoves(n, entry.move())
	if w.stopped {
		return best
	}
	if move == pattern.NoPoint {
		move = entry.move()
	}
	kind := exact
	if best >= n.beta {
		kind = lower
	} else if best <= n.alpha {
		kind = upper
	}
	correction.learn(static, best, kind, n.depth)
	// A proof is kept for the moves to come, even if this search fell short of it.
	if r := newEntry(best.shifted(ply), static, move, n.depth, kind, w.table.age); r.isProof() || !entry.isProof() {
		slot.store(hash, r, n.hints.withDoubt(w.stack[ply].picker.doubt))
	}
	return best
}

// ttCutoff returns the node's value if the table's entry is enough. The entry may be shallower by slack, except in the proof of a draw.
func (n *node) ttCutoff(r ttEntry, slack Depth) (Value, bool) {
	v := r.value().shifted(-n.ply)
	if n.exhaustive {
		slack = 0
	}
	deep := !n.pv && r.depth()+slack >= n.depth
	if v >= n.beta {
		return v, deep && r.bound()&lower != 0 || r.provesWin()
	}
	return v, v <= n.alpha && (deep && r.bound()&upper != 0 || r.provesLoss())
}

// staticCutoffEntry keeps the evaluation, and a win by fours with its first move.
func (w *worker) staticCutoffEntry(v, static Value, ply int) ttEntry {
	if v.Wins() {
		return newEntry(v.shifted(ply), static, w.stack[ply].pv[0], 0, lower, w.table.age)
	}
	return newEntry(0, static, pattern.NoPoint, 0, 0, w.table.age)
}

// searchBlocks answers a four. A forced reply costs no depth.
func (w *worker) searchBlocks(n *node) Value {
	best := lossAt(n.ply + 2)
	w.stack[n.ply].blocking = true
	for _, p := range w.blocks(n.ply) {
		prefetch(w.table.bucketOf(w.board.HashAfter(p)))
		w.play(p, n.ply)
		v := -w.search(-n.beta, -max(n.alpha, best), n.depth, n.ply+1, !n.cut && !n.pv)
		w.board.Undo()
		if v > best {
			best = v
			w.extendPV(p, n.ply)
		}
		if best >= n.beta || w.stopped {
			break
		}
	}
	return best
}

// searchMoves returns the node's value, and the move that raised alpha or else lost most slowly, if any did.
func (w *worker) searchMoves(n node, ttMove pattern.Point) (best Value, bestMove pattern.Point) {
	f, b := &w.stack[n.ply], &w.board
	f.picker.start(ttMove, b.SureFork(), w.breadth(&n))
	f.picker.doubt, f.blocking, n.sharpness = n.hints.doubt(), false, n.hints.sharpness()
	best, bestMove = lossAt(n.ply+2), pattern.NoPoint
	if f.picker.fork != pattern.NoPoint {
		best = lossAt(n.ply + 4) // what the moves that are not generated come to
	}
	if n.rivalsOnly {
		f.picker.stage, best = generateFirst, n.alpha
	}
	var tried [16]pattern.Point
	slowest := pattern.NoPoint
	for count := 0; best < n.beta; count++ {
		mustTry := n.exhaustive || best.Loses()
		p := w.next(f, mustTry)
		if p == pattern.NoPoint || !mustTry && w.prunesLateMove(&n, count, f.picker.policyGap) {
			break
		}
		n.surcharge = w.surcharge(&n, f.picker.doubt)
		if n.singular && p == ttMove {
			n.surcharge -= w.margins.SingularExtension
		}
		v := w.searchMove(&n, p, count, w.reduction(&n, p, count, f.picker.policyGap))
		if w.stopped {
			break
		}
		if v > best {
			best, slowest = v, p
		}
		if v > n.alpha {
			n.alpha, bestMove = v, p
			if n.pv {
				w.extendPV(p, n.ply)
			}
			if v < n.beta && n.depth > raisedDepth && !n.exhaustive && !v.decisive() {
				n.depth -= w.margins.RaisedReduction
			}
		}
		if v >= n.beta {
			w.updateHistory(&n, p, tried[:min(count, len(tried))])
		} else if count < len(tried) {
			tried[count] = p
		}
	}
	if best.Loses() {
		return best, slowest
	}
	return best, bestMove
}

// searchMove searches the move at p: the first in full, later ones reduced and
// with a null window until they prove better than alpha.
func (w *worker) searchMove(n *node, p pattern.Point, count int, reduction Depth) Value {
	depth := n.depth - w.cost(n, p)
	if n.pv && count == 0 && n.ply > 0 && !n.exhaustive {
		depth -= w.margins.PVCost
	}
	prefetch(w.table.bucketOf(w.board.HashAfter(p)))
	w.play(p, n.ply)
	v := infinite
	if reduction > 0 && depth > 0 {
		v = -w.search(-n.alpha-1, -n.alpha, depth-reduction, n.ply+1, true)
		if v > n.alpha+w.margins.SurpriseMargin {
			depth = max(depth, min(depth+w.margins.SurpriseExtension, n.depth-leastCost))
		}
	}
	if v > n.alpha && (count > 0 || !n.pv) {
		v = -w.search(-n.alpha-1, -n.alpha, depth, n.ply+1, !n.cut)
	}
	if v > n.alpha && n.pv {
		v = -w.search(-n.beta, -n.alpha, depth, n.ply+1, false)
	}
	w.board.Undo()
	return v
}
