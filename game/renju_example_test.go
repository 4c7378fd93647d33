package game_test

import (
	"fmt"

	"inarow.example/inarow/game"
)

func ExampleBoard_Foul() {
	h8 := game.Cell{Col: 7, Row: 7}
	for _, stones := range []string{"f8 g8 h9 h10", "e8 f8 g8 h9 h10 h11", "e8 g8 i8 k8", "e8 f8 g8 i8 j8", "e8 f8 g8 h9 h10"} {
		black, _ := game.ParseCells(stones)
		b, _ := game.SetUp(game.Rules{Width: 15, Height: 15, K: 5, Rule: game.Renju}, black, nil, game.Black)
		fmt.Printf("%s: %q\n", stones, b.Foul(h8))
	}
	// Output:
	// f8 g8 h9 h10: "double three"
	// e8 f8 g8 h9 h10 h11: "double four"
	// e8 g8 i8 k8: "double four"
	// e8 f8 g8 i8 j8: "overline"
	// e8 f8 g8 h9 h10: ""
}
