package duel

// This file orders the moves. A bad order costs time and nothing else.

// weights are those of a window that lacks two stones, three, and more.
type weights struct{ two, three, more int }

func (w weights) of(p *position, windows set) int {
	near := windows & p.lack[1] &^ p.lack[2]
	return w.two*count(near&^p.lack[0]) + w.three*count(near&p.lack[0]) + w.more*count(windows&p.lack[2])
}

// The attacker looks at its own windows, and the defender at those of both. BenchmarkDraw gives the nodes that these lead to.
var attackWeights, blockWeights, counterWeights = weights{16, 9, 5}, weights{20, 9, 5}, weights{8, 12, 4}

// What making a four adds to a move's score.
const attackFourBonus, counterFourBonus = 20, 60

// scores rank the cells as moves.
type scores [size]int16

func (s *scores) add(cells set, bonus int) {
	for ; cells != 0; cells &= cells - 1 {
		s[first(cells)] += int16(bonus)
	}
}

// weigh adds to each move the weight of the live windows through it.
func (s *scores) weigh(b *board, p *position, moves, live set, w weights) {
	for ; moves != 0; moves &= moves - 1 {
		s[first(moves)] += int16(w.of(p, b.through[first(moves)]&live))
	}
}

// best returns the cell with the highest score. There must be one.
func (s *scores) best(among set) int {
	top := 0
	for ; among != 0; among &= among - 1 {
		top = max(top, int(s[first(among)])*size+size-1-first(among))
	}
	return size - 1 - top%size
}
