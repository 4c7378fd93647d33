package engine

import (
	"context"
	"math/rand/v2"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
)

// MaxLevel is full strength.
const MaxLevel = 10

// A handicap makes a level weak in the ways that people are: it looks only a
// little ahead, misjudges, and now and then overlooks the opponent altogether.
type handicap struct {
	depth       int
	lines       int     // the moves that it chooses among
	noise       float64 // the standard deviation of its misjudgement, in points
	blunderRate float64 // the chance of overlooking the opponent's threats
}

// handicaps keep each level as strong as in the first release, so a better network or search
// calls for heavier ones. docs/performance.md has the matches that set them.
var handicaps = [MaxLevel]handicap{
	1: {depth: 1, lines: 8, noise: 400, blunderRate: 0.6},
	2: {depth: 1, lines: 6, noise: 300, blunderRate: 0.3},
	3: {depth: 1, lines: 5, noise: 240, blunderRate: 0.12},
	4: {depth: 1, lines: 4, noise: 120, blunderRate: 0.04},
	5: {depth: 1, lines: 4, noise: 85},
	6: {depth: 3, lines: 3, noise: 120},
	7: {depth: 4, lines: 3, noise: 25},
	8: {depth: 7, lines: 3, noise: 45},
	9: {depth: 10, lines: 1},
}

// searchAtLevel searches under the handicap of the engine's level.
func (e *Engine) searchAtLevel(ctx context.Context, j job) Analysis {
	h, wanted := handicaps[e.options.Level], max(j.limits.Lines, 1)
	if j.limits.Depth == 0 || j.limits.Depth > h.depth {
		j.limits.Depth = h.depth
	}
	j.limits.Lines = max(wanted, h.lines)
	report := j.limits.Progress
	if report != nil {
		j.limits.Progress = func(a Analysis) {
			a.Lines = a.Lines[:min(wanted, len(a.Lines))]
			report(a)
		}
	}
	a := e.search(ctx, j)

	var board pattern.Board
	board.Load(j.board)
	random := rand.New(rand.NewPCG(e.options.Seed, board.Hash()))
	chosen := h.noisyBest(a.Lines, random)
	if winsNow := a.Proven == Win && a.Plies == 1; !winsNow && random.Float64() < h.blunderRate {
		if move, ok := attackOnlyMove(&board, random); ok && !j.limits.excludes(move) {
			chosen = Line{Score: a.Static, PV: []game.Cell{move}}
		}
	}
	lines := []Line{chosen}
	for _, l := range a.Lines {
		if len(lines) < wanted && l.PV[0] != chosen.PV[0] {
			lines = append(lines, l)
		}
	}
	choice := j.newAnalysis(lines, a.Static, a.Depth, a.Nodes)
	if report != nil && choice.Move != a.Move {
		report(choice)
	}
	return choice
}

// noisyBest returns the line that looks best through the handicap's noise.
func (h handicap) noisyBest(lines []Line, random *rand.Rand) Line {
	if lines[0].Proven != Unproven {
		return lines[0]
	}
	chosen, highest := lines[0], float64(lines[0].Score)+h.noise*random.NormFloat64()
	for _, l := range lines[1:] {
		if seen := float64(l.Score) + h.noise*random.NormFloat64(); seen > highest {
			chosen, highest = l, seen
		}
	}
	return chosen
}

// attackOnlyMove returns a move that roughly serves the mover's own lines and ignores the opponent's.
func attackOnlyMove(b *pattern.Board, random *rand.Rand) (move game.Cell, ok bool) {
	const noise = 4 // in classes
	highest := 0.0
	for _, p := range b.AppendNear(nil, pattern.Wide) {
		score := noise * random.NormFloat64()
		for dir := range 4 {
			score += float64(b.At(p).Lines(b.Turn()).Class(dir))
		}
		if (!ok || score > highest) && !b.Forbidden(p) {
			move, highest, ok = p.Cell(), score, true
		}
	}
	return move, ok
}
