// Package train makes networks from the engine's own games.
//
// Each generation plays the best network so far against itself, fits the last
// network further to the latest games, and promotes it if it wins a match against
// that best one. Games are tasks of the arena's queue. All follows from the seed,
// so neither the jobs, nor the workers, nor an interruption changes a network.
package train

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"

	"inarow.example/inarow/internal/arena"
	"inarow.example/inarow/internal/arena/queue"
	"inarow.example/inarow/internal/arena/report"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/fit"
)

// MaxNodes bounds the nodes of a move.
const MaxNodes = 1_000_000_000

// A Plan describes one run of a training. It applies to the steps that the folder lacks.
type Plan struct {
	Dir  string
	From Start
	// Game is what new generations play. With nil it is what the last one did, and at first the usual mix.
	Game *Game
	// Mix makes nil mean the usual mix, whatever the last generation played.
	Mix bool
	// Generations is how many the folder is to hold in the end.
	Generations int
	// Games are a generation's self-play, with Nodes for each move there and in the gate.
	Games int
	Nodes int64
	// Branches is the most positions of each move's search that self-play also searches.
	Branches int
	// Deepen is the percentage by which each generation has more nodes than the one before.
	Deepen int
	// Each fit makes Epochs passes over the games of the last Window generations.
	Epochs, Window int
	// Architecture is the least that new networks have. They keep whatever more the last one had.
	Architecture nnue.Architecture
	// GateGames is the even number of games at which a gate stops. With 0 every network is promoted.
	GateGames int
	Seed      uint64
	// Machine.DB is empty, or a database that workers share.
	arena.Machine
}

func (p Plan) nodes(generation int) int64 {
	return int64(min(float64(p.Nodes)*math.Pow(1+float64(p.Deepen)/100, float64(generation-1)), MaxNodes))
}

// A Start is what plays until a network is promoted. The zero value is the
// folder's own start, or in a new folder the built-in network.
type Start struct {
	// Name is FromBuiltIn or FromNone, unless Network holds a file.
	Name    string
	Network []byte
}

func (s Start) id() string {
	if s.Network != nil {
		return checksum(s.Network)
	}
	return s.Name
}

type trainer struct {
	Plan
	folder   *folder
	queue    *queue.Queue
	observer arena.Observer
}

// Run trains until plan.Dir holds the generations asked for, and returns its manifest.
func Run(ctx context.Context, plan Plan, observer arena.Observer) (*Manifest, error) {
	f, err := openFolder(plan.Dir, plan.From)
	if err != nil {
		return nil, err
	}
	defer f.close()
	t := trainer{Plan: plan, folder: f, observer: observer}
	if err := t.settleGame(); err != nil {
		return nil, err
	}
	if err := t.importStage(ctx); err != nil {
		return nil, err
	}
	if t.queue, err = t.OpenQueue(ctx, observer.Notice, Kinds()...); err != nil {
		return nil, err
	}
	defer t.queue.Close()
	for f.finished() < plan.Generations {
		if n := len(f.Generations); f.finished() == n {
			f.Generations = append(f.Generations, &Generation{Number: n + 1, Player: f.Best, Program: t.Version, Game: t.Game, SelfPlay: []Batch{}})
		}
		if err := t.finish(ctx, f.Generations[len(f.Generations)-1]); err != nil {
			return nil, err
		}
	}
	return f.Manifest, t.queue.Finish(ctx)
}

// settleGame decides what new generations play, and so what their networks read.
func (t *trainer) settleGame() error {
	if n := len(t.folder.Generations); n > 0 {
		last := t.folder.Generations[n-1].Game
		if !t.Mix {
			t.Game = cmp.Or(t.Game, last)
		}
		if was, is := last.rules().K, t.Game.rules().K; (was == nnue.K) != (is == nnue.K) {
			return fmt.Errorf("the training in %s is for %d in a row, and its network cannot learn %d: give another --dir", t.Dir, was, is)
		}
	}
	t.Architecture.Profiles = t.Game.rules().K != nnue.K
	t.Architecture.Uncertainty = !t.Architecture.Profiles // its margins are tuned for five in a row
	return nil
}

// finish takes the steps that g lacks.
func (t *trainer) finish(ctx context.Context, g *Generation) error {
	if g.Fit != nil {
		return t.gate(ctx, g)
	}
	for step := range g.Game.mix() {
		if err := t.selfPlay(ctx, g, step); err != nil {
			return err
		}
	}
	var fitting *Fitting
	both, bothCtx := errgroup.WithContext(ctx)
	both.Go(func() (err error) {
		fitting, err = t.fit(bothCtx, g)
		return err
	})
	if g.Number < t.Generations {
		both.Go(func() error { return t.playEarly(bothCtx, g) })
	}
	err := both.Wait()
	if fitting != nil { // even if the games were interrupted
		g.Fit = fitting
		err = cmp.Or(err, t.folder.save())
	}
	if err != nil {
		return err
	}
	return t.gate(ctx, g)
}

// fit writes g's network.
func (t *trainer) fit(ctx context.Context, g *Generation) (*Fitting, error) {
	games, err := t.folder.games(t.Window)
	if err != nil {
		return nil, err
	}
	fitting := &Fitting{Seed: t.Seed, Start: t.folder.lastSound(), Window: t.Window, Games: len(games), Epochs: t.Epochs}
	options := fit.Options{
		Architecture: t.Architecture, Epochs: t.Epochs, Seed: t.seed(g.Number, fitStep), Jobs: cmp.Or(t.Jobs, runtime.GOMAXPROCS(0)),
		Progress: func(done float64) {
			t.observer.Progress(arena.Progress{Task: fmt.Sprintf("generation %d, fitting %s games: %.0f%%", g.Number, report.Count(len(games)), 100*done)})
		},
	}
	file, err := t.folder.network(fitting.Start)
	if len(file) > 0 && err == nil {
		options.Start, err = nnue.ParseWeights(file)
	}
	if err != nil {
		return nil, err
	}
	if options.Start != nil && options.Start.Profiles != t.Architecture.Profiles {
		t.observer.Notice("The starting network is for another length of line, so this fit starts from nothing")
		options.Start = nil
	}
	if options.Start != nil && t.Architecture.Pooled && !options.Start.Pooled {
		t.observer.Notice("The starting network has no line pooling, so this fit starts from nothing")
	}
	weights, fitness, err := fit.Network(ctx, games, options)
	if err != nil {
		return nil, err
	}
	if file, err = weights.MarshalBinary(); err != nil {
		return nil, err
	}
	if err := t.folder.write(networkFile(g.Number), file); err != nil {
		return nil, err
	}
	fitting.Architecture, fitting.Fitness, fitting.SHA256 = weights.Architecture, fitness, checksum(file)
	t.observer.Notice(fmt.Sprintf("Generation %d: fitted to %s games; value error %.4f, best move found in %.1f%%",
		g.Number, report.Count(len(games)), fitness.ValueError, 100*fitness.PolicyHits))
	return fitting, nil
}
