package search

import (
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/pattern"
)

// A worker is one thread's search. It shares only the table and the run.
type worker struct {
	id      int // 0 for the main thread
	board   pattern.Board
	eval    eval.Evaluator
	table   *table
	run     *run
	margins Margins

	nodes    int64
	reported int64 // the nodes already added to the run's count
	nextPoll int64
	stopped  bool // the run is over, or the iteration overtaken

	stack           [maxPly + 1]stackEntry
	history         [2]history            // by side
	refutationBonus [pattern.Points]int16 // bonuses, while a node ranks its moves
	vct             vctState
	root            []rootMove
	depth           int  // the last iteration completed
	bestDepth       int  // the iteration in which root[0] last proved best
	iteration       int  // the one under way, or 0
	failedLow       bool // in that iteration
}

// A stackEntry is the state of the node at one ply.
type stackEntry struct {
	picker  movePicker
	blocks  [8]pattern.Point
	pv      []pattern.Point
	played  pattern.Point
	setting setting // of that move
	// blocking is set if the move played answers a four, so that the node has no evaluation.
	blocking bool
	static   Value         // stale where the node was not evaluated
	killer   pattern.Point // the last move to cause a cut-off at this ply
}

// play makes a move, which is one node.
func (w *worker) play(p pattern.Point, ply int) {
	w.stack[ply].played, w.stack[ply].setting = p, settingOf(&w.board, p)
	w.stack[ply+1].pv = w.stack[ply+1].pv[:0]
	w.board.Play(p)
	w.nodes++
	if w.nodes >= w.nextPoll {
		w.poll()
	}
}

// extendPV makes p and the line after it the best line at ply.
func (w *worker) extendPV(p pattern.Point, ply int) {
	f := &w.stack[ply]
	f.pv = append(append(f.pv[:0], p), w.stack[ply+1].pv...)
}
