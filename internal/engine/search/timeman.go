package search

import (
	"time"

	"inarow.example/inarow/internal/engine/pattern"
)

// A timeManager decides after each iteration whether to begin another.
type timeManager struct {
	*run
	best      pattern.Point
	value     Value
	depth     int
	stability int // the plies of depth for which the best move has stayed the same
}

// The effort that goes into shortening a win or lengthening a defence: some nodes, and a share of those so far.
const afterProofNodes, afterProofShare = 8_000, 16

// leastScoreDepth is the first iteration whose value is worth showing for a forced move.
const leastScoreDepth = 10

// leastPercent is how much of its target the steadiest move takes.
const leastPercent = 45

// mayEndEarly reports whether the time has come at which an iteration may be the last before the deadline.
func (r *run) mayEndEarly() bool {
	return r.Target > 0 && time.Since(r.began) >= r.Target*leastPercent/100
}

// lacksScore reports whether a forced move's value is wanted, and is still shallow or may be a win.
func (m *timeManager) lacksScore(w *worker) bool {
	return m.ScoreForced && !m.value.decisive() && (w.depth < leastScoreDepth || m.value > vctFrom)
}

func (m *timeManager) enough(w *worker) bool {
	best, worstLine := &w.root[0], &w.root[min(m.Lines, len(w.root))-1]
	dropped := w.depth > 1 && best.value < m.value-w.margins.AspirationWindow
	m.stability += w.depth - m.depth
	if best.point != m.best {
		m.stability = 0
	}
	m.best, m.value, m.depth = best.point, best.value, w.depth

	elapsed := time.Since(m.began)
	switch {
	case w.depth >= m.lastDepth() || w.provesDraw():
		return true
	case m.ForcedTime > 0 && elapsed >= m.ForcedTime && m.Lines == 1 && w.choices() == 1 && !m.lacksScore(w):
		return true
	case best.value.decisive() && worstLine.value.decisive():
		nodes := w.report()
		m.nodeLimit.Store(min(m.nodeLimit.Load(), nodes+nodes/afterProofShare+afterProofNodes))
		return w.depth+2 >= max(best.value.Plies(), worstLine.value.Plies())
	case m.Target == 0:
		return false
	}
	// The next iteration will take about half as long as all before it, and often much longer.
	percent := max(leastPercent, 100-10*m.stability)
	if dropped {
		percent += 60
	}
	return elapsed >= m.Target*time.Duration(percent)/100
}
