package search

import "inarow.example/inarow/internal/pattern"

// Principal-variation search, fail-soft.
//
// Pruning never yields a proven value: a win above alpha and a loss below beta
// are always true. A node prunes moves only once it has one that does not lose,
// so a proven loss has tried every legal move that threat logic cannot dismiss.

// A node is the state of one call of search.
type node struct {
	alpha, beta Value
	guess       Value // the evaluation, corrected by the table
	depth       Depth
	ply         int
	pv          bool // the window is open
	cut         bool // a cut-off is expected
	exhaustive  bool // the search reaches the end of the game, so nothing is pruned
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

	hash := w.board.Hash()
	known, slot := w.table.probe(hash)
	if v, ok := n.settledBy(known); ok {
		return v
	}
	static := known.static()
	if static == noValue {
		static = Value(w.eval.Evaluate())
	}
	if v, ok := w.shortcut(&n, known, static); ok {
		if known == noRecord || v.Wins() {
			w.storeShortcut(slot, hash, v, static, ply)
		}
		return v
	}

	best, move := w.searchMoves(&n, known.move())
	if !w.stopped {
		kind := exact
		if best >= n.beta {
			kind = lower
		} else if move == pattern.NoPoint {
			kind, move = upper, known.move()
		}
		slot.store(hash, newRecord(best.shifted(ply), static, move, n.depth, kind, w.table.age))
	}
	return best
}

// settledBy returns the node's value if the table's record is enough.
func (n *node) settledBy(r record) (Value, bool) {
	if n.pv {
		return 0, false
	}
	v := r.value().shifted(-n.ply)
	if v >= n.beta {
		return v, r.bound()&lower != 0 && (r.depth() >= n.depth || v.Wins())
	}
	return v, r.bound()&upper != 0 && (r.depth() >= n.depth || v.Loses())
}

// shortcut returns a value without trying ordinary moves, at a leaf or when the
// evaluation is so far outside the window that they are unlikely to matter.
func (w *worker) shortcut(n *node, known record, static Value) (Value, bool) {
	if n.exhaustive {
		return 0, false
	}
	guess := static
	if v := known.value(); !v.decisive() && (v > static && known.bound()&lower != 0 || v < static && known.bound()&upper != 0) {
		guess = v
	}
	n.guess = guess
	t := w.tune
	plies := func(perPly Value) Value { return perPly * Value(n.depth) / Value(onePly) }
	switch {
	case n.depth <= 0:
		if guess >= n.beta || guess+t.FoursMargin < n.alpha {
			return guess, true
		}
	case n.pv:
		return 0, false
	case guess >= n.beta:
		safe := n.depth <= Depth(t.FutilityPlies)*onePly && !n.beta.Loses()
		return guess, safe && guess-t.FutilityBase-plies(t.FutilityPerPly) >= n.beta
	case n.alpha.Wins() || guess+t.RazorBase+plies(t.RazorPerPly) > n.alpha:
		return 0, false
	}
	if v := w.fours(n.ply, longestFours, pattern.NoPoint); v != 0 {
		return v, true
	}
	return guess, true
}

// storeShortcut keeps the evaluation, and a win by fours with its first move.
func (w *worker) storeShortcut(s *slot, hash uint64, v, static Value, ply int) {
	r := newRecord(0, static, pattern.NoPoint, 0, 0, w.table.age)
	if v.Wins() {
		r = newRecord(v.shifted(ply), static, w.frames[ply].pv[0], 0, lower, w.table.age)
	}
	s.store(hash, r)
}

