package search

import "testing"

func TestALaterMoveMustBeLikelier(t *testing.T) {
	w := &worker{margins: Margins{MovesBase: 1000, GapBase: 200, GapPerLateness: 100, PVGapRelief: 50}}
	for _, c := range []struct {
		pv           bool
		count        int
		kept, pruned int32
	}{
		{false, 1, 259, 279}, // 200 + 100·ln 2
		{false, 3, 200, 201},
		{false, 7, 121, 141}, // 200 − 100·ln 2
		{true, 1, 250, 251},
		{true, 7, 250, 251},
	} {
		n := &node{depth: 2 * onePly, pv: c.pv}
		if w.prunesLateMove(n, c.count, c.kept) || !w.prunesLateMove(n, c.count, c.pruned) {
			t.Errorf("%+v: the widest gap is not between these", c)
		}
	}
}
