// Package selfplay plays the games that networks are fitted to and gated by, and stores them.
package selfplay

import (
	"context"
	"math/rand/v2"
	"slices"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/engine/search"
)

const (
	// explore is the chance of a random move, which shows the network the poor moves that a search meets.
	explore = 0.03
	// longestGame ends games that are running into a draw.
	longestGame = 130
	// longestAttack does so where most are drawn. It counts the moves after the opening.
	longestAttack = 70
	// Such a game is also over once so many moves in a row have scored less than deadDraw.
	deadMoves, deadDraw = 6, 45
	// provenTurns is how many moves are played after a result is proven.
	provenTurns = 3
)

// A player searches a fixed number of nodes.
type player struct {
	searcher *search.Searcher
	nodes    int64
	random   *rand.Rand
}

func newPlayer(s *search.Searcher, nodes int64, seed uint64) *player {
	s.Clear()
	return &player{searcher: s, nodes: nodes, random: rand.New(rand.NewPCG(seed, 0))}
}

func (p *player) search(ctx context.Context, b *game.Board, nodes int64) search.Line {
	return p.searcher.Search(ctx, b, search.Limits{Nodes: nodes, Seed: p.random.Uint64()}).Lines[0]
}

// lastPly returns the length at which a game from this opening is given up as drawn.
func lastPly(opening *game.Board) int {
	if drawish(opening.Rules()) {
		return len(opening.Moves()) + longestAttack
	}
	return longestGame
}

// Play plays one game with at most so many branches at each move. It depends only on the searcher's evaluation and the arguments.
func Play(ctx context.Context, s *search.Searcher, rules game.Rules, nodes int64, branches int, seed uint64) (Game, error) {
	p := newPlayer(s, nodes, seed)
	b, err := p.opening(ctx, rules, keepUneven)
	if err != nil {
		return Game{}, err
	}
	g := Game{Rules: rules, Turns: unsearched(b.Moves())}
	for proven, end := 0, lastPly(b); !b.Over() && len(g.Turns) < end && proven <= provenTurns && !g.fizzled(); {
		best, lines := p.searchAndGlimpse(ctx, b, branches)
		for _, line := range lines {
			branch, err := p.branch(ctx, b, line)
			if err != nil {
				return Game{}, err
			}
			g.Branches = append(g.Branches, branch)
		}
		move := best.Moves[0]
		if best.Value.Wins() || best.Value.Loses() {
			proven++
		} else if p.random.Float64() < explore {
			move = randomNear(b, move, 2, p.random)
		}
		g.Turns = append(g.Turns, searched(move, best))
		if err := b.Play(move); err != nil {
			return Game{}, err
		}
	}
	return g, ctx.Err()
}

// unsearched returns the turns of moves that no search chose.
func unsearched(moves []game.Cell) (turns []Turn) {
	for _, c := range moves {
		turns = append(turns, Turn{Played: pattern.PointAt(c), Best: pattern.NoPoint})
	}
	return turns
}

func searched(played game.Cell, best search.Line) Turn {
	return Turn{Played: pattern.PointAt(played), Best: pattern.PointAt(best.Moves[0]), Value: int16(best.Value)}
}

// fizzled reports whether the lead that a drawish game began with is gone.
func (g Game) fizzled() bool {
	alive := func(t Turn) bool { return t.Best == pattern.NoPoint || max(t.Value, -t.Value) >= deadDraw }
	return drawish(g.Rules) && len(g.Turns) >= deadMoves && !slices.ContainsFunc(g.Turns[len(g.Turns)-deadMoves:], alive)
}

// PlayPair plays an opening that seems even to best from both sides, and returns
// the candidate's score in half points, from 0 to 4.
func PlayPair(ctx context.Context, candidate, best *search.Searcher, rules game.Rules, nodes int64, seed uint64) (halves int, err error) {
	opening, err := newPlayer(best, nodes, seed).opening(ctx, rules, 0)
	if err != nil {
		return 0, err
	}
	for _, color := range [...]game.Color{game.Black, game.White} {
		players := map[game.Color]*player{color: newPlayer(candidate, nodes, seed), color.Opponent(): newPlayer(best, nodes, seed)}
		winner, err := playOut(ctx, opening.Clone(), players)
		switch {
		case err != nil:
			return 0, err
		case winner == color:
			halves += 2
		case winner == game.Empty:
			halves++
		}
	}
	return halves, ctx.Err()
}

// playOut returns the winner, if there is one. A side that has proven its loss resigns.
func playOut(ctx context.Context, b *game.Board, players map[game.Color]*player) (game.Color, error) {
	for ply, end := len(b.Moves()), lastPly(b); !b.Over() && ply < end; ply++ {
		p := players[b.Turn()]
		best := p.search(ctx, b, p.nodes)
		if best.Value.Loses() {
			return b.Turn().Opponent(), nil
		}
		if err := b.Play(best.Moves[0]); err != nil {
			return game.Empty, err
		}
	}
	return b.Winner(), nil
}
