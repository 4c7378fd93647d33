package game

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"inarow.example/inarow/internal/printable"
)

// A Cell is a point of the board, counted from 0 at the bottom left: a1 is {0, 0}.
type Cell struct {
	Col, Row int
}

const (
	letters       = 26
	decimalDigits = "0123456789"
)

// String returns the cell's name: its column (a to z, then aa to az) and its row from 1.
func (c Cell) String() string {
	row := strconv.Itoa(c.Row + 1)
	switch {
	case c.Col < 0 || c.Col >= MaxSize || c.Row < 0:
		return fmt.Sprintf("(%d,%d)", c.Col, c.Row)
	case c.Col < letters:
		return string(rune('a'+c.Col)) + row
	default:
		return "a" + string(rune('a'+c.Col-letters)) + row
	}
}

// MarshalText writes the cell's name, so that a cell is a string in JSON.
func (c Cell) MarshalText() ([]byte, error) {
	return []byte(c.String()), nil
}

// UnmarshalText reads a cell's name.
func (c *Cell) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCell(string(text))
	return err
}

// ParseCell reads the name of one cell, such as "h8", in any letter case.
func ParseCell(name string) (Cell, error) {
	c, rest, err := nextCell(strings.TrimFunc(name, isSeparator))
	if err == nil && rest != "" {
		return Cell{}, notACell(name)
	}
	return c, err
}

// ParseCells reads a list of cells such as "h8i9j10". White space, commas or
// underscores may separate them, and they may be numbered singly or in pairs,
// as in "1. h8 i9 2. j10".
func ParseCells(text string) ([]Cell, error) {
	var cells []Cell
	for {
		text = strings.TrimLeftFunc(text, isSeparator)
		if text == "" {
			return cells, nil
		}
		if number, rest, ok := cutMoveNumber(text); ok {
			// A number out of step shows that a move was lost in copying.
			if played := len(cells); number != played+1 && 2*(number-1) != played {
				return nil, fmt.Errorf("move %d: it is numbered %d, which does not follow from the moves before it", played+1, number)
			}
			text = rest
			continue
		}
		c, rest, err := nextCell(text)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", len(cells)+1, err)
		}
		cells, text = append(cells, c), rest
	}
}

// FormatCells writes cells in the form that [ParseCells] reads, with no separator.
func FormatCells(cells []Cell) string {
	var text strings.Builder
	for _, c := range cells {
		text.WriteString(c.String())
	}
	return text.String()
}

// ParsePosition returns the board after the moves in text, Black first.
func ParsePosition(rules Rules, text string) (*Board, error) {
	b, err := NewBoard(rules)
	if err != nil {
		return nil, err
	}
	moves, err := ParseCells(text)
	if err != nil {
		return nil, err
	}
	for i, c := range moves {
		if err := b.Play(c); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return b, nil
}

// cutMoveNumber reads a number and its dot, such as "12.", from the start of text.
func cutMoveNumber(text string) (number int, rest string, ok bool) {
	afterDigits := strings.TrimLeft(text, decimalDigits)
	rest, dotted := strings.CutPrefix(afterDigits, ".")
	if !dotted {
		return 0, text, false
	}
	number, err := strconv.Atoi(text[:len(text)-len(afterDigits)])
	return number, rest, err == nil
}

// nextCell reads the cell at the start of text.
func nextCell(text string) (c Cell, rest string, err error) {
	afterColumn := strings.TrimLeftFunc(text, func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) })
	rest = strings.TrimLeft(afterColumn, decimalDigits)
	column := strings.ToLower(text[:len(text)-len(afterColumn)])
	digits := afterColumn[:len(afterColumn)-len(rest)]
	if column == "" || digits == "" {
		if end := strings.IndexFunc(text, isSeparator); end > 0 {
			text = text[:end]
		}
		return Cell{}, "", notACell(text)
	}
	name := printable.Excerpt(column + digits)
	if len(column) > 2 || len(column) == 2 && column[0] != 'a' {
		return Cell{}, "", fmt.Errorf("%s is %w: columns run from a to z, then aa to az", name, ErrOffBoard)
	}
	row, err := strconv.Atoi(digits)
	if err != nil || row < 1 || row > MaxSize {
		return Cell{}, "", fmt.Errorf("%s is %w: rows run from 1 to at most %d", name, ErrOffBoard, MaxSize)
	}
	return Cell{Col: letters*(len(column)-1) + int(column[len(column)-1]-'a'), Row: row - 1}, rest, nil
}

func notACell(text string) error {
	return fmt.Errorf("%q is not a cell: write a column and a row, such as h8", printable.Excerpt(text))
}

func isSeparator(r rune) bool {
	const byteOrderMark = '\uFEFF'
	return r == ',' || r == '_' || r == byteOrderMark || unicode.IsSpace(r)
}
