package game_test

import (
	"context"
	"fmt"
	"log"

	"inarow.example/inarow/game"
)

// firstFree plays the first empty cell.
type firstFree struct{}

func (firstFree) Start(context.Context, game.Setup) error { return nil }
func (firstFree) Finish(game.Result)                      {}

func (firstFree) Move(_ context.Context, req game.Request) (game.Decision, error) {
	return game.Decision{Cell: req.Board.Cells(game.Empty)[0]}, nil
}

// Swap2 opens with the first three cells, and takes Black when it may choose.
func (firstFree) Swap2(_ context.Context, req game.Request) (game.Swap2Decision, error) {
	if len(req.Board.Moves()) == 0 {
		return game.Swap2Decision{Cells: req.Board.Cells(game.Empty)[:3]}, nil
	}
	return game.Swap2Decision{}, nil
}

func ExampleReferee_Play() {
	board, err := game.NewBoard(game.Rules{Width: 3, Height: 3, K: 3})
	if err != nil {
		log.Fatal(err)
	}
	result, err := game.Referee{}.Play(context.Background(), board, firstFree{}, firstFree{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Winner, "wins by a", result.Ending, result.Board.WinningLine())
	// Output: black wins by a line [a3 b2 c1]
}

func ExampleSwapper() {
	board, err := game.NewBoard(game.Rules{Width: 15, Height: 15, K: 5})
	if err != nil {
		log.Fatal(err)
	}
	referee := game.Referee{Swap2: true, MaxMoves: 4}
	result, err := referee.Play(context.Background(), board, firstFree{}, firstFree{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Board.Moves(), "swapped:", result.Swapped)
	// Output: [a1 b1 c1 d1] swapped: true
}
