package pattern

import (
	"testing"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/gametest"
)

// The table computes only one of two mirror images.
func TestTheClassTableEqualsClassifyingEachLine(t *testing.T) {
	for _, rule := range []game.Rule{game.Standard, game.Renju, game.Caro, game.CaroOverline} {
		rules := gametest.Square(15, 5, rule)
		table := classTableFor(rules)
		for shape := range Shape(Shapes) {
			for rim := range 16 {
				l := shape.bitLine()
				l.setDigit(margin-tableReach, rim>>2)
				l.setDigit(margin+tableReach, rim&3)
				for _, s := range []Side{Black, White} {
					want := lineRuleOf(rules, s).classify(l.stones[s], l.stones[s.Other()], l.free, margin)
					if got := Class(table[rim<<shapeBits|int(shape)] >> (4 * s) & 15); got != want {
						t.Fatalf("%v, shape %d, rim %d, side %d: class %d, want %d", rule, shape, rim, s, got, want)
					}
				}
			}
		}
	}
}
