package match

import "time"

// Limits bound an open game. A zero field sets no limit.
type Limits struct {
	// GameTime is each player's time for a whole game.
	GameTime  time.Duration `json:"game_time,omitempty"`
	Increment time.Duration `json:"increment,omitempty"`
	Nodes     int64         `json:"nodes,omitempty"`
	Depth     int           `json:"depth,omitempty"`
	MemoryMB  int           `json:"memory_mb,omitempty"`
	// MaxMoves draws a game that gets this long.
	MaxMoves int `json:"max_moves,omitempty"`
}

// Options are one entry's own settings.
type Options struct {
	// Args are passed to a program.
	Args []string `json:"args,omitempty"`
}
