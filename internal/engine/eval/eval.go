// Package eval judges quiet positions and orders moves: by a network where one
// serves the game, and otherwise by weights on the line classes.
//
// Either way an evaluation rests on a sum over the empty cells, so it follows
// from the board's log of changes. It is brought up to date only when asked for:
// threat search, which never asks, pays nothing.
package eval

import (
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
)

const (
	// Scale is the score at which the odds of winning are e to 1.
	Scale = 200
	// Max bounds every evaluation.
	Max = 4000
	// Nat is the difference in priority between a move and one e times less likely to be best.
	Nat = 64
	// MaxPly is the most moves after Reset at which a board can be evaluated.
	MaxPly = 160
)

// An Evaluator follows one board. The zero value is ready for Reset.
type Evaluator struct {
	board   *pattern.Board
	weights *classTable   // nil with a network
	net     *nnue.Network // nil with weights
	heads   *[2]nnue.Head
	sums    [MaxPly + 1]sum // by ply
}

// A sum is the total over the empty cells of the position with that hash.
type sum struct {
	acc     nnue.Accumulator
	hidden  nnue.Vector
	classes valueSums
	hash    uint64
	value   int
}

// Reset starts to follow b, which must have just been loaded. Without a
// network it uses derived weights for every k.
func (e *Evaluator) Reset(b *pattern.Board, net *nnue.Network) {
	e.board, e.weights, e.net = b, nil, nil
	if net != nil && net.Serves(b.Rules().K) {
		e.net, e.heads = net, net.Heads(b.Rules().Rule)
	} else {
		e.weights = tableFor(b.Rules().K, net)
	}
	for i := range e.sums {
		e.sums[i].hash = 0
	}
	root := &e.sums[0]
	if e.net != nil {
		e.net.Refresh(&root.acc, b)
	} else {
		root.classes = valueSums{}
		for p := range b.EmptyPoints {
			e.weights.add(&root.classes, b.At(p), +1)
		}
	}
	e.finish(root)
}

// Evaluate returns the score for the side to move.
func (e *Evaluator) Evaluate() int { return e.current().value }

// Policy sets priorities[i] to how promising moves[i] is, in units of Nat.
func (e *Evaluator) Policy(priorities []int32, moves []pattern.Point) {
	b := e.board
	if e.net != nil {
		s := e.current()
		e.net.Policy(priorities, moves, b, &s.acc, &e.heads[b.Turn()&1], &s.hidden)
		return
	}
	for i, p := range moves {
		priorities[i] = e.weights.priority(b.At(p), b.Turn())
	}
}

// current returns the sum of the board's position. It applies the moves made
// since the latest position whose sum is known.
func (e *Evaluator) current() *sum {
	b := e.board
	now := b.Ply()
	if e.sums[now].hash == b.Hash() && e.sums[now].value != unknown {
		return &e.sums[now]
	}
	ply := now - 1
	for e.sums[ply].hash != b.HashBefore(ply) {
		ply--
	}
	for ; ply < now; ply++ {
		before, after := &e.sums[ply], &e.sums[ply+1]
		filled, changes := b.Effect(ply)
		if e.net != nil {
			e.net.Update(&after.acc, &before.acc, filled, changes)
		} else {
			after.classes = e.weights.update(before.classes, filled.Before, changes)
		}
		before.hash, after.value = b.HashBefore(ply), unknown
	}
	e.finish(&e.sums[now])
	return &e.sums[now]
}

// unknown is the value of a sum that was only passed through.
const unknown = Max + 1

// finish computes the value of the board's position from its sum.
func (e *Evaluator) finish(s *sum) {
	mover := e.board.Turn()
	if e.net != nil {
		s.value = e.net.Value(&s.hidden, &s.acc, &e.heads[mover&1], Scale)
	} else {
		s.value = s.classes.score(mover)
	}
	s.hash, s.value = e.board.Hash(), min(max(s.value, -Max), Max)
}
