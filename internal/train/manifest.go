package train

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"inarow.example/inarow/internal/arena/rating"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/train/fit"
)

const (
	manifestFormat  = "inarow training"
	manifestVersion = 1
)

// A Manifest is the record of a training: the recipe of each of its networks.
// A step is entered once its file is written, so resuming means doing what is missing.
type Manifest struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// From is what played the first games: FromBuiltIn, FromNone, or the checksum of a network.
	From string `json:"from"`
	// Best is the latest generation that was promoted, or 0.
	Best        int           `json:"best"`
	Generations []*Generation `json:"generations"`
}

// The starting points that need no file.
const (
	FromBuiltIn = "builtin"
	FromNone    = "none"
)

// A Generation is self-play, a fit and a gate. It is finished when it has a Gate.
type Generation struct {
	Number int `json:"number"`
	// Player is the generation whose network played, or 0 for the starting point.
	Player int `json:"player"`
	// Program is the version of ttt that began the generation.
	Program string `json:"program"`
	// Game is nil for the usual mix.
	Game     *Game    `json:"game,omitzero"`
	SelfPlay []Batch  `json:"self_play"`
	Fit      *Fitting `json:"fit"`
	Gate     *Gate    `json:"gate"`
}

// A Batch is a generation's games under one set of rules.
type Batch struct {
	Rules string `json:"rules"`
	Seed  uint64 `json:"seed"`
	Games int    `json:"games"`
	// Early is how many of the first games the player of the generation before played.
	Early int   `json:"early,omitzero"`
	Nodes int64 `json:"nodes"`
	// Branches is the most that a game has at each move.
	Branches int `json:"branches,omitzero"`
	// Seconds is how long the games would have taken one job.
	Seconds float64 `json:"seconds,omitzero"`
	SHA256  string  `json:"sha256"`
}

// A Fitting is how a generation's network was made, and how well it predicts.
type Fitting struct {
	Seed uint64 `json:"seed"`
	// Start is the generation whose network the fit went on from, or 0 for the starting point.
	Start        int               `json:"start,omitzero"`
	Architecture nnue.Architecture `json:"architecture,omitzero"`
	Window       int               `json:"window"`
	Games        int               `json:"games"`
	Epochs       int               `json:"epochs"`
	fit.Fitness
	SHA256 string `json:"sha256"`
}

// A Gate is the match of a generation's network against its Player.
type Gate struct {
	Seed  uint64 `json:"seed"`
	Nodes int64  `json:"nodes"`
	// Limit is the most games that the match could have had.
	Limit int `json:"limit"`
	Games int `json:"games"`
	// Pairs counts the openings that brought the new network 0, ½, 1, 1½ and 2 points.
	Pairs rating.Pairs `json:"pairs"`
	rating.Estimate
	// Verdict is empty if the test was undecided at the limit.
	Verdict  rating.Verdict `json:"verdict"`
	Promoted bool           `json:"promoted"`
}

// finished counts the finished generations. Only the last can be unfinished.
func (m *Manifest) finished() int {
	if n := len(m.Generations); n > 0 && m.Generations[n-1].Gate == nil {
		return n - 1
	}
	return len(m.Generations)
}

// lastSound returns the latest generation whose gate did not show it to be weaker than the best, or 0.
func (m *Manifest) lastSound() int {
	for _, g := range slices.Backward(m.Generations[:m.finished()]) {
		if g.Gate.Promoted || g.Gate.High > 0 {
			return g.Number
		}
	}
	return 0
}

func (m *Manifest) marshal() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}

func parseManifest(text string) (*Manifest, error) {
	// A newer version may have changed the type of any other field.
	var header struct {
		Format  string
		Version int
	}
	if err := json.Unmarshal([]byte(text), &header); err != nil {
		return nil, fmt.Errorf("not the manifest of a training: %w", err)
	}
	if header.Format != manifestFormat {
		return nil, errors.New("not the manifest of a training")
	}
	if header.Version != manifestVersion {
		return nil, fmt.Errorf("the training has format version %d, and this program reads version %d", header.Version, manifestVersion)
	}
	m := new(Manifest)
	err := json.Unmarshal([]byte(text), m)
	if err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, fmt.Errorf("the manifest is damaged: %w", err)
	}
	return m, nil
}

// check refuses a manifest that no training could have left.
func (m *Manifest) check() error {
	best := 0
	for i, g := range m.Generations {
		switch {
		case g == nil || g.Number != i+1:
			return fmt.Errorf("generation %d is missing", i+1)
		case g.Player != best:
			return fmt.Errorf("generation %d was played by %d, but the best before it is %d", g.Number, g.Player, best)
		case g.Gate == nil && g.Number < len(m.Generations), g.Gate != nil && g.Fit == nil:
			return fmt.Errorf("generation %d lacks a step", g.Number)
		case g.Gate != nil && g.Gate.Promoted:
			best = g.Number
		}
		if err := g.Game.check(); err != nil {
			return fmt.Errorf("generation %d: %w", g.Number, err)
		}
		for _, b := range g.SelfPlay {
			if !g.Game.mix().has(b.Rules) {
				return fmt.Errorf("generation %d has unknown rules %.40q", g.Number, b.Rules)
			}
		}
	}
	if m.Best != best {
		return fmt.Errorf("the best generation is %d, not %d", best, m.Best)
	}
	if m.From == "" {
		return errors.New("it does not say what the training started from")
	}
	return nil
}
