// Package engine finds strong moves in k-in-a-row games, on any board and under
// any rule of package game.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/memory"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/search"
	"inarow.example/inarow/internal/engine/solver"
)

const (
	defaultHashMB = 32
	maxHashMB     = min(1<<16, math.MaxInt>>20)
	maxThreads    = 256
)

// Options configure an Engine. The zero value plays at full strength on all cores.
type Options struct {
	// Threads is the number of search threads; 0 means one for each core.
	Threads int
	// HashMB is the size of the transposition table; 0 means 32 MB, or what fits.
	// On Linux, a size that the process's memory limits do not allow is an error.
	HashMB int
	// Seed chooses among equal moves, and drives the mistakes of the lower levels.
	// With one thread and no time limit, the same seed and calls give the same results.
	Seed uint64
	// Classic selects the baseline: a heuristic of runs under plain alpha-beta, on one thread.
	Classic bool
	// Level weakens play, from 1 for a beginner to MaxLevel. 0 means MaxLevel.
	Level int
	// Ponder makes the engine's players think on their opponent's time.
	Ponder bool
	// Network holds a file made by "ttt train", which replaces the built-in
	// network in the games that it can evaluate.
	Network []byte
	// Margins overrides numbers of the search by name, for tuning. "ttt tune --list"
	// gives the names, which follow the search from release to release.
	Margins map[string]int
}

// Limits bound one search, which ends at the first that it reaches. A zero field
// sets no limit. With none, it runs until its context ends or the result is proven.
type Limits struct {
	// Time is how long to search. A forced move takes only a small part of it, unless it seems to win.
	Time time.Duration
	// Clock is a game clock, of which the engine spends what the move deserves.
	Clock game.Clock
	// Depth caps the iterations.
	Depth int
	// Nodes caps the moves made.
	Nodes int64
	// Lines is the number of best moves to find; 0 means 1.
	Lines int
	// Exclude lists moves that are not to be played. Scores and proofs are then those of the best other move.
	Exclude []game.Cell
	// Progress is called on the searching goroutine: after each iteration, and at the end if the best move has changed since.
	// Several threads that search one line share the iterations, and then only some are reported.
	Progress func(Analysis)
}

func (l Limits) excludes(c game.Cell) bool { return slices.Contains(l.Exclude, c) }

func (l Limits) excludesAll(b *game.Board) bool {
	return len(l.Exclude) > 0 && !slices.ContainsFunc(b.Cells(game.Empty), func(c game.Cell) bool {
		return !l.excludes(c) && (b.Turn() == game.White || !b.Forbidden(c))
	})
}

// An Engine searches positions, and keeps what it learns for later searches.
// It is safe for concurrent use, but runs one search at a time.
type Engine struct {
	options  Options
	network  *nnue.Network // nil stands for the built-in one
	margins  search.Margins
	mu       sync.Mutex
	searcher *search.Searcher // made by the first search
	tracer   *search.Tracer   // made for the first proof that needs it
	solver   solver.Solver
}

// New returns an engine. It claims its memory when it first searches.
func New(options Options) (*Engine, error) {
	switch {
	case options.Threads < 0 || options.Threads > maxThreads:
		return nil, fmt.Errorf("%d threads: use 1 to %d", options.Threads, maxThreads)
	case options.HashMB < 0 || options.HashMB > maxHashMB:
		return nil, fmt.Errorf("a hash table of %d MB: use 1 to %d", options.HashMB, maxHashMB)
	case options.Level < 0 || options.Level > MaxLevel:
		return nil, fmt.Errorf("level %d: use 1 to %d", options.Level, MaxLevel)
	case options.Classic && options.Network != nil:
		return nil, errors.New("the classic evaluation uses no network")
	}
	if err := memory.Check(options.HashMB); err != nil {
		return nil, err
	}
	options.Threads = cmp.Or(options.Threads, min(runtime.GOMAXPROCS(0), maxThreads))
	options.HashMB = cmp.Or(options.HashMB, memory.Fit(defaultHashMB))
	options.Level = cmp.Or(options.Level, MaxLevel)
	if options.Level < MaxLevel {
		options.Threads = 1
	}
	margins, err := search.NewMargins(options.Margins)
	if err != nil {
		return nil, err
	}
	e := &Engine{options: options, margins: margins}
	if options.Network != nil {
		if e.network, err = nnue.Parse(options.Network); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// Clear forgets all earlier searches.
func (e *Engine) Clear() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.searcher != nil {
		e.searcher.Clear()
	}
}

// Analyze searches b. Ending ctx is no error: the search stops at once and
// returns the best move so far. It fails only if the game is over, or every legal move is excluded.
// Playing out a proof follows the search: it heeds no limit but a clock, and its nodes are not counted.
func (e *Engine) Analyze(ctx context.Context, b *game.Board, limits Limits) (Analysis, error) {
	return e.analyze(ctx, b, limits, analysing)
}

// A purpose is what a search is for.
type purpose int

const (
	analysing  purpose = iota // only this plays proofs out
	playing                   // this spends nothing on the score of a forced move
	evaluating                // as for pondering and openings
)

func (e *Engine) analyze(ctx context.Context, b *game.Board, limits Limits, why purpose) (Analysis, error) {
	began := time.Now()
	if b.Over() {
		return Analysis{}, fmt.Errorf("there is no move to find: %w", game.ErrGameOver)
	}
	if limits.excludesAll(b) {
		return Analysis{}, errors.New("there is no move to find: every legal move is excluded")
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	j := job{board: b, limits: limits, budget: allocateTime(limits, b), began: began}
	if why == playing {
		j.budget.forced = atOnce
	}
	run := e.bestPlay
	if e.options.Level < MaxLevel {
		run = e.searchAtLevel
	}
	switch {
	case e.options.Classic:
		return j.classic(ctx), nil
	case why != analysing:
		return run(ctx, j), nil
	}
	f := finisher{e, j, map[search.Claim]Line{}}
	if limits.Progress != nil {
		j.limits.Progress = func(a Analysis) { limits.Progress(f.finish(ctx, a, true)) }
	}
	return f.finish(ctx, run(ctx, j), false), nil
}

// A job is one call of Analyze.
type job struct {
	board  *game.Board
	limits Limits
	budget timeBudget
	began  time.Time
}

// deadline returns the zero time if there is none.
func (j job) deadline() time.Time {
	if j.budget.maximum == 0 {
		return time.Time{}
	}
	return j.began.Add(j.budget.maximum)
}

func (e *Engine) search(ctx context.Context, j job) Analysis {
	if e.searcher == nil {
		e.searcher = search.New(e.options.Threads, e.options.HashMB<<20-e.solverBytes())
		e.searcher.Margins = e.margins
	}
	e.searcher.Network = e.network
	if rules := j.board.Rules(); e.network == nil || !e.network.Evaluates(rules.K) {
		e.searcher.Network = nnue.BuiltIn(rules)
	}
	limits := search.Limits{
		Deadline: j.deadline(), Target: j.budget.optimum, ForcedTime: j.budget.forced, ScoreForced: j.budget.forced > atOnce,
		Depth: j.limits.Depth, Nodes: j.limits.Nodes, Lines: j.limits.Lines, Exclude: j.limits.Exclude, Seed: e.options.Seed,
	}
	if j.limits.Progress != nil {
		limits.Progress = func(r search.Result) { j.limits.Progress(j.analysis(r)) }
	}
	return j.analysis(e.searcher.Search(ctx, j.board, limits))
}
