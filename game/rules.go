// Package game states the rules of k-in-a-row plainly: boards, notation,
// players and the referee that runs a game between them.
//
// It favours being obviously right over being fast. Every fast structure in
// this module is tested against it.
package game

import (
	"fmt"
	"strings"

	"inarow.example/inarow/internal/printable"
)

// MaxSize is the longest side that a board can have.
const MaxSize = 52

// A Rule says which lines win.
type Rule uint8

// The rules. Renju and both caro rules need K = 5.
const (
	// Freestyle is won by K or more in a row.
	Freestyle Rule = iota
	// Standard is won by exactly K in a row.
	Standard
	// Renju is won by five in a row, and by White with more. Black loses by an
	// overline, a double four or a double three that does not also make five.
	Renju
	// Caro is won by exactly five, unless opposing stones touch both ends.
	Caro
	// CaroOverline is Caro in which six or more in a row win too.
	CaroOverline
)

var ruleNames = [...]string{"freestyle", "standard", "renju", "caro", "caro-overline"}

// ParseRule returns the rule with the given name, in any letter case.
func ParseRule(name string) (Rule, error) {
	for r, known := range ruleNames {
		if strings.EqualFold(strings.TrimSpace(name), known) {
			return Rule(r), nil
		}
	}
	return 0, fmt.Errorf("unknown rule %q: use one of %s", printable.Excerpt(name), strings.Join(ruleNames[:], ", "))
}

// String returns the name that [ParseRule] reads.
func (r Rule) String() string {
	if int(r) >= len(ruleNames) {
		return fmt.Sprintf("Rule(%d)", r)
	}
	return ruleNames[r]
}

// Rules define a game: K in a row on a board of Width columns and Height rows.
type Rules struct {
	Width, Height int
	K             int
	Rule          Rule
}

// Validate reports why the rules cannot be played, or nil if they can.
func (r Rules) Validate() error {
	switch longer := max(r.Width, r.Height); {
	case min(r.Width, r.Height) < 1 || longer > MaxSize:
		return fmt.Errorf("the board cannot be %dx%d: each side must be from 1 to %d", r.Width, r.Height, MaxSize)
	case r.K < 1 || r.K > longer:
		return fmt.Errorf("%d in a row does not fit a %dx%d board: k must be from 1 to %d", r.K, r.Width, r.Height, longer)
	case int(r.Rule) >= len(ruleNames):
		return fmt.Errorf("unknown rule %d", r.Rule)
	case r.Rule >= Renju && r.K != 5:
		return fmt.Errorf("%s needs k = 5, not %d", r.Rule, r.K)
	}
	return nil
}

// Contains reports whether c is on the board.
func (r Rules) Contains(c Cell) bool {
	return c.Col >= 0 && c.Col < r.Width && c.Row >= 0 && c.Row < r.Height
}

// String describes the rules, as in "15x15, 5 in a row, freestyle".
func (r Rules) String() string {
	return fmt.Sprintf("%dx%d, %d in a row, %s", r.Width, r.Height, r.K, r.Rule)
}

// A Color is a side, or the content of a cell.
type Color uint8

// The colours. Black is also called X and moves first; White is O.
const (
	Empty Color = iota
	Black
	White
)

// Opponent returns the other side. Empty has none and returns itself.
func (c Color) Opponent() Color {
	if c == Empty {
		return Empty
	}
	return Black + White - c
}

// String returns "black", "white" or "empty".
func (c Color) String() string {
	switch c {
	case Black:
		return "black"
	case White:
		return "white"
	default:
		return "empty"
	}
}
