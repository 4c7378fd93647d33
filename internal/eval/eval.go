// Package eval judges quiet positions and orders moves.
//
// An evaluation is a sum over the empty cells, so it follows from the board's
// log of changes. It is brought up to date only when asked for: threat search,
// which never asks, pays nothing.
package eval

import "inarow.example/inarow/internal/pattern"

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
	weights *classWeights
	sums    [MaxPly + 1]sum // by ply
}

// A sum is the total over the empty cells of the position with that hash.
type sum struct {
	hash  uint64
	worth [2]int32
}

// Reset starts to follow b, which must have just been loaded.
func (e *Evaluator) Reset(b *pattern.Board) {
	e.board, e.weights = b, derivedWeights()
	e.sums = [MaxPly + 1]sum{{hash: b.Hash()}}
	for p := range b.EmptyPoints {
		e.weights.add(&e.sums[0].worth, b.At(p), +1)
	}
}

// Evaluate returns the score for the side to move.
func (e *Evaluator) Evaluate() int {
	return min(max(judge(&e.catchUp().worth, e.board.Turn()), -Max), Max)
}

// Prioritize sets priorities[i] to how promising moves[i] is, in units of Nat.
func (e *Evaluator) Prioritize(priorities []int32, moves []pattern.Point) {
	for i, p := range moves {
		priorities[i] = e.weights.priority(e.board.At(p), e.board.Turn())
	}
}

// catchUp applies the moves made since the latest position whose sum is known.
func (e *Evaluator) catchUp() *sum {
	b := e.board
	now := b.Ply()
	if e.sums[now].hash == b.Hash() {
		return &e.sums[now]
	}
	ply := now - 1
	for e.sums[ply].hash != b.HashBefore(ply) {
		ply--
	}
	for ; ply < now; ply++ {
		filled, changes := b.Effect(ply)
		e.sums[ply].hash = b.HashBefore(ply)
		e.sums[ply+1].worth = e.weights.update(e.sums[ply].worth, filled, changes)
	}
	e.sums[now].hash = b.Hash()
	return &e.sums[now]
}
