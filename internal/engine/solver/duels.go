package solver

import (
	"math"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/solver/duel"
)

// This file gives package duel its turns. Its depth-first search can show that a side
// does not win a small freestyle position, in far cheaper nodes than those of proof numbers.

// duelShare is how many times the proof numbers' nodes it gets while they expect a draw that blocking does not find.
const duelShare = 32

// newDuel returns the search of an attacker's win, or nil if the root does not suit it.
func (pool *threadPool) newDuel(attacker side) *duel.Search {
	root := pool.workers[0]
	if pool.small == nil || root.Rule != game.Freestyle {
		return nil
	}
	var windows []duel.Window
	for i, e := range pool.small.edges {
		if root.isLive(i, black) || root.isLive(i, white) {
			windows = append(windows, duel.Window{Gaps: e.Cells, Attacker: root.isLive(i, attacker), Defender: root.isLive(i, attacker.other())})
		}
	}
	return duel.New(windows, pool.bytes/reserveShare/4)
}

// searchDuel gives a goal's depth-first search its turn, after the proof numbers
// have had so many nodes. The result is unsolved unless the defender holds.
func (pool *threadPool) searchDuel(estimate rootResult, nodes int64) rootResult {
	g := estimate.goal
	if g.threats == AnyMoves && pool.duels[g.attacker] == nil {
		pool.duels[g.attacker] = pool.newDuel(g.attacker)
	}
	if g.threats != AnyMoves || pool.duels[g.attacker] == nil || pool.limitReached() {
		return estimate
	}
	if nodes > firstRound && !pool.blockingLeads && float64(estimate.proof) > math.Pow(float64(estimate.disproof), 1/disproofTrust) {
		nodes *= duelShare
	}
	before := pool.totalNodes.Load()
	result := pool.shareRoot(g, nodes, (*worker).resolveByDuel)
	pool.duelNodes += pool.totalNodes.Load() - before
	pool.heldInDuel[g.attacker] = result.solved() && !result.proved()
	return result
}

// resolveByDuel is like resolve, but leaves the position unsolved if the attacker needs search to win it.
func (w *worker) resolveByDuel(mover side) nodeResult {
	if reason, v := w.decide(mover); reason != undecided {
		return nodeResult{v, reason, nil}
	}
	f := w.frame()
	if mover != w.attacker {
		move, v := w.defendInDuel()
		f.children = append(f.children[:0], child{cell: move, proofNumbers: v})
		return nodeResult{v, undecided, f}
	}
	w.expand(f, mover)
	for i := range f.children {
		c := &f.children[(i+w.thread)%len(f.children)]
		w.makeMove(c.cell, mover)
		_, c.proofNumbers = w.defendInDuel()
		w.undoMove(c.cell, mover)
		if !c.solved() {
			return nodeResult{unlimited, undecided, f}
		}
	}
	return nodeResult{disproved, undecided, f}
}

// defendInDuel searches the position in hand, in which the defender is to move.
func (w *worker) defendInDuel() (cell, proofNumbers) {
	var taken [2]uint64
	for _, f := range w.frames[:w.depth] {
		taken[w.stones[f.played]] |= 1 << w.small.numbers[f.played]
	}
	move, holds := w.duels[w.attacker].Defend(w.thread, taken[w.attacker], taken[w.attacker.other()], func(nodes int64) bool {
		w.leafNodes, w.untilPoll = w.leafNodes+nodes, 0
		return w.mustStop()
	})
	if !holds {
		return noCell, unlimited
	}
	for c, number := range w.small.numbers {
		if w.stones[c] == nobody && (number == move || move == duel.AnyMove) {
			return cell(c), disproved
		}
	}
	return noCell, disproved // the board is full
}
