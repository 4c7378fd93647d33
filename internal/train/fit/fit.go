// Package fit fits a network to games of self-play, by gradient descent on any
// number of cores. The result does not depend on that number.
package fit

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/selfplay"
	"inarow.example/inarow/internal/train/vec"
)

const (
	// Few games are cut into smaller batches, so that the fit still takes enough steps.
	largestBatch, smallestBatch, enoughSteps = 4096, 128, 3000
	// A batch is cut into shards, which is the most jobs that can share it.
	shards = 16
	// Games are unpacked and shuffled together in chunks, of at most so many games and about so many
	// cells over all their positions. A cell takes up to 12 bytes.
	chunkGames, chunkCells = 4000, 50_000_000
	// The positions of a game share its luck. So where there are several chunks, an epoch goes through the
	// games up to so many times, and a chunk holds a few positions each of that many times the games.
	mostSweeps = 7
	// One game in heldOut is kept from fitting, to measure it.
	heldOut = 40
)

// The rate falls to nothing from one of these.
const rateFromNothing, rateFromNetwork = 0.018, 0.003

// Options describe a fit.
type Options struct {
	// Start is the network to improve, which must have the input of Architecture, or nil for random weights.
	// One that lacks the line pooling of Architecture gives only its class weights.
	Start *nnue.Weights
	// Architecture is the least that the network has. It keeps whatever more Start has, and line pooling brings peaks.
	Architecture nnue.Architecture
	// Epochs is the number of passes over the games.
	Epochs int
	Seed   uint64
	Jobs   int
	// Progress, if set, is called with the share of the work that is done.
	Progress func(done float64)
}

// A Fitness says how well a network predicts games that it was not fitted to.
type Fitness struct {
	// ValueError is the root mean square error in the chance of winning.
	ValueError float64 `json:"value_error"`
	// PolicyLoss is the cross-entropy of the best move, in nats.
	PolicyLoss float64 `json:"policy_loss"`
	// PolicyHits is the share of positions in which the policy's favourite is the best move.
	PolicyHits float64 `json:"policy_hits"`
}

type fitter struct {
	Options
	classes          *nnue.ClassWeights // those to keep, if any
	random           *rand.Rand
	rows             []factorisation
	start, model     *model
	params, gradient *parameters
	optimiser        optimiser
	passes           []*pass // by job
	samplers         [shards]*sampler
	headGradients    [shards]heads
	moments          [shards][nnue.MaxBlocks]moments
	samples          []*sample
}

// Network fits a network to games. Which of them are held out depends only on
// their moves, so a later fit that starts from this one holds out the same.
func Network(ctx context.Context, games []selfplay.Game, options Options) (*nnue.Weights, Fitness, error) {
	f, err := newFitter(options)
	if err != nil {
		return nil, Fitness{}, err
	}
	var fitted, tested []selfplay.Game
	for _, g := range games {
		if g.Hash()%heldOut == 0 {
			tested = append(tested, g)
		} else {
			fitted = append(fitted, g)
		}
	}
	if len(games) < 2 {
		return nil, Fitness{}, errors.New("fitting needs at least 2 games")
	}
	if len(fitted) == 0 || len(tested) == 0 {
		fitted, tested = slices.Clone(games[1:]), games[:1]
	}
	for epoch := range f.Epochs {
		if err := f.epoch(ctx, fitted, epoch); err != nil {
			return nil, Fitness{}, err
		}
	}
	fitness, err := f.measure(tested)
	if err != nil {
		return nil, Fitness{}, err
	}
	w := f.model.weights()
	w.Rules = rulesOf(games, f.Start)
	w.Classes, err = f.fitClasses(ctx, fitted)
	return w, fitness, err
}

