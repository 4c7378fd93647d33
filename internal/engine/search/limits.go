package search

import (
	"sync/atomic"
	"time"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/eventloop"
	"inarow.example/inarow/internal/engine/nnue"
)

// A run is one search, as all its threads see it.
type run struct {
	Limits
	done    <-chan struct{}
	began   time.Time
	threads int
	network *nnue.Network
	margins *Margins

	stop      atomic.Bool
	nodes     atomic.Int64
	nodeLimit atomic.Int64            // lowered once the result is proven
	finding   atomic.Pointer[finding] // the deepest of any thread
}

func (r *run) lastDepth() int {
	if r.Depth > 0 {
		return min(r.Depth, maxDepth)
	}
	return maxDepth
}

// pollNodes is how often a worker looks at the limits: every fraction of a
// millisecond. Workers read the clock themselves because a timer's goroutine can
// wait 10 ms for a core when all are searching.
const pollNodes = 256

func (w *worker) poll() {
	eventloop.Yield()
	r := w.run
	total := w.report()
	interval, limit := int64(pollNodes), r.nodeLimit.Load()
	if k := int64(w.board.Rules().K); k > 10 {
		interval = pollNodes * 100 / (k * k) // a node costs O(k²) where the line cache misses
	}
	w.nextPoll = w.nodes + min(interval, (limit-total)/int64(r.threads))
	select {
	case <-r.done:
		r.stop.Store(true)
	default:
		if total >= limit || !r.Deadline.IsZero() && time.Until(r.Deadline) <= 0 {
			r.stop.Store(true)
		}
	}
	if r.Glimpse != nil && !w.stopped {
		w.glimpse()
	}
	// Neither turns false again while the search unwinds.
	w.stopped = r.stop.Load() || w.overtaken()
}

// glimpse shows the position that the search has come to, unless it needs no evaluation or the search has just begun.
func (w *worker) glimpse() {
	plies := w.board.Ply()
	if _, decided := w.decided(plies); decided || w.mustBlock() || w.depth == 0 || plies == 0 {
		return
	}
	line := make([]game.Cell, plies)
	for ply := range line {
		line[ply] = w.stack[ply].played.Cell()
	}
	w.run.Glimpse(line, Value(w.eval.Evaluate()))
}

// report adds the worker's new nodes to the run's count, and returns that.
func (w *worker) report() int64 {
	fresh := w.nodes - w.reported
	w.reported = w.nodes
	return w.run.nodes.Add(fresh)
}
