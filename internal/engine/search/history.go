package search

import (
	"slices"

	"inarow.example/inarow/internal/engine/pattern"
)

// Move ordering by what has caused cut-offs: the history heuristic (Schaeffer 1989),
// killer moves, and countermoves (Uiterwijk 1992).

// A history is one side's history tables.
type history struct {
	// How often a move has caused a cut-off lately, by its point and by its step from the side's move before.
	byPoint, byStep [pattern.Points]int16
	// The last move to cause one after the opponent's move, after the side's own, and after both.
	counters, followUps, pairCounters [pattern.Points]pattern.Point
}

// clearHistory forgets what the worker's searches so far have learnt about moves.
func (w *worker) clearHistory() {
	for side := range w.history {
		h := &w.history[side]
		clear(h.byPoint[:])
		clear(h.byStep[:])
		h.counters, h.followUps, h.pairCounters = noPoints, noPoints, noPoints
	}
}

// noPoints is an empty table of moves.
var noPoints = [pattern.Points]pattern.Point(slices.Repeat([]pattern.Point{pattern.NoPoint}, pattern.Points))

// lastMoves are the two that led to a position. Before the root they are NoPoint.
type lastMoves struct{ own, other pattern.Point }

func (w *worker) lastMoves() lastMoves {
	m, ply := lastMoves{pattern.NoPoint, pattern.NoPoint}, w.board.Ply()
	if ply > 0 {
		m.other = w.stack[ply-1].played % pattern.Points
	}
	if ply > 1 {
		m.own = w.stack[ply-2].played % pattern.Points
	}
	return m
}

// both hashes the two moves to an index.
func (m lastMoves) both() uint32 {
	return (uint32(m.own)*pattern.Points + uint32(m.other)) * 0x9E3779B1 >> 20 % pattern.Points
}

func (m lastMoves) step(p pattern.Point) pattern.Point { return (p - m.own) % pattern.Points }

// score returns what its past cut-offs add to a move's priority.
func (h *history) score(p pattern.Point, after lastMoves, m *Margins) int32 {
	return (int32(h.byPoint[p%pattern.Points])*m.HistoryBonus + int32(h.byStep[after.step(p)])*m.StepBonus) >> historyBits
}

// addRefutationBonuses adds to w.refutationBonus, or with sign -1 takes back, the bonuses of the moves that last worked in like positions.
func (w *worker) addRefutationBonuses(killer pattern.Point, after lastMoves, sign int32) {
	h := &w.history[w.board.Turn()&1]
	add := func(p pattern.Point, bonus int32) { w.refutationBonus[p%pattern.Points] += int16(sign * bonus) }
	add(killer, w.margins.KillerBonus)
	add(h.counters[after.other], w.margins.CounterBonus)
	add(h.followUps[after.own], w.margins.FollowUpBonus)
	add(h.pairCounters[after.both()], w.margins.PairCounterBonus)
}

// updateHistory favours a move that caused a cut-off over those tried before it.
func (w *worker) updateHistory(n *node, p pattern.Point, tried []pattern.Point) {
	h, after := &w.history[w.board.Turn()&1], w.lastMoves()
	w.stack[n.ply].killer = p
	h.counters[after.other], h.followUps[after.own], h.pairCounters[after.both()] = p, p, p
	bonus := min(int32(max(n.depth, 0))*w.margins.HistoryPerDepth, historyLimit/4)
	applyGravity(&h.byPoint[p%pattern.Points], bonus)
	applyGravity(&h.byStep[after.step(p)], bonus)
	for _, q := range tried {
		applyGravity(&h.byPoint[q%pattern.Points], -bonus)
		applyGravity(&h.byStep[after.step(q)], -bonus)
	}
}

// applyGravity moves a score towards its limit, the faster the further it is from it.
func applyGravity(score *int16, bonus int32) {
	*score += int16(bonus - int32(*score)*max(bonus, -bonus)/historyLimit)
}
