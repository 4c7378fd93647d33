package phantom

import "math/big"

// evenScale is 9!, which every run of uniform choices among the free cells divides.
const evenScale = 362_880

// A trie holds the listed histories that a policy can reach, and those on the
// way to them. Everything beyond it is uniform. Branch 0 is the empty history.
type trie struct {
	branches []branch
	edges    []edge
}

// A branch is a history.
type branch struct {
	total      uint64
	first, end int32 // its edges
	rounded    bool
}

// An edge is a try with probability share/total. It leads to one branch if it is
// placed and to another if it is refused, or out of the trie where that is 0.
type edge struct {
	share           uint64
	placed, refused int32
	cell            uint8
}

func newTrie(b *Board, p Policy) *trie {
	onTheWay := map[History]bool{}
	for h := range p {
		for h = h.Parent(); p[h] == nil && !onTheWay[h]; h = h.Parent() {
			onTheWay[h] = true
		}
	}
	t := new(trie)
	var grow func(h History) int32
	grow = func(h History) int32 {
		if h != 0 && p[h] == nil && !onTheWay[h] {
			return 0
		}
		mix, index, first := b.Mix(p, h), len(t.branches), int32(len(t.edges))
		for cell := range mix.Cells().All() {
			t.edges = append(t.edges, edge{share: mix.Shares[cell], cell: uint8(cell)})
		}
		end := int32(len(t.edges))
		t.branches = append(t.branches, branch{mix.Total, first, end, mix.Rounded})
		for i := first; i < end; i++ {
			cell := int(t.edges[i].cell)
			placed, refused := grow(h.After(cell, true)), grow(h.After(cell, false))
			t.edges[i].placed, t.edges[i].refused = placed, refused
		}
		return int32(index)
	}
	grow(0)
	return t
}

// scale returns a scale at which all weights are whole numbers. It is nil if
// a mix is rounded or the scale would be longer than maxBits.
func (t *trie) scale(maxBits int) *big.Int {
	// reach[d] is the scaled probability of the first d tries of the history being
	// visited. When a try does not divide evenly, the whole path is scaled up.
	var reach [MaxCells + 1]big.Int
	var share, total, product, rest, factor big.Int
	var visit func(b branch, depth int) bool
	visit = func(b branch, depth int) bool {
		for _, e := range t.edges[b.first:b.end] {
			product.Mul(&reach[depth], share.SetUint64(e.share))
			reach[depth+1].QuoRem(&product, total.SetUint64(b.total), &rest)
			if rest.Sign() != 0 {
				factor.Quo(&total, factor.GCD(nil, nil, &total, &rest))
				for d := range depth + 1 {
					reach[d].Mul(&reach[d], &factor)
				}
				reach[depth+1].Quo(product.Mul(&product, &factor), &total)
			}
			if b.rounded || reach[0].BitLen() > maxBits ||
				e.placed != 0 && !visit(t.branches[e.placed], depth+1) ||
				e.refused != 0 && !visit(t.branches[e.refused], depth+1) {
				return false
			}
		}
		return true
	}
	reach[0].SetInt64(1)
	if !visit(t.branches[0], 0) {
		return nil
	}
	if scale := new(big.Int).Mul(&reach[0], big.NewInt(evenScale)); scale.BitLen() <= maxBits {
		return scale
	}
	return nil
}

// weigh returns the weight that seat's policy gives each node of the tree.
func weigh[W weight](t *tree, seat Seat, policy *trie, scale W) []W {
	w := weigher[W]{tree: t, seat: seat, policy: policy, reach: make([]W, len(policy.edges)), weights: make([]W, len(t.nodes))}
	w.spread(0, scale)
	w.weights[0] = scale
	w.visit(0, &cohort[W]{branches: []int32{0}})
	return w.weights
}

// A cohort is the histories that fit one node: branches of the trie, and the
// summed weight of those that have left it.
type cohort[W weight] struct {
	branches []int32
	uniform  W
}

type weigher[W weight] struct {
	*tree
	seat    Seat
	policy  *trie
	reach   []W // by edge: the weight of making that try, whatever its answer
	weights []W
	next    [MaxCells][MaxCells]cohort[W] // by stones on the board, and by the cell placed
}

// spread fills in reach below a branch.
func (w *weigher[W]) spread(index int32, reach W) {
	b := w.policy.branches[index]
	for i := b.first; i < b.end; i++ {
		e := w.policy.edges[i]
		w.reach[i] = part(reach, e.share, b.total)
		for _, next := range [...]int32{e.placed, e.refused} {
			if next != 0 {
				w.spread(next, w.reach[i])
			}
		}
	}
}

// visit weighs the nodes below one that has been weighed.
func (w *weigher[W]) visit(index int32, fitting *cohort[W]) {
	var zero W
	n := w.nodes[index]
	if n.isLeaf() || w.weights[index] == zero {
		return
	}
	if n.turn() != w.seat {
		for child := n.children; child < w.end(n); child++ {
			w.weights[child] = w.weights[index]
			w.visit(child, fitting)
		}
		return
	}
	free, next, uniform := w.cells&^n.taken(), &w.next[n.taken().Len()], fitting.uniform
	for cell := range free.All() {
		next[cell] = cohort[W]{branches: next[cell].branches[:0]}
	}
	for _, b := range fitting.branches {
		w.try(n, b, next, &uniform)
	}
	// Trying uniformly until a try is placed chooses uniformly among the free cells.
	uniform = part(uniform, 1, uint64(free.Len()))
	for cell := range free.All() {
		add(&next[cell].uniform, &uniform)
		add(&w.weights[n.child(cell)], &uniform)
		w.visit(n.child(cell), &next[cell])
	}
}

// try follows one history through its refusals at n until it places a stone.
func (w *weigher[W]) try(n node, index int32, next *[MaxCells]cohort[W], uniform *W) {
	b := &w.policy.branches[index]
	for i := b.first; i < b.end; i++ {
		e := &w.policy.edges[i]
		switch cell := int(e.cell); {
		case !n.taken().Has(cell):
			add(&w.weights[n.child(cell)], &w.reach[i])
			if e.placed != 0 {
				next[cell].branches = append(next[cell].branches, e.placed)
			} else {
				add(&next[cell].uniform, &w.reach[i])
			}
		case e.refused != 0:
			w.try(n, e.refused, next, uniform)
		default:
			add(uniform, &w.reach[i])
		}
	}
}
