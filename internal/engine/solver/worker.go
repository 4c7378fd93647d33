package solver

import (
	"math"

	"inarow.example/inarow/internal/engine/solver/effort"
)

// A worker is one thread's position and scratch space.
type worker struct {
	*threadPool
	*position
	goal
	thread int
	key    key
	vcf    vcfSearch
	pairer pairer
	zone   []bool // by cell; scratch
	frames []*frame
	depth  int

	estimator effort.Estimator
	described effort.Position
	// observe, if set, is told when the search first comes back from a move, and how many moves that took.
	observe func(c *child, mover side, moves int64)

	rootPotential float32 // the attacker's
	// followUps holds, by side and cell, the move that last worked after that side played there.
	followUps [2][]cell

	moves     int64 // made by the proof-number search
	leafNodes int64 // of duels, and of blocking at its leaves
	flushed   int64 // nodes already added to the pool's total
	lastNode  int64 // where this turn of work ends
	untilPoll int   // calls of mustStop until it next checks the limits
	stopping  bool
}

const noLimit = math.MaxInt64 / 2

// begin starts a turn of work on a goal.
func (w *worker) begin(g goal, nodes int64) {
	if w.Nodes > 0 {
		nodes = min(nodes, w.Nodes-w.totalNodes.Load())
	}
	w.rootPotential = w.potential(g.attacker, tuned.potentialDecay)
	w.goal, w.lastNode, w.stopping, w.untilPoll = g, w.nodes()+nodes, false, 0
}

func (w *worker) nodes() int64 { return w.moves + w.vcf.nodes + w.leafNodes }

func (w *worker) flush() {
	w.totalNodes.Add(w.nodes() - w.flushed)
	w.flushed = w.nodes()
}

// mustStop reports whether the worker must go back to the root.
func (w *worker) mustStop() bool {
	const cellsBetweenPolls = 4096 // a step's cost grows with the board
	w.untilPoll--
	if !w.stopping && (w.untilPoll < 0 || w.nodes() >= w.lastNode) {
		w.untilPoll = cellsBetweenPolls / w.cells
		w.flush()
		w.stopping = w.nodes() >= w.lastNode || w.roundOver.Load() || w.limitReached()
		if w == w.workers[0] {
			w.report()
		}
	}
	return w.stopping
}

// symmetries returns how many of the root's symmetries the search uses. What
// counts as a threat depends slightly on the order of cells, so threat searches use none.
func (w *worker) symmetries() int {
	if w.threats != AnyMoves {
		return 1
	}
	return len(w.key.images)
}

// frame returns the frame of the present depth.
func (w *worker) frame() *frame { return w.frameAt(w.depth) }

// frameAt makes frames as they are needed: a root that is decided outright has none.
func (w *worker) frameAt(depth int) *frame {
	for len(w.frames) <= depth {
		w.frames = append(w.frames, new(frame))
	}
	return w.frames[depth]
}

// makeMove goes one move deeper, and undoMove comes back.
func (w *worker) makeMove(c cell, s side) {
	w.frame().played = c
	w.moves++
	w.depth++
	w.place(c, s)
	w.key.toggle(c, s)
	w.addOccupancy(1)
}

func (w *worker) undoMove(c cell, s side) {
	w.addOccupancy(-1)
	w.key.toggle(c, s)
	w.remove(c)
	w.depth--
}

func (w *worker) addOccupancy(threads int32) {
	if len(w.workers) > 1 {
		hash, _ := w.key.canonical(w.symmetries())
		w.threadsIn(hash).Add(threads)
	}
}
