// Package solver finds the game-theoretic value of a position, with proof.
//
// It asks of each side whether it can force a win, and answers by proof-number
// search, and by two specialists: package breaker where the defender need only
// block, and package zone for long wins on large boards. On small ones, package duel looks for other draws.
// Estimates only choose where to look: every shortcut is a theorem of
// the rule in force, and the table compares whole positions. Package verify
// verifies the certificates that it writes, and shares no code with it.
package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"inarow.example/inarow/game"
)

// An Outcome is the value of a position for the side to move.
type Outcome string

// The outcomes.
const (
	Unknown Outcome = "unknown"
	Win     Outcome = "win"
	Loss    Outcome = "loss"
	Draw    Outcome = "draw"
)

// Threats limits the moves with which a side may try to win.
type Threats uint8

const (
	// AnyMoves sets no limit.
	AnyMoves Threats = iota
	// VCF allows only fours: moves that threaten to win at once.
	VCF
	// VCT also allows moves that threaten to win by a short run of fours.
	VCT
)

// ParseThreats reads "vcf" or "vct" in any letter case. The empty string is AnyMoves.
func ParseThreats(name string) (Threats, error) {
	i := slices.Index([]string{"", "vcf", "vct"}, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("unknown kind of threats %q: use vcf or vct", name)
	}
	return Threats(i), nil
}

// DefaultHashMB is the memory that a search uses unless told otherwise.
const DefaultHashMB = 256

// Options configure a search. The zero value uses every core until the position is solved.
type Options struct {
	// Threads is the number of threads; 0 means one for each core. One thread is deterministic.
	Threads int
	// HashMB bounds the search's memory, in MiB; 0 means DefaultHashMB.
	HashMB int
	// Nodes stops the search after about this many moves made; 0 sets no limit.
	Nodes int64
	// Threats, if set, looks only for a win of that kind by the side to move.
	Threats Threats
	// Progress, if set, is called a few times a second, on the caller's goroutine.
	Progress func(Progress)
	// Certificate, if set, receives a proof of the outcome, unless that is Unknown.
	Certificate io.Writer
	// Checkpoint, if set, keeps the work of the specialists, and supplies what it has kept before.
	Checkpoint *Checkpoint
	// Helpers, if set, do most of the specialists' work.
	Helpers *Helpers
}

// Progress tells how far a search has come.
type Progress struct {
	Nodes int64
	Time  time.Duration
	// Attacker is the side whose win is being examined.
	Attacker game.Color
	// Settled of the position's Moves have been refuted, counting only moves that need search.
	Settled, Moves int
	// Certifying is set once the position is solved and its certificate is being written.
	Certifying bool
}

// A Result is what a search has proved.
type Result struct {
	Outcome Outcome
	// Line is the main line, empty if the outcome is Unknown. Its first move
	// achieves the outcome. A won or lost line runs to the end of the game; a
	// drawn one may stop early.
	Line []game.Cell
	// Plies bounds the length of a won or lost game against every defence. A quicker win may exist.
	Plies int
	// CannotWin and CannotLose tell what has been ruled out for the side to move,
	// even if the outcome is Unknown. With Options.Threats, CannotWin means that
	// there is no win of that kind.
	CannotWin, CannotLose bool
	Nodes                 int64
	Time                  time.Duration
}

// Solve searches b until it is solved, ctx ends or the nodes run out. Stopping
// early is no error: the outcome is then Unknown. Solve fails if the game is
// over, or if a certificate or checkpoint was asked for and could not be written;
// in that case the result still holds.
func Solve(ctx context.Context, b *game.Board, opts Options) (Result, error) {
	return new(Solver).Solve(ctx, b, opts)
}

// Finished returns the result of a game that is over.
func Finished(b *game.Board) Result {
	switch b.Winner() {
	case game.Empty:
		return Result{Outcome: Draw, CannotWin: true, CannotLose: true}
	case b.Turn():
		return Result{Outcome: Win, CannotLose: true}
	default:
		return Result{Outcome: Loss, CannotWin: true}
	}
}

// A Solver runs one search at a time, and reuses its memory for the next. The zero value is ready.
type Solver struct {
	// Bytes, if set, bounds the memory in place of Options.HashMB.
	Bytes int64
	table transpositionTable
	// eager lets tests use the specialists on positions too easy to need them.
	eager bool
}

// Solve is like the function [Solve].
func (s *Solver) Solve(ctx context.Context, b *game.Board, opts Options) (Result, error) {
	if b.Over() {
		return Result{Outcome: Unknown}, game.ErrGameOver
	}
	if opts.Threads < 0 || opts.HashMB < 0 || opts.Nodes < 0 {
		return Result{Outcome: Unknown}, errors.New("threads, memory and nodes cannot be negative")
	}
	if opts.Checkpoint != nil && opts.Checkpoint.position != positionLines(b) {
		return Result{Outcome: Unknown}, errors.New("the checkpoint belongs to another position")
	}
	if opts.Threads == 0 {
		opts.Threads = runtime.GOMAXPROCS(0)
	}
	pool := newThreadPool(ctx, b, opts, &s.table, cmp.Or(s.Bytes, int64(opts.HashMB)<<20, DefaultHashMB<<20))
	defer pool.close()
	pool.eager = s.eager
	result, decisive := pool.solveRoot()
	err := pool.journalErr
	if failure := pool.helpersErr.Load(); failure != nil {
		err = errors.Join(*failure, err)
	}
	if result.Outcome != Unknown {
		pool.addLine(&result, decisive)
		if opts.Certificate != nil && err == nil {
			err = pool.certify(result.Outcome, decisive.goal)
		}
		if opts.Threats == VCF {
			pool.shorten(&result)
		}
	}
	pool.workers[0].flush()
	result.Nodes, result.Time = pool.totalNodes.Load(), time.Since(pool.began)
	return result, err
}
