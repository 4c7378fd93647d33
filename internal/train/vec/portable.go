package vec

import "math"

var portable = kernelSet{
	gatherPortable, scatterPortable, dotsPortable, combinePortable, outerPortable, softmaxPortable,
	drainPortable, sumPartsPortable, addToPartsPortable, adamPortable,
	gatherPooledPortable, spreadPortable, unspreadPortable, scatterPooledPortable,
}

func gatherPortable(rows []Row, total *Row, table []Row, cells []uint64) {
	for i, s := range cells {
		a, b, c, d := &table[uint16(s)], &table[uint16(s>>16)], &table[uint16(s>>32)], &table[uint16(s>>48)]
		for j := range total {
			rows[i][j] = max(a[j]+b[j]+c[j]+d[j], 0)
			total[j] += rows[i][j]
		}
	}
}

func scatterPortable(table []FixedRow, cells []uint64, rows []Row, common *Row, scales *CellValues, queries *[Queries]Row) {
	for i, s := range cells {
		for j, activation := range &rows[i] {
			if activation <= 0 {
				continue
			}
			gradient := whole(common[j] + throughQueries(i, j, scales, queries))
			for dir := range 4 {
				table[field(s, dir)][j] += gradient
			}
		}
	}
}

// field returns one of four 16-bit numbers.
func field(word uint64, dir int) uint16 { return uint16(word >> (16 * dir)) }

func whole(x float32) int32 { return int32(math.RoundToEven(float64(x))) }

// throughQueries returns the gradient that the policies give one channel of a cell.
func throughQueries(cell, at int, scales *CellValues, queries *[Queries]Row) (sum float32) {
	for q := range queries {
		sum += scales[q][cell] * queries[q][at]
	}
	return sum
}

func dotsPortable(out []float32, rows []Row, v *Row) {
	for i := range rows {
		for j := range v {
			out[i] += rows[i][j] * v[j]
		}
	}
}

func combinePortable(out *Row, scales []float32, rows []Row) {
	for i := range rows {
		for j := range out {
			out[j] += scales[i] * rows[i][j]
		}
	}
}

func outerPortable(rows []Row, scales []float32, v *Row) {
	for i := range rows {
		for j := range v {
			rows[i][j] += scales[i] * v[j]
		}
	}
}

// An exponential is a power of two by its bits, times a cubic in the rest of its exponent.
const (
	ExponentBias = 127
	MantissaBits = 23
	// LeastExponent keeps the results and their products from becoming denormal.
	LeastExponent = ExponentBias - 60
)

// Cubic holds the coefficients, the highest first.
var Cubic = [...]float32{0.0773, 0.2276, 0.6951, 1}

func softmaxPortable(logits []float32) (top, sum float32) {
	for _, l := range logits {
		top = max(top, l)
	}
	for i, l := range logits {
		t := max((l-top)*math.Log2E+ExponentBias, LeastExponent)
		whole := int32(t)
		f := t - float32(whole)
		logits[i] = math.Float32frombits(uint32(whole)<<MantissaBits) * (((Cubic[0]*f+Cubic[1])*f+Cubic[2])*f + Cubic[3])
		sum += logits[i]
	}
	return top, sum
}

func drainPortable(rows, from []FixedRow) {
	for i := range rows {
		for j, x := range &from[i] {
			rows[i][j] += x
		}
	}
	clear(from)
}

func sumPartsPortable(sum *HalfRow, parts []HalfRow, indices []int32) {
	for _, i := range indices {
		for j, x := range &parts[i] {
			sum[j] += x
		}
	}
}

func addToPartsPortable(v *HalfRow, parts []HalfRow, indices []int32) {
	for _, i := range indices {
		for j, x := range v {
			parts[i][j] += x
		}
	}
}

func adamPortable(rows, gradient, mean, square []HalfRow, step *AdamStep) {
	for i := range rows {
		x, m, s := &rows[i], &mean[i], &square[i]
		for j, g := range &gradient[i] {
			m[j] += step.MeanShare * (g + step.Tiny - m[j])
			s[j] += step.SquareShare * (g*g + step.Tiny - s[j])
			x[j] -= step.Rate*m[j]/(float32(math.Sqrt(float64(s[j])))+step.Epsilon) + step.Decay*x[j]
		}
	}
}
