package search

import (
	"slices"

	"inarow.example/inarow/internal/engine/pattern"
)

// A movePicker hands out a node's moves best first, and generates them only as
// needed: the table's move, then the near cells, then on request the far ones.
// Under the threat of a fork it gives only defences and fours.
type movePicker struct {
	stage   stage
	ttMove  pattern.Point // the table's move
	fork    pattern.Point // the opponent's threat, or NoPoint
	breadth breadth       // of the near cells
	top     int32         // the highest priority among the moves
	// policyGap is how far the priority of the move last picked lies below top.
	policyGap int32
	// doubt is the logarithm of how many times as likely all moves are as the top one. It
	// is near 0 if that move is forced in effect. The caller sets it for the table's move.
	doubt int32

	points []pattern.Point
	ranks  []int32 // priority<<rankShift | point, for each of the points
	last   int32   // the rank last picked
	left   int     // the points not yet picked
}

// A breadth says which cells are near: those that have so many 64ths of the greatest
// promise, or where that singles out none, those in the vicinity of a stone.
type breadth struct {
	promise  int32
	vicinity pattern.Vicinity
}

var fullBreadth = breadth{vicinity: pattern.Wide}

type stage uint8

const (
	pickTTMove stage = iota
	generateNear
	pickNear
	pickFar
)

const (
	rankShift   = 12
	aboveRanks  = 1 << 30
	farPriority = -1 << 12
)

func (k *movePicker) start(ttMove, fork pattern.Point, b breadth) {
	k.stage, k.ttMove, k.fork, k.breadth, k.policyGap = pickTTMove, ttMove, fork, b, 0
}

// next returns the next legal move, or NoPoint. It goes on to the far cells only if all is set.
func (w *worker) next(f *stackEntry, all bool) pattern.Point {
	k, b := &f.picker, &w.board
	switch k.stage {
	case pickTTMove:
		k.stage = generateNear
		if b.IsEmpty(k.ttMove) && !b.Forbidden(k.ttMove) {
			return k.ttMove
		}
		fallthrough
	case generateNear:
		k.stage = pickNear
		w.generate(k)
		w.rank(f)
	}
	for {
		for k.left > 0 {
			if p := k.takeBest(); p != k.ttMove && !b.Forbidden(p) {
				return p
			}
		}
		if !all || k.stage == pickFar || k.fork != pattern.NoPoint {
			return pattern.NoPoint
		}
		k.points = b.AppendFar(k.points[:0], k.points)
		k.stage, k.left, k.policyGap = pickFar, len(k.points), k.top-farPriority
	}
}

func (w *worker) generate(k *movePicker) {
	k.points = k.points[:0]
	if k.fork == pattern.NoPoint && k.breadth.promise > 0 {
		k.points = w.board.AppendPromising(k.points, int(k.breadth.promise))
	}
	if len(k.points) == 0 {
		k.points = w.board.AppendCandidates(k.points, k.fork, k.breadth.vicinity)
	}
}

func (w *worker) rank(f *stackEntry) {
	k := &f.picker
	k.ranks = slices.Grow(k.ranks[:0], len(k.points))[:len(k.points)]
	ranks, history, after := k.ranks, &w.history[w.board.Turn()&1], w.lastMoves()
	w.eval.Policy(ranks, k.points)
	w.addRefutationBonuses(f.killer, after, +1)
	top, odds := int32(farPriority), float32(0)
	for i, p := range k.points {
		priority := ranks[i] + history.score(p, settingOf(&w.board, p), after, &w.margins)
		top, odds = max(top, priority), odds+roughExp(priority)
		ranks[i] = (priority+int32(w.refutationBonus[p%pattern.Points]))<<rankShift | int32(p)
	}
	w.addRefutationBonuses(f.killer, after, -1)
	k.top, k.last, k.left, k.doubt = top, aboveRanks, len(ranks), min(max(roughLog(odds)-top, 0), maxDoubt)
}

// takeBest returns the best move that is left. Most nodes take only a few, so this beats sorting.
func (k *movePicker) takeBest() pattern.Point {
	k.left--
	if k.stage == pickFar {
		return k.points[k.left]
	}
	k.last = nextBelow(k.ranks, k.last)
	k.policyGap = max(0, k.top-k.last>>rankShift)
	return pattern.Point(k.last) % pattern.Points
}
