// Package search finds the best move: iterative deepening over a
// principal-variation search, on any number of threads that share one
// transposition table.
package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
)

// Limits bound one search. A zero field sets no limit.
type Limits struct {
	// Deadline stops the search wherever it is.
	Deadline time.Time
	// Target is the time to spend on an ordinary move. An easy one gets less and a hard one more.
	Target time.Duration
	// ForcedTime is the time after which a search ends if only one move is worth playing.
	ForcedTime time.Duration
	// ScoreForced lets such a search go on until it has some depth, and while a proof is being sought.
	ScoreForced bool
	Depth       int
	Nodes       int64
	// Lines is the number of best moves wanted; at least one is found.
	Lines int
	// Exclude lists moves that are left out at the root. It must leave a legal one.
	Exclude []game.Cell
	Seed    uint64
	// Progress is called after each iteration of the main thread, and at the end if the best move has changed since.
	// It runs on the goroutine of Search.
	Progress func(Result)
	// Glimpse is shown a sample of the positions in the tree: the moves that lead to one, and its evaluation. Every thread calls it.
	Glimpse func(line []game.Cell, static Value)
}

// A Line is a move's value and the play expected after it, that move first.
type Line struct {
	Value Value
	Drawn bool // proven
	Moves []game.Cell
}

// A Result is what a search has found.
type Result struct {
	Lines  []Line // best first; never empty
	Static int
	Depth  int
	Nodes  int64
}

// A Searcher runs one search at a time and keeps what it learns for the next.
type Searcher struct {
	// Network, if set, evaluates the games that it serves.
	Network *nnue.Network
	Margins Margins
	table   *table
	workers []*worker
}

// New returns a searcher with the given number of threads and size of table.
func New(threads, tableBytes int) *Searcher {
	s := &Searcher{Margins: tuned, table: newTable(tableBytes)}
	for id := range threads {
		w := &worker{id: id, table: s.table}
		w.clearHistory()
		s.workers = append(s.workers, w)
	}
	return s
}

// Clear forgets all earlier searches.
func (s *Searcher) Clear() {
	clear(s.table.buckets)
	s.table.age = 0
	for _, w := range s.workers {
		w.clearHistory()
	}
}

// Search returns the best lines of g, which must not be over. Ending ctx stops it.
func (s *Searcher) Search(ctx context.Context, g *game.Board, limits Limits) Result {
	r := &run{Limits: limits, done: ctx.Done(), began: time.Now(), threads: len(s.workers), network: s.Network, margins: &s.Margins}
	r.Lines = max(r.Lines, 1)
	r.nodeLimit.Store(cmp.Or(r.Nodes, math.MaxInt64))
	s.table.age = (s.table.age + 1) % ages
	mainThread := s.workers[0]
	mainThread.prepare(g, r)
	static := int(mainThread.stack[0].static)

	var helpers sync.WaitGroup
	startHelpers := sync.OnceFunc(func() {
		if r.threads == 1 {
			return
		}
		g := g.Clone() // Progress may try moves on the caller's board
		for _, w := range s.workers[1:] {
			helpers.Go(func() { w.help(g, r) })
		}
	})
	clock := timeManager{run: r}
	var shown []Line
	ends := func() bool {
		if !mainThread.stopped && r.Progress != nil {
			result := mainThread.result(static)
			shown = result.Lines
			r.Progress(result)
		}
		return mainThread.stopped || clock.enough(mainThread)
	}
	useVCT := r.Lines == 1 && r.lastDepth() == maxDepth // it finds one move, at any depth
	for {
		mainThread.deepen(r.Lines)
		if ends() {
			break
		}
		if useVCT {
			won := mainThread.searchVCT()
			if mainThread.stopped || won && ends() {
				break
			}
		}
		startHelpers()
	}
	r.stop.Store(true)
	helpers.Wait()
	mainThread.report()
	result := s.conclude(r, static)
	if shown != nil && shown[0].Moves[0] != result.Lines[0].Moves[0] {
		r.Progress(result)
	}
	return result
}

func (w *worker) prepare(g *game.Board, r *run) {
	w.run, w.margins, w.stopped, w.depth, w.bestDepth = r, *r.margins, false, 0, 0
	w.nodes, w.reported, w.nextPoll = 0, 0, 1
	w.board.Profiles = r.network != nil && r.network.Profiles
	w.board.Load(g)
	w.eval.Reset(&w.board, r.network)
	for i := range w.stack {
		w.stack[i].killer, w.stack[i].static = pattern.NoPoint, 0
	}
	w.stack[0].static = Value(w.eval.Evaluate())
	w.vct.reset(w.board.Turn())
	w.listRoot(r.Seed + uint64(w.id))
}

// provesDraw reports whether the worker's values of zero are proven.
func (w *worker) provesDraw() bool {
	return w.exhaustive(Depth(w.depth)*onePly) || w.board.Drawn()
}

func (w *worker) result(static int) Result {
	result := Result{Static: static, Depth: w.depth, Nodes: w.run.nodes.Load() + w.nodes - w.reported}
	exact := w.provesDraw()
	for i, m := range w.root[:min(w.run.Lines, len(w.root))] {
		if m.value == noValue && i > 0 {
			break
		}
		line, points := Line{Value: m.value}, slices.Clone(m.pv)
		switch {
		case m.value == noValue:
			line.Value, points = Value(static), []pattern.Point{m.point}
		case m.value.Loses() && i == 0 && !w.allLost():
			// Other moves are yet to be tried, so the loss is not proven.
			line.Value = -eval.Max
		case m.value.decisive():
			points = w.finish(points, m.value.Plies())
		case exact:
			line.Value, line.Drawn = 0, true
		}
		for _, p := range points {
			line.Moves = append(line.Moves, p.Cell())
		}
		result.Lines = append(result.Lines, line)
	}
	return result
}
