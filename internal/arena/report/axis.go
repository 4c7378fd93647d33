package report

import (
	"fmt"
	"math"

	"inarow.example/inarow/internal/arena/standings"
)

// An axis is the scale of the plot of scores.
type axis struct {
	low, high float64
	Ticks     []float64
}

// newAxis spans all the intervals with at most seven round ticks.
func newAxis(table *standings.Table) axis {
	low, high := 0.5, 0.5
	for _, row := range table.Rows {
		low, high = min(low, row.Low), max(high, row.High)
	}
	for _, step := range []float64{0.01, 0.02, 0.05, 0.1} {
		if first, last := math.Floor(low/step), math.Ceil(high/step); last-first <= 6 {
			return axisOf(first, max(last, first+1), step)
		}
	}
	const coarsest = 0.25
	return axisOf(math.Floor(low/coarsest), math.Ceil(high/coarsest), coarsest)
}

func axisOf(first, last, step float64) axis {
	a := axis{low: first * step, high: last * step}
	for i := first; i <= last; i++ {
		a.Ticks = append(a.Ticks, i*step)
	}
	return a
}

// At returns where a score lies in the plot's width.
func (a axis) At(score float64) string {
	const margin = 7 // percent, for the outer labels
	return fmt.Sprintf("%.2f%%", margin+(100-2*margin)*(score-a.low)/(a.high-a.low))
}
