package phantom

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"math/rand/v2"
)

// A History is all that one seat has tried. Each try takes five bits, the latest
// lowest: the cell plus one in the upper four, and 1 for placed in the last.
type History uint64

const tryBits = 5

// After returns h with one more try.
func (h History) After(cell int, placed bool) History {
	h = h<<tryBits | History(cell+1)<<1
	if placed {
		h |= 1
	}
	return h
}

// Parent returns h without its latest try.
func (h History) Parent() History { return h >> tryBits }

// Last returns the latest try of a history that has one.
func (h History) Last() (cell int, placed bool) { return int(h&(1<<tryBits-1))>>1 - 1, h&1 != 0 }

// Len returns the number of tries.
func (h History) Len() int { return (bits.Len64(uint64(h)) + tryBits - 1) / tryBits }

// All yields each try's cell and whether it was placed, oldest first.
func (h History) All() iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		for i := h.Len() - 1; i >= 0 && yield((h >> (i * tryBits)).Last()); {
			i--
		}
	}
}

// Sets returns the cells that were placed and those that were refused.
func (h History) Sets() (own, refused Set) {
	for ; h != 0; h = h.Parent() {
		if cell, placed := h.Last(); placed {
			own = own.With(cell)
		} else {
			refused = refused.With(cell)
		}
	}
	return own, refused
}

// String returns the key of h in a strategy file, such as "0+4-".
func (h History) String() string {
	key := make([]byte, 0, 2*MaxCells)
	for cell, placed := range h.All() {
		sign := byte('-')
		if placed {
			sign = '+'
		}
		key = append(key, byte('0'+cell), sign)
	}
	return string(key)
}

// ParseHistory reads what [History.String] writes.
func ParseHistory(key string) (History, error) {
	var h History
	var tried Set
	for ; key != ""; key = key[2:] {
		if len(key) < 2 || key[0] < '0' || key[0] >= '0'+MaxCells || key[1] != '+' && key[1] != '-' {
			return 0, errors.New(`not a history: write each try as a cell from 0 to 8 and + (placed) or - (refused), as in "0+4-"`)
		}
		cell := int(key[0] - '0')
		if tried.Has(cell) {
			return 0, fmt.Errorf("impossible history: cell %d is tried twice", cell)
		}
		h, tried = h.After(cell, key[1] == '+'), tried.With(cell)
	}
	return h, nil
}

// MarshalText is [History.String].
func (h History) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText is [ParseHistory].
func (h *History) UnmarshalText(key []byte) (err error) {
	*h, err = ParseHistory(string(key))
	return err
}

// A Mix is a random choice of a cell: cell c has probability Shares[c]/Total.
type Mix struct {
	Shares [MaxCells]uint64
	Total  uint64
	// Rounded is set if the shares only approximate what was meant.
	Rounded bool
}

// Even returns the mix in which the cells are equally likely.
func Even(cells Set) Mix {
	m := Mix{Total: uint64(cells.Len())}
	for cell := range cells.All() {
		m.Shares[cell] = 1
	}
	return m
}

// Approximate returns the mix in proportion to weights, of which at least one
// is positive. A positive weight stays possible, however small it is.
func Approximate(weights [MaxCells]float64) Mix {
	const resolution = 1 << 60
	var sum float64
	for _, w := range weights {
		sum += w
	}
	m := Mix{Rounded: true}
	for cell, w := range weights {
		if w > 0 {
			m.Shares[cell] = max(1, uint64(w/sum*resolution))
			m.Total += m.Shares[cell]
		}
	}
	return m
}

// Cells returns the cells that m can choose.
func (m *Mix) Cells() Set {
	var cells Set
	for cell, share := range m.Shares {
		if share > 0 {
			cells = cells.With(cell)
		}
	}
	return cells
}

// Chance returns the probability of cell.
func (m *Mix) Chance(cell int) float64 { return float64(m.Shares[cell]) / float64(m.Total) }

// Draw chooses a cell.
func (m *Mix) Draw(rng *rand.Rand) int {
	cell := 0
	for n := rng.Uint64N(m.Total); n >= m.Shares[cell]; cell++ {
		n -= m.Shares[cell]
	}
	return cell
}

// A Policy is one seat's strategy. A history that it does not list is played
// uniformly over the untried cells.
type Policy map[History]*Mix

// Mix returns how p plays after h.
func (b *Board) Mix(p Policy, h History) Mix {
	if m := p[h]; m != nil {
		return *m
	}
	return Even(b.Untried(h))
}
