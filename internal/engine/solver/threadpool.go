package solver

import (
	"context"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/solver/breaker"
	"inarow.example/inarow/internal/engine/solver/duel"
	"inarow.example/inarow/internal/engine/solver/journal"
	"inarow.example/inarow/internal/engine/solver/zone"
)

// A threadPool is the threads that work on one root, and what they share.
type threadPool struct {
	Options
	ctx     context.Context
	cancel  context.CancelFunc
	root    *game.Board
	table   *transpositionTable
	bytes   int64 // of memory allowed
	turn    side  // at the root
	workers []*worker
	small   *smallBoard // nil if the root is not small
	// run is the run of fours that wins the root, if [threadPool.searchLongVCF] found it.
	run []cell

	// blockers are the Maker-Breaker searches, by attacker.
	blockers [2]*breaker.Search
	// duels are the depth-first searches, by attacker, and heldInDuel tells which have succeeded.
	duels      [2]*duel.Search
	heldInDuel [2]bool
	duelNodes  int64 // of totalNodes
	// zones are the searches for a win, by attacker, and won is the one that has succeeded.
	zones           [2]*zone.Search
	won             *zone.Search
	specialistBytes int64 // for each of those; 0 until they are started
	eager           bool
	blockingLeads   bool         // they get most of the nodes
	blockingNodes   atomic.Int64 // of totalNodes
	journal         *journal.Journal
	journalErr      error
	helpersErr      atomic.Pointer[error]
	scratch         *os.File // the journal's, unless that is a checkpoint's

	began      time.Time
	reported   time.Time
	tallies    map[goal]tally // kept by the first thread
	certifying bool
	totalNodes atomic.Int64
	roundOver  atomic.Bool // a thread has solved the goal in hand, or used its nodes
	// occupancy counts, by hash, the threads inside a position. It only steers them apart.
	occupancy [1 << 12]atomic.Int32
}

func newThreadPool(ctx context.Context, b *game.Board, opts Options, t *transpositionTable, bytes int64) *threadPool {
	pool := &threadPool{Options: opts, root: b, table: t, bytes: bytes, turn: sideOf(b.Turn()), began: time.Now()}
	pool.ctx, pool.cancel = context.WithCancel(ctx)
	pool.reported, pool.tallies = pool.began, map[goal]tally{}
	l := newLayout(b.Rules())
	var keys *keyspace
	none := func() []cell { return slices.Repeat([]cell{noCell}, l.cells) }
	for thread := range opts.Threads {
		p := newPosition(l, b)
		if keys == nil {
			keys = newKeyspace(p)
		}
		pool.workers = append(pool.workers, &worker{
			threadPool: pool, position: p, thread: thread, key: keys.rootKey(),
			vcf: vcfSearch{position: p}, pairer: pairer{position: p},
			zone:      make([]bool, l.cells),
			followUps: [2][]cell{none(), none()},
		})
	}
	pool.small = newSmallBoard(pool.workers[0].position)
	// Two words serve all small boards, so that the table need not change shape during a game.
	t.reset(pool.tableBytes(), max(keys.words, 2))
	return pool
}

func (pool *threadPool) close() {
	pool.cancel()
	pool.closeZones()
	pool.removeScratch()
}

// A rootResult is the root's value for a goal, and the best move if that is solved.
type rootResult struct {
	goal
	proofNumbers
	move cell
}

// searchRoot searches the root until it is solved, or a thread has used the given nodes.
func (pool *threadPool) searchRoot(g goal, nodes int64) rootResult {
	pool.table.grow(pool.limitReached)
	pool.reserveBlocking(g, nodes*int64(pool.Threads))
	return pool.shareRoot(g, nodes, (*worker).resolve)
}

// shareRoot has every thread resolve the root. If none solves it, the numbers are those of the first.
func (pool *threadPool) shareRoot(g goal, nodes int64, resolve func(w *worker, mover side) nodeResult) rootResult {
	result := rootResult{g, unlimited, noCell}
	var answered atomic.Bool
	run := func(w *worker) proofNumbers {
		w.begin(g, nodes)
		found := resolve(w, pool.turn)
		if found.solved() && !answered.Swap(true) {
			result = rootResult{g, found.proofNumbers, w.bestMove(found, pool.turn)}
		}
		pool.roundOver.Store(true)
		w.flush()
		return found.proofNumbers
	}
	var helpers sync.WaitGroup
	// The smallest problems are over before a thread could start.
	if nodes > firstRound {
		for _, w := range pool.workers[1:] {
			helpers.Go(func() { run(w) })
		}
	}
	estimate := run(pool.workers[0])
	helpers.Wait()
	pool.workers[0].tallyRoot()
	if !result.solved() {
		result.proofNumbers = estimate
	}
	pool.roundOver.Store(false)
	pool.flushJournal()
	return result
}

// limitReached reports whether the time or the nodes have run out.
func (pool *threadPool) limitReached() bool {
	// The context's own timer can be late while every core is searching.
	deadline, timed := pool.ctx.Deadline()
	return pool.ctx.Err() != nil || timed && time.Until(deadline) <= 0 || pool.Nodes > 0 && pool.totalNodes.Load() >= pool.Nodes
}

func (pool *threadPool) threadsIn(hash uint64) *atomic.Int32 {
	return &pool.occupancy[hash%uint64(len(pool.occupancy))]
}

// The memory allowed is split: one part in reserveShare is for everything but
// the table, and one in certificateShare for writing a certificate, if one is wanted.
const (
	reserveShare     = 16
	certificateShare = 4
)

func (pool *threadPool) tableBytes() int64 {
	bytes := pool.bytes - pool.bytes/reserveShare
	if pool.Certificate != nil {
		bytes -= pool.bytes / certificateShare
	}
	return bytes
}