func newFitter(o Options) (*fitter, error) {
	var from nnue.Architecture
	var classes *nnue.ClassWeights
	if o.Start != nil {
		classes = &o.Start.Classes
		if o.Architecture.Pooled && !o.Start.Pooled {
			o.Start = nil
		}
	}
	if o.Start != nil {
		from = o.Start.Architecture
	}
	a := o.Architecture
	a.Channels, a.Diagonals, a.Pooled = max(a.Channels, from.Channels, nnue.Width), a.Diagonals || from.Diagonals, a.Pooled || from.Pooled
	a.Peaks, a.Uncertainty = a.Pooled, a.Uncertainty || from.Uncertainty
	if err := a.Validate(); err != nil {
		return nil, err
	}
	f := &fitter{
		Options: o, classes: classes, random: rand.New(rand.NewPCG(o.Seed, 0)), rows: factorisations(a),
		start: newModel(a), model: newModel(a), params: newParameters(a), gradient: newParameters(a),
		optimiser: optimiser{mean: newParameters(a), square: newParameters(a)},
	}
	if o.Start != nil {
		f.start.load(o.Start)
	}
	for _, h := range f.start.heads {
		for target := range valueTargets {
			h.values()[target] = h.values()[lambdaValue]
		}
		for block := 0; a.Peaks && !from.Peaks && block < from.Blocks(); block++ {
			h.ignorePeaks(block)
		}
		if a.Uncertainty && !from.Uncertainty {
			h.swings()[nnue.Fall][half], h.swings()[nnue.Rise][half] = firstSwing, firstSwing
		}
	}
	f.params.randomise(f.model, from.Blocks(), f.random)
	f.params.build(f.model, f.start, f.rows)
	for range min(max(o.Jobs, 1), shards) {
		f.passes = append(f.passes, newPass(f.model))
	}
	for i := range shards {
		f.samplers[i], f.headGradients[i] = newSampler(a), newHeads(a.Blocks())
	}
	return f, nil
}

// rulesOf lists the rules that a network has learnt from.
func rulesOf(games []selfplay.Game, start *nnue.Weights) (rules []string) {
	if start != nil {
		rules = slices.Clone(start.Rules)
	}
	for _, g := range games {
		if name := g.Rules.Rule.String(); !slices.Contains(rules, name) {
			rules = append(rules, name)
		}
	}
	slices.Sort(rules)
	return rules
}

// eachShard calls do for every shard, on all jobs.
func (f *fitter) eachShard(do func(p *pass, shard int)) {
	var jobs sync.WaitGroup
	var next atomic.Int32
	for _, p := range f.passes {
		jobs.Go(func() {
			for shard := next.Add(1); shard <= shards; shard = next.Add(1) {
				do(p, int(shard-1))
			}
		})
	}
	jobs.Wait()
}

// part returns part i of n.
func part[T any](all []T, i, n int) []T { return all[i*len(all)/n : (i+1)*len(all)/n] }

// chunksOf returns the number of chunks into which to cut the games.
func chunksOf(games []selfplay.Game) int {
	cells := 0
	for _, g := range games {
		cells += g.Searches() * g.Rules.Width * g.Rules.Height
	}
	return max((len(games)+chunkGames-1)/chunkGames, (cells+chunkCells-1)/chunkCells)
}

// unpack sets f.samples to those that a sweep takes of the games.
func (f *fitter) unpack(games []selfplay.Game, take sweep) error {
	// Games under the same rules share a sampler's board.
	games = slices.Clone(games)
	slices.SortStableFunc(games, func(a, b selfplay.Game) int {
		return cmp.Or(cmp.Compare(a.Rules.K, b.Rules.K), cmp.Compare(a.Rules.Rule, b.Rules.Rule), cmp.Compare(a.Rules.Width, b.Rules.Width))
	})
	var errs [shards]error
	f.eachShard(func(_ *pass, shard int) {
		f.samplers[shard].reset()
		for _, g := range part(games, shard, shards) {
			errs[shard] = cmp.Or(errs[shard], f.samplers[shard].add(g, take))
		}
	})
	f.samples = f.samples[:0]
	for _, s := range f.samplers {
		for i := range s.samples {
			f.samples = append(f.samples, &s.samples[i])
		}
	}
	return cmp.Or(errs[:]...)
}

func shuffle[T any](all []T, random *rand.Rand) {
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
}

