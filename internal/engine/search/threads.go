package search

import (
	"slices"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
)

// Threads share the table, as in Lazy SMP, and take turns at the iterations: half search the odd depths and
// half the even ones. The tree is narrow, so an iteration costs only about 1.5 times the one before. Two
// can then run side by side, the deeper in the tracks of the other, where at one depth they would repeat each other.

// A finding is the best move of a complete iteration.
type finding struct {
	depth int
	move  rootMove
}

// help searches the same position as the main thread, until that ends the run.
func (w *worker) help(g *game.Board, r *run) {
	if r.stop.Load() {
		return
	}
	w.prepare(g, r)
	for !w.stopped && w.depth < r.lastDepth() && !w.provesDraw() {
		w.deepen(1)
		w.poll()
	}
	w.report()
}

// takesTurns reports whether the worker may leave iterations to others. It may not if it
// wants several lines or is improving a proof, because a finding says nothing of the other moves.
func (w *worker) takesTurns() bool {
	return w.run.threads > 1 && w.depth > 0 && (w.run.Lines == 1 || w.id > 0) && !w.root[0].value.decisive()
}

// nextDepth returns that of the worker's next iteration.
func (w *worker) nextDepth() int {
	depth := w.depth + 1
	if w.takesTurns() {
		depth += (depth + w.id) % 2
	}
	return min(depth, w.run.lastDepth())
}

// publish offers the iteration just completed to the other threads. The first win stands.
func (w *worker) publish() {
	if w.run.threads == 1 || w.root[0].value.Loses() {
		return
	}
	own := &finding{w.depth, w.root[0]}
	own.move.pv = slices.Clone(own.move.pv)
	for {
		known := w.run.finding.Load()
		if known != nil && (known.move.value.Wins() || !own.beats(known.depth)) || w.run.finding.CompareAndSwap(known, own) {
			return
		}
	}
}

// beats reports whether f says more than an iteration of this depth that found no win.
func (f *finding) beats(depth int) bool { return f.depth > depth || f.move.value.Wins() }

// news returns the latest finding, if the worker can use it and knows no better.
func (w *worker) news() *finding {
	f := w.run.finding.Load()
	if f == nil || !f.beats(w.depth) || !w.takesTurns() || w.root[w.rootIndex(f.move.point)].lost {
		return nil
	}
	return f
}

// overtaken reports whether the iteration under way should give way to news. The main thread also
// takes that of a shallower one if the search may end on it, unless its own is about to find it wrong.
func (w *worker) overtaken() bool {
	f := w.news()
	return f != nil && w.iteration > 0 && (f.beats(w.iteration-1) || w.id == 0 && !w.failedLow && w.run.mayEndEarly())
}

// catchUp makes any news the worker's own, but keeps a best move from a deeper search.
func (w *worker) catchUp() {
	f := w.news()
	if f == nil {
		return
	}
	w.depth = max(w.depth, f.depth)
	if f.beats(w.bestDepth - 1) {
		w.adopt(w.rootIndex(f.move.point), f.move.value, f.move.pv...)
		w.bestDepth = f.depth
	}
}

// conclude returns the result of a run whose threads have ended.
func (s *Searcher) conclude(r *run, static int) Result {
	best, depth := s.workers[0], 0
	var lost [pattern.Points]bool
	team := slices.DeleteFunc(slices.Clone(s.workers), func(w *worker) bool {
		return w.id > 0 && (r.Lines > 1 || w.run != r || w.depth == 0)
	})
	for _, w := range team {
		depth = max(depth, w.depth)
		for _, m := range w.root {
			lost[m.point] = lost[m.point] || m.lost
		}
	}
	for _, w := range team[1:] {
		if slices.Compare(w.merit(&lost), best.merit(&lost)) > 0 {
			best = w
		}
	}
	best.avoidLoss(&lost)
	result := best.result(static)
	result.Depth = depth
	return result
}

// merit orders the workers' best moves: the quickest win, a proven loss or draw, and then the move from the
// deepest search. Last come those that some thread has refuted.
func (w *worker) merit(lost *[pattern.Points]bool) []int {
	switch m := &w.root[0]; {
	case m.value.Wins():
		return []int{3, int(m.value)}
	case m.value.Loses() && w.allLost():
		return []int{2}
	case !lost[m.point]:
		return []int{1, btoi(w.provesDraw()), w.bestDepth, int(m.value)}
	}
	return []int{0}
}
