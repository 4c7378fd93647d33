package selfplay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/engine/search"
)

// A Game is one game of self-play with what the search thought at each move.
type Game struct {
	Rules    game.Rules
	Turns    []Turn
	Branches []Branch // in the order of their From
}

// A Branch leaves a game after From turns, for a position that the search met there, and goes on for a few moves.
type Branch struct {
	From  int
	Turns []Turn
}

// A Turn is one move of a Game. The move played differs from the best one when it was made to explore.
type Turn struct {
	Played pattern.Point
	Best   pattern.Point // NoPoint if there was no search
	Value  int16         // a search.Value
}

const (
	headerSize = 6
	turnSize   = 6
)

// AppendBinary appends the game: width, height, k and rule as bytes, then the number of turns and each
// Turn, in little-endian 16-bit words. Each branch follows in such words: 0, From, and its turns likewise.
func (g Game) AppendBinary(data []byte) ([]byte, error) {
	data, err := appendTurns(append(data, byte(g.Rules.Width), byte(g.Rules.Height), byte(g.Rules.K), byte(g.Rules.Rule)), g.Turns)
	for _, b := range g.Branches {
		if err != nil {
			return nil, err
		}
		data, err = appendTurns(binary.LittleEndian.AppendUint16(append(data, 0, 0), uint16(b.From)), b.Turns)
	}
	return data, err
}

func appendTurns(data []byte, turns []Turn) ([]byte, error) {
	return binary.Append(binary.LittleEndian.AppendUint16(data, uint16(len(turns))), binary.LittleEndian, turns)
}

var errCutShort = errors.New("a game is cut short")

// ParseGames reads games written end to end. On an error it also returns the games before it.
func ParseGames(data []byte) (games []Game, err error) {
	word := binary.LittleEndian.Uint16
	for len(data) > 0 {
		if len(data) < headerSize || len(data) < headerSize+turnSize*int(word(data[4:])) {
			return games, errCutShort
		}
		header, turns := data[:headerSize], make([]Turn, word(data[4:]))
		data = data[headerSize:]
		for i := range turns {
			turns[i] = Turn{Played: pattern.Point(word(data)), Best: pattern.Point(word(data[2:])), Value: int16(word(data[4:]))}
			data = data[turnSize:]
		}
		if word(header) == 0 && len(games) > 0 {
			g, from := &games[len(games)-1], int(word(header[2:]))
			if n := len(g.Branches); from >= len(g.Turns) || n > 0 && from < g.Branches[n-1].From {
				return games[:len(games)-1], fmt.Errorf("game %d: branch %d is out of place", len(games), n+1)
			}
			g.Branches = append(g.Branches, Branch{From: from, Turns: turns})
			continue
		}
		rules := game.Rules{Width: int(header[0]), Height: int(header[1]), K: int(header[2]), Rule: game.Rule(header[3])}
		if err := rules.Validate(); err != nil {
			return games, fmt.Errorf("game %d: %w", len(games)+1, err)
		}
		games = append(games, Game{Rules: rules, Turns: turns})
	}
	return games, nil
}

// Searches counts the turns that were searched, in the branches too.
func (g Game) Searches() (n int) {
	count := func(turns []Turn) {
		for _, t := range turns {
			if t.Best != pattern.NoPoint {
				n++
			}
		}
	}
	count(g.Turns)
	for _, b := range g.Branches {
		count(b.Turns)
	}
	return n
}

// Score returns Value as what it is.
func (t Turn) Score() search.Value { return search.Value(t.Value) }

// Hash depends on the moves played, and on nothing else.
func (g Game) Hash() uint64 {
	moves := make([]byte, 0, 2*len(g.Turns))
	for _, t := range g.Turns {
		moves = binary.LittleEndian.AppendUint16(moves, uint16(t.Played))
	}
	return uint64(crc32.ChecksumIEEE(moves))
}