// searchBlocks answers a four. A forced reply costs no depth.
func (w *worker) searchBlocks(n *node) Value {
	best := lossAt(n.ply + 2)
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

// searchMoves returns the node's value and the move that raised alpha, if any did.
func (w *worker) searchMoves(n *node, hint pattern.Point) (best Value, bestMove pattern.Point) {
	f, b := &w.frames[n.ply], &w.board
	f.picker.start(hint, b.SureFork())
	w.frames[n.ply+1].pv = w.frames[n.ply+1].pv[:0]
	if hint == pattern.NoPoint && n.depth >= 4*onePly && !n.exhaustive {
		n.depth -= w.tune.NoHintCut
	}
	best, bestMove = lossAt(n.ply+2), pattern.NoPoint
	if f.picker.fork != pattern.NoPoint {
		best = lossAt(n.ply + 4) // what the moves that are not generated come to
	}
	var tried [16]pattern.Point
	for count := 0; best < n.beta; count++ {
		mustTry := n.exhaustive || best.Loses()
		p := w.next(f, mustTry)
		if p == pattern.NoPoint || !mustTry && w.hopeless(n, &f.picker, count) {
			break
		}
		v := w.searchMove(n, p, count, w.reduction(n, &f.picker, p, count))
		if w.stopped {
			break
		}
		best = max(best, v)
		if v > n.alpha {
			n.alpha, bestMove = v, p
			if n.pv {
				w.extendPV(p, n.ply)
			}
		}
		if v >= n.beta {
			w.rememberCut(n, p, tried[:min(count, len(tried))])
		} else if count < len(tried) {
			tried[count] = p
		}
	}
	return best, bestMove
}

// searchMove searches the move at p: the first in full, later ones reduced and
// with a null window until they prove better than alpha.
func (w *worker) searchMove(n *node, p pattern.Point, count int, reduction Depth) Value {
	depth := n.depth - w.cost(n, p, count)
	prefetch(w.table.bucketOf(w.board.HashAfter(p)))
	w.play(p, n.ply)
	v := infinite
	if reduction > 0 && depth > 0 {
		v = -w.search(-n.alpha-1, -n.alpha, depth-reduction, n.ply+1, true)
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

// cost returns the depth that a move uses up. Forcing play is cheap.
func (w *worker) cost(n *node, p pattern.Point, count int) Depth {
	t, b := w.tune, &w.board
	four, threatened := b.At(p).Threat(b.Turn())&pattern.AnyFour != 0, w.frames[n.ply].picker.fork != pattern.NoPoint
	cost := onePly
	switch {
	case n.exhaustive:
		return onePly
	case four && threatened:
		cost = t.DelayCost
	case four:
		cost = t.FourCost
	case threatened:
		cost = t.DefenceCost
	}
	if count == 0 {
		cost -= t.FirstRelief
	}
	return max(cost, 2)
}

// hopeless reports whether the move just picked, and so every later one, is too unlikely to try.
func (w *worker) hopeless(n *node, k *picker, count int) bool {
	t, depth := w.tune, int32(n.depth)
	return int32(count) >= t.MovesBase+t.MovesPerPly*depth/256 || k.gap > t.GapBase+t.GapPerPly*depth/16
}

// reduction returns how much shallower a move is searched at first.
func (w *worker) reduction(n *node, k *picker, p pattern.Point, count int) Depth {
	if count == 0 || n.exhaustive {
		return 0
	}
	t := w.tune
	late := logs[min(count+1, len(logs)-1)] * logs[min(int(n.depth/onePly)+1, len(logs)-1)]
	r := Depth(late*t.LateReduction/256+min(k.gap, 512)*(t.GapReduction+t.GapDepthReduction*logs[min(int(n.depth/onePly)+1, len(logs)-1)]/64)/64) + t.BaseReduction
	r += Depth(min(max(n.alpha-n.guess, -300), 300)) * t.BehindReduction / 256
	if k.fork != pattern.NoPoint {
		r -= t.DefenceRelief
	}
	if n.cut {
		r += t.CutNodeReduction
	}
	if n.pv {
		r -= t.PVRelief
	}
	if w.board.At(p).Threat(w.board.Turn()) == pattern.Four {
		r += t.IdleFourReduction
	}
	return r
}

// rememberCut favours a move that caused a cut-off over those tried before it.
func (w *worker) rememberCut(n *node, p pattern.Point, tried []pattern.Point) {
	w.frames[n.ply].killer = p
	bonus := min(int32(n.depth)*8, historyLimit/4)
	w.reward(p, bonus)
	for _, q := range tried {
		w.reward(q, -bonus)
	}
}
