package search

import (
	"math"
	"math/rand/v2"
	"testing"

	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/pattern"
)

func TestTheRoughLogarithmOfASumIsNearTheTrueOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		rough, exact, centre := float32(0), 0.0, random.Int32N(4000)-2000
		for range 1 + random.IntN(200) {
			x := centre + random.Int32N(600)
			rough, exact = rough+roughExp(x), exact+math.Exp(float64(x)/eval.Nat)
		}
		if got, want := roughLog(rough), eval.Nat*math.Log(exact); math.Abs(float64(got)-want) > 0.08*eval.Nat {
			t.Fatalf("got %d, want %.1f", got, want)
		}
	}
	if sum := pattern.Points * roughExp(math.MaxInt32); math.IsInf(float64(sum), 0) || roughExp(math.MinInt32) <= 0 {
		t.Errorf("extreme priorities give %v and %v", sum, roughExp(math.MinInt32))
	}
}

func TestASlotKeepsHintsAndNoticesAnyTornBit(t *testing.T) {
	const hash = 0xFEDCBA9876543210
	table, stored := newTable(1), newEntry(-7, 9, 100, 50, lower, 3)
	_, s := table.probe(hash)
	s.store(hash, stored, newHints(eval.Uncertainty{Fall: 12, Rise: 8}).withDoubt(maxDoubt).withDoubt(eval.Nat))
	got, s := table.probe(hash)
	if h := s.hints(); got != stored || h.fall() != eval.Scale || h.rise() != 74 || h.doubt() != eval.Nat {
		t.Errorf("got %x with a fall of %d, a rise of %d and a doubt of %d", got, h.fall(), h.rise(), h.doubt())
	}
	for bit := range 64 {
		s.data.Store(uint64(stored) ^ 1<<bit)
		if got, _ := table.probe(hash); got != noEntry {
			t.Errorf("an entry whose bit %d is another writer's was accepted", bit)
		}
	}
}
