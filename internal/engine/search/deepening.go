package search

import (
	"cmp"
	"slices"

	"inarow.example/inarow/internal/engine/pattern"
)

// deepen searches one iteration: each of the best lines in turn, among the moves not yet taken.
// If another thread completes one meanwhile, it takes that instead.
func (w *worker) deepen(lines int) {
	w.iteration, w.failedLow = w.nextDepth(), false
	for line := 0; line < min(lines, len(w.root)) && !w.stopped; line++ {
		w.aspirationSearch(w.root[line:], Depth(w.iteration)*onePly)
		if !w.stopped {
			slices.SortStableFunc(w.root[:line+1], func(x, y rootMove) int { return cmp.Compare(y.value, x.value) })
		}
	}
	if !w.stopped {
		w.depth = w.iteration
		w.publish()
	}
	w.iteration = 0
	w.catchUp()
	w.stopped = w.stopped && w.run.stop.Load() // being overtaken ends only the iteration
}

// aspirationSearch searches with a window around the last value, and widens it until the value is inside.
func (w *worker) aspirationSearch(moves []rootMove, depth Depth) {
	alpha, beta, margin, last := -infinite, infinite, w.margins.AspirationWindow, moves[0].value
	if last.Wins() {
		w.searchRoot(moves, last, infinite, depth) // only a quicker win can replace it
		return
	}
	if depth >= 4*onePly && !last.decisive() {
		alpha, beta = last-margin, last+margin
	}
	for {
		v := w.searchRoot(moves, alpha, beta, depth)
		margin *= 2
		switch {
		case w.stopped || alpha < v && v < beta || v.Wins():
			return
		case v.Loses():
			alpha, beta = -infinite, infinite
		case v <= alpha:
			alpha = max(v-margin, -infinite)
		default:
			beta = min(v+margin, infinite)
		}
	}
}

// searchRoot moves each new best move to the front, so moves[0] is the one to
// play whenever the search is stopped.
func (w *worker) searchRoot(moves []rootMove, alpha, beta Value, depth Depth) Value {
	n := node{alpha: alpha, beta: beta, depth: depth, pv: true, exhaustive: w.exhaustive(depth)}
	best := -infinite
	for i := 0; i < len(moves) && best < beta; i++ {
		m := &moves[i]
		if !n.exhaustive && !best.Loses() && (m.unlikely || m.lost) {
			continue
		}
		v := w.searchRootMove(&n, m, i)
		if w.stopped {
			break
		}
		m.lost = m.lost || v.Loses() && v < beta
		best = max(best, v)
		w.failedLow = w.failedLow || best <= alpha || best.Loses()
		if v > n.alpha {
			n.alpha, w.bestDepth = v, int(depth/onePly)
			m.value, m.unlikely = v, false
			m.pv = append(append(m.pv[:0], m.point), w.stack[1].pv...)
			if v.Wins() {
				w.traceProof(m)
			}
			promote(moves, i)
			if v.Wins() && !alpha.Wins() && depth > onePly {
				break // report the proof now; later iterations look for a quicker win
			}
		}
	}
	return best
}

func (w *worker) searchRootMove(n *node, m *rootMove, count int) Value {
	b := &w.board
	w.stack[1].pv = w.stack[1].pv[:0]
	switch {
	case b.At(m.point).Threat(b.Turn()) == pattern.Win:
		return winAt(1)
	case b.Forbidden(m.point):
		return lossAt(1)
	}
	return w.searchMove(n, m.point, count, w.reduction(n, m.point, count, m.policyGap))
}

// exhaustive reports whether a search of this depth reaches the end of the game on every line.
func (w *worker) exhaustive(depth Depth) bool {
	empties := w.board.Empties()
	return empties <= exhaustiveEmpties && depth >= Depth(empties)*onePly
}
