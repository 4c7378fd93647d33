package web

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"inarow.example/inarow/blind"
	"inarow.example/inarow/game"
)

// blindMoveTime is what the computer may spend on all the tries of one move.
const blindMoveTime = 300 * time.Millisecond

// A blindGame is a person against the computer on a hidden board.
type blindGame struct {
	mu       sync.Mutex
	id       string
	game     *blind.Game
	person   game.Color
	computer blind.Player
}

// A blindState is all that the page is told. Until the game ends it is made
// from the person's View alone, so it cannot give the board away.
type blindState struct {
	ID    string `json:"id"`
	Rules rules  `json:"rules"`
	Side  string `json:"side"`
	Tries []try  `json:"tries"`
	// Hidden counts the opponent's stones that the person has not found.
	Hidden int `json:"hidden"`
	// Chances say how likely the opponent is to hold each untried cell.
	Chances map[game.Cell]float64 `json:"chances,omitempty"`
	Result  *blindResult          `json:"result,omitempty"`
}

type blindResult struct {
	Winner string      `json:"winner"`
	Ending game.Ending `json:"ending"`
	Line   []game.Cell `json:"line,omitempty"`
	Tries  []try       `json:"tries"`
}

type try struct {
	Side   string    `json:"side"`
	Cell   game.Cell `json:"cell"`
	Placed bool      `json:"placed"`
}

func triesOf(tries []blind.Try) []try {
	out := make([]try, len(tries))
	for i, t := range tries {
		out[i] = try{t.Side.String(), t.Cell, t.Placed}
	}
	return out
}

func blindResultOf(r blind.Result) *blindResult {
	return &blindResult{winnerName(r.Winner), r.Ending, r.Board.WinningLine(), triesOf(r.Tries)}
}

type blindSetup struct {
	Rules rules  `json:"rules"`
	Side  string `json:"side"`
}

func (s *Server) newBlindGame(r *http.Request, setup blindSetup) (blindState, error) {
	rules, err := setup.Rules.parse()
	if err != nil {
		return blindState{}, err
	}
	g := &blindGame{computer: blind.Nash().Player(rand.Uint64())}
	if g.person, err = parseColor(setup.Side); err != nil {
		return blindState{}, err
	}
	if g.game, err = blind.NewGame(rules); err != nil {
		return blindState{}, err
	}
	if err := s.engines.searches.enter(r.Context()); err != nil {
		return blindState{}, err
	}
	defer s.engines.searches.leave()
	if err := g.computer.Start(r.Context(), game.Setup{Rules: rules, Clock: game.Clock{Move: blindMoveTime}}); err != nil {
		return blindState{}, err
	}
	g.reply(r.Context())
	s.blind.add(g)
	return g.state(), nil
}

// A blindAction tries a cell, resigns, or with neither only asks how the game stands.
type blindAction struct {
	ID string `json:"id"`
	// After is how many tries the page has seen. An action from a page that is
	// behind, after a double click or in a second tab, only brings it up to date.
	After  int        `json:"after"`
	Cell   *game.Cell `json:"cell"`
	Resign bool       `json:"resign"`
}

func (s *Server) playBlind(r *http.Request, a blindAction) (blindState, error) {
	g, err := s.blind.get(a.ID)
	if err != nil {
		return blindState{}, err
	}
	if err := s.engines.searches.enter(r.Context()); err != nil {
		return blindState{}, err
	}
	defer s.engines.searches.leave()
	g.mu.Lock()
	defer g.mu.Unlock()
	switch view := g.game.View(g.person); {
	case g.game.Over() || a.After != len(view.Tries()):
	case a.Resign:
		g.game.Forfeit(game.ByResignation, nil)
	case a.Cell == nil:
	case !view.Rules().Contains(*a.Cell):
		return blindState{}, fmt.Errorf("%s is %w", a.Cell, game.ErrOffBoard)
	case view.At(*a.Cell) != game.Empty:
		return blindState{}, fmt.Errorf("%s is %w", a.Cell, game.ErrTaken)
	default:
		g.game.Try(*a.Cell)
		g.reply(r.Context())
	}
	return g.state(), nil
}

// reply plays the computer's move, if it is due. It finishes even if the page
// has gone, so that a stored game always waits for the person.
func (g *blindGame) reply(ctx context.Context) {
	ctx = context.WithoutCancel(ctx)
	deadline := time.Now().Add(blindMoveTime)
	for !g.game.Over() && g.game.Turn() != g.person {
		clock := game.Clock{Move: max(time.Until(deadline), time.Millisecond)}
		d, err := g.computer.Move(ctx, blind.Request{View: g.game.View(g.game.Turn()), Clock: clock})
		if err != nil || d.Resign {
			g.game.Forfeit(game.ByResignation, err)
			return
		}
		g.game.Try(d.Cell)
	}
}

func (g *blindGame) state() blindState {
	view := g.game.View(g.person)
	state := blindState{ID: g.id, Rules: rulesOf(view.Rules()), Side: g.person.String(), Tries: triesOf(view.Tries())}
	if g.game.Over() {
		state.Result = blindResultOf(g.game.Result())
		return state
	}
	state.Hidden = view.Count() - len(state.Tries)
	state.Chances = blind.Nash().Locate(view)
	return state
}
