package prove

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// This file guesses which moves are good and how much work each will take.
// A bad guess costs time and nothing else.

// A style is the tuned numbers of one kind of search.
type style struct {
	// decay is a window's worth relative to one that lacks a stone fewer.
	decay float32
	// counter is the worth of the defender's windows relative to the attacker's, when attacking and when defending.
	counter [2]float32
	// perRank is the effort that each place down the ranking adds, when attacking and when defending.
	perRank [2]float32
	// stubbornness is how many times dearer than the runner-up a move may get
	// before the search turns from it, when attacking and when defending.
	stubbornness [2]float32
	// growth is the rate at which a disproof grows with the attacker's potential.
	growth float32
	// four and quiet scale the proof of an attacking move that makes a four, or not even a three.
	four, quiet float32
	// counterFour scales the proof after a defending move that makes a four.
	counterFour              float32
	gapA, gapD, shrink, base float32
	follow, answer           [2]float32
	near, weak               float32
}

var (
	fullStyle   = style{0.6, [2]float32{0.6, 0.6}, [2]float32{0.5, 4}, [2]float32{4, 2}, 6, 1, 1, 1, 0, 0, 0, 1, [2]float32{}, [2]float32{}, 0, 1}
	threatStyle = style{0.5, [2]float32{0.3, 0.3}, [2]float32{0.5, 1}, [2]float32{2, 2}, 0, 1, 1, 1, 0, 0, 0, 1, [2]float32{}, [2]float32{}, 0, 1}
)

func (q question) style() *style {
	if q.threats == AnyMoves {
		return &fullStyle
	}
	return &threatStyle
}

// role indexes a style's pairs.
func (q question) role(mover side) side { return mover ^ q.attacker }

// rank sorts the moves, best first, and gives each its first value.
func (w *worker) rank(moves []child, mover side) {
	st, role := w.style(), w.role(mover)
	if len(moves) > 1 {
		plan, last := w.context()
		for i := range moves {
			c := moves[i].cell
			moves[i].score = w.worth(c, w.attacker, st.decay) + st.counter[role]*w.worth(c, w.attacker.other(), st.decay)
			if plan != noCell && w.followUps[mover][plan] == c {
				moves[i].score *= 1 + st.follow[role]
			}
			if last != noCell && w.answers[mover][last] == c {
				moves[i].score *= 1 + st.answer[role]
			}
			if plan != noCell && role == 0 && st.near > 0 && w.linked(plan, c, mover) {
				moves[i].score *= 1 + st.near
			}
		}
		slices.SortFunc(moves, func(a, b child) int {
			if a.score != b.score {
				return cmp.Compare(b.score, a.score)
			}
			return int(a.cell - b.cell)
		})
	}
	typical := value{proof: st.base, disproof: 1}
	if st.growth > 0 {
		const largest = 40 // keeps the estimate far below vast
		pot := w.potential(w.attacker)
		typical.disproof = float32(math.Exp(float64(min(st.growth*pot, largest))))
		typical.proof *= float32(math.Exp(float64(-min(st.shrink*pot, largest))))
	}
	for i := range moves {
		c, later := &moves[i], 1+st.perRank[role]*float32(i)
		c.value = typical
		four := w.countThrough(c.cell, mover, 2) > 0
		gap := moves[0].score - c.score
		if mover == w.attacker {
			c.proof *= later * (1 + st.gapA*gap)
			if four {
				c.proof *= st.four
			} else if threes := w.countThrough(c.cell, mover, 3); threes == 0 {
				c.proof *= st.quiet
			} else if threes == 1 {
				c.proof *= st.weak
			}
		} else {
			c.disproof *= later * (1 + st.gapD*gap)
			if four {
				c.proof *= st.counterFour
			}
		}
	}
}

// worth sums the worth of the live windows of s through c.
func (p *position) worth(c cell, s side, decay float32) float32 {
	sum := float32(0)
	for _, t := range p.through[c] {
		live, worth := p.live[2*t.word+int(s)]&t.mask, float32(1)
		for _, set := range p.lack[s][t.word*p.levels+1:][:p.K] {
			sum += worth * float32(bits.OnesCount64(set&live))
			worth *= decay
		}
	}
	return sum
}

// potential returns the sum of 2^-lack over the live windows of s.
func (p *position) potential(s side) float32 {
	sum := float32(0)
	for word := range p.words {
		worth := float32(1)
		for n := 1; n <= p.K; n++ {
			worth /= 2
			sum += worth * float32(bits.OnesCount64(p.lackingWord(s, n, word)))
		}
	}
	return sum
}

// linked reports whether a live window of s holds both cells.
func (p *position) linked(a, b cell, s side) bool {
	for _, t := range p.through[a] {
		for _, u := range p.through[b] {
			if t.word == u.word && t.mask&u.mask&p.live[2*t.word+int(s)] != 0 {
				return true
			}
		}
	}
	return false
}

// context returns the mover's last move that was not forced, and the opponent's last move.
func (w *worker) context() (plan, last cell) {
	plan, last = noCell, noCell
	if w.depth > 0 {
		last = w.frames[w.depth-1].played
	}
	for d := w.depth - 2; d >= 0 && plan == noCell; d -= 2 {
		if len(w.frames[d].children) > 1 {
			plan = w.frames[d].played
		}
	}
	return plan, last
}

// learn notes a move that got the mover its way, to try it early in like positions.
func (w *worker) learn(c cell, mover side) {
	plan, last := w.context()
	if plan != noCell {
		w.followUps[mover][plan] = c
	}
	if last != noCell {
		w.answers[mover][last] = c
	}
}
