package train

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/arena"
	"inarow.example/inarow/internal/arena/queue"
	"inarow.example/inarow/internal/arena/report"
)

// A stage is the games of one step of a generation: its self-play under one set of
// rules, or its gate. They are numbered items, each decided by the seed and its number.
type stage struct {
	*journal
	name         string
	kind         queue.Kind
	gamesPerItem int
	rules        game.Rules
	seed         uint64
	nodes        int64
	branches     int
	items        int
}

// The steps of a generation that have a seed of their own, after one for each variant.
const (
	fitStep = len(usualMix) + iota
	gateStep
)

func (t *trainer) seed(generation, step int) uint64 {
	return subSeed(subSeed(t.Seed, generation), step)
}

// openStage returns a step of a generation, with the games that its journal has.
func (t *trainer) openStage(generation int, played *Game, step int) (*stage, error) {
	s := &stage{seed: t.seed(generation, step), nodes: t.nodes(generation)}
	what := gateName
	if step == gateStep {
		s.kind, s.gamesPerItem, s.rules, s.items = gateTasks, 2, played.rules(), t.GateGames/2
	} else {
		m := played.mix()
		what, s.branches = m[step].name(), t.Branches
		s.kind, s.gamesPerItem, s.rules, s.items = selfPlayTasks, 1, m[step].Rules, m.split(t.Games)[step]
	}
	s.name = stageName(generation, what)
	j, dropped, err := openJournal(t.folder.path(journalFile(generation, what)), journalHeader{journalVersion, s.seed, s.nodes, s.branches})
	if dropped > 0 {
		t.observer.Notice(fmt.Sprintf("Dropped %s games of %s, which were played with another seed, or other nodes or branches", report.Count(dropped*s.gamesPerItem), s.name))
	}
	s.journal = j
	return s, err
}

const gateName = "gate"

func stageName(generation int, what string) string {
	return fmt.Sprintf("generation %d, %s", generation, what)
}

// A run is some of a stage's items, to be played by the same networks.
type run struct {
	*stage
	networks []queue.Blob
	from, to int
	// check, if set, is called when items have come. It may end the run with [queue.ErrStop].
	check func() error
	// score, if set, describes the state of a match.
	score func() string
}

// task returns the next task, and moves from past its items.
func (r *run) task() (queue.Task, bool) {
	// A game is some 30 searches, and a task is to take about a third of a second.
	const taskNodes, movesPerGame, mostItems = 400_000, 30, 16
	size := min(max(taskNodes/(movesPerGame*r.nodes*int64(r.gamesPerItem*(1+r.branches))), 1), mostItems)
	in, indices := taskInput{Rules: r.rules, Nodes: r.nodes, Branches: r.branches}, []int{}
	for ; r.from < r.to && len(indices) < int(size); r.from++ {
		if !r.has(r.from) {
			in.Seeds, indices = append(in.Seeds, subSeed(r.seed, r.from)), append(indices, r.from)
		}
	}
	input, _ := json.Marshal(in) // numbers cannot fail
	return queue.Task{Kind: r.kind.Name, Shared: r.networks, Input: input, Tag: indices}, len(indices) > 0
}

func (r *run) store(result queue.Result) error {
	var items [][]byte
	indices := result.Tag.([]int)
	if err := json.Unmarshal(result.Output, &items); err != nil || len(items) != len(indices) {
		return fmt.Errorf("a task of %s came back damaged", r.name)
	}
	for i, item := range items {
		if err := r.add(journalRecord{indices[i], item, result.Took.Seconds() / float64(len(items))}); err != nil {
			return err
		}
	}
	if r.check != nil {
		return r.check()
	}
	return nil
}

// play plays the items of r that its journal lacks, and shows their progress if show is set.
func (t *trainer) play(ctx context.Context, r run, show bool) error {
	feed := queue.Feed{Next: r.task, Done: r.store}
	began, had := time.Now(), len(r.records)
	if show {
		feed.Tick = func() error {
			t.observer.Progress(r.progress(len(r.records)-had, time.Since(began)))
			return nil
		}
	}
	return t.queue.Run(ctx, feed)
}

// progress describes the stage, given how many items have been played in what time.
func (r *run) progress(played int, elapsed time.Duration) arena.Progress {
	done := min(len(r.records), r.items)
	p := arena.Progress{Stage: r.name, Games: done * r.gamesPerItem, Total: r.items * r.gamesPerItem, Done: float64(done) / float64(r.items)}
	if played > 0 {
		p.Left = elapsed / time.Duration(played) * time.Duration(r.items-done)
		p.Score = fmt.Sprintf("%.1f games a second", float64(played*r.gamesPerItem)/elapsed.Seconds())
	}
	if r.score != nil {
		p.Score = r.score()
	}
	return p
}
