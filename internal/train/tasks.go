package train

import (
	"context"
	"encoding/json"
	"math/rand/v2"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/arena/queue"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/search"
	"inarow.example/inarow/internal/train/selfplay"
)

// tableBytes is ample for a search of some thousand nodes, and quick to clear.
const tableBytes = 1 << 20

// A taskInput asks for one item for each seed: a game of self-play, or a pair of
// the gate. The task's output is the list of those items, in JSON.
type taskInput struct {
	Rules    game.Rules
	Nodes    int64
	Branches int
	Seeds    []uint64
}

var (
	// selfPlayTasks share one network. An item is a [selfplay.Game] in binary.
	selfPlayTasks = taskKind("self-play", 1, func(ctx context.Context, s []*search.Searcher, in taskInput, seed uint64) ([]byte, error) {
		g, err := selfplay.Play(ctx, s[0], in.Rules, in.Nodes, in.Branches, seed)
		if err != nil {
			return nil, err
		}
		return g.AppendBinary(nil)
	})
	// gateTasks share the candidate and the best network. An item is one byte: the candidate's half points.
	gateTasks = taskKind("gate", 2, func(ctx context.Context, s []*search.Searcher, in taskInput, seed uint64) ([]byte, error) {
		halves, err := selfplay.PlayPair(ctx, s[0], s[1], in.Rules, in.Nodes, seed)
		return []byte{byte(halves)}, err
	})
)

// Kinds returns the kinds of task that a worker needs for a training.
func Kinds() []queue.Kind { return []queue.Kind{selfPlayTasks, gateTasks} }

type itemPlayer func(ctx context.Context, searchers []*search.Searcher, in taskInput, seed uint64) ([]byte, error)

func taskKind(name string, gamesPerItem int, play itemPlayer) queue.Kind {
	return queue.Kind{
		Name: name,
		New: func(networks [][]byte) (queue.Handler, error) {
			searchers, err := newSearchers(networks)
			return queue.HandlerFunc(func(ctx context.Context, input []byte) ([]byte, error) {
				return play.all(ctx, searchers, input)
			}), err
		},
		Games: func(output []byte) int {
			var items [][]byte
			_ = json.Unmarshal(output, &items) // it only feeds a summary
			return gamesPerItem * len(items)
		},
	}
}

func (play itemPlayer) all(ctx context.Context, searchers []*search.Searcher, input []byte) ([]byte, error) {
	var in taskInput
	if err := json.Unmarshal(input, &in); err != nil {
		return nil, err
	}
	items := make([][]byte, len(in.Seeds))
	for i, seed := range in.Seeds {
		var err error
		if items[i], err = play(ctx, searchers, in, seed); err != nil {
			return nil, err
		}
	}
	return json.Marshal(items)
}

// newSearchers returns a searcher for each network's file. An empty one stands for the derived weights.
func newSearchers(networks [][]byte) (searchers []*search.Searcher, err error) {
	for _, file := range networks {
		s := search.New(1, tableBytes)
		if len(file) > 0 {
			if s.Network, err = nnue.Parse(file); err != nil {
				return nil, err
			}
		}
		searchers = append(searchers, s)
	}
	return searchers, nil
}

// subSeed returns the nth of the seeds that follow from seed.
func subSeed(seed uint64, n int) uint64 {
	const spread = 0x9e3779b97f4a7c15 // 2⁶⁴/φ: neighbours differ in every byte
	return rand.NewPCG(seed, uint64(n)*spread).Uint64()
}
