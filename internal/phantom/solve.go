package phantom

import (
	"context"
	"errors"
	"math/big"
)

// A Goal says which of the many safe strategies to find.
type Goal struct {
	// Field holds the opponents to score against, each a policy for both seats.
	// None means uniform tries.
	Field [][2]Policy
	// Risk is how much of each seat's guarantee may be given up. Nil means none.
	Risk *big.Rat
	// Progress, if set, is told a seat's guarantee and score after each round.
	Progress func(seat Seat, guarantee, score float64)
}

// Penalties for falling short of the guarantee, in points against the field. Any
// large enough one gives the exact answer; a small one gets there in fewer rounds.
const (
	firstPenalty  = 64
	penaltyFactor = 16
	lastPenalty   = 1 << 18
)

// Solve returns for each seat the blend that scores most against the field among
// those that guarantee the value of the game less the risk.
//
// The value is not assumed. It is proved by two blends whose exact guarantees sum
// to zero, since neither seat can be sure of more than the other concedes.
func (b *Board) Solve(ctx context.Context, goal Goal) (blends [2]Blend, err error) {
	s := solver{newTree(b), goal}
	blends, values, err := s.equilibrium(ctx)
	if err != nil || len(goal.Field) == 0 && goal.Risk == nil {
		return blends, err
	}
	for seat, value := range values {
		if goal.Risk != nil {
			value.Sub(value, goal.Risk)
		}
		if blends[seat], err = s.exploit(ctx, Seat(seat), value); err != nil {
			break
		}
	}
	return blends, err
}

type solver struct {
	*tree
	goal Goal
}

var errUnconfirmed = errors.New("the solution did not pass the exact check")

// equilibrium returns the equilibrium that scores most against uniform tries, and its guarantees.
func (s solver) equilibrium(ctx context.Context) (blends [2]Blend, values [2]*big.Rat, err error) {
	for penalty := int64(firstPenalty); penalty <= lastPenalty; penalty *= penaltyFactor {
		exact := true
		for _, seat := range []Seat{First, Second} {
			o := newOracle(s.tree, seat, s.field(seat.Other(), nil), penalty, big.NewRat(win, 1))
			if blends[seat], err = o.run(ctx, s.goal.Progress); err != nil {
				return blends, values, err
			}
			j := s.judge(seat, s.Policy(blends[seat]))
			values[seat], exact = j.Guarantee, exact && j.Exact
		}
		if exact && new(big.Rat).Add(values[First], values[Second]).Sign() == 0 {
			return blends, values, nil
		}
	}
	return blends, values, errUnconfirmed
}

// exploit returns the blend that scores most against the field and guarantees at least floor.
func (s solver) exploit(ctx context.Context, seat Seat, floor *big.Rat) (Blend, error) {
	target := new(big.Rat).Add(floor, big.NewRat(draw, 1))
	if target.Sign() < 0 {
		target.SetInt64(loss)
	}
	field := s.field(seat.Other(), s.goal.Field)
	for penalty := int64(firstPenalty); penalty <= lastPenalty; penalty *= penaltyFactor {
		blend, err := newOracle(s.tree, seat, field, penalty, target).run(ctx, s.goal.Progress)
		if err != nil || s.judge(seat, s.Policy(blend)).Guarantee.Cmp(floor) >= 0 {
			return blend, err
		}
	}
	return Blend{}, errUnconfirmed
}

// field returns the summed weights of the opponents in a seat.
func (s solver) field(seat Seat, opponents [][2]Policy) []narrow {
	// Fine enough for nine digits, and coarse enough to leave room for the prices.
	const scale = evenScale << 21
	if len(opponents) == 0 {
		return weigh(s.tree, seat, newTrie(s.Board, nil), narrow{evenScale})
	}
	sum := make([]narrow, len(s.nodes))
	for _, opponent := range opponents {
		for i, w := range weigh(s.tree, seat, newTrie(s.Board, opponent[seat]), narrow{scale / uint64(len(opponents))}) {
			add(&sum[i], &w)
		}
	}
	return sum
}
