package search

import (
	"slices"

	"inarow.example/inarow/internal/engine/pattern"
)

// A movePicker hands out a node's moves best first, and generates them only as
// needed: the table's move, the promising cells, the other near ones, and the far ones.
// Under the threat of a fork it gives only defences and fours.
type movePicker struct {
	stage   stage
	ttMove  pattern.Point // the table's move
	fork    pattern.Point // the opponent's threat, or NoPoint
	breadth breadth
	top     int32 // the highest priority among the moves
	// policyGap is how far the priority of the move last picked lies below top.
	policyGap int32
	// doubt is the logarithm of how many times as likely all moves are as the top one. It
	// is near 0 if that move is forced in effect. The caller sets it for the table's move.
	doubt int32

	points []pattern.Point
	ranks  []int32 // priority<<rankShift | point, for each point of the stage
	last   int32   // the rank last picked
	left   int     // the points not yet picked
}

// A breadth says which cells are ranked first: the promising ones, or if none stand out, the near ones.
type breadth struct {
	promise  int32 // in 64ths of the greatest; with 0 none stand out
	vicinity pattern.Vicinity
}

// fullBreadth is that of the root, and of the searches for a proof.
var fullBreadth = breadth{vicinity: pattern.Wide}

type stage uint8

const (
	pickTTMove stage = iota
	generateFirst
	pickPromising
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

// next returns the next legal move, or NoPoint. It goes beyond the first cells that it ranks only if all is set.
func (w *worker) next(f *stackEntry, all bool) pattern.Point {
	k, b := &f.picker, &w.board
	switch k.stage {
	case pickTTMove:
		k.stage = generateFirst
		if b.IsEmpty(k.ttMove) && !b.Forbidden(k.ttMove) {
			return k.ttMove
		}
		fallthrough
	case generateFirst:
		w.generate(k)
		k.top, k.doubt = w.rank(f, k.points)
	}
	for {
		for k.left > 0 {
			if p := k.takeBest(); p != k.ttMove && !b.Forbidden(p) {
				return p
			}
		}
		switch {
		case !all || k.stage == pickFar || k.fork != pattern.NoPoint:
			return pattern.NoPoint
		case k.stage == pickPromising:
			w.rank(f, w.generateNear(k))
		default:
			k.points = b.AppendFar(k.points[:0], k.points)
			k.stage, k.left, k.policyGap = pickFar, len(k.points), k.top-farPriority
		}
	}
}

// generate lists the cells that are ranked first.
func (w *worker) generate(k *movePicker) {
	if k.fork == pattern.NoPoint && k.breadth.promise > 0 {
		if k.points = w.board.AppendPromising(k.points[:0], int(k.breadth.promise)); len(k.points) > 0 {
			k.stage = pickPromising
			return
		}
	}
	k.stage, k.points = pickNear, w.board.AppendCandidates(k.points[:0], k.fork, k.breadth.vicinity)
}

// generateNear adds the other near cells to the promising ones, and returns them.
func (w *worker) generateNear(k *movePicker) []pattern.Point {
	n := len(k.points)
	all := w.board.AppendNear(k.points, k.breadth.vicinity)
	others := slices.DeleteFunc(all[n:], func(p pattern.Point) bool { return slices.Contains(all[:n], p) })
	k.stage, k.points = pickNear, all[:n+len(others)]
	return others
}

// rank makes the points ready to be picked. It returns their top and doubt, as in movePicker.
func (w *worker) rank(f *stackEntry, points []pattern.Point) (top, doubt int32) {
	k := &f.picker
	k.ranks = slices.Grow(k.ranks[:0], len(points))[:len(points)]
	ranks, history, after := k.ranks, &w.history[w.board.Turn()&1], w.lastMoves()
	w.eval.Policy(ranks, points)
	w.addRefutationBonuses(f.killer, after, +1)
	top, odds := int32(farPriority), float32(0)
	for i, p := range points {
		priority := ranks[i] + history.score(p, settingOf(&w.board, p), after, &w.margins)
		top, odds = max(top, priority), odds+roughExp(priority)
		ranks[i] = (priority+int32(w.refutationBonus[p%pattern.Points]))<<rankShift | int32(p)
	}
	w.addRefutationBonuses(f.killer, after, -1)
	k.last, k.left = aboveRanks, len(ranks)
	return top, min(max(roughLog(odds)-top, 0), maxDoubt)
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
