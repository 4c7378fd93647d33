package game

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// An Ending is the way in which a game ended.
type Ending string

// The endings.
const (
	ByLine        Ending = "line"
	ByFullBoard   Ending = "full board"
	ByForbidden   Ending = "forbidden move"
	ByResignation Ending = "resignation"
	ByTime        Ending = "time"
	ByFault       Ending = "fault" // an illegal move, or an error from the player
	ByMoveCap     Ending = "move cap"
	Abandoned     Ending = "abandoned"
)

// A Result tells how a game ended.
type Result struct {
	// Board is the final position.
	Board *Board
	// Winner is Empty if the game was drawn or abandoned.
	Winner Color
	Ending Ending
	// Fault says what the loser did, when the game ended ByFault or ByTime.
	Fault error
}

// A Referee runs games. The zero value sets no limits.
type Referee struct {
	Clock Clock
	// Grace is how far a player may overrun the clock before it loses on time.
	Grace time.Duration
	// MaxMoves draws the game once the board has seen this many moves.
	MaxMoves int
	// AllowTakeBack lets players undo moves made in this game or before it.
	AllowTakeBack bool
	// OnMove, if set, sees the board after each move or take-back, with the time
	// that the player used. It must not change the board.
	OnMove func(b *Board, used time.Duration)
}

// Play runs a game from the position on start, which it leaves unchanged. A
// player's error or illegal move loses the game. Play itself fails only if a
// player does not start or ctx ends; the result is then Abandoned.
func (r Referee) Play(ctx context.Context, start *Board, black, white Player) (result Result, err error) {
	g := &sitting{Referee: r, board: start.Clone()}
	g.seats[Black], g.seats[White] = seat{black, r.Clock}, seat{white, r.Clock}
	for _, color := range []Color{Black, White} {
		player := g.seats[color].player
		if err := player.Start(ctx, Setup{Rules: start.rules, Clock: r.Clock}); err != nil {
			return g.result(Empty, Abandoned, nil), fmt.Errorf("%s did not start: %w", color, err)
		}
		defer func() { player.Finish(result) }()
	}
	for {
		if result, over := g.verdict(); over {
			return result, nil
		}
		mover := g.board.turn
		ending, fault := g.takeTurn(ctx)
		if ending != "" && ctx.Err() != nil {
			return g.result(Empty, Abandoned, nil), context.Cause(ctx)
		}
		if ending != "" {
			return g.result(mover.Opponent(), ending, fault), nil
		}
	}
}

// A seat is a player and its running clock.
type seat struct {
	player Player
	clock  Clock
}

// A sitting is one game in progress.
type sitting struct {
	Referee
	board *Board
	seats [White + 1]seat
}

func (g *sitting) result(winner Color, ending Ending, fault error) Result {
	return Result{Board: g.board, Winner: winner, Ending: ending, Fault: fault}
}

// verdict returns the result if the position ends the game.
func (g *sitting) verdict() (result Result, over bool) {
	switch b := g.board; {
	case b.line != nil:
		return g.result(b.winner, ByLine, nil), true
	case b.winner != Empty:
		return g.result(b.winner, ByForbidden, nil), true
	case b.Over():
		return g.result(Empty, ByFullBoard, nil), true
	case g.MaxMoves > 0 && len(b.moves) >= g.MaxMoves:
		return g.result(Empty, ByMoveCap, nil), true
	}
	return Result{}, false
}

// takeTurn asks the side to move and applies its decision. It returns an ending if that side loses.
func (g *sitting) takeTurn(ctx context.Context) (Ending, error) {
	if ctx.Err() != nil {
		return Abandoned, nil
	}
	defer g.ponder(ctx)()
	var decision Decision
	used, ending, err := g.timed(ctx, &g.seats[g.board.turn], func(ctx context.Context, p Player, req Request) (err error) {
		decision, err = p.Move(ctx, req)
		return err
	})
	if err != nil {
		return ending, err
	}
	if decision.Resign {
		return ByResignation, nil
	}
	if err := g.apply(decision); err != nil {
		return ByFault, fmt.Errorf("illegal move: %w", err)
	}
	if g.OnMove != nil {
		g.OnMove(g.board, used)
	}
	return "", nil
}

func (g *sitting) apply(d Decision) error {
	if d.TakeBack <= 0 {
		return g.board.Play(d.Cell)
	}
	if !g.AllowTakeBack {
		return errors.New("moves cannot be taken back in this game")
	}
	for range min(d.TakeBack, len(g.board.moves)) {
		g.board.Undo()
	}
	return nil
}

// timed runs one question to a player on that player's clock.
func (g *sitting) timed(ctx context.Context, s *seat, ask func(context.Context, Player, Request) error) (time.Duration, Ending, error) {
	req := Request{Board: g.board.Clone(), Clock: s.clock}
	limit := s.clock.Move
	if left := s.clock.Game; left > 0 && (limit == 0 || left < limit) {
		limit = left
	}
	began := time.Now()
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit+g.Grace)
		defer cancel()
	}
	err := ask(ctx, s.player, req)
	used := time.Since(began)
	if limit > 0 && used >= limit+g.Grace {
		return used, ByTime, fmt.Errorf("no move within %v", limit.Round(time.Millisecond))
	}
	if err != nil {
		return used, ByFault, err
	}
	if s.clock.Game > 0 {
		// A clock run down within the grace must not read as zero, which means unlimited.
		s.clock.Game = max(s.clock.Game-used, time.Millisecond) + s.clock.Increment
	}
	return used, "", nil
}

// ponder lets the waiting player think until the returned function is called.
func (g *sitting) ponder(ctx context.Context) (stop func()) {
	p, ok := g.seats[g.board.turn.Opponent()].player.(Ponderer)
	if !ok {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	board, done := g.board.Clone(), make(chan struct{})
	go func() {
		defer close(done)
		p.Ponder(ctx, board)
	}()
	return func() {
		cancel()
		<-done
	}
}
