package solver

import (
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/solver/breaker"
	"inarow.example/inarow/internal/geometry"
)

// This file gives package breaker its turns. Its search, in which the defender
// only blocks, can show that a side does not win, and far sooner than proof numbers do.

// promisingShare is how many times the proof numbers' nodes it gets while a draw looks likely.
// Theirs are far slower on a board that is not small.
func (pool *threadPool) promisingShare() int64 {
	if pool.small == nil {
		return 1024
	}
	return 128
}

// blockingBoard returns the Maker-Breaker game of an attacker on b, whose stones p
// must hold. It returns nil if that is too large, or if a block might be forbidden.
func (p *position) blockingBoard(b *game.Board, attacker side) *breaker.Board {
	if p.hasForbiddenPoints(attacker.other()) {
		return nil
	}
	live := map[[2]cell]bool{} // by a window's ends
	for i, w := range p.windows {
		if !p.isLive(i, attacker) {
			continue
		}
		live[[2]cell{w.first, w.first + cell(p.K-1)*w.step}] = true
		if len(live) > breaker.MaxWindows {
			return nil
		}
	}
	return breaker.NewBoard(b, func(w geometry.Window) bool {
		first, last := p.cell(game.Cell(w.First)), p.cell(game.Cell(w.At(w.Len-1)))
		return live[[2]cell{min(first, last), max(first, last)}]
	})
}

// drawLooksLikely reports whether blocking is on its way to settling every open goal.
func (pool *threadPool) drawLooksLikely(open []goal) bool {
	for _, g := range open {
		if s := pool.blockers[g.attacker]; s == nil || !s.Promising() {
			return false
		}
	}
	return true
}

// searchBlocking gives a goal's Maker-Breaker search about that many nodes for
// each thread, if it has one. The result is unsolved unless the defender holds.
func (pool *threadPool) searchBlocking(g goal, nodes int64) rootResult {
	const pollsBetweenFlushes = 256
	result, s := rootResult{g, unlimited, noCell}, pool.blockers[g.attacker]
	if s == nil || s.Outcome() == breaker.MakerWins || g.threats != AnyMoves || pool.limitReached() {
		return result
	}
	first, polls := pool.workers[0], 0
	first.goal = g
	nodes *= int64(pool.specialistThreads())
	last := pool.blockingNodes.Load() + nodes
	outcome := s.Run(nodes, func(thread int, searched int64) bool {
		pool.totalNodes.Add(searched)
		if thread == 0 {
			first.report()
			polls++
			if polls%pollsBetweenFlushes == 0 {
				pool.flushJournal()
			}
		}
		return pool.blockingNodes.Add(searched) >= last || pool.limitReached()
	})
	pool.flushJournal()
	if outcome == breaker.BreakerWins {
		result.proofNumbers = disproved
		if g.attacker != pool.turn {
			result.move = first.cell(s.Move())
		}
	}
	return result
}

// reserveBlocking makes room for the leaves of so many nodes.
func (pool *threadPool) reserveBlocking(g goal, nodes int64) {
	if s := pool.blockers[g.attacker]; s != nil {
		s.Reserve(nodes)
	}
}

// heldByBlocking reports whether a short Maker-Breaker search stops the attacker, who is to move.
func (w *worker) heldByBlocking() bool {
	s := w.blockers[w.attacker]
	if s == nil {
		return false
	}
	leaf := s.Leaf()
	for _, f := range w.frames[:w.depth] {
		leaf.Add(w.point(f.played), w.stones[f.played] == w.attacker)
	}
	holds, nodes := s.Holds(w.thread, leaf)
	w.leafNodes += nodes
	return holds
}
