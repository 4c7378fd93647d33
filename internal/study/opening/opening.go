// Package opening generates balanced openings for any rules: it scatters a few
// stones at random, and keeps a position once the engine finds it even
// and the solver, where it can help, finds no win.
package opening

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"inarow.example/inarow/game"
)

// A Plan picks openings From up to, but not including, To out of the endless
// series that the rules and its other fields define.
type Plan struct {
	From, To int
	// Stones is the length of each opening; 0 varies it around k.
	Stones int
	// Uneven asks for positions, of any length, in which a side leads, and wins only if it is the stronger. Stones and Tolerance do not apply.
	Uneven bool
	Seed   uint64
	// Nodes and Tolerance replace [DefaultNodes] and [DefaultTolerance], unless they are 0.
	Nodes     int64
	Tolerance float64
	// Jobs is the number of threads; 0 uses all cores. It does not affect the result.
	Jobs int
	// Progress, if set, is told after each try whether it gave an opening. Threads may call it at once.
	Progress func(found bool)
}

// Generate returns the planned openings for a match, which needs one for each round.
// Where the rules have few even positions some will repeat. Where it finds none it
// takes the least uneven, and where all that it tries are decided, the empty board.
func Generate(ctx context.Context, rules game.Rules, plan Plan) ([][]game.Cell, error) {
	found, err := findAll(ctx, rules, plan)
	openings := make([][]game.Cell, len(found))
	for i, o := range found {
		openings[i] = o.moves
	}
	return openings, err
}

func findAll(ctx context.Context, rules game.Rules, plan Plan) ([]opening, error) {
	empty, err := game.NewBoard(rules)
	if err != nil {
		return nil, err
	}
	if most := MostStones(rules); plan.Stones < 0 || plan.Stones > most {
		return nil, fmt.Errorf("an opening on this board can have at most %d stones, not %d", most, plan.Stones)
	}
	openings := make([]opening, max(plan.To-plan.From, 0))
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(cmp.Or(plan.Jobs, runtime.GOMAXPROCS(0)), len(openings)) {
		group.Go(func() error {
			f, err := newFinder(plan)
			for err == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(openings) {
					break
				}
				openings[i], err = f.find(ctx, empty, plan.Stones, rand.New(rand.NewPCG(plan.Seed, uint64(plan.From+i))))
				if plan.Progress != nil {
					plan.Progress(openings[i].balance >= even)
				}
			}
			return err
		})
	}
	return openings, group.Wait()
}

// MostStones returns the length of the longest opening that leaves a game to play.
func MostStones(rules game.Rules) int {
	const longest = 60
	if rules.K <= 2 {
		return min(rules.K-1, rules.Width*rules.Height-1)
	}
	return min(rules.Width*rules.Height/3, longest)
}

// randomPosition plays random moves, none of which ends the game, in a random part of the board.
func randomPosition(empty *game.Board, stones int, r *rand.Rand) *game.Board {
	rules := empty.Rules()
	if stones == 0 {
		stones = min(min(rules.K, 7)-1+r.IntN(3), MostStones(rules))
	}
	// Near enough to each other to make a fight, with room for three times as many.
	width, height := min(rules.K+1, rules.Width), min(rules.K+1, rules.Height)
	for width*height < 3*stones && width*height < rules.Width*rules.Height {
		width, height = min(width+1, rules.Width), min(height+1, rules.Height)
	}
	// The sum of two draws favours the middle.
	offset := func(margin int) int { return (r.IntN(margin+1) + r.IntN(margin+1) + r.IntN(2)) / 2 }
	left, bottom := offset(rules.Width-width), offset(rules.Height-height)
	b := empty.Clone()
	for _, i := range r.Perm(width * height) {
		if len(b.Moves()) == stones {
			break
		}
		if b.Play(game.Cell{Col: left + i%width, Row: bottom + i/width}) == nil && b.Over() {
			b.Undo()
		}
	}
	return b
}
