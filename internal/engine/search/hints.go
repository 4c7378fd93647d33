package search

import (
	"math"

	"inarow.example/inarow/internal/engine/eval"
)

// hints are what the table keeps of the network's view of a position, besides the evaluation.
// They steer only the pruning. Zero means that there are none.
//
//	11         8      4      0
//	| doubt    | rise | fall |
type hints uint16

const (
	hintBits  = 3 * eval.SwingBits
	hintMask  = 1<<eval.SwingBits - 1
	doubtStep = eval.Nat / 4
)

func newHints(u eval.Uncertainty) hints { return hints(u.Fall) | hints(u.Rise)<<eval.SwingBits }

func (h hints) fall() Value { return Value(eval.Swing(h & hintMask).Score()) }
func (h hints) rise() Value { return Value(eval.Swing(h >> eval.SwingBits & hintMask).Score()) }

// doubt is as in movePicker.
func (h hints) doubt() int32 { return int32(h>>(2*eval.SwingBits)) * doubtStep }

func (h hints) withDoubt(doubt int32) hints {
	return h&(1<<(2*eval.SwingBits)-1) | hints(min((doubt+doubtStep/2)/doubtStep, hintMask))<<(2*eval.SwingBits)
}

// usual are the hints of an ordinary position. The margins are given for those.
var (
	usual                = newHints(eval.Uncertainty{Fall: eval.UsualFall, Rise: eval.UsualRise})
	usualFall, usualRise = usual.fall(), usual.rise()
	usualLogSwing        = roughLog(float32(usualFall + usualRise))
)

// sharpness returns the logarithm of how many times as uncertain as usual the position is, in units of Nat.
func (h hints) sharpness() int32 { return roughLog(float32(h.fall()+h.rise())) - usualLogSwing }

// The bits of a float32 are nearly a linear function of its logarithm (Schraudolph 1999).
// That is right to 6%, and the same on every processor.
const (
	bitsOfOne = 127 << 23
	// bitsPerUnit is 2²³ / ln 2 / Nat.
	bitsPerUnit = 189097
	// largestLog keeps the sum over a whole board finite.
	largestLog = 64 * eval.Nat
)

// roughExp takes a logarithm in units of Nat.
func roughExp(x int32) float32 {
	return math.Float32frombits(uint32(min(max(x, -largestLog), largestLog)*bitsPerUnit + bitsOfOne))
}

func roughLog(x float32) int32 { return (int32(math.Float32bits(x)) - bitsOfOne) / bitsPerUnit }
