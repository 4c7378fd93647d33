package search

import (
	"math/rand/v2"
	"slices"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
)

// A rootMove is a legal move of the position searched, and what is known of it.
type rootMove struct {
	point     pattern.Point
	value     Value // from the last search in which it was best; noValue before that
	pv        []pattern.Point
	policyGap int32 // as in movePicker
	unlikely  bool  // far away or refuted by threat logic, so searched only if all others lose
	lost      bool  // proven to lose
}

// listRoot fills w.root with the legal moves, likeliest first and equal ones in
// an order that the seed decides. If every point is forbidden it lists them all.
// The thread that searches several lines gets only one of the moves that mirror each other.
func (w *worker) listRoot(seed uint64) {
	b, f := &w.board, &w.stack[0]
	var likely [pattern.Points]bool
	for _, p := range w.likelyMoves() {
		likely[p] = true
	}
	legal := slices.Collect(b.EmptyPoints)
	if w.hasLegalMove() {
		legal = slices.DeleteFunc(legal, b.Forbidden)
	}
	if len(w.run.Exclude) > 0 {
		legal = slices.DeleteFunc(legal, func(p pattern.Point) bool { return slices.Contains(w.run.Exclude, p.Cell()) })
		w.widenLikely(&likely, legal)
	}
	rand.New(rand.NewPCG(seed, b.Hash())).Shuffle(len(legal), func(i, j int) { legal[i], legal[j] = legal[j], legal[i] })
	priorities := make([]int32, len(legal))
	w.eval.Policy(priorities, legal)
	// Sorting whole numbers is several times as fast as sorting moves, which counts in the short searches of self-play.
	const indexBits, distanceBits, priorityBits = 12, 13, 33
	keys := make([]int64, len(legal))
	for i, p := range legal {
		key := int64(btoi(!likely[p]))<<priorityBits - int64(priorities[i])
		keys[i] = (key<<distanceBits|int64(w.offCentre(p)))<<indexBits | int64(i)
	}
	slices.Sort(keys)
	w.root = w.root[:0]
	for _, key := range keys {
		i := key & (1<<indexBits - 1)
		w.root = append(w.root, rootMove{point: legal[i], value: noValue, policyGap: -priorities[i], unlikely: !likely[legal[i]]})
	}
	if w.run.Lines > 1 && w.id == 0 {
		w.root = pattern.DistinctMoves(b, w.root, func(m rootMove) game.Cell { return m.point.Cell() })
	}
	for i := len(w.root) - 1; i >= 0; i-- {
		w.root[i].policyGap = max(0, w.root[i].policyGap-w.root[0].policyGap)
	}
	f.picker.start(pattern.NoPoint, b.SureFork(), fullBreadth)
	w.settleRoot()
}

// widenLikely makes up for excluded moves. If no likely move is left, the other
// wins in one take their place, or failing those all moves do.
func (w *worker) widenLikely(likely *[pattern.Points]bool, allowed []pattern.Point) {
	if slices.ContainsFunc(allowed, func(p pattern.Point) bool { return likely[p] }) {
		return
	}
	wins := func(p pattern.Point) bool { return w.board.At(p).Threat(w.board.Turn()) == pattern.Win }
	canWin := slices.ContainsFunc(allowed, wins)
	for _, p := range allowed {
		likely[p] = wins(p) || !canWin
	}
}

// settleRoot enters a win or loss that is one move away, so that even a search
// that is stopped at once reports it.
func (w *worker) settleRoot() {
	first := &w.root[0]
	switch {
	case w.board.At(first.point).Threat(w.board.Turn()) == pattern.Win:
		first.value, first.pv = winAt(1), []pattern.Point{first.point}
	case w.mustBlock() && len(w.blocks(0)) == 0 && w.hasLegalMove():
		first.value, first.pv = lossAt(2), []pattern.Point{first.point}
		for i := range w.root {
			w.root[i].lost = true
		}
	}
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// likelyMoves returns the near moves that threat logic leaves, or failing those the least bad.
func (w *worker) likelyMoves() []pattern.Point {
	b, k := &w.board, &w.stack[0].picker
	rules := b.Rules()
	switch {
	case b.Threats(b.Turn())&pattern.Win != 0:
		return []pattern.Point{b.Find(b.Turn(), pattern.Win)}
	case w.mustBlock():
		if blocks := w.blocks(0); len(blocks) > 0 {
			return blocks
		}
		return []pattern.Point{b.Find(b.Turn().Other(), pattern.Win)}
	}
	k.start(pattern.NoPoint, b.SureFork(), fullBreadth)
	w.generate(k)
	switch {
	case len(k.points) > 0:
		return k.points
	case k.fork != pattern.NoPoint:
		return []pattern.Point{k.fork}
	}
	return []pattern.Point{pattern.PointAt(game.Cell{Col: rules.Width / 2, Row: rules.Height / 2})}
}

// offCentre returns four times the squared distance of p from the middle of the board.
func (w *worker) offCentre(p pattern.Point) int {
	r, c := w.board.Rules(), p.Cell()
	across, up := 2*c.Col-r.Width+1, 2*c.Row-r.Height+1
	return across*across + up*up
}

// choices returns the number of moves that are not yet known to be useless.
func (w *worker) choices() (n int) {
	for i := range w.root {
		n += btoi(!w.root[i].unlikely && !w.root[i].lost)
	}
	return n
}

// allLost reports whether every legal move is proven to lose.
func (w *worker) allLost() bool {
	return !slices.ContainsFunc(w.root, func(m rootMove) bool { return !m.lost })
}

// avoidLoss prefers any likely move to one that an unfinished iteration has just refuted.
func (w *worker) avoidLoss(lost *[pattern.Points]bool) {
	if i := slices.IndexFunc(w.root, func(m rootMove) bool { return !lost[m.point] && !m.unlikely }); i > 0 && lost[w.root[0].point] {
		promote(w.root, i)
	}
}

// rootIndex returns the place of p among the root's moves, or -1.
func (w *worker) rootIndex(p pattern.Point) int {
	return slices.IndexFunc(w.root, func(m rootMove) bool { return m.point == p })
}

// adopt makes w.root[i] the best move, with a value and a line that another search found.
func (w *worker) adopt(i int, v Value, pv ...pattern.Point) {
	m := &w.root[i]
	m.value, m.pv, m.unlikely = v, append(m.pv[:0], pv...), false
	promote(w.root, i)
}

// promote moves moves[i] to the front and keeps the order of the rest.
func promote(moves []rootMove, i int) {
	m := moves[i]
	copy(moves[1:i+1], moves[:i])
	moves[0] = m
}

func (w *worker) hasLegalMove() bool {
	if !w.board.Fouls(w.board.Turn()) || w.board.Empties() > len(w.board.ThreatCells()) {
		return true
	}
	for p := range w.board.EmptyPoints {
		if !w.board.Forbidden(p) {
			return true
		}
	}
	return false
}
