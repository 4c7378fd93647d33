package duel

// This file is the depth-first search.

// A verdict says whether the defender holds, and if so with which zone.
type verdict struct {
	holds bool
	zone  set
}

// glance decides a position with the attacker to move, if that needs no search.
func (w *worker) glance(p *position) (v verdict, decided bool) {
	const nodesBetweenPolls = 256
	w.nodes++
	if w.nodes-w.polled >= nodesBetweenPolls && !w.stopped {
		w.report()
	}
	switch counters := w.cells(p.fours() & p.counters); {
	case p.fours()&p.attacks != 0:
		return verdict{}, true
	case count(counters&p.empty) > 1:
		return verdict{true, w.guard(p, counters, 2)}, true
	case counters != 0:
		return verdict{}, false
	case w.threatsOf(p, p.attacks).forks != 0:
		return verdict{}, true
	}
	if v, found := w.attackerToMove.probe(p); found {
		return v, true
	}
	v.zone, v.holds = w.pairing(p)
	return v, v.holds
}

// searchAttacks decides a position that a glance has left open.
func (w *worker) searchAttacks(p *position) verdict {
	if fours := p.fours() & p.counters; fours != 0 {
		four := w.gaps[first(fours)]
		v := w.afterAttack(*p, first(four&p.empty))
		if v.holds {
			v.zone = w.guard(p, v.zone|four, 2)
		}
		return v
	}
	began := w.nodes
	v := w.tryAttacks(p)
	w.remember(w.attackerToMove, p, v, began)
	return v
}

func (w *worker) remember(t table, p *position, v verdict, began int64) {
	if !v.holds {
		v.zone = w.cells(p.attacks | p.counters)
	}
	if !w.stopped {
		t.store(p, v, w.nodes-began)
	}
}

// tryAttacks goes on until a move wins, or none is left that lies in all the zones.
func (w *worker) tryAttacks(p *position) verdict {
	open, fours, zone := w.cells(p.attacks|p.counters)&p.empty, w.cells(p.attacks&p.threes())&p.empty, set(0)
	if t := w.threatsOf(p, p.counters); t.forks != 0 {
		open, zone = open&(t.stops|fours), w.guard(p, w.cells(t.forks), 3)
	}
	var order scores
	moves := w.undominated(p, open)
	order.weigh(&w.board, p, moves, p.attacks, attackWeights)
	order.add(fours, attackFourBonus)
	for moves&open != 0 {
		move := w.chooseAttack(&order, moves&open)
		v := w.afterAttack(*p, move)
		if !v.holds {
			return verdict{}
		}
		zone, open = zone|v.zone|1<<move, open&v.zone&^(1<<move)
	}
	if open != 0 {
		zone |= open | moves // what is left is dominated, and needs its rivals
	}
	return verdict{true, zone}
}

// chooseAttack passes over a move for each earlier thread. Where the defender holds, all
// have to be refuted, so each thread soon finds the others' work in the table.
func (w *worker) chooseAttack(order *scores, moves set) int {
	for range w.thread % count(moves) {
		moves &^= 1 << order.best(moves)
	}
	return order.best(moves)
}

func (w *worker) afterAttack(p position, move int) verdict {
	const leastWork = 3 // that is worth an entry
	w.attack(&p, move)
	if p.fours()&p.attacks != 0 {
		v, _ := w.tryDefences(&p) // a forced block needs no entry
		return v
	}
	if v, found := w.defenderToMove.probe(&p); found {
		return v
	}
	began := w.nodes
	v, _ := w.tryDefences(&p)
	if w.nodes-began >= leastWork {
		w.remember(w.defenderToMove, &p, v, began)
	}
	return v
}

// defences returns the moves that do not lose at once or to a double four, less those that are dominated.
func (w *worker) defences(p *position, fours set) set {
	switch blocks := w.cells(p.fours()&p.attacks) & p.empty; {
	case count(blocks) > 1:
		return 0
	case blocks != 0:
		return blocks
	}
	return w.undominated(p, w.cells(p.attacks|p.counters)&p.empty&(w.threatsOf(p, p.attacks).stops|fours))
}

// glances is how many of the defender's moves get a glance before one is searched.
const glances = 3

// tryDefences glances at the best few blocks, and then searches the moves, its own fours first.
func (w *worker) tryDefences(p *position) (v verdict, move int) {
	if p.attacks == 0 {
		return verdict{holds: true}, AnyMove
	}
	var order scores
	fours := w.cells(p.counters&p.threes()) & p.empty
	moves := w.defences(p, fours)
	if count(moves) > 1 {
		order.weigh(&w.board, p, moves, p.attacks, blockWeights)
		order.weigh(&w.board, p, moves, p.counters, counterWeights)
	}
	glanced := set(0)
	for n := 0; n < glances && moves&^glanced != 0; n++ {
		move = order.best(moves &^ glanced)
		next := *p
		w.defend(&next, move)
		if v, decided := w.glance(&next); v.holds {
			return verdict{true, v.zone | 1<<move}, move
		} else if decided {
			moves &^= 1 << move
		}
		glanced |= 1 << move
	}
	order.add(fours, counterFourBonus)
	for ; moves != 0 && !w.stopped; moves &^= 1 << move {
		move = order.best(moves)
		next, decided := *p, false
		w.defend(&next, move)
		if glanced>>move&1 == 0 {
			v, decided = w.glance(&next)
		}
		if !decided {
			v = w.searchAttacks(&next)
		}
		if v.holds {
			return verdict{true, v.zone | 1<<move}, move
		}
	}
	return verdict{}, AnyMove
}
