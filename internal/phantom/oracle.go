package phantom

import (
	"context"
	"math/big"
	"slices"
)

// An oracle finds the blend of one seat that maximises
//
//	points against the field + penalty · min(guaranteed points, target)
//
// by the double oracle method. A linear program solves that for the plans found
// so far. A best response to its solution is the opponent's next plan, and one to
// its prices is the seat's next plan, until neither changes anything.
//
// Each plan stands for the even mix of its images under the symmetries of the
// field, which makes the program up to 64 times smaller.
type oracle struct {
	*tree
	seat        Seat
	field       []narrow // the opponent's weights; field[0] is their scale
	symmetries  []Symmetry
	own, theirs []candidate
	// Variable 0 is the guarantee and variable 1+i the chance of own[i]. Constraint 0
	// is the target, 1 the sum of the chances and 2+j the points against theirs[j].
	program *tableau
	scratch []narrow
}

// A candidate is a plan with the nodes that each of its images can reach.
type candidate struct {
	plan   Plan
	images [][]int32
}

func newOracle(t *tree, seat Seat, field []narrow, penalty int64, target *big.Rat) *oracle {
	o := &oracle{tree: t, seat: seat, field: field, program: newTableau(), scratch: make([]narrow, len(t.nodes))}
	o.symmetries = slices.DeleteFunc(t.Symmetries(), func(s Symmetry) bool { return !t.keeps(&s, field, 0, 0) })
	o.program.addConstraint(nil, target.Num().Int64())
	o.program.addConstraint(nil, 1)
	gain := toBig(field[0])
	o.program.addVariable(gain.Mul(gain, big.NewInt(penalty)), []int64{target.Denom().Int64(), 0})
	return o
}

// run calls report after each round with the blend's guarantee and its score against the field.
func (o *oracle) run(ctx context.Context, report func(seat Seat, guarantee, score float64)) (Blend, error) {
	for changed := true; changed; {
		changed = o.improve()
		for {
			if ctx.Err() != nil {
				return Blend{}, context.Cause(ctx)
			}
			refuted, guarantee := o.refute()
			if !refuted {
				if report != nil {
					report(o.seat, guarantee, o.score())
				}
				break
			}
			changed = true
		}
	}
	blend := Blend{Seat: o.seat, Symmetries: o.symmetries}
	for i, c := range o.own {
		if chance := o.program.value(1 + i); chance.Sign() > 0 {
			blend.Plans = append(blend.Plans, Share{chance, c.plan})
		}
	}
	slices.SortStableFunc(blend.Plans, func(a, b Share) int { return b.Chance.Cmp(a.Chance) })
	return blend, nil
}

// improve adds the seat's best response to the field and the opponent's plans,
// each counted by its price. It reports whether the program gains by it.
func (o *oracle) improve() bool {
	prices, total := make([]*big.Rat, len(o.theirs)), new(big.Rat).SetUint64(o.field[0][0])
	for j := range prices {
		prices[j] = o.program.price(2 + j)
		total.Add(total, new(big.Rat).Mul(prices[j], big.NewRat(int64(len(o.symmetries)), 1)))
	}
	// A whole multiplier keeps tries that are equally good against the field equal.
	multiplier := fullScale / roundUp(total)
	for i, w := range o.field {
		o.scratch[i][0] = w[0] * multiplier
	}
	for j, c := range o.theirs {
		o.pour(c, roundUp(prices[j].Mul(prices[j], new(big.Rat).SetUint64(multiplier))))
	}
	plan, _ := respond(o.tree, o.seat, o.scratch, o.distinct(o.symmetries))
	c := o.candidate(o.seat, plan)
	// The extra scale makes any plan better than none, so that the chances sum to 1.
	gain := new(big.Int).SetUint64(o.points(c, o.field) + o.field[0][0])
	if !o.program.addVariable(gain, slices.Concat([]int64{0, 1}, o.coefficients(c, o.theirs))) {
		return false
	}
	o.own = append(o.own, c)
	return true
}

// refute adds the opponent's best response to the blend. It reports whether the
// program had promised more, and what the blend does guarantee.
func (o *oracle) refute() (refuted bool, guarantee float64) {
	clear(o.scratch)
	for i, share := range o.shares() {
		o.pour(o.own[i], share)
	}
	plan, conceded := respond(o.tree, o.seat.Other(), o.scratch, o.distinct(o.symmetries))
	guarantee = draw - float64(conceded[0])/float64(o.scratch[0][0])
	c := o.candidate(o.seat.Other(), plan)
	o.theirs = append(o.theirs, c)
	return o.program.addConstraint(slices.Concat([]int64{int64(len(o.symmetries))}, o.coefficients(c, o.own)), 0), guarantee
}

func (o *oracle) shares() []uint64 {
	chances := make([]*big.Rat, len(o.own))
	for i := range chances {
		chances[i] = o.program.value(1 + i)
	}
	shares, _ := commonShares(chances, fullScale/uint64(len(o.symmetries)))
	return shares
}

// score returns the blend's expected result against the field.
func (o *oracle) score() float64 {
	var points float64
	for i, c := range o.own {
		chance, _ := o.program.value(1 + i).Float64()
		points += chance * float64(o.points(c, o.field))
	}
	return points/float64(o.field[0][0]) - draw
}

// coefficients returns minus the seat's points when every image of c meets each of the others.
func (o *oracle) coefficients(c candidate, others []candidate) []int64 {
	clear(o.scratch)
	o.pour(c, 1)
	row := make([]int64, len(others))
	for i, other := range others {
		row[i] = -int64(o.points(other, o.scratch))
	}
	return row
}

// pour adds each image of c to the scratch weights.
func (o *oracle) pour(c candidate, share uint64) {
	if share == 0 {
		return
	}
	for _, image := range c.images {
		for _, index := range image {
			o.scratch[index][0] += share
		}
	}
}

// points returns the seat's points when c, of either side, meets the other side's symmetric weights.
func (o *oracle) points(c candidate, weights []narrow) (points uint64) {
	for _, index := range c.images[0] {
		if n := o.nodes[index]; n.isLeaf() {
			points += weights[index][0] * n.points(o.seat)
		}
	}
	return points
}

func (o *oracle) candidate(seat Seat, plan Plan) candidate {
	c := candidate{plan, make([][]int32, len(o.symmetries))}
	var visit func(s *Symmetry, reached []int32, index int32, h History) []int32
	visit = func(s *Symmetry, reached []int32, index int32, h History) []int32 {
		n := o.nodes[index]
		reached = append(reached, index)
		switch {
		case n.isLeaf():
		case n.turn() == seat:
			cell := o.Try(seat, plan, h)
			for ; n.taken().Has(s[cell]); cell = o.Try(seat, plan, h) {
				h = h.After(cell, false)
			}
			reached = visit(s, reached, n.child(s[cell]), h.After(cell, true))
		default:
			for child := n.children; child < o.end(n); child++ {
				reached = visit(s, reached, child, h)
			}
		}
		return reached
	}
	for i := range o.symmetries {
		c.images[i] = visit(&o.symmetries[i], nil, 0, 0)
	}
	return c
}
