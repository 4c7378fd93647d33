// Package duel decides whether the defender holds a small freestyle position, by
// a depth-first search of the real game, in which its own lines count too. That
// settles the draws that need counter-attacks, which package breaker cannot.
//
// Every defence has a zone: the empty cells and the defender's stones on which it
// depends. It would hold if the attacker were given all other cells of its live
// windows. So once one attack is refuted, only those in that zone are left to try.
package duel

// AnyMove is the defender's move once the attacker has no live window.
const AnyMove = -1

// A Search decides positions that follow one root, and remembers what it finds. Threads share it.
type Search struct {
	board
	attackerToMove, defenderToMove table
}

// New returns a search of the root that has these windows, with tables of at most
// so many bytes. It returns nil if there are over 64 windows, or one has over 7 gaps.
func New(windows []Window, bytes int64) *Search {
	const enoughBytes = 2 << 20 // they stay in the cache
	var b board
	if !b.load(windows) {
		return nil
	}
	bytes = min(bytes, enoughBytes)
	return &Search{b, newTable(bytes / 2), newTable(bytes / 2)}
}

// Defend searches the position in which each side has taken these cells since the root. The
// defender is to move, and neither has won. It returns a move that holds, unless there is none
// or poll says to stop. poll is called often, with the nodes since its last call. Threads that
// give different numbers search different moves.
func (s *Search) Defend(thread int, attacker, defender uint64, poll func(nodes int64) (stop bool)) (move int, holds bool) {
	p := s.root
	for ; attacker != 0; attacker &= attacker - 1 {
		s.attack(&p, first(attacker))
	}
	for ; defender != 0; defender &= defender - 1 {
		s.defend(&p, first(defender))
	}
	if wins := p.counters & p.fours(); wins != 0 {
		return first(s.cells(wins) & p.empty), true
	}
	w := worker{Search: s, thread: thread, poll: poll}
	v, move := w.tryDefences(&p)
	w.report()
	return move, v.holds
}

// A worker is one thread of a search.
type worker struct {
	*Search
	thread        int
	poll          func(nodes int64) (stop bool)
	nodes, polled int64
	stopped       bool // from then on, a defence may be missed
}

func (w *worker) report() {
	w.stopped = w.poll(w.nodes - w.polled)
	w.polled = w.nodes
}
