package solver

import "time"

// This file tells how far a search has come.

// A tally counts the root's moves, and those that are settled.
type tally struct{ settled, moves int }

// tallyRoot notes the root's moves, which must be those of the goal in hand. It keeps the
// best count so far, because proof numbers and a duel do not know what the other has settled.
func (w *worker) tallyRoot() {
	if w.Progress == nil {
		return
	}
	moves, settled, best := w.frameAt(0).children, 0, w.tallies[w.goal]
	for _, c := range moves {
		if c.solved() {
			settled++
		}
	}
	w.tallies[w.goal] = tally{max(best.settled, settled), max(best.moves, len(moves))}
}

// report calls Progress, if that is due.
func (w *worker) report() {
	const interval = 200 * time.Millisecond
	if w.Progress == nil || time.Since(w.reported) < interval {
		return
	}
	w.reported = time.Now()
	if w.depth > 0 {
		w.tallyRoot()
	}
	t := w.tallies[w.goal]
	p := Progress{
		Nodes: w.totalNodes.Load(), Time: time.Since(w.began), Attacker: w.attacker.color(),
		Settled: t.settled, Moves: t.moves, Certifying: w.certifying,
	}
	if s := w.blockers[w.attacker]; s != nil && w.blockingLeads {
		p.Settled, p.Moves = s.Progress()
	}
	// The line keeps to a win that gets most of the nodes, even while another goal has its short turn.
	for attacker, s := range w.zones {
		if s != nil && !w.certifying && !w.blockingLeads && s.Promising() {
			p.Attacker = side(attacker).color()
			p.Settled, p.Moves = s.Progress()
		}
	}
	w.Progress(p)
}
