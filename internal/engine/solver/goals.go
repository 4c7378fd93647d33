package solver

import (
	"slices"

	"inarow.example/inarow/game"
)

// This file turns "who wins?" into goals that the search can prove or disprove.

// Goals take turns, for a number of nodes that doubles from firstRound.
const firstRound = 1 << 10

// solveRoot works on the goals until their results give the outcome. It also
// returns the result that holds the move to play.
func (pool *threadPool) solveRoot() (r Result, decisive rootResult) {
	r, decisive.move = Result{Outcome: Unknown, CannotLose: pool.stealsStrategy()}, noCell
	open := pool.goals(r.CannotLose)
	for round := int64(firstRound); len(open) > 0; round = min(2*round, noLimit/2) {
		if pool.wantsLongVCF() && pool.searchLongVCF(round) {
			if pool.run != nil {
				return Result{Outcome: Win, CannotLose: true}, decisive
			}
			r.CannotWin = true
			return r, decisive
		}
		// The easiest positions are over before there is any need.
		if pool.eager && round == firstRound || !pool.eager && round == 2*firstRound {
			pool.startSpecialists(open)
		}
		for _, g := range slices.Clone(open) {
			if !slices.Contains(open, g) {
				continue
			}
			switch a, mine := pool.searchGoal(g, open, round/pool.budgetDivisor(g, r)), g.attacker == pool.turn; {
			case a.proved() && mine:
				return Result{Outcome: Win, CannotLose: true}, a
			case a.proved():
				return Result{Outcome: Loss, CannotWin: true}, a
			case !a.solved() && pool.limitReached():
				return r, decisive
			case !a.solved():
			case g.threats != pool.Threats:
				open = slices.DeleteFunc(open, func(o goal) bool { return o == g })
			default:
				if mine {
					r.CannotWin = true
				} else {
					r.CannotLose, decisive = true, a
				}
				open = slices.DeleteFunc(open, func(o goal) bool { return o.attacker == g.attacker })
			}
		}
	}
	if pool.Threats == AnyMoves {
		r.Outcome = Draw
	}
	return r, decisive
}

// searchGoal gives one of the open goals its turn: the specialists first, then proof numbers, and then its duel.
func (pool *threadPool) searchGoal(g goal, open []goal, nodes int64) rootResult {
	if a := pool.searchZones(g, nodes); a.solved() {
		return a
	}
	a := pool.searchBlocking(g, nodes)
	pool.blockingLeads = pool.drawLooksLikely(open)
	if pool.blockingLeads {
		a = pool.searchBlocking(g, pool.promisingShare()*nodes)
	}
	if a.solved() {
		return a
	}
	if a = pool.searchRoot(g, nodes); a.solved() {
		return a
	}
	return pool.searchDuel(a, nodes)
}

// wantsLongVCF reports whether a depth-first search can answer the question. It
// cannot under caro, where most fours have two blocks, and need not if five can be made at once.
func (pool *threadPool) wantsLongVCF() bool {
	root := pool.workers[0]
	return pool.Threats == VCF && !root.enclosable && root.winningCell(pool.turn) == noCell
}

// budgetDivisor divides a goal's share of the nodes. On a large board, the side
// that is not to move seldom wins unless it already threatens. Proof numbers
// seldom find a VCF before the depth-first search does.
func (pool *threadPool) budgetDivisor(g goal, known Result) int64 {
	if pool.wantsLongVCF() {
		return 8
	}
	if pool.small == nil && g == (goal{attacker: pool.turn.other()}) && !known.CannotWin {
		return 4
	}
	return 1
}

// addLine fills in the main line. If the search is stopped meanwhile the line
// is cut short, but it always has its first move.
func (pool *threadPool) addLine(r *Result, a rootResult) {
	if pool.won != nil {
		r.Line, r.Plies = pool.zoneLine()
		return
	}
	w := pool.workers[0]
	var line []cell
	switch {
	case pool.run != nil:
		line, r.Plies = w.playOut(pool.turn, slices.Clone(pool.run)), len(pool.run)+2
	case r.Outcome == Draw:
		const share = 16 // of the search's nodes, for a line that only illustrates
		if a.move == noCell {
			a.move = w.cell(game.Cell{Col: w.Width / 2, Row: w.Height / 2}) // see stealsStrategy
		}
		w.begin(a.goal, firstRound+(pool.totalNodes.Load()-pool.blockingNodes.Load()-pool.duelNodes)/share)
		line = w.drawnLine(pool.turn, a.move)
	default:
		w.begin(a.goal, noLimit)
		line, r.Plies = w.wonLine(pool.turn, a.move, int(a.plies))
	}
	r.Line = w.points(line)
}

// goals lists what to prove, the cheapest first.
func (pool *threadPool) goals(cannotLose bool) []goal {
	if pool.Threats != AnyMoves {
		return []goal{{pool.turn, pool.Threats}}
	}
	var open []goal
	for _, threats := range []Threats{VCT, AnyMoves} {
		if threats == VCT && pool.small != nil {
			continue
		}
		open = append(open, goal{pool.turn, threats})
		if !cannotLose {
			open = append(open, goal{pool.turn.other(), threats})
		}
	}
	return open
}

// stealsStrategy reports whether the root is an empty freestyle board. An extra
// stone never hurts there, so if the second player could win, the first could
// play anywhere and then follow that same strategy. Hence no first move loses.
func (pool *threadPool) stealsStrategy() bool {
	root := pool.workers[0]
	return root.Rule == game.Freestyle && root.empty == root.cells
}
