package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
)

// Tracing plays a proven result out to the end of the game, after the search.
//
// A proof gives only a bound: the game ends by some ply, against any defence. The
// winner takes any move that keeps the bound, and the loser looks for a defence that
// reaches it. Where none does, the bound was loose, and the longest defence gives a
// better one. Most steps are in the table; those that are not are searched again.

// A Tracer finds the lines of a Searcher's proofs. It has a board of its own, so
// it may be used from that search's Progress.
type Tracer struct {
	searcher *Searcher
	w        worker
	enough   int64 // the nodes after which any whole line will do
	settled  bool  // it took such a line, so a longer defence may exist
}

// NewTracer returns a tracer that shares the searcher's table.
func (s *Searcher) NewTracer() *Tracer { return &Tracer{searcher: s, w: worker{table: s.table}} }

// A Claim is a proven result: after Move, the game ends within Plies, that move included.
type Claim struct {
	Move  game.Cell
	Plies int
	Wins  bool
	// AllLose says that every move loses within Plies, so that the line may begin with a longer defence.
	AllLose bool
}

const (
	// tighteningNodes go into looking for a longer defence than the first whole line's.
	tighteningNodes = 150_000
	// quickerWinNodes go into looking for a win within the bound, when a slower one is known.
	quickerWinNodes = 20_000
	firstVCTNodes   = 2_000
)

// Trace returns the claim's line, or nil if ctx or the Deadline or Nodes of limits
// end first. plies is a true bound, and the line's length unless the nodes ran short.
func (t *Tracer) Trace(ctx context.Context, g *game.Board, c Claim, limits Limits) (line []game.Cell, plies int) {
	s, w := t.searcher, &t.w
	r := &run{Limits: limits, done: ctx.Done(), began: time.Now(), threads: 1, network: s.Network, margins: &s.Margins}
	r.nodeLimit.Store(limits.Nodes)
	w.clearHistory()
	w.prepare(g, r)
	t.enough, t.settled = min(tighteningNodes, limits.Nodes/2), false

	var points []pattern.Point
	switch first := pattern.PointAt(c.Move); {
	case c.Wins:
		w.vct.reset(w.board.Turn())
		points = t.wonLine(win{first, c.Plies}, 0)
	case c.AllLose:
		w.vct.reset(w.board.Turn().Other())
		points = t.lostLine(t.defences(first, 0), 0, c.Plies)
	default:
		w.vct.reset(w.board.Turn().Other())
		points = t.lostLine([]pattern.Point{first}, 0, c.Plies)
	}
	for _, p := range points {
		line = append(line, p.Cell())
	}
	if t.settled {
		return line, max(c.Plies, len(line))
	}
	return line, len(line)
}

// A win is a move, and the ply by which it ends the game.
type win struct {
	move pattern.Point
	end  int
}

// wonLine returns the line of a win by the side to move, or nil.
func (t *Tracer) wonLine(by win, ply int) []pattern.Point {
	w, b := &t.w, &t.w.board
	if b.At(by.move).Threat(b.Turn()) == pattern.Win {
		return []pattern.Point{by.move}
	}
	if ply+4 >= maxPly {
		return nil
	}
	w.play(by.move, ply)
	defer b.Undo()
	entry, _ := w.table.probe(b.Hash())
	rest := t.lostLine(t.defences(entry.move(), ply+1), ply+1, by.end)
	if rest == nil {
		return nil
	}
	return append([]pattern.Point{by.move}, rest...)
}

// lostLine returns the longest line that begins with one of defences, which all lose by ply end, or nil.
func (t *Tracer) lostLine(defences []pattern.Point, ply, end int) (longest []pattern.Point) {
	type refuted struct {
		defence pattern.Point
		by      win
	}
	w, b := &t.w, &t.w.board
	follow := func(r refuted) {
		w.play(r.defence, ply)
		rest := t.wonLine(r.by, ply+1)
		b.Undo()
		t.settled = t.settled || rest == nil
		if rest != nil && 1+len(rest) > len(longest) {
			longest = append([]pattern.Point{r.defence}, rest...)
		}
	}
	var shorter []refuted
	for _, p := range defences {
		if b.Forbidden(p) {
			return []pattern.Point{p}
		}
		w.play(p, ply)
		r := refuted{p, t.findWin(ply+1, end)}
		b.Undo()
		switch {
		case r.by.move == pattern.NoPoint:
			t.settled = true
		case r.by.end < end:
			shorter = append(shorter, r)
		default:
			follow(r)
		}
		if ply+len(longest) >= end {
			return longest
		}
		if w.stopped || w.nodes > t.enough && (longest != nil || shorter != nil) {
			t.settled = true
			break
		}
	}
	slices.SortStableFunc(shorter, func(x, y refuted) int { return cmp.Compare(y.by.end, x.by.end) })
	for _, r := range shorter {
		if ply+len(longest) >= r.by.end {
			break
		}
		if longest != nil && w.nodes > t.enough {
			t.settled = true
			break
		}
		follow(r)
	}
	return longest
}

