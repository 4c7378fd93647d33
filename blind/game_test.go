package blind_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"inarow.example/inarow/blind"
	"inarow.example/inarow/game"
)

// play returns the game after the tries of both sides.
func play(t *testing.T, rules game.Rules, tries string) *blind.Game {
	t.Helper()
	cells, errCells := game.ParseCells(tries)
	g, errRules := blind.NewGame(rules)
	if err := errors.Join(errCells, errRules); err != nil {
		t.Fatal(err)
	}
	for _, c := range cells {
		g.Try(c)
	}
	return g
}

func TestEndings(t *testing.T) {
	renju := game.Rules{Width: 15, Height: 15, K: 5, Rule: game.Renju}
	for _, c := range []struct {
		rules  game.Rules
		tries  string
		winner game.Color
		ending game.Ending
		fault  string
	}{
		{blind.TicTacToe(), "a1 a1 b1 a2 b2 a3", game.Black, game.ByLine, ""},
		{blind.TicTacToe(), "a1 b1 a2 b2 a3 b3", game.Black, game.ByLine, ""}, // nothing follows the end
		{blind.TicTacToe(), "a3 b3 c3 b2 a2 a1 b1 c2 c1", game.Empty, game.ByFullBoard, ""},
		{blind.TicTacToe(), "a1 b1 a1 a2", game.Empty, game.Abandoned, ""}, // one's own stone is refused, once
		{blind.TicTacToe(), "a1 b1 a1 a1", game.White, game.ByFault, "a1 (row 2, column 0) was tried again"},
		{blind.TicTacToe(), "a1 a1 b1 c3 a1", game.Black, game.ByFault, "was tried again"},
		{blind.TicTacToe(), "d1", game.White, game.ByFault, "row 2, column 3 is off the board"},
		{renju, "g8 a1 f8 a3 h7 a5 h6 a7 h8", game.White, game.ByForbidden, ""},
	} {
		r := play(t, c.rules, c.tries).Result()
		if r.Winner != c.winner || r.Ending != c.ending || (r.Fault == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(r.Fault), c.fault) {
			t.Errorf("%s: %v wins by %v (%v)", c.tries, r.Winner, r.Ending, r.Fault)
		}
	}
}

func TestFuncIsToldActionAndCount(t *testing.T) {
	var calls []string
	script := func(name string, fields ...int) blind.Func {
		return func(action []int, count int) (row, col int) {
			calls = append(calls, fmt.Sprint(name, action, count))
			row, col, fields = fields[0], fields[1], fields[2:]
			return row, col
		}
	}
	result, err := blind.Master{}.Play(t.Context(), blind.TicTacToe(), script("x", 0, 1, 1, 2, 1, 1, 2, 1), script("o", 0, 1, 1, 2, 1, 1, 0, 0))
	want := []string{"x[] 0", "o[] 1", "o[0 1] 1", "x[] 2", "x[1 2] 2", "o[] 3", "o[1 1] 3", "x[] 4"}
	if err != nil || result.Winner != game.Black || !slices.Equal(calls, want) {
		t.Errorf("calls %q, winner %v, error %v", calls, result.Winner, err)
	}
}

// A scripted player is Random, but thinks and may answer otherwise.
type scripted struct {
	blind.Player
	think    func(context.Context, blind.Request) (*blind.Decision, error)
	finished int
}

func (p *scripted) Move(ctx context.Context, req blind.Request) (blind.Decision, error) {
	if d, err := p.think(ctx, req); d != nil || err != nil {
		return *d, err
	}
	return p.Player.Move(ctx, req)
}

func (p *scripted) Finish(blind.Result) { p.finished++ }

func TestMasterEndsGamesOffTheBoard(t *testing.T) {
	sleep := func(context.Context, blind.Request) (*blind.Decision, error) {
		time.Sleep(600 * time.Millisecond)
		return nil, nil
	}
	for name, c := range map[string]struct {
		master blind.Master
		think  func(context.Context, blind.Request) (*blind.Decision, error)
		want   game.Ending
	}{
		"resigning": {blind.Master{}, func(context.Context, blind.Request) (*blind.Decision, error) {
			return &blind.Decision{Resign: true}, nil
		}, game.ByResignation},
		"failing": {blind.Master{}, func(context.Context, blind.Request) (*blind.Decision, error) {
			return &blind.Decision{}, errors.New("no idea")
		}, game.ByFault},
		"hanging": {blind.Master{Clock: game.Clock{Move: time.Second}}, func(ctx context.Context, _ blind.Request) (*blind.Decision, error) {
			<-ctx.Done()
			return nil, nil
		}, game.ByTime},
		"two slow tries in a move": {blind.Master{Clock: game.Clock{Move: time.Second}}, func(ctx context.Context, req blind.Request) (*blind.Decision, error) {
			if tries := req.View.Tries(); len(tries) == 1 {
				time.Sleep(600 * time.Millisecond)
				return &blind.Decision{Cell: tries[0].Cell}, nil
			}
			return sleep(ctx, req)
		}, game.ByTime},
		"slow for the game":   {blind.Master{Clock: game.Clock{Game: time.Second}}, sleep, game.ByTime},
		"saved by increments": {blind.Master{Clock: game.Clock{Game: 2 * time.Second, Increment: 2 * time.Second}}, sleep, game.ByLine},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := &scripted{Player: blind.Random(1), think: c.think}
			r, err := c.master.Play(t.Context(), blind.TicTacToe(), p, blind.Nash().Player(1))
			if err != nil || r.Ending != c.want || r.Ending != game.ByLine && r.Winner != game.White || p.finished != 1 {
				t.Errorf("%s: %v wins by %v, error %v, %d calls of Finish", name, r.Winner, r.Ending, err, p.finished)
			}
		})
	}
}

func TestMasterAbandons(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := &scripted{Player: blind.Random(1), think: func(context.Context, blind.Request) (*blind.Decision, error) {
		cancel()
		return &blind.Decision{}, ctx.Err()
	}}
	if r, err := (blind.Master{}).Play(ctx, blind.TicTacToe(), p, blind.Random(2)); !errors.Is(err, context.Canceled) || r.Ending != game.Abandoned {
		t.Errorf("cancelled: %v, %v", r.Ending, err)
	}
	large := game.Rules{Width: 4, Height: 4, K: 3}
	if r, err := (blind.Master{}).Play(t.Context(), large, p, blind.Nash().Player(1)); err == nil || r.Ending != game.Abandoned || p.finished != 2 {
		t.Errorf("nash on 4x4: %v, %v, %d calls of Finish", r.Ending, err, p.finished)
	}
}

func BenchmarkGame(b *testing.B) {
	var seed uint64
	for b.Loop() {
		seed += 2
		if _, err := (blind.Master{}).Play(b.Context(), blind.TicTacToe(), blind.Nash().Player(seed), blind.Random(seed+1)); err != nil {
			b.Fatal(err)
		}
	}
}
