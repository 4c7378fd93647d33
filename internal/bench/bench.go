// Package bench holds the fixed searches that measure the engine's speed.
package bench

import (
	"context"
	"fmt"
	"time"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
)

// Depth is the usual depth of the searches.
const Depth = 16

// side is that of the board on which the positions are written.
const side = 15

// positions come from the engine's own games, from the opening to the late middle game.
var positions = []string{
	"h8i9j7",
	"h8h9j10g7f9",
	"g7h8i6g9j9",
}

// Positions returns the positions in the middle of a board with the given rules,
// less any that those rules have already ended.
func Positions(rules game.Rules) (boards []*game.Board, err error) {
	if min(rules.Width, rules.Height) < side {
		return nil, fmt.Errorf("the positions need a board of at least %dx%d", side, side)
	}
	for _, text := range positions {
		moves, err := game.ParseCells(text)
		if err != nil {
			return nil, err
		}
		for i := range moves {
			moves[i].Col += (rules.Width - side) / 2
			moves[i].Row += (rules.Height - side) / 2
		}
		if b, err := game.ParsePosition(rules, game.FormatCells(moves)); err == nil && !b.Over() {
			boards = append(boards, b)
		}
	}
	if len(boards) == 0 {
		return nil, fmt.Errorf("every position is already over at %v", rules)
	}
	return boards, nil
}

// Run searches each position afresh, and returns the totals.
func Run(ctx context.Context, e *engine.Engine, boards []*game.Board, depth int) (nodes int64, took time.Duration, err error) {
	for _, b := range boards {
		e.Clear()
		a, err := e.Analyze(ctx, b, engine.Limits{Depth: depth})
		if err != nil {
			return 0, 0, err
		}
		nodes, took = nodes+a.Nodes, took+a.Time
	}
	return nodes, took, ctx.Err()
}
