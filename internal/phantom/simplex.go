package phantom

import (
	"math/big"
	"slices"
)

// A tableau is a linear program, maximise c·x subject to Ax ≤ b and x ≥ 0, kept
// at its optimum while variables and constraints are added. It must stay
// feasible and bounded.
//
// Game matrices are so degenerate that floating point misleads, so the
// arithmetic is exact: each entry is an integer over the common denominator det,
// and every division in a pivot comes out even (Bareiss).
type tableau struct {
	// Row 0 is the objective and column 0 the right-hand side. Row i states
	// rows[i] = (cells[i][0] - Σ cells[i][j]·cols[j]) / det.
	cells                  [][]big.Int
	rows, cols             []label
	det                    big.Int
	variables, constraints int
}

// A label names variable i as i+1, and the slack of constraint k as -(k+1).
type label int

func newTableau() *tableau {
	t := &tableau{cells: [][]big.Int{make([]big.Int, 1)}, rows: []label{0}, cols: []label{0}}
	t.det.SetInt64(1)
	return t
}

// addVariable adds a variable with its gain in the objective and its coefficient
// in each constraint. It reports false, and adds nothing, if the optimum would not use it.
func (t *tableau) addVariable(gain *big.Int, coefficients []int64) bool {
	column := make([]big.Int, len(t.rows))
	var term, coefficient big.Int
	for i, row := range t.cells {
		if slack := t.rows[i]; slack < 0 {
			column[i].Mul(&t.det, coefficient.SetInt64(coefficients[-slack-1]))
		} else if i == 0 {
			column[0].Neg(term.Mul(&t.det, gain))
		}
		for j, slack := range t.cols {
			if slack < 0 {
				column[i].Add(&column[i], term.Mul(&row[j], coefficient.SetInt64(coefficients[-slack-1])))
			}
		}
		if column[0].Sign() >= 0 {
			return false
		}
	}
	for i := range t.cells {
		t.cells[i] = append(t.cells[i], column[i])
	}
	t.variables++
	t.cols = append(t.cols, label(t.variables))
	t.optimise(primal{t})
	return true
}

// addConstraint adds coefficients·x ≤ bound, and reports whether that moved the optimum.
func (t *tableau) addConstraint(coefficients []int64, bound int64) bool {
	row := make([]big.Int, len(t.cols))
	var term, coefficient big.Int
	for j, variable := range t.cols {
		if variable > 0 {
			row[j].Mul(&t.det, coefficient.SetInt64(coefficients[variable-1]))
		} else if j == 0 {
			row[0].Mul(&t.det, coefficient.SetInt64(bound))
		}
		for i, variable := range t.rows {
			if variable > 0 {
				row[j].Sub(&row[j], term.Mul(&t.cells[i][j], coefficient.SetInt64(coefficients[variable-1])))
			}
		}
	}
	t.constraints++
	t.cells, t.rows = append(t.cells, row), append(t.rows, label(-t.constraints))
	violated := row[0].Sign() < 0
	t.optimise(dual{t})
	return violated
}

// value returns the optimal value of variable i.
func (t *tableau) value(i int) *big.Rat {
	if row := slices.Index(t.rows, label(i+1)); row > 0 {
		return new(big.Rat).SetFrac(&t.cells[row][0], &t.det)
	}
	return new(big.Rat)
}

// price returns the gain in the objective for each unit by which constraint k is loosened.
func (t *tableau) price(k int) *big.Rat {
	if col := slices.Index(t.cols, label(-k-1)); col > 0 {
		return new(big.Rat).SetFrac(&t.cells[0][col], &t.det)
	}
	return new(big.Rat)
}

// A method is the simplex method or its dual, which is the same with rows and
// columns exchanged. It repairs one line with a negative head, at the crossing
// line with the least ratio.
type method interface {
	labels() (lines, crossings []label)
	at(line, crossing int) *big.Int
	// limits reports whether an entry of this sign can be the pivot.
	limits(sign int) bool
	pivot(line, crossing int)
}

type primal struct{ t *tableau }

func (p primal) labels() (lines, crossings []label) { return p.t.cols, p.t.rows }
func (p primal) at(col, row int) *big.Int           { return &p.t.cells[row][col] }
func (p primal) limits(sign int) bool               { return sign > 0 }
func (p primal) pivot(col, row int)                 { p.t.pivot(row, col) }

type dual struct{ t *tableau }

func (d dual) labels() (lines, crossings []label) { return d.t.rows, d.t.cols }
func (d dual) at(row, col int) *big.Int           { return &d.t.cells[row][col] }
func (d dual) limits(sign int) bool               { return sign < 0 }
func (d dual) pivot(row, col int)                 { d.t.pivot(row, col) }

func (t *tableau) optimise(m method) {
	// The steepest line is quick but may cycle; the least label (Bland's rule) cannot.
	const patience = 200
	for steps := 0; ; steps++ {
		lines, _ := m.labels()
		line := 0
		for i := 1; i < len(lines); i++ {
			if m.at(i, 0).Sign() < 0 && (line == 0 ||
				steps < patience && m.at(i, 0).Cmp(m.at(line, 0)) < 0 || steps >= patience && lines[i] < lines[line]) {
				line = i
			}
		}
		if line == 0 {
			return
		}
		m.pivot(line, leastRatio(m, line))
	}
}

func leastRatio(m method, line int) int {
	_, crossings := m.labels()
	var a, b big.Int
	least := 0
	for i := 1; i < len(crossings); i++ {
		if !m.limits(m.at(line, i).Sign()) {
			continue
		}
		order := a.Mul(m.at(0, i), m.at(line, least)).CmpAbs(b.Mul(m.at(0, least), m.at(line, i)))
		if least == 0 || order < 0 || order == 0 && crossings[i] < crossings[least] {
			least = i
		}
	}
	return least
}

// pivot exchanges the variables of a row and a column.
func (t *tableau) pivot(r, c int) {
	var p, a, b, rest big.Int
	pivotRow := t.cells[r]
	p.Set(&pivotRow[c])
	pivotRow[c].Set(&t.det)
	// Keeping det positive keeps the signs of the entries meaningful.
	negative := p.Sign() < 0
	if negative {
		p.Neg(&p)
		for j := range pivotRow {
			pivotRow[j].Neg(&pivotRow[j])
		}
	}
	for i, row := range t.cells {
		if i == r {
			continue
		}
		for j := range row {
			if j != c {
				row[j].QuoRem(a.Sub(a.Mul(&row[j], &p), b.Mul(&row[c], &pivotRow[j])), &t.det, &rest)
			}
		}
		if !negative {
			row[c].Neg(&row[c])
		}
	}
	t.det.Set(&p)
	t.rows[r], t.cols[c] = t.cols[c], t.rows[r]
}
