package search

import (
	"math"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/gametest"
)

// lineWeights are in nats, for the mover's lines and then the other side's.
type lineWeights [2][pattern.Classes]float64

// each visits the weights of a cell's eight lines.
func (l *lineWeights) each(b *pattern.Board, p pattern.Point, visit func(*float64)) {
	for role, side := range []pattern.Side{b.Turn(), b.Turn().Other()} {
		for dir := range 4 {
			visit(&l[role][b.At(p).Lines(side).Class(dir)])
		}
	}
}

// learn takes one step of softmax regression towards the policy's chances.
func (l *lineWeights) learn(b *pattern.Board, points []pattern.Point, chances []float64) {
	const rate = 0.05
	logits := make([]float64, len(points))
	for i, p := range points {
		l.each(b, p, func(w *float64) { logits[i] += *w })
	}
	for i, own := range softmax(logits) {
		l.each(b, points[i], func(w *float64) { *w += rate * (chances[i] - own) })
	}
}

func softmax(logits []float64) (chances []float64) {
	sum := 0.0
	for _, x := range logits {
		sum += math.Exp(x)
	}
	for _, x := range logits {
		chances = append(chances, math.Exp(x)/sum)
	}
	return chances
}

func policyChances(w *worker, points []pattern.Point) []float64 {
	priorities, logits := make([]int32, len(points)), make([]float64, len(points))
	w.eval.Policy(priorities, points)
	for i, priority := range priorities {
		logits[i] = float64(priority) / eval.Nat
	}
	return softmax(logits)
}

// BenchmarkPromise plays a game a run, and samples the positions in its trees where no move is forced. It fits
// a weight for each class of line to the policy, and reports how much of the policy the promising cells hold.
func BenchmarkPromise(b *testing.B) {
	s := New(1, 1<<20)
	s.Network = nnue.BuiltIn(game.Rules{K: nnue.K})
	var weights lineWeights
	var positions, near, promising, held float64
	sample := func([]game.Cell, Value) {
		w := s.workers[0]
		points, kept := w.board.AppendNear(nil, pattern.Close), w.board.AppendPromising(nil, int(tuned.PromiseBase))
		if w.board.SureFork() != pattern.NoPoint || len(kept) == 0 {
			return
		}
		positions, near, promising = positions+1, near+float64(len(points)), promising+float64(len(kept))
		points = slices.Collect(w.board.EmptyPoints)
		chances := policyChances(w, points)
		weights.learn(&w.board, points, chances)
		for _, p := range kept {
			held += chances[slices.Index(points, p)]
		}
	}
	for seed := uint64(0); b.Loop(); seed++ {
		g := gametest.Position(b, gametest.Square(15, 5, game.Freestyle), "j6h5j4h4j3j5h6i5"[:4+2*(seed%7)])
		for !g.Over() && len(g.Moves()) < 80 {
			if err := g.Play(s.Search(b.Context(), g, Limits{Nodes: 5000, Seed: seed, Glimpse: sample}).Lines[0].Moves[0]); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(near/positions, "close-cells")
	b.ReportMetric(promising/positions, "promising-cells")
	b.ReportMetric(100*held/positions, "%-of-policy")
	for role, name := range []string{"mover", "other"} {
		row := weights[role][pattern.ClosedOne : pattern.ClosedFour+1]
		for i := range row {
			row[i] -= weights[role][pattern.Dead]
		}
		b.Logf("%s, from a closed one to a closed four: %.1f", name, row)
	}
}
