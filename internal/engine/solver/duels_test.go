package solver

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/solver/verify"
)

// Brute force cannot reach these, so the checker judges the draws, and a certified search the rest.
func TestDuelsAreCertified(t *testing.T) {
	random, draws := rand.New(rand.NewPCG(4, 4)), 0
	const positions = 40
	for i := range positions {
		b := sparsePosition(random, game.Rules{Width: 5 + random.IntN(2), Height: 4 + i%2, K: 4}, 3+random.IntN(4))
		var text bytes.Buffer
		pool := newThreadPool(t.Context(), b, Options{Threads: 1 + i%3, Certificate: &text}, new(transpositionTable), 1<<22)
		for attacker := range nobody {
			pool.searchDuel(rootResult{goal: goal{attacker: attacker}}, 1<<24)
		}
		if pool.heldInDuel == [2]bool{true, true} {
			draws++
			err := pool.certify(Draw, goal{})
			if _, fault := verify.Verify(t.Context(), &text); err != nil || fault != nil {
				t.Fatalf("%s: %v, %v", describe(b), err, fault)
			}
		} else if r := solveAndVerify(t, new(Solver), b, Options{Threads: 1, HashMB: 4}); r.Outcome == Draw {
			t.Fatalf("%s: a duel misses the draw", describe(b))
		}
		pool.close()
	}
	if draws < positions/4 || draws == positions {
		t.Errorf("%d of %d positions are draws", draws, positions)
	}
}
