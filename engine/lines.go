package engine

import (
	"cmp"
	"context"
	"slices"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/eventloop"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/engine/search"
	"inarow.example/inarow/internal/engine/solver"
)

// This file makes lines fit to show: in order, distinct, and played to the end where they are proven.

// sortLines puts the best first. A search that stops within an iteration leaves its
// later lines with older scores, and has found them no better than those before them.
func sortLines(lines []Line) {
	var previous *Line
	for i := range lines {
		if lines[i].Proven != Unproven {
			continue
		}
		if previous != nil {
			lines[i].Score = min(lines[i].Score, previous.Score)
		}
		previous = &lines[i]
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
}

// distinct returns as many of lines as were asked for, without mirror images.
func (j job) distinct(lines []Line) []Line {
	if len(lines) > 1 {
		lines = pattern.DistinctMoves(j.patterns(), lines, func(l Line) game.Cell { return l.PV[0] })
	}
	return lines[:min(len(lines), max(j.limits.Lines, 1))]
}

func (j job) patterns() *pattern.Board {
	b := new(pattern.Board)
	b.Load(j.board)
	return b
}

// withSolved returns lines headed by the solver's, which no other move can beat.
func (j job) withSolved(solved Line, lines []Line) []Line {
	lines = j.distinct(append([]Line{solved}, lines...))
	for i, l := range lines {
		switch {
		case l.Score <= solved.Score || l.Proven == Win:
		case solved.Proven == Loss:
			lines[i] = decisive(Loss, solved.Plies, l.PV)
		default:
			lines[i].Score = solved.Score
		}
	}
	sortLines(lines)
	return lines
}

// The nodes that playing out one proof may take. Most take a few hundred.
const (
	traceNodes = 2_000_000
	// hurriedTraceNodes apply while the search waits, and once it has been told to stop.
	hurriedTraceNodes = 40_000
)

// A finisher plays out the proofs of one job.
type finisher struct {
	engine *Engine
	job    job
	traced map[search.Claim]Line // so that each iteration's report does not trace them again
}

// finish returns a with its won and lost lines played to the end of the game.
func (f finisher) finish(ctx context.Context, a Analysis, hurried bool) Analysis {
	if ctx.Err() != nil {
		ctx, hurried = context.WithoutCancel(ctx), true
	}
	if clock := f.job.limits.Clock; clock.Move > 0 || clock.Game > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, f.job.deadline())
		defer cancel()
		hurried = true
	}
	lines := slices.Clone(a.Lines)
	for i, l := range lines {
		if l.Plies == 0 || len(l.PV) == l.Plies && f.ends(l) {
			continue
		}
		claim := search.Claim{Move: l.PV[0], Plies: l.Plies, Wins: l.Proven == Win, AllLose: l.Proven == Loss && len(lines) == 1 && len(f.job.limits.Exclude) == 0}
		traced, known := f.traced[claim]
		if !known || !hurried && (len(traced.PV) != traced.Plies || !f.ends(traced)) {
			traced = f.trace(ctx, l, claim, hurried)
			f.traced[claim] = traced
		}
		lines[i] = traced
	}
	if lines[0].Proven == Unproven {
		sortLines(lines[1:]) // a lower level's choice need not be the best
	} else {
		sortLines(lines)
	}
	return f.job.newAnalysis(lines, a.Static, a.Depth, a.Nodes)
}

// trace returns l played to the end by the search or else the solver, or failing both as it is.
func (f finisher) trace(ctx context.Context, l Line, claim search.Claim, hurried bool) Line {
	e, nodes := f.engine, int64(traceNodes)
	if hurried {
		nodes = hurriedTraceNodes
	}
	if e.tracer == nil {
		e.tracer = e.searcher.NewTracer()
	}
	if pv, plies := e.tracer.Trace(ctx, f.job.board, claim, search.Limits{Nodes: nodes}); pv != nil {
		return decisive(l.Proven, plies, pv)
	}
	after := f.job.board.Clone()
	if f.ends(l) || hurried || after.Play(claim.Move) != nil {
		return l
	}
	e.solver.Bytes = int64(e.solverBytes())
	// The only error is a finished game, which has no line.
	r, _ := e.solver.Solve(eventloop.Yielding(ctx), after, solver.Options{Threads: 1, Nodes: nodes})
	pv := append([]game.Cell{claim.Move}, r.Line...)
	if solved := decisive(l.Proven, max(l.Plies, len(pv)), pv); f.ends(solved) {
		return solved
	}
	return l
}

// ends reports whether a won or lost line ends the game as it says.
func (f finisher) ends(l Line) bool {
	b, winner := f.job.board.Clone(), f.job.board.Turn()
	if l.Proven == Loss {
		winner = winner.Opponent()
	}
	for _, c := range l.PV {
		if b.Over() || b.Play(c) != nil {
			return false
		}
	}
	return b.Winner() == winner && len(l.PV) <= l.Plies
}
