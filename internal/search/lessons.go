package search

import "inarow.example/inarow/internal/pattern"

// The lessons of one side are what a search has learnt about the order of its moves.
type lessons struct {
	history  [pattern.Points]int16         // how often a move has caused a cut-off lately
	counters [pattern.Points]pattern.Point // the last reply to a move that caused one
}

func (l *lessons) forget() {
	clear(l.history[:])
	for i := range l.counters {
		l.counters[i] = pattern.NoPoint
	}
}

// lastMove returns the move that led to the board's position, or NoPoint at the root.
func (w *worker) lastMove() pattern.Point {
	if ply := w.board.Ply(); ply > 0 {
		return w.frames[ply-1].played
	}
	return pattern.NoPoint
}

// rememberCut favours a move that caused a cut-off over those tried before it.
func (w *worker) rememberCut(n *node, p pattern.Point, tried []pattern.Point) {
	learnt := &w.lessons[w.board.Turn()&1]
	w.frames[n.ply].killer, learnt.counters[w.lastMove()%pattern.Points] = p, p
	bonus := min(int32(n.depth)*8, historyLimit/4)
	reward(&learnt.history[p%pattern.Points], bonus)
	for _, q := range tried {
		reward(&learnt.history[q%pattern.Points], -bonus)
	}
}

// reward moves a score towards its limit, the faster the further it is from it.
func reward(score *int16, bonus int32) {
	*score += int16(bonus - int32(*score)*max(bonus, -bonus)/historyLimit)
}
