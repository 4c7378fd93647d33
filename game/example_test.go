package game_test

import (
	"fmt"
	"log"

	"inarow.example/inarow/game"
)

func ExampleParsePosition() {
	b, err := game.ParsePosition(game.Rules{Width: 3, Height: 3, K: 3}, "b2 a2 a1 b1 c3")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.Winner(), b.WinningLine())
	// Output: black [a1 b2 c3]
}

func ExampleBoard_ForbiddenCells() {
	b, err := game.ParsePosition(game.Rules{Width: 15, Height: 15, K: 5, Rule: game.Renju}, "f8a1g8a3h6a5h7a7")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.ForbiddenCells())
	// Output: [h8]
}
