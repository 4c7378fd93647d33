package search

import (
	"slices"

	"inarow.example/inarow/internal/engine/pattern"
)

// Move ordering by what has caused cut-offs: the history heuristic (Schaeffer 1989),
// killer moves, and countermoves (Uiterwijk 1992).

// A setting is a hash of a point and of the stones on its four lines. Moves elsewhere leave it
// alone, so it marks one local fight all over the tree.
type setting uint16

const (
	settingBits = 14
	settings    = 1 << settingBits
	// A setting is met less often than a point, so it learns this many times as fast.
	settingRate = 3
)

func settingOf(b *pattern.Board, p pattern.Point) setting {
	return setting((b.At(p).Shapes + uint64(p)*0x1234567) * 0x9E3779B97F4A7C15 >> (64 - settingBits))
}

// A history is one side's history tables.
type history struct {
	// How often a move has caused a cut-off lately, by its point, by its step from the side's move before, and by its setting.
	byPoint, byStep [pattern.Points]int16
	bySetting       [settings]int16
	corrections     correctionTable
	// The last move to cause one after the opponent's move, after the side's own, and after both.
	counters, followUps, pairCounters [pattern.Points]pattern.Point
}

// clearHistory forgets what the worker's searches so far have learnt about moves.
func (w *worker) clearHistory() {
	for side := range w.history {
		h := &w.history[side]
		*h = history{}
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
func (h *history) score(p pattern.Point, in setting, after lastMoves, m *Margins) int32 {
	return (int32(h.byPoint[p%pattern.Points])*m.HistoryBonus + int32(h.byStep[after.step(p)])*m.StepBonus +
		int32(h.bySetting[in])*m.SettingBonus) >> historyBits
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
	h.reward(p, settingOf(&w.board, p), after, bonus)
	for _, q := range tried {
		h.reward(q, settingOf(&w.board, q), after, -bonus)
	}
}

func (h *history) reward(p pattern.Point, in setting, after lastMoves, bonus int32) {
	applyGravity(&h.byPoint[p%pattern.Points], bonus)
	applyGravity(&h.byStep[after.step(p)], bonus)
	applyGravity(&h.bySetting[in%settings], settingRate*bonus)
}

// applyGravity moves a score towards its limit, the faster the further it is from it.
func applyGravity(score *int16, bonus int32) {
	*score += int16(bonus - int32(*score)*max(bonus, -bonus)/historyLimit)
}
