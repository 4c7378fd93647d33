package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// operands are all that the kernels read and write.
type operands struct {
	table  Table
	rows   []Row
	scales []float32
	shapes []uint64
	a, b   Row
}

// randomOperands has n rows, and one more that no kernel may touch.
func randomOperands(n int) *operands {
	random := rand.New(rand.NewPCG(uint64(n), 0))
	o := &operands{rows: make([]Row, n+1), scales: make([]float32, n+1)}
	fill := func(values []float32) {
		for i := range values {
			values[i] = float32(random.NormFloat64())
		}
	}
	// Few shapes, so that they repeat within a cell and between cells.
	used := []uint64{0, 1, 77, uint64(len(o.table) - 1)}
	for _, s := range used {
		fill(o.table[s][:])
	}
	for i := range o.rows {
		fill(o.rows[i][:])
		var shapes uint64
		for range 4 {
			shapes = shapes<<16 | used[random.IntN(len(used))]
		}
		o.shapes = append(o.shapes, shapes)
	}
	fill(o.scales)
	fill(o.a[:])
	fill(o.b[:])
	return o
}

// values lists the operands, without the stretch of the table that no shape is near.
func (o *operands) values() []float32 {
	all := slices.Clone(o.scales)
	last := len(o.table) - 2
	for _, r := range slices.Concat(o.table[:100], o.table[last:], o.rows, []Row{o.a, o.b}) {
		all = append(all, r[:]...)
	}
	return all
}

func TestVectorKernelsAgreeWithThePortableOnes(t *testing.T) {
	if !useVectors {
		t.Skip("this processor or build has no vector kernels")
	}
	type kernel = func(o *operands, n int)
	for name, twins := range map[string][2]kernel{
		"gather": {
			func(o *operands, n int) { Gather(o.rows[:n], &o.a, &o.table, o.shapes) },
			func(o *operands, n int) { gatherPortable(o.rows[:n], &o.a, &o.table, o.shapes[:n]) },
		},
		"scatter": {
			func(o *operands, n int) { Scatter(&o.table, o.shapes, o.rows[:n], &o.a, o.scales, &o.b) },
			func(o *operands, n int) { scatterPortable(&o.table, o.shapes[:n], o.rows[:n], &o.a, o.scales, &o.b) },
		},
		"dots": {
			func(o *operands, n int) { Dots(o.scales, o.rows[:n], &o.a) },
			func(o *operands, n int) { dotsPortable(o.scales, o.rows[:n], &o.a) },
		},
		"combine": {
			func(o *operands, n int) { Combine(&o.a, o.scales, o.rows[:n]) },
			func(o *operands, n int) { combinePortable(&o.a, o.scales, o.rows[:n]) },
		},
		"outer": {
			func(o *operands, n int) { Outer(o.rows[:n], o.scales, &o.a) },
			func(o *operands, n int) { outerPortable(o.rows[:n], o.scales, &o.a) },
		},
	} {
		for _, n := range []int{0, 1, 2, 3, 4, 5, 7, 8, 9, 32, 101} {
			fast, plain := randomOperands(n), randomOperands(n)
			before := plain.values()
			twins[0](fast, n)
			twins[1](plain, n)
			got, want := fast.values(), plain.values()
			if n > 0 && slices.Equal(before, want) {
				t.Errorf("%s of %d rows changed nothing", name, n)
			}
			for i := range want {
				// The order of sums and fused multiplication change the last bits.
				if !(math.Abs(float64(got[i]-want[i])) < 1e-3) {
					t.Fatalf("%s of %d rows: value %d is %v, want %v", name, n, i, got[i], want[i])
				}
			}
		}
	}
}
