package solver

import (
	"testing"
	"time"

	"inarow.example/inarow/game"
)

// watch solves b, and is told the progress at every poll.
func watch(t *testing.T, b *game.Board, nodes int64, see func(*threadPool, Progress)) {
	pool := newThreadPool(t.Context(), b, Options{Threads: 1, Nodes: nodes}, new(transpositionTable), 1<<25)
	defer pool.close()
	pool.Progress = func(p Progress) {
		see(pool, p)
		pool.reported = time.Time{}
	}
	pool.reported = time.Time{}
	pool.solveRoot()
}

func TestSettledMovesStaySettledBetweenTurns(t *testing.T) {
	most := 0
	watch(t, emptyBoard(t, 8, 4, 4), 300_000, func(pool *threadPool, p Progress) {
		if pool.blockingLeads {
			return
		}
		if p.Settled < most {
			t.Fatalf("%+v follows %d settled moves", p, most)
		}
		most = p.Settled
	})
	if most == 0 {
		t.Error("no move was settled")
	}
}

func TestProgressIsThatOfBlockingWhileItLeads(t *testing.T) {
	b := emptyBoard(t, 9, 8, 5)
	pool := newThreadPool(t.Context(), b, Options{Threads: 1}, new(transpositionTable), 1<<25)
	defer pool.close()
	g := goal{attacker: black}
	pool.startSpecialists([]goal{g})
	pool.searchBlocking(g, firstRound)
	pool.blockingLeads = true
	pool.searchZones(g, firstZoneRound)
	if !pool.zones[black].Promising() {
		t.Fatal("a search by zones starts by expecting a win")
	}
	// Zones count the replies to Black's first move.
	for leads, want := range map[bool]int{true: 72, false: 71} {
		pool.blockingLeads = leads
		var got Progress
		pool.Progress, pool.reported = func(p Progress) { got = p }, time.Time{}
		pool.workers[0].report()
		if got.Moves != want {
			t.Errorf("with blocking in the lead %v: got %+v, want %d moves", leads, got, want)
		}
	}
}