func (f *fitter) epoch(ctx context.Context, games []selfplay.Game, epoch int) error {
	rate := float32(rateFromNetwork)
	if f.Start == nil {
		rate = rateFromNothing
	}
	sweeps := min(chunksOf(games), mostSweeps)
	perSweep := (chunksOf(games) + sweeps - 1) / sweeps
	chunks := sweeps * perSweep
	for chunk := range chunks {
		if chunk%perSweep == 0 {
			shuffle(games, f.random)
		}
		if err := f.unpack(part(games, chunk%perSweep, perSweep), sweep{chunk / perSweep, sweeps}); err != nil {
			return err
		}
		shuffle(f.samples, f.random)
		batches := max(1, len(f.samples)/largestBatch, min(len(f.samples)/smallestBatch, enoughSteps/(f.Epochs*chunks)))
		for batch := range batches {
			if err := ctx.Err(); err != nil {
				return err
			}
			done := (float64(epoch*chunks+chunk) + float64(batch)/float64(batches)) / float64(f.Epochs*chunks)
			f.step(part(f.samples, batch, batches), rate, float32(done))
			if f.Progress != nil {
				f.Progress(done)
			}
		}
	}
	return nil
}

// step learns from one batch.
func (f *fitter) step(batch []*sample, rate, done float32) {
	if len(batch) == 0 {
		return
	}
	if f.optimiser.steps == 0 {
		f.calibrate(f.samples[:min(len(f.samples), largestBatch)])
	}
	f.differentiate(batch)
	f.followMoments(len(batch), scalerRate*(1-done)*float32(len(batch))/largestBatch)
	f.optimiser.step(f.params, f.gradient, rate, done)
	f.params.build(f.model, f.start, f.rows)
	if done > coarseFrom {
		f.model.coarsen()
	}
}

// calibrate sets the scalers by some samples. What the starting network computes stays as it was.
func (f *fitter) calibrate(samples []*sample) {
	f.differentiate(samples)
	f.followMoments(len(samples), 1)
	f.start.heads.unfold(f.model.scalers)
	f.params.build(f.model, f.start, f.rows)
}

// followMoments moves the scalers a share of the way to the last batch, which had so many samples.
func (f *fitter) followMoments(samples int, share float32) {
	for block := range f.model.scalers {
		var total moments
		for shard := range f.moments {
			total.merge(&f.moments[shard][block])
		}
		f.model.scalers[block].follow(&total, samples, share)
	}
}

// differentiate sets f.gradient to that of the batch's loss. The heads' gradient is
// summed by shard and the embeddings' in whole numbers, so the jobs leave no trace in it.
func (f *fitter) differentiate(batch []*sample) {
	f.eachShard(func(p *pass, shard int) {
		g := &f.headGradients[shard]
		for _, h := range g {
			clear(h)
		}
		clear(f.moments[shard][:])
		for _, s := range part(batch, shard, shards) {
			p.forward(s)
			for block := range p.sums {
				f.moments[shard][block].add(&p.sums[block])
			}
			p.judge(s, p.emphasis(s))
			p.backward(s, g)
		}
	})
	total := f.passes[0].gradient
	f.eachShard(func(_ *pass, shard int) {
		for _, p := range f.passes[1:] {
			for block := range total {
				vec.Drain(part(total[block], shard, shards), part(p.gradient[block], shard, shards))
			}
		}
		for kind, h := range f.gradient.heads {
			h = part(h, shard, shards)
			clear(h)
			for i := range f.headGradients {
				h.add(part(f.headGradients[i][kind], shard, shards))
			}
		}
	})
	f.gradient.collect(total, f.model, f.rows)
	for _, table := range total {
		clear(table)
	}
}

func (f *fitter) measure(games []selfplay.Game) (Fitness, error) {
	var losses [shards]loss
	chunks := chunksOf(games)
	for chunk := range chunks {
		if err := f.unpack(part(games, chunk, chunks), wholeGames); err != nil {
			return Fitness{}, err
		}
		f.eachShard(func(p *pass, shard int) {
			for _, s := range part(f.samples, shard, shards) {
				p.forward(s)
				losses[shard].add(p.judge(s, 1))
			}
		})
	}
	var l loss
	for _, shard := range losses {
		l.add(shard)
	}
	moves := float64(max(l.moves, 1))
	return Fitness{ValueError: math.Sqrt(l.value / float64(max(l.samples, 1))), PolicyLoss: l.policy / moves, PolicyHits: float64(l.hits) / moves}, nil
}
