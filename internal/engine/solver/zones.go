package solver

import (
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/solver/zone"
)

// This file gives package zone its turns. Its search, in which the engine
// chooses the attacker's moves, proves long wins far sooner than proof numbers do.

const (
	// It starts once the proof numbers get firstZoneRound nodes. Until then a win has a certificate of version 1.
	firstZoneRound = 16 * firstRound
	// zoneShare is how many times their nodes it gets while it looks like a win. Theirs are far slower here.
	zoneShare = 1024
)

// searchZones gives a goal's search about that many nodes for each thread, or more while it
// looks like a win, if it can have one. The result is unsolved unless the attacker wins.
func (pool *threadPool) searchZones(g goal, nodes int64) rootResult {
	result := rootResult{g, unlimited, noCell}
	if pool.specialistBytes == 0 || g.threats != AnyMoves || !pool.wantsZones() || nodes < firstZoneRound && !pool.eager {
		return result
	}
	if pool.zones[g.attacker] == nil {
		pool.zones[g.attacker] = zone.NewSearch(pool.ctx, pool.root, zone.Config{
			Attacker: g.attacker.color(), Threads: pool.specialistThreads(), Bytes: pool.specialistBytes,
			Journal: pool.journal, Delegate: pool.zoneDelegate(),
		})
	}
	s := pool.zones[g.attacker]
	pool.workers[0].goal = g
	pool.runZones(s, 2*max(nodes, firstZoneRound), func() bool { return true })
	if !s.Won() && s.Promising() && !pool.blockingLeads {
		pool.runZones(s, zoneShare*nodes, s.Promising)
	}
	if s.Won() {
		pool.won, result.proofNumbers = s, g.wonBy(g.attacker, 0)
	}
	return result
}

// runZones searches for so many nodes a thread at most, while the first thread finds that worthwhile.
func (pool *threadPool) runZones(s *zone.Search, nodes int64, worthwhile func() bool) {
	nodes *= int64(pool.specialistThreads())
	if pool.Nodes > 0 {
		nodes = min(nodes, pool.Nodes-pool.totalNodes.Load())
	}
	s.Run(nodes, func(thread int, searched int64) bool {
		pool.totalNodes.Add(searched)
		if thread == 0 {
			pool.workers[0].report()
			pool.flushJournal()
		}
		return pool.limitReached() || thread == 0 && !worthwhile()
	})
}

// zoneLine returns the main line of the win, or as much of it as the limits allow.
func (pool *threadPool) zoneLine() (line []game.Cell, plies int) {
	pool.runZones(pool.won, noLimit/int64(pool.specialistThreads()), func() bool { return true })
	return pool.won.Line()
}

func (pool *threadPool) closeZones() {
	for _, s := range pool.zones {
		if s != nil {
			s.Close()
		}
	}
}
