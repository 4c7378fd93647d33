package zone

import (
	"math"
	"slices"

	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/engine/search"
)

// This file finds the attacker's moves by threat search. The attacker pays for each move out
// of a budget: little for a likely threat, and much for an unlikely or a quiet move.
//
// First it tries the moves of its guides: lemmas that won similar positions (simulation;
// Kawano 1996). Those cost nothing, and only the part of a guide that no longer fits is proved anew.

// A budget is what the attacker has left to spend.
type budget int32

// byEngine stands for no budget: the engine chooses the moves that threat search cannot.
const byEngine budget = 1 << 20

// The costs are those of the engine's own threat search.
const (
	moveCost  budget = 16 // any move, and each Nat that its priority is below the top
	delayCost budget = 8  // a four by the defender
	// To go on, the attacker needs safetyCost for each 100 by which the defender stands above -safeMargin.
	safeMargin, safetyCost = 400, 8
	// A lesser defence falls to a short attack, which a large budget would wander past.
	shortBudgetStep budget = 24

	mostFours = 16
	// deepest leaves room for a run of fours within the evaluator's plies.
	deepest = eval.MaxPly - 4*mostFours
)

// attack returns a lemma that wins the position, or nil. Under a four, the guides
// are those of the defender's last turn, to which the block leads back.
func (w *worker) attack(left budget, guides []*lemma) *lemma {
	if l := w.recall(); l != nil {
		return l
	}
	if w.board.Ply() > deepest || w.outOfNodes() {
		return nil
	}
	if w.board.Threats(w.attacker.Other())&pattern.Win != 0 {
		return w.block(left, guides)
	}
	failure, failed := w.table.failure(w.board.Hash())
	if !failed {
		if l := w.winAtOnce(); l != nil {
			return l
		}
	}
	for i, g := range guides {
		repeats := slices.ContainsFunc(guides[:i], func(earlier *lemma) bool { return earlier.move == g.move })
		if !repeats && w.board.IsEmpty(g.move.point()) {
			if l := w.try(g.move.point(), max(left-moveCost, 0), g.answers); l != nil {
				return l
			}
		}
	}
	if failed && failure.budget >= left {
		return nil
	}
	l := w.attackByPolicy(left)
	if l == nil && !w.outOfNodes() {
		w.table.fail(w.board.Hash(), left, pattern.NoPoint)
	}
	return l
}

// block answers the defender's four.
func (w *worker) block(left budget, guides []*lemma) *lemma {
	p, f := w.board.Find(w.attacker.Other(), pattern.Win), w.frame()
	f.hints = f.hints[:0]
	for _, g := range guides {
		if g.move == cellOf(p) {
			f.hints = append(f.hints, g.answers...)
		}
	}
	f.hints = append(f.hints, guides...)
	return w.try(p, left, f.hints)
}

// winAtOnce proves a win that the threats on the board all but promise.
func (w *worker) winAtOnce() *lemma {
	b := &w.board
	p := w.vcf(mostFours, pattern.NoPoint)
	if p == pattern.NoPoint && b.Threats(w.attacker)&pattern.DoubleThree != 0 && b.Threats(w.attacker.Other())&pattern.AnyFour == 0 {
		p = b.Find(w.attacker, pattern.DoubleThree)
	}
	if p == pattern.NoPoint {
		return nil
	}
	return w.try(p, 0, nil)
}

func (w *worker) attackByPolicy(left budget) *lemma {
	if left < moveCost {
		return nil
	}
	f, b := w.frame(), &w.board
	f.moves.points = w.appendCandidates(f.moves.points[:0])
	f.moves.rank(&w.eval)
	for top := int32(math.MinInt32); len(f.moves.points) > 0; {
		p, priority := f.moves.take(best)
		top = max(top, priority)
		after := left - moveCost - budget(top-priority)*moveCost/eval.Nat
		if after < 0 {
			break
		}
		made := b.At(p).Threat(w.attacker)
		w.play(p)
		var l *lemma
		after -= budget(search.ThreatCost(made, b.Threats(w.attacker)))
		if after >= 0 {
			l = w.defend(p, after, nil)
		}
		w.undo()
		if l != nil {
			return w.remember(l)
		}
	}
	return nil
}

// appendCandidates appends the likely moves of either side.
func (w *worker) appendCandidates(moves []pattern.Point) []pattern.Point {
	return w.board.AppendCandidates(moves, w.board.SureFork(), pattern.Wide)
}

// try returns the lemma of a move, if it wins.
func (w *worker) try(p pattern.Point, left budget, hints []*lemma) *lemma {
	w.play(p)
	l := w.defend(p, left, hints)
	w.undo()
	return w.remember(l)
}

// vcf returns the first move of a run of fours that wins, or NoPoint. It tries only fours
// that can be followed up, and after the first only those in line with the one before.
func (w *worker) vcf(fours int, last pattern.Point) pattern.Point {
	b := &w.board
	if b.Threats(w.attacker.Other())&pattern.Win != 0 {
		p := b.Find(w.attacker.Other(), pattern.Win)
		if b.At(p).Threat(w.attacker)&pattern.AnyFour != 0 && w.winsByFour(p, fours) {
			return p
		}
		return pattern.NoPoint
	}
	if b.Threats(w.attacker)&pattern.Fork != 0 {
		return b.Find(w.attacker, pattern.Fork)
	}
	for _, kind := range [...]pattern.Threat{pattern.FourThree, pattern.FourPlus} {
		if b.Threats(w.attacker)&kind == 0 {
			continue
		}
		for _, p := range b.ThreatCells() {
			if b.At(p).Threat(w.attacker) == kind && (kind == pattern.FourThree || last == pattern.NoPoint || last.Sees(p, K)) && w.winsByFour(p, fours) {
				return p
			}
		}
	}
	return pattern.NoPoint
}

func (w *worker) winsByFour(p pattern.Point, fours int) (wins bool) {
	b := &w.board
	if fours == 0 || w.outOfNodes() {
		return false
	}
	w.nodes += 2
	b.Play(p)
	if b.Threats(w.attacker.Other())&pattern.Win == 0 {
		b.Play(b.Find(w.attacker, pattern.Win))
		wins = b.Threats(w.attacker)&pattern.Win != 0 || w.vcf(fours-1, p) != pattern.NoPoint
		b.Undo()
	}
	b.Undo()
	return wins
}