// defences returns the moves that threat logic cannot dismiss, first the given
// one and then the likeliest. If there are none, it returns what a person would play.
func (t *Tracer) defences(first pattern.Point, ply int) (moves []pattern.Point) {
	w, b, f := &t.w, &t.w.board, &t.w.stack[ply]
	threat := b.SureFork()
	if w.mustBlock() {
		threat, moves = b.Find(b.Turn().Other(), pattern.Win), slices.Clone(w.blocks(ply))
	} else {
		f.picker.start(first, threat, fullBreadth)
		for p := w.next(f, true); p != pattern.NoPoint; p = w.next(f, true) {
			moves = append(moves, p)
		}
	}
	if len(moves) > 0 {
		return moves
	}
	for _, p := range slices.AppendSeq(b.AppendNear([]pattern.Point{threat}, pattern.Wide), b.EmptyPoints) {
		if p == pattern.NoPoint {
			continue
		}
		moves = append(moves[:0], p)
		if !b.Forbidden(p) {
			break
		}
	}
	return moves
}

// findWin returns a win for the side to move, by ply end if it can. Its move is NoPoint if it finds none.
func (t *Tracer) findWin(ply, end int) win {
	w, b := &t.w, &t.w.board
	best := win{pattern.NoPoint, int(Won)}
	found := func(v Value, move pattern.Point) bool {
		if v.Wins() && v.Plies() < best.end && move != pattern.NoPoint && b.IsEmpty(move) {
			best = win{move, v.Plies()}
		}
		return best.end <= end
	}
	// Nothing is quicker than a win in 1 or 3 plies that threat logic sees, and a full board has none.
	if v, ok := w.decided(ply); ok && (found(v, t.decidingMove()) || v != winAt(ply+5)) {
		return best
	}
	if entry, _ := w.table.probe(b.Hash()); entry.provesWin() && found(entry.value().shifted(-ply), entry.move()) {
		return best
	}
	for length := 1; !w.mustBlock() && length <= min(maxVCFDepth, (end-ply)/2); length++ {
		if v := w.vcf(ply, length, pattern.NoPoint); v != 0 && found(v, w.stack[ply].pv[0]) {
			return best
		}
	}
	// VCT search is quick but heeds no bound, and the main search is the reverse, so they take turns.
	began, budget := w.nodes, Depth(0)
	for depth := onePly; depth <= maxDepth*onePly && !w.stopped; depth += onePly {
		w.vct.limit = w.nodes + firstVCTNodes + w.nodes - began
		for best.move == pattern.NoPoint && budget < maxBudget {
			if found(w.attack(budget, ply, 0)) {
				return best
			}
			if w.vctOver() {
				break
			}
			budget += budgetStep
		}
		if found(t.searchWithin(ply, end, depth)) || best.move != pattern.NoPoint && w.nodes-began > quickerWinNodes {
			break
		}
	}
	return best
}

// decidingMove returns the move of a win that [worker.decided] sees.
func (t *Tracer) decidingMove() pattern.Point {
	b := &t.w.board
	if p := b.Find(b.Turn(), pattern.Win); p != pattern.NoPoint {
		return p
	}
	if p := t.w.legalFork(); p != pattern.NoPoint {
		return p
	}
	if p := b.Find(b.Turn(), pattern.FourThree); p != pattern.NoPoint {
		return p
	}
	return b.Find(b.Turn(), pattern.DoubleThree)
}

// searchWithin asks the main search for a move that wins by ply end.
func (t *Tracer) searchWithin(ply, end int, depth Depth) (v Value, move pattern.Point) {
	w := &t.w
	n := node{alpha: winAt(end) - 1, beta: winAt(end), depth: depth, ply: ply, exhaustive: w.exhaustive(depth)}
	if w.mustBlock() {
		w.stack[ply].pv = append(w.stack[ply].pv[:0], pattern.NoPoint)
		v = w.searchBlocks(&n)
		move = w.stack[ply].pv[0]
	} else {
		w.stack[ply].static, n.hints = Value(w.eval.Evaluate()), newHints(w.eval.Uncertainty())
		v, move = w.searchMoves(n, pattern.NoPoint)
	}
	if w.stopped || v < n.beta {
		return 0, pattern.NoPoint
	}
	return v, move
}
