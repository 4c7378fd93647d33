package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// operands are all that the kernels read and write.
type operands struct {
	table, rows []Row
	fixed       [2][]FixedRow
	halves      [4][]HalfRow
	scales      CellValues
	queries     [Queries]Row
	cells       []uint64
	indices     []int32
	lines       [2][]Line
}

// randomOperands has room for more than n rows, which no kernel may touch.
func randomOperands(n int) *operands {
	const size = 12 // few rows, so that they repeat within a cell and between cells
	random := rand.New(rand.NewPCG(uint64(n), 0))
	o := &operands{table: make([]Row, size), rows: make([]Row, size)}
	for i := range o.halves {
		o.halves[i], o.fixed[i%2], o.lines[i%2] = make([]HalfRow, size), make([]FixedRow, size), make([]Line, size)
	}
	for _, values := range o.floats() {
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
	}
	for i := range size {
		var cell uint64
		for range 4 {
			cell = cell<<16 | random.Uint64N(size)
		}
		o.cells, o.indices = append(o.cells, cell), append(o.indices, random.Int32N(size))
		for j := range o.fixed[0][i] {
			o.fixed[0][i][j], o.fixed[1][i][j] = random.Int32N(1000), -random.Int32N(1000)
			o.halves[3][i][j/2] = random.Float32() // a mean square
		}
	}
	return o
}

func (o *operands) floats() (all [][]float32) {
	for i := range o.rows {
		all = append(all, o.table[i][:], o.rows[i][:], o.halves[0][i][:], o.halves[1][i][:], o.halves[2][i][:], o.halves[3][i][:])
		all = append(all, o.lines[0][i][0][:], o.lines[0][i][1][:], o.lines[1][i][0][:], o.lines[1][i][1][:])
	}
	for q := range Queries {
		all = append(all, o.scales[q][:len(o.rows)], o.queries[q][:])
	}
	return all
}

// board has n cells, and leaves the last lines alone.
func (o *operands) board(n int) *Board {
	through := make([]uint64, n)
	for i := range through {
		through[i] = o.cells[i+1] & 0x0007_0007_0007_0007
	}
	return &Board{Cells: o.cells[:n], Through: through, Rows: o.rows, Lines: o.lines[0][:8*min(n, 1)], Gradient: o.lines[1]}
}

func (o *operands) values() []float32 {
	all := slices.Concat(o.floats()...)
	for _, row := range slices.Concat(o.fixed[:]...) {
		for _, x := range row {
			all = append(all, float32(x))
		}
	}
	return all
}

func TestVectorKernelsAgreeWithThePortableOnes(t *testing.T) {
	if !vectorised {
		t.Skip("this processor or build has no vector kernels")
	}
	defer func(old kernelSet) { kernels = old }(kernels)
	vector, step := kernels, AdamStep{MeanShare: 0.1, SquareShare: 0.2, Rate: 0.3, Decay: 0.4, Epsilon: 0.5, Tiny: 0.6}
	for name, run := range map[string]func(o *operands, n int){
		"gather":  func(o *operands, n int) { Gather(o.rows[:n], &o.queries[0], o.table, o.cells) },
		"scatter": func(o *operands, n int) { Scatter(o.fixed[0], o.cells, o.rows[:n], &o.table[0], &o.scales, &o.queries) },
		"dots":    func(o *operands, n int) { Dots(o.scales[0][:], o.rows[:n], &o.queries[0]) },
		"combine": func(o *operands, n int) { Combine(&o.queries[0], o.scales[0][:], o.rows[:n]) },
		"outer":   func(o *operands, n int) { Outer(o.rows[:n], o.scales[0][:], &o.queries[0]) },
		"softmax": func(o *operands, n int) {
			if n > 0 {
				o.queries[1][0], o.queries[1][1] = Softmax(o.queries[0][:min(n*Lanes, len(Row{}))])
			}
		},
		"drain":      func(o *operands, n int) { Drain(o.fixed[0][:n], o.fixed[1]) },
		"sumParts":   func(o *operands, n int) { SumParts(&o.halves[0][0], o.halves[1], o.indices[:n]) },
		"addToParts": func(o *operands, n int) { AddToParts(&o.halves[0][0], o.halves[1], o.indices[:n]) },
		"adam":       func(o *operands, n int) { Adam(o.halves[0][:n], o.halves[1], o.halves[2], o.halves[3], &step) },

		"gatherPooled": func(o *operands, n int) { GatherPooled(o.board(n), &o.queries[0], o.table) },
		"spread":       func(o *operands, n int) { Spread(o.board(n), &o.queries[0]) },
		"unspread": func(o *operands, n int) {
			b := o.board(n)
			if n > 0 {
				b.Lines[5] = b.Lines[2] // ties for some peaks
				Spread(b, &o.queries[0])
			}
			Unspread(b, &o.lines[0][11], &o.table[0], &o.scales, &o.queries)
		},
		"scatterPooled": func(o *operands, n int) {
			ScatterPooled(o.board(n), o.fixed[0], o.table, &o.table[0], &o.scales, &o.queries)
		},
	} {
		for _, n := range []int{0, 1, 9} {
			var results [2][]float32
			for i, set := range []kernelSet{vector, portable} {
				o := randomOperands(n)
				kernels = set
				run(o, n)
				results[i] = o.values()
			}
			if unchanged := slices.Equal(results[0], randomOperands(n).values()); unchanged != (n == 0) {
				t.Errorf("%s of %d rows: unchanged is %v", name, n, unchanged)
			}
			if !slices.EqualFunc(results[0], results[1], func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
				t.Errorf("%s of %d rows differs from its twin", name, n)
			}
		}
	}
}
