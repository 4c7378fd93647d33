package selfplay

import (
	"bytes"
	"errors"
	"fmt"
)

// A file of games is gamesMagic, the version as one byte, and games end to end. Version 1 has no branches.
const (
	gamesMagic   = "inarow games\n"
	gamesVersion = 2
)

// MarshalFile returns the file of games, each written by [Game.AppendBinary].
func MarshalFile(games [][]byte) []byte {
	return append(append([]byte(gamesMagic), gamesVersion), bytes.Join(games, nil)...)
}

// ParseFile reads a file of games.
func ParseFile(data []byte) ([]Game, error) {
	body, ok := bytes.CutPrefix(data, []byte(gamesMagic))
	if !ok || len(body) == 0 {
		return nil, errors.New("not a file of self-play games")
	}
	if body[0] < 1 || body[0] > gamesVersion {
		return nil, fmt.Errorf("the games have format version %d, and this program reads up to version %d", body[0], gamesVersion)
	}
	return ParseGames(body[1:])
}
