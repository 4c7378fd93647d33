package phantom

import "math/big"

// A Blend is one seat's strategy in the form that a person can play: before the
// game, draw a plan by its chance and one of the symmetries evenly, then follow
// the plan on the board so turned.
type Blend struct {
	Seat       Seat       `json:"seat"`
	Plans      []Share    `json:"plans"`
	Symmetries []Symmetry `json:"-"`
}

// A Share is a plan and the probability of drawing it.
type Share struct {
	Chance *big.Rat `json:"chance"`
	Plan   Plan     `json:"tries"`
}

// Pure returns the blend that always plays one plan as it stands.
func (b *Board) Pure(seat Seat, p Plan) Blend {
	return Blend{seat, []Share{{big.NewRat(1, 1), p}}, b.Symmetries()[:1]}
}

// Policy returns the policy that plays as the blend does.
func (b *Board) Policy(blend Blend) Policy {
	var chances []*big.Rat
	for _, share := range blend.Plans {
		chances = append(chances, share.Chance)
	}
	shares, exact := commonShares(chances, fullScale/uint64(len(blend.Symmetries)))
	policy := Policy{}
	for i, share := range blend.Plans {
		b.Walk(blend.Seat, share.Plan, 0, func(h History, cell int) {
			for _, s := range blend.Symmetries {
				image := s.history(h)
				if policy[image] == nil {
					policy[image] = &Mix{Rounded: !exact}
				}
				policy[image].Shares[s[cell]] += shares[i]
				policy[image].Total += shares[i]
			}
		})
	}
	return policy
}

// commonShares returns the chances as numerators over a common denominator. If
// that would exceed limit, it rounds them up over limit instead.
func commonShares(chances []*big.Rat, limit uint64) (shares []uint64, exact bool) {
	scale := big.NewRat(1, 1)
	for _, chance := range chances {
		scale.Mul(scale, new(big.Rat).SetInt(new(big.Rat).Mul(scale, chance).Denom()))
	}
	if exact = scale.Cmp(new(big.Rat).SetUint64(limit)) <= 0; !exact {
		scale.SetUint64(limit)
	}
	for _, chance := range chances {
		shares = append(shares, roundUp(new(big.Rat).Mul(scale, chance)))
	}
	return shares, exact
}

func roundUp(r *big.Rat) uint64 {
	whole := new(big.Int).Quo(r.Num(), r.Denom()).Uint64()
	if !r.IsInt() {
		whole++
	}
	return whole
}
