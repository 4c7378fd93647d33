package train

import (
	"fmt"
	"slices"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
)

// The least that is worth a network, and that self-play's openings fit.
const leastK, leastSide = 3, 4

// A Game is the one game that a generation plays, in place of the usual mix.
type Game struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	K      int    `json:"k"`
	Rule   string `json:"rule"`
}

// NewGame returns the game with these rules, if it can be trained for.
func NewGame(r game.Rules) (*Game, error) {
	if r.K < leastK || min(r.Width, r.Height) < leastSide {
		return nil, fmt.Errorf("%v is too small to train for: it takes k of %d or more, and %d cells a side", r, leastK, leastSide)
	}
	return &Game{r.Width, r.Height, r.K, r.Rule.String()}, r.Validate()
}

func (g *Game) check() error {
	if g == nil {
		return nil
	}
	_, err := game.ParseRule(g.Rule)
	if err == nil {
		_, err = NewGame(g.rules())
	}
	return err
}

// rules returns those of the game's gate.
func (g *Game) rules() game.Rules { return g.mix()[0].Rules }

// builtIn returns the file of the engine's own network for the game. For the mix it is renju's, which has learnt all its rules.
func (g *Game) builtIn() []byte {
	if g == nil {
		return nnue.BuiltInFile(game.Rules{K: nnue.K, Rule: game.Renju})
	}
	return nnue.BuiltInFile(g.rules())
}

// A variant is a kind of game in self-play, with its share of the games.
type variant struct {
	game.Rules
	share int
}

func (v variant) name() string {
	if v.K == nnue.K && v.Width == v.Height {
		return fmt.Sprintf("%v-%d", v.Rule, v.Width)
	}
	return fmt.Sprintf("%v-%dx%d-k%d", v.Rule, v.Width, v.Height, v.K)
}

// A mix is the variants of a generation's self-play. The gate plays the first.
type mix []variant

func five(size int, rule game.Rule, share int) variant {
	return variant{game.Rules{Width: size, Height: size, K: nnue.K, Rule: rule}, share}
}

var usualMix = [...]variant{five(15, game.Freestyle, 4), five(15, game.Renju, 2), five(15, game.Standard, 1), five(20, game.Freestyle, 1)}

// mix returns the usual mix if g is nil.
func (g *Game) mix() mix {
	if g == nil {
		return usualMix[:]
	}
	rule, _ := game.ParseRule(g.Rule) // check has passed
	return mix{{game.Rules{Width: g.Width, Height: g.Height, K: g.K, Rule: rule}, 1}}
}

func (m mix) has(name string) bool {
	return slices.ContainsFunc(m, func(v variant) bool { return v.name() == name })
}

// split shares games among the variants.
func (m mix) split(games int) (counts []int) {
	shares := 0
	for _, v := range m {
		shares += v.share
	}
	odd := games % shares
	for _, v := range m {
		extra := min(odd, v.share)
		counts, odd = append(counts, games/shares*v.share+extra), odd-extra
	}
	return counts
}
