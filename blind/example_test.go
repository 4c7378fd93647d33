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

func ExampleView_Deduced() {
	g, err := blind.NewGame(blind.TicTacToe())
	if err != nil {
		log.Fatal(err)
	}
	// After these tries Black holds a3, b3, c2 and a2, and has met none of White's
	// four stones. They are among c3, b2, a1, b1 and c1, and make no line. Only a
	// free a1 breaks both the bottom row and the diagonal, so the rest are taken.
	tries, _ := game.ParseCells("a3 c3 b3 b2 c2 b1 a2 c1")
	for _, c := range tries {
		g.Try(c)
	}
	fmt.Println(g.View(game.Black).Deduced())
	// Output: [b1 c1 b2 c3]
}

func ExampleJudge() {
	for _, s := range []*blind.Strategy{new(blind.Strategy), blind.Nash()} {
		verdict := blind.Judge(s)
		fmt.Printf("%s %s %.4f\n", verdict.First.Exact, verdict.Second.Exact, verdict.Exploitability)
	}
	// Output:
	// -118/189 -61/64 0.7887
	// 2/3 -2/3 0.0000
}

func ExampleSolve() {
	bold, err := blind.Solve(context.Background(), blind.SolveOptions{Risk: 0.1})
	if err != nil {
		log.Fatal(err)
	}
	second := blind.Judge(bold).Second
	fmt.Printf("guarantees %s, scores %.2f against random\n", second.Exact, second.VsRandom)
	// Output: guarantees -23/30, scores 0.62 against random
}

func ExampleTally() {
	g, err := blind.NewGame(blind.TicTacToe())
	if err != nil {
		log.Fatal(err)
	}
	start := g.View(game.Black)
	g.Try(game.Cell{Col: 1, Row: 1})
	var tally blind.Tally
	tally.Add(g.View(game.Black), 1)
	fmt.Println(tally.Strategy().Odds(start))
	// Output: map[b2:1]
}

func ExampleBelief() {
	rules := game.Rules{Width: 9, Height: 9, K: 5}
	result, err := blind.Master{}.Play(context.Background(), rules, blind.Random(1), blind.Belief(1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Winner, "wins")
	// Output: white wins
}

func ExampleGuess() {
	g, err := blind.NewGame(game.Rules{Width: 9, Height: 9, K: 5})
	if err != nil {
		log.Fatal(err)
	}
	centre := game.Cell{Col: 4, Row: 4}
	g.Try(centre) // Black's stone
	g.Try(centre) // White finds it
	fmt.Println(blind.Guess(g.View(game.White)))
	// Output: map[e5:1]
}
