//go:build ignore

// This program solves blind tic-tac-toe and writes nash.json.
package main

import (
	"context"
	"encoding/json"
	"log"

	"inarow.example/inarow/internal/atomicfile"
	"inarow.example/inarow/internal/phantom"
)

func main() {
	blends, err := phantom.TicTacToe().Solve(context.Background(), phantom.Goal{})
	if err != nil {
		log.Fatal(err)
	}
	text, err := json.MarshalIndent(blends, "", "  ")
	if err == nil {
		err = atomicfile.Write("nash.json", append(text, '\n'))
	}
	if err != nil {
		log.Fatal(err)
	}
}
