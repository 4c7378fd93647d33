package duel

// A pairing is looked for only up to this weight of the attacker's windows, and for so many steps.
const mostPairingWeight, pairingSteps = 24, 16

var pairingWeights = weights{4, 2, 1}

// pairing returns the cells of disjoint pairs, one of which lies in each of the
// attacker's windows. It may miss a pairing, but one that it finds is real.
func (b *board) pairing(p *position) (cells set, found bool) {
	if pairingWeights.of(p, p.attacks) > mostPairingWeight {
		return 0, false
	}
	steps := pairingSteps
	left, found := b.pair(p.attacks, p.empty, &steps)
	return p.empty &^ left, found
}

// pair starts with the window that has the fewest free cells, and returns the cells that stay free.
func (b *board) pair(windows, free set, steps *int) (left set, found bool) {
	if windows == 0 {
		return free, true
	}
	*steps--
	if *steps < 0 {
		return 0, false
	}
	tightest := size * size
	for s := windows; s != 0; s &= s - 1 {
		tightest = min(tightest, count(b.gaps[first(s)]&free)*size+first(s))
	}
	// The best pair covers many windows, and takes cells from few others.
	const coverWeight = 4
	var choices [mostGaps * (mostGaps - 1) / 2]struct{ merit, a, b int8 }
	n := 0
	for s := b.gaps[tightest&(size-1)] & free; s != 0; s &= s - 1 {
		for t := s & (s - 1); t != 0; t &= t - 1 {
			x, y := b.through[first(s)]&windows, b.through[first(t)]&windows
			choices[n].merit, choices[n].a, choices[n].b = int8(coverWeight*count(x&y)-count(x^y)), int8(first(s)), int8(first(t))
			for i := n; i > 0 && choices[i].merit > choices[i-1].merit; i-- {
				choices[i], choices[i-1] = choices[i-1], choices[i]
			}
			n++
		}
	}
	for _, c := range choices[:n] {
		if left, found = b.pair(windows&^(b.through[c.a]&b.through[c.b]), free&^(1<<c.a|1<<c.b), steps); found {
			return left, true
		}
	}
	return 0, false
}
