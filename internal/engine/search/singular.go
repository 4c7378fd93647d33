package search

import (
	"inarow.example/inarow/internal/engine/eval"
	"inarow.example/inarow/internal/engine/pattern"
)

// Singular extension (Anantharaman, Campbell and Hsu 1990) and multi-cut (Björnsson and
// Marsland 2001). One shallow search of the rivals of the table's move serves both.

// testsRivals reports whether the node is deep, and the entry says enough about its move.
func (w *worker) testsRivals(n *node, entry ttEntry) bool {
	return n.depth >= w.margins.SingularDepth && !n.exhaustive && !n.beta.decisive() &&
		entry.move() != pattern.NoPoint && entry.bound()&lower != 0 && !entry.value().decisive() &&
		entry.depth()+singularSlack >= n.depth
}

// multiCut marks the node as singular if no rival comes near the value of the table's move.
// If one does, and so both beat beta, it returns a value for the node.
func (w *worker) multiCut(n *node, entry ttEntry) (Value, bool) {
	m := &w.margins
	near := max(entry.value()-m.SingularBase-n.perPlyLeft(m.SingularPerPly), -eval.Max)
	rivals := *n
	rivals.alpha, rivals.beta, rivals.depth = near-1, near, n.depth*m.SingularShare/16
	rivals.pv, rivals.rivalsOnly = false, true
	best, _ := w.searchMoves(rivals, entry.move())
	n.singular = best < near
	return near, !n.singular && !n.pv && near >= n.beta
}
