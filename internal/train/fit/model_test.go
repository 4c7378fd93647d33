package fit

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/gametest"
	"inarow.example/inarow/internal/train/selfplay"
	"inarow.example/inarow/internal/train/vec"
)

var (
	wide   = nnue.Architecture{Channels: 2 * nnue.Width, Diagonals: true}
	pooled = nnue.Architecture{Channels: 2 * nnue.Width, Diagonals: true, Pooled: true, Uncertainty: true}
)

func withAndWithoutPooling(t *testing.T, test func(*testing.T, *fitter)) {
	for name, a := range map[string]nnue.Architecture{"plain": wide, "pooled": pooled} {
		t.Run(name, func(t *testing.T) { test(t, randomFitter(t, a)) })
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An example is a quiet position, its sample and the move that the sample calls best.
type example struct {
	board *game.Board
	best  pattern.Point
	*sample
}

// examples returns positions under each kind of head, with every target set.
func examples(t *testing.T, count int, random *rand.Rand) (all []example) {
	for len(all) < count {
		rules := gametest.Square(15, 5, []game.Rule{game.Freestyle, game.Renju}[len(all)/2%2])
		e, g := example{board: gametest.Random(t, rules, 2*(3+random.IntN(12))+len(all)%2, random)}, selfplay.Game{Rules: rules}
		for _, c := range e.board.Moves() {
			g.Turns = append(g.Turns, selfplay.Turn{Played: pattern.PointAt(c), Best: pattern.NoPoint})
		}
		empty := e.board.Cells(game.Empty)
		shuffle(empty, random)
		e.best = pattern.PointAt(empty[0])
		for _, c := range empty[:5] {
			g.Turns = append(g.Turns, selfplay.Turn{Played: pattern.PointAt(c), Best: pattern.PointAt(c), Value: int16(random.IntN(600) - 300)})
		}
		s := newSampler(wide)
		check(t, s.add(g, wholeGames))
		if len(s.samples) == 5 && !slices.ContainsFunc(s.samples[0].moves[:], func(m cellSet) bool { return m.size == 0 }) {
			e.sample = &s.samples[0]
			all = append(all, e)
		}
	}
	return all
}

// groups lists the parameters by kind, as rows.
func (p *parameters) groups() map[string][][]float32 {
	groups := make(map[string][][]float32)
	for _, parts := range p.parts {
		for i := range parts {
			name := "shared parts"
			if i >= privateParts {
				name = []string{"shapes", "diagonal shapes"}[(i-privateParts)/wide.Input().Rows()]
			}
			groups[name] = append(groups[name], parts[i][:])
		}
	}
	for kind, prefix := range []string{"plain ", "renju black ", "renju white "} {
		for i := range p.heads[kind] {
			row := p.heads[kind][i][:]
			switch {
			case i >= blockRows && (i-blockRows)%rowsPerBlock == rowsPerBlock-1:
				if kind == nnue.PlainHead {
					groups["line bias"] = append(groups["line bias"], row[:nnue.LineChannels])
				}
			case i >= blockRows && (i-blockRows)%rowsPerBlock < half:
				groups[prefix+"first"] = append(groups[prefix+"first"], row)
			case i >= blockRows:
				groups[prefix+"queries"] = append(groups[prefix+"queries"], row)
			case i < proximityRows:
				groups[prefix+"second and values"] = append(groups[prefix+"second and values"], row[:half+1])
			case kind == nnue.PlainHead:
				groups["proximity"] = append(groups["proximity"], row[1:nnue.Steps], row[half+1:half+nnue.Steps])
			}
		}
	}
	return groups
}

// shake adds scale or -scale to each value, as seed decides, and returns the
// dot product of those signs with the values as they were.
func shake(rows [][]float32, scale float32, seed uint64) (dot float64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for _, row := range rows {
		for i := range row {
			sign := float32(2*random.IntN(2) - 1)
			dot += float64(sign * row[i])
			row[i] += sign * scale
		}
	}
	return dot
}

// randomFitter has no parameter at zero, and keeps bare shapes and lines clear of their bound.
func randomFitter(t *testing.T, a nnue.Architecture) *fitter {
	f, err := newFitter(Options{Architecture: a, Jobs: 2})
	check(t, err)
	for _, parts := range f.params.parts {
		for i := ownClassParts; i < classPairParts; i++ {
			for j := f.model.cellChannels(); j < half; j++ {
				parts[i][j] /= 4 // keeps the lines' sums as small as a fitted network's
			}
		}
		parts[commonPart] = vec.HalfRow{}
	}
	for name, rows := range f.params.groups() {
		shake(rows, 0.03, uint64(len(name)))
	}
	for block, parts := range f.params.parts {
		for i := range nnue.LineChannels {
			f.start.heads[nnue.PlainHead].lineBias(block)[i] = -0.2
		}
		for i := range nnue.Width {
			f.model.scalers[block].mean[i], f.model.scalers[block].factor[i] = float32(i%3), 0.1*float32(1+i%4)
		}
		for i, row := range f.rows {
			if row.bare {
				for j := range f.model.cellChannels() {
					sum := float32(0.02)
					for _, part := range row.parts {
						sum += parts[part][j]
					}
					f.start.embeddings[block][i][j] = -sum
				}
			}
		}
	}
	f.params.build(f.model, f.start, f.rows)
	return f
}

func TestTheGradientMatchesFiniteDifferences(t *testing.T) {
	if testing.Short() {
		t.Skip("slow, and no more concurrent than the other tests")
	}
	withAndWithoutPooling(t, testGradient)
}

func testGradient(t *testing.T, f *fitter) {
	var batch []*sample
	var emphases []float32
	for i, e := range examples(t, 16, rand.New(rand.NewPCG(1, 1))) {
		e.score = float32(i%3*2-1) * 100 // so far off that the swings' targets do not move with the value
		f.passes[0].forward(e.sample)
		batch, emphases = append(batch, e.sample), append(emphases, f.passes[0].emphasis(e.sample))
	}
	f.differentiate(batch)
	objective := func() (sum float64) {
		f.params.build(f.model, f.start, f.rows)
		for i, s := range batch {
			f.passes[0].forward(s)
			sum += f.passes[0].judge(s, emphases[i]).total
		}
		return sum
	}
	const step = 5e-5 // small enough that few units switch on or off within it
	params := f.params.groups()
	for name, rows := range f.gradient.groups() {
		// Along random directions, the error is compared with the slopes themselves.
		var wrong, total float64
		for seed := range uint64(4) {
			shake(params[name], step, seed)
			up := objective()
			shake(params[name], -2*step, seed)
			slope := (up - objective()) / (2 * step)
			shake(params[name], step, seed)
			wrong, total = wrong+math.Abs(shake(rows, 0, seed)-slope), total+math.Abs(slope)
		}
		if unused := name == "line bias" && !f.model.Pooled; !unused && !(wrong < 0.05*total) {
			t.Errorf("%s: the gradient is off by %.4f in slopes of %.4f", name, wrong, total)
		}
	}
}

// predict returns the network's log-odds of winning, and its cross-entropy for the best move.
func predict(net *nnue.Network, e example) (value, policy float64) {
	board, evaluator := new(pattern.Board), new(eval.Evaluator)
	board.Load(e.board)
	evaluator.Reset(board, net)
	points := slices.Collect(board.EmptyPoints)
	logits := make([]int32, len(points))
	evaluator.Policy(logits, points)
	var total float64
	for _, logit := range logits {
		total += math.Exp(float64(logit-logits[slices.Index(points, e.best)]) / eval.Nat)
	}
	return float64(evaluator.Evaluate()) / eval.Scale, math.Log(total)
}

func TestTheQuantisedNetworkFollowsTheModel(t *testing.T) {
	withAndWithoutPooling(t, testQuantisation)
}

func testQuantisation(t *testing.T, f *fitter) {
	for _, h := range f.model.heads {
		scale(&h.values()[lambdaValue], 3)
	}
	net, p := f.model.weights().Network(), f.passes[0]
	var values []float64
	for i, e := range examples(t, 40, rand.New(rand.NewPCG(3, 3))) {
		p.forward(e.sample)
		value := float64(p.values[lambdaValue])
		policy := p.judge(e.sample, 1).policy
		if gotValue, gotPolicy := predict(net, e); !(math.Abs(gotValue-value) < 0.03 && math.Abs(gotPolicy-policy) < 0.05+0.01*policy) {
			t.Errorf("position %d: log-odds %.4f and policy loss %.4f, want %.4f and %.4f", i, gotValue, gotPolicy, value, policy)
		}
		values = append(values, value)
	}
	if spread := slices.Max(values) - slices.Min(values); spread < 0.3 {
		t.Errorf("the log-odds span only %.3f, which proves little", spread)
	}
}

func TestAFitStartsExactlyFromItsNetwork(t *testing.T) {
	start, err := nnue.ParseWeights(nnue.BuiltInFile(game.Rules{K: nnue.K}))
	check(t, err)
	f, err := newFitter(Options{Start: start, Architecture: start.Architecture})
	check(t, err)
	got := f.model.weights()
	got.Rules, got.Classes = start.Rules, start.Classes
	if !reflect.DeepEqual(got, start) {
		t.Error("the weights changed before any step")
	}
}

func TestMoreChannelsAndPeaksStartWithNoEffect(t *testing.T) {
	start, err := nnue.ParseWeights(nnue.BuiltInFile(game.Rules{K: nnue.K}))
	check(t, err)
	start.Peaks = false // which leaves weights that nothing reads
	f, err := newFitter(Options{Start: start, Architecture: nnue.Architecture{Channels: start.Channels + nnue.Width, Diagonals: true}})
	check(t, err)
	before, grown := start.Network(), f.model.weights().Network()
	if !grown.Peaks {
		t.Error("a fit with line pooling has no peaks")
	}
	for i, e := range examples(t, 20, rand.New(rand.NewPCG(4, 4))) {
		value, policy := predict(before, e)
		if gotValue, gotPolicy := predict(grown, e); gotValue != value || gotPolicy != policy {
			t.Errorf("position %d: the grown network gives %v and %v, not %v and %v", i, gotValue, gotPolicy, value, policy)
		}
	}
}
