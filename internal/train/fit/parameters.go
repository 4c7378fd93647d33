package fit

import (
	"math"
	"math/rand/v2"

	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
	"inarow.example/inarow/internal/train/vec"
)

// What is fitted is not the model itself, but its difference from the network that
// the fit starts from. That of a shape's embedding is factorised: a sum of parts
// that it shares with similar shapes and one of its own, so that a rare shape
// moves with its relatives. In the same way a diagonal adds parts to the straight
// line's, and the renju heads to the plain one. Weight decay pulls the private
// parts towards zero.

const classPairs = int(pattern.Classes) * int(pattern.Classes)

// Where each kind of part starts among a block's parts.
const (
	commonPart         = 0
	ownClassParts      = commonPart + 1
	foeClassParts      = ownClassParts + int(pattern.Classes)
	classPairParts     = foeClassParts + int(pattern.Classes)
	halfParts          = classPairParts + classPairs
	diagonalClassParts = halfParts + max(pattern.Arms, 2*pattern.Profiles)
	privateParts       = diagonalClassParts + classPairs // one for each row of the embeddings
)

// A factorisation says how one row of the embeddings is made.
type factorisation struct {
	parts []int32
	// swapped is the row that has the colours exchanged. Its second half equals this row's first.
	swapped int
	bare    bool
}

// traits are what a line has in common with others.
type traits struct {
	own, foe pattern.Class
	halves   [2]int // the arms of a shape, or the two profiles
	bare     bool
}

func traitsOf(a nnue.Architecture, line int) traits {
	if a.Profiles {
		own, foe := pattern.ProfilePair(line).Of(pattern.Black), pattern.ProfilePair(line).Of(pattern.White)
		return traits{own.Class(), foe.Class(), [2]int{int(own), pattern.Profiles + int(foe)}, line == 0}
	}
	s := pattern.Shape(line)
	return traits{s.Class(pattern.Black), s.Class(pattern.White), [2]int{line / pattern.Arms, line % pattern.Arms}, s.Bare()}
}

func factorisations(a nnue.Architecture) []factorisation {
	in := a.Input()
	all := make([]factorisation, a.Tables()*in.Rows())
	for line := range in.Lines() {
		row, t := in.Row(line), traitsOf(a, line)
		pair := int(t.own)*int(pattern.Classes) + int(t.foe)
		parts := []int{
			commonPart, ownClassParts + int(t.own), foeClassParts + int(t.foe), classPairParts + pair,
			halfParts + t.halves[0], halfParts + t.halves[1], privateParts + row,
		}
		for table := range a.Tables() {
			start := table * in.Rows()
			if table > 0 {
				parts = append(parts, diagonalClassParts+pair, privateParts+start+row)
			}
			f := factorisation{swapped: start + in.Row(in.Swapped(line)), bare: t.bare}
			for _, part := range parts {
				f.parts = append(f.parts, int32(part))
			}
			all[start+row] = f
		}
	}
	return all
}

// parameters are the numbers that are fitted, or a statistic of each.
type parameters struct {
	parts [][]vec.HalfRow // by block
	heads heads
}

func newParameters(a nnue.Architecture) *parameters {
	p := &parameters{heads: newHeads(a.Blocks())}
	for range a.Blocks() {
		p.parts = append(p.parts, make([]vec.HalfRow, privateParts+a.Tables()*a.Input().Rows()))
	}
	return p
}

// randomise breaks the symmetry of what the starting network, with so many blocks,
// does not have. New blocks beside old ones start without effect on the outputs.
func (p *parameters) randomise(m *model, oldBlocks int, random *rand.Rand) {
	const firstGate = 0.3
	fill := func(row []float32, spread float64) {
		for i := range row {
			row[i] = float32(spread * random.NormFloat64())
		}
	}
	h := p.heads[nnue.PlainHead]
	for block := oldBlocks; block < len(p.parts); block++ {
		for i := ownClassParts; i < classPairParts; i++ {
			fill(p.parts[block][i][:], 0.3)
		}
		for i := m.cellChannels(); i < half; i++ {
			p.parts[block][commonPart][i] = firstGate
		}
		for i := 0; i < half && oldBlocks == 0; i++ {
			fill(h.first(block)[i][:], 1/math.Sqrt(float64(nnue.Width*len(p.parts))))
			fill(h.query(block, bestMove)[i][:], 0.5/math.Sqrt(half))
			fill(h.second()[i][:half], 1/math.Sqrt(half))
		}
	}
	if oldBlocks == 0 {
		fill(h.values()[lambdaValue][:half], 0.05)
	}
}

// build sets m to start plus the parameters.
func (p *parameters) build(m, start *model, rows []factorisation) {
	for block, table := range m.embeddings {
		for i := range rows {
			sum := halfOf(&table[i], nnue.Mover)
			*sum = *halfOf(&start.embeddings[block][i], nnue.Mover)
			vec.SumParts(sum, p.parts[block], rows[i].parts)
			if rows[i].bare {
				// A cell that sees no stone must stay silent.
				for j := range m.cellChannels() {
					sum[j] = min(sum[j], 0)
				}
			}
			*halfOf(&table[rows[i].swapped], nnue.Opponent) = *sum
		}
	}
	for block := range m.embeddings {
		// So must a line that holds no such cell.
		bias, from := p.heads[nnue.PlainHead].lineBias(block), start.heads[nnue.PlainHead].lineBias(block)
		for i := range bias {
			bias[i] = min(bias[i], -from[i])
		}
	}
	for kind, h := range m.heads {
		copy(h, start.heads[kind])
		h.add(p.heads[nnue.PlainHead])
		if kind != nnue.PlainHead {
			h.add(p.heads[kind])
		}
	}
}

// collect is the gradient of build at m. It sets p's parts from the gradient of
// the embeddings, and completes its heads, which hold the gradient of m's.
func (p *parameters) collect(embeddings [][]vec.FixedRow, m *model, rows []factorisation) {
	sum := new(vec.HalfRow)
	for block, table := range embeddings {
		clear(p.parts[block])
		for i := range rows {
			own, other := (*[half]int32)(table[i][:]), (*[half]int32)(table[rows[i].swapped][half:])
			if *own == [half]int32{} && *other == [half]int32{} {
				continue
			}
			for j := range sum {
				sum[j] = (float32(own[j]) + float32(other[j])) / gradientUnit
			}
			if rows[i].bare {
				for j, x := range m.embeddings[block][i][:m.cellChannels()] {
					if x == 0 {
						sum[j] = max(sum[j], 0) // at the bound, only the way back is open
					}
				}
			}
			vec.AddToParts(sum, p.parts[block], rows[i].parts)
		}
	}
	for _, h := range p.heads[nnue.PlainHead+1:] {
		p.heads[nnue.PlainHead].add(h)
	}
}
