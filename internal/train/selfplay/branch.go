package selfplay

import (
	"context"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/search"
)

// The moves of a game are good ones, but most in a search's tree are not. A network that has seen only games
// takes the last move on trust, and so underrates the side to move there. Branches show it those positions.

const (
	// branchTurns is how many moves of a branch are searched.
	branchTurns = 2
	// A position is worth no branch if its value or that of the game is as far from even as these.
	lopsidedBranch, lopsidedGame = 600, 400
)

// searchAndGlimpse also returns lines to positions in the search's tree: the latest, and so deepest, that it glimpsed.
func (p *player) searchAndGlimpse(ctx context.Context, b *game.Board, most int) (best search.Line, lines [][]game.Cell) {
	if most == 0 {
		return p.search(ctx, b, p.nodes), nil
	}
	glimpse := func(line []game.Cell, static search.Value) {
		if max(static, -static) < lopsidedBranch {
			lines = append(lines, line)
		}
	}
	best = p.searcher.Search(ctx, b, search.Limits{Nodes: p.nodes, Seed: p.random.Uint64(), Glimpse: glimpse}).Lines[0]
	if max(best.Value, -best.Value) >= lopsidedGame {
		return best, nil
	}
	return best, lines[max(len(lines)-most, 0):]
}

// branch follows a line from a game's position, and plays on from its end.
func (p *player) branch(ctx context.Context, from *game.Board, line []game.Cell) (Branch, error) {
	branch, b := Branch{From: len(from.Moves()), Turns: unsearched(line)}, from.Clone()
	for _, c := range line {
		if err := b.Play(c); err != nil {
			return Branch{}, err
		}
	}
	for turn := 0; turn < branchTurns && !b.Over(); turn++ {
		best := p.search(ctx, b, p.nodes)
		branch.Turns = append(branch.Turns, searched(best.Moves[0], best))
		if best.Value.Wins() || best.Value.Loses() {
			break
		}
		if err := b.Play(best.Moves[0]); err != nil {
			return Branch{}, err
		}
	}
	return branch, nil
}
