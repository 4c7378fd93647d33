package opengame

import (
	"context"
	"math/rand/v2"

	"inarow.example/inarow/game"
)

// random plays any legal move, each as likely as another.
type random struct{ *rand.Rand }

func (random) Start(context.Context, game.Setup) error { return nil }
func (random) Finish(game.Result)                      {}

func (r random) Move(_ context.Context, req game.Request) (game.Decision, error) {
	return game.Decision{Cell: r.pick(req.Board)}, nil
}

// pick returns an empty cell, and a forbidden one only if there is no other.
func (r random) pick(b *game.Board) game.Cell {
	legal := func(c game.Cell) bool {
		return b.At(c) == game.Empty && (b.Turn() == game.White || !b.Forbidden(c))
	}
	// Guessing is quicker than listing the cells, until the board is nearly full.
	const guesses = 8
	for range guesses {
		if c := (game.Cell{Col: r.IntN(b.Rules().Width), Row: r.IntN(b.Rules().Height)}); legal(c) {
			return c
		}
	}
	free := b.Cells(game.Empty)
	for _, i := range r.Perm(len(free)) {
		if legal(free[i]) {
			return free[i]
		}
	}
	return free[0]
}

func (r random) Swap2(_ context.Context, req game.Request) (game.Swap2Decision, error) {
	count := 3
	switch len(req.Board.Moves()) {
	case 3:
		count = r.IntN(3)
	case 5:
		count = r.IntN(2)
	}
	var d game.Swap2Decision
	for range count {
		c := r.pick(req.Board)
		if err := req.Board.Play(c); err != nil {
			return d, err
		}
		d.Cells = append(d.Cells, c)
	}
	return d, nil
}
