package prove

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"inarow.example/inarow/game"
)

// A team is the threads that work on one root, and what they share.
type team struct {
	Options
	ctx     context.Context
	table   *table
	bytes   int64 // of memory allowed
	turn    side  // at the root
	workers []*worker
	style   *style

	began      time.Time
	reported   time.Time
	certifying bool
	totalNodes atomic.Int64
	answered   atomic.Bool // a thread has settled the question in hand
	// crowd counts, by hash, the threads inside a position. It only steers them apart.
	crowd [1 << 12]atomic.Int32
}

func newTeam(ctx context.Context, b *game.Board, opts Options, t *table, bytes int64) *team {
	m := &team{Options: opts, ctx: ctx, table: t, bytes: bytes, turn: sideOf(b.Turn()), began: time.Now()}
	m.reported = m.began
	g := newGeometry(b.Rules())
	var keys *keyspace
	none := func() []cell { return slices.Repeat([]cell{noCell}, g.cells) }
	for range opts.Threads {
		p := newPosition(g, b)
		if keys == nil {
			keys = newKeyspace(p)
		}
		m.workers = append(m.workers, &worker{
			team: m, position: p, key: keys.rootKey(),
			fours: foursSearch{position: p}, pairer: pairer{position: p},
			zone:      make([]bool, g.cells),
			followUps: [2][]cell{none(), none()},
		})
	}
	if m.style = &cramped; m.workers[0].empty > crampedCells {
		m.style = &roomy
	}
	// Two words serve all small boards, so that the table need not change shape during a game.
	keyWords := max(keys.words, 2)
	t.reset(m.tableBytes(keyWords), keyWords)
	return m
}

// An answer is the root's value for a question, and the best move if that is settled.
type answer struct {
	question
	value
	move cell
}

// ask searches the root for about the given nodes on each thread.
func (m *team) ask(q question, nodes int64) answer {
	result := answer{q, unlimited, noCell}
	run := func(w *worker) {
		w.begin(q, nodes)
		if found := w.resolve(m.turn); found.settled() && !m.answered.Swap(true) {
			result = answer{q, found.value, w.bestMove(found, m.turn)}
		}
		w.flush()
	}
	var helpers sync.WaitGroup
	// The smallest problems are over before a thread could start.
	if nodes > firstRound {
		for _, w := range m.workers[1:] {
			helpers.Go(func() { run(w) })
		}
	}
	run(m.workers[0])
	helpers.Wait()
	m.answered.Store(false)
	return result
}

// spent reports whether the time or the nodes have run out.
func (m *team) spent() bool {
	return m.ctx.Err() != nil || m.Nodes > 0 && m.totalNodes.Load() >= m.Nodes
}

func (m *team) visitors(hash uint64) *atomic.Int32 { return &m.crowd[hash%uint64(len(m.crowd))] }

// A worker is one thread's position and scratch space.
type worker struct {
	*team
	*position
	question
	key    key
	fours  foursSearch
	pairer pairer
	zone   []bool // by cell; scratch
	frames []*frame
	depth  int

	rootPotential float32 // the attacker's
	// followUps holds, by side and cell, the move that last worked after that side played there.
	followUps [2][]cell

	moves    int64 // made by the proof-number search
	flushed  int64 // nodes already added to the team's total
	lastNode int64 // where this turn of work ends
	patience int   // calls of paused until it next looks up
	stopping bool
}

const noLimit = math.MaxInt64 / 2

// begin starts a turn of work on a question.
func (w *worker) begin(q question, nodes int64) {
	if w.Nodes > 0 {
		nodes = min(nodes, w.Nodes-w.totalNodes.Load())
	}
	w.rootPotential = w.potential(q.attacker, w.style.potentialDecay)
	w.question, w.lastNode, w.stopping, w.patience = q, w.nodes()+nodes, false, 0
}

func (w *worker) nodes() int64 { return w.moves + w.fours.nodes }

func (w *worker) flush() {
	w.totalNodes.Add(w.nodes() - w.flushed)
	w.flushed = w.nodes()
}

// paused reports whether the worker must go back to the root.
func (w *worker) paused() bool {
	const cellsBetweenLooks = 4096 // a step's cost grows with the board
	if w.patience--; !w.stopping && (w.patience < 0 || w.nodes() >= w.lastNode) {
		w.patience = cellsBetweenLooks / w.cells
		w.flush()
		w.stopping = w.nodes() >= w.lastNode || w.answered.Load() || w.spent()
		if w.Progress != nil && w == w.workers[0] {
			w.report()
		}
	}
	return w.stopping
}

// symmetries returns how many of the root's symmetries the search uses. What
// counts as a threat depends slightly on the order of cells, so threat searches use none.
func (w *worker) symmetries() int {
	if w.threats != AnyMoves {
		return 1
	}
	return len(w.key.images)
}

// frame returns the frame of the present depth.
func (w *worker) frame() *frame {
	for len(w.frames) <= w.depth {
		w.frames = append(w.frames, new(frame))
	}
	return w.frames[w.depth]
}

// enter makes a move, and leave takes it back.
func (w *worker) enter(c cell, s side) {
	w.frame().played = c
	w.moves++
	w.depth++
	w.put(c, s)
	w.key.toggle(c, s)
	w.announce(1)
}

func (w *worker) leave(c cell, s side) {
	w.announce(-1)
	w.key.toggle(c, s)
	w.take(c)
	w.depth--
}

func (w *worker) announce(visitors int32) {
	if len(w.workers) > 1 {
		hash, _ := w.key.name(w.symmetries())
		w.visitors(hash).Add(visitors)
	}
}

// The memory allowed is split: one part in reserveShare is for everything but
// the table, and one in certificateShare for writing a certificate, if one is wanted.
const (
	reserveShare     = 16
	certificateShare = 4
)

// tableBytes returns the table's size, which is no more than the positions could fill.
func (m *team) tableBytes(keyWords int) int64 {
	const questions = 2
	allowed := m.bytes - m.bytes/reserveShare
	if m.Certificate != nil {
		allowed -= m.bytes / certificateShare
	}
	needed := questions * math.Pow(3, float64(m.workers[0].empty)) * float64(tagBytes+8*(keyWord+keyWords))
	return int64(min(float64(allowed), needed))
}
