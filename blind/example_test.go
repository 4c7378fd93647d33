package blind_test

import (
	"context"
	"fmt"
	"log"

	"inarow.example/inarow/blind"
	"inarow.example/inarow/game"
)

// inOrder returns a player that tries the cells like a reader of a page.
func inOrder() blind.Func {
	next := -1
	return func([]int, int) (row, col int) {
		next++
		return next / 3, next % 3
	}
}

func ExampleMaster_Play() {
	result, err := blind.Master{}.Play(context.Background(), blind.TicTacToe(), inOrder(), inOrder())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Winner, "wins with", result.Board.WinningLine(), "after", len(result.Tries), "tries")
	// Output: black wins with [a1 b2 c3] after 13 tries
}

func ExampleGame() {
	g, err := blind.NewGame(blind.TicTacToe())
	if err != nil {
		log.Fatal(err)
	}
	centre := game.Cell{Col: 1, Row: 1}
	fmt.Println(g.Turn(), g.Try(centre))
	fmt.Println(g.Turn(), g.Try(centre))
	fmt.Println(g.Turn(), "sees", g.View(game.White).At(centre), "on", centre)
	// Output:
	// black true
	// white false
	// white sees black on b2
}

func ExampleParseStrategy() {
	s, err := blind.ParseStrategy([]byte(`{"version": 1, "first": {"": {"0": "1/4", "4": 0.75}}}`))
	if err != nil {
		log.Fatal(err)
	}
	g, err := blind.NewGame(blind.TicTacToe())
	if err != nil {
		log.Fatal(err)
	}
	for cell, chance := range s.Odds(g.View(game.Black)) {
		fmt.Println("tries", cell, chance)
	}
	for cell, chance := range s.Locate(g.View(game.White)) {
		fmt.Println("holds", cell, chance)
	}
	// Unordered output:
	// tries a3 0.25
	// tries b2 0.75
	// holds a3 0.25
	// holds b2 0.75
}
