package duel

import (
	"flag"
	"math/rand/v2"
	"testing"

	"inarow.example/inarow/internal/geometry"
)

var games = flag.Int("games", 2000, "how many random games each property test checks")

func never(int64) bool { return false }

// A referee solves a game by trying every move.
type referee struct {
	windows []Window
	cells   int
	memo    map[[3]uint64]bool
}

func (r *referee) holds(attacker, defender uint64, attacking bool) bool {
	for _, w := range r.windows {
		if w.Attacker && w.Gaps&^attacker == 0 {
			return false
		}
	}
	for _, w := range r.windows {
		if w.Defender && w.Gaps&^defender == 0 {
			return true
		}
	}
	key := [3]uint64{attacker, defender}
	if attacking {
		key[2] = 1
	}
	if holds, known := r.memo[key]; known {
		return holds
	}
	empty := (1<<r.cells - 1) &^ (attacker | defender)
	holds := attacking || empty == 0
	for ; empty != 0 && holds == attacking; empty &= empty - 1 {
		if attacking {
			holds = r.holds(attacker|empty&-empty, defender, false)
		} else {
			holds = r.holds(attacker, defender|empty&-empty, true)
		}
	}
	r.memo[key] = holds
	return holds
}

// randomGame has windows of any shape, so it is more varied than a board.
func randomGame(random *rand.Rand) *referee {
	r := &referee{cells: 6 + random.IntN(5), memo: map[[3]uint64]bool{}}
	for range 4 + random.IntN(2*r.cells) {
		var w Window
		for _, cell := range random.Perm(r.cells)[:[]int{2, 3, 3, 3, 3, 3, 4, 4, 5}[random.IntN(9)]] {
			w.Gaps |= 1 << cell
		}
		kind := random.IntN(4)
		w.Attacker, w.Defender = kind != 0, kind < 2
		r.windows = append(r.windows, w)
	}
	return r
}

// Each search is asked about several positions, so that its table must tell them apart.
func TestDefendAgreesWithBruteForce(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for i := range *games {
		r := randomGame(random)
		s := New(r.windows, 1<<10)
		for cell := range r.cells {
			attacker, defender := uint64(1)<<cell, uint64(random.IntN(2))<<((cell+1)%r.cells)
			move, holds := s.Defend(i%3, attacker, defender, never)
			seen[holds]++
			if holds != r.holds(attacker, defender, false) || holds && move != AnyMove && !r.holds(attacker, defender|1<<move, true) {
				t.Fatalf("%+v after %b and %b: got %v by %d", r.windows, attacker, defender, holds, move)
			}
		}
	}
	if min(seen[true], seen[false]) < *games/2 {
		t.Errorf("the games are one-sided: %v", seen)
	}
}

func TestADefenceHoldsWithOnlyItsZone(t *testing.T) {
	random, smaller := rand.New(rand.NewPCG(2, 2)), 0
	for range *games {
		r := randomGame(random)
		w := worker{Search: New(r.windows, 1<<10), poll: never}
		v, _ := w.tryDefences(&w.root)
		if !v.holds {
			continue
		}
		smaller += min(count(w.root.empty&^v.zone), 1)
		if !r.holds((1<<r.cells-1)&^v.zone, 0, false) {
			t.Fatalf("%+v: the zone %b is too small", r.windows, v.zone)
		}
	}
	if smaller < *games/10 {
		t.Errorf("only %d zones left a cell out", smaller)
	}
}

func windowsOf(grid geometry.Grid, k int) (windows []Window) {
	for _, d := range geometry.Directions {
		for line := range grid.Lines(d) {
			for w := range line.Windows(k) {
				window := Window{Attacker: true, Defender: true}
				for i := range k {
					window.Gaps |= 1 << grid.Index(w.At(i))
				}
				windows = append(windows, window)
			}
		}
	}
	return windows
}

func TestAStoppedSearchLeavesNothingWrongInTheTable(t *testing.T) {
	const centre = 12
	s, stops := New(windowsOf(geometry.Grid{Width: 5, Height: 5}, 4), 1<<20), 0
	for ; stops < 100; stops++ {
		if _, holds := s.Defend(0, 1<<centre, 0, func(int64) bool { return true }); holds {
			break
		}
	}
	if _, holds := s.Defend(0, 1<<centre, 0, never); !holds || stops == 0 {
		t.Errorf("after %d stops, got %v for a published draw", stops, holds)
	}
}

func TestTooManyWindowsOrGapsAreRefused(t *testing.T) {
	if New(windowsOf(geometry.Grid{Width: 8, Height: 8}, 5), 0) != nil || New([]Window{{Gaps: 0xFF}}, 0) != nil {
		t.Error("got a search")
	}
}

// BenchmarkDraw is what the weights of the move order and the limits of a pairing are judged by.
func BenchmarkDraw(b *testing.B) {
	for b.Loop() {
		s, total := New(windowsOf(geometry.Grid{Width: 8, Height: 4}, 4), 1<<30), int64(0)
		for _, cell := range []int{11, 10, 9, 8, 3, 2, 1, 0} {
			if _, holds := s.Defend(0, 1<<cell, 0, func(nodes int64) bool { total += nodes; return false }); !holds {
				b.Fatal("8x4 is a draw")
			}
		}
		b.ReportMetric(float64(total), "nodes")
	}
}
