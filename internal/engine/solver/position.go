package solver

import (
	"iter"
	"math/bits"
	"slices"

	"inarow.example/inarow/game"
)

// A side is a player, or the content of a cell.
type side uint8

const (
	black side = iota
	white
	nobody
)

func (s side) other() side { return s ^ 1 }

func (s side) color() game.Color { return [...]game.Color{game.Black, game.White, game.Empty}[s] }

func sideOf(c game.Color) side {
	return [...]side{game.Empty: nobody, game.Black: black, game.White: white}[c]
}

// A position tracks, for each side, which windows are live and how many stones
// each one lacks. A window that has died never revives, under any rule.
//
// The names of five in a row serve for every k: a four is a live window that
// lacks one stone, and a three one that lacks two.
type position struct {
	*layout
	stones []side
	empty  int
	// live[2·word+side] is one word of the set of side's live windows.
	live []uint64
	// lack[side][levels·word+n] is one word of the set of windows, live or not,
	// that hold all but n of their cells in side's stones.
	lack   [2][]uint64
	levels int
	trail  []savedWord // what remove must restore in live
	marks  []int       // the trail's length before each stone
}

type savedWord struct {
	index int
	bits  uint64
}

func newPosition(l *layout, b *game.Board) *position {
	const queried = 3 // lacks up to this are asked for whatever k is
	p := &position{layout: l, empty: l.cells, levels: max(l.K, queried) + 1}
	p.stones = slices.Repeat([]side{nobody}, l.cells)
	p.live = make([]uint64, 2*l.words)
	for s := range nobody {
		p.lack[s] = make([]uint64, l.words*p.levels)
		for w := range l.windows {
			p.live[w/64*2+int(s)] |= 1 << (w % 64)
			p.lack[s][w/64*p.levels+l.K] |= 1 << (w % 64)
		}
	}
	for s := range nobody {
		for _, c := range b.Cells(s.color()) {
			p.place(l.cell(c), s)
		}
	}
	return p
}

// place puts a stone on an empty cell.
func (p *position) place(c cell, s side) {
	p.stones[c] = s
	p.empty--
	p.marks = append(p.marks, len(p.trail))
	for _, t := range p.through[c] {
		p.kill(s.other(), t)
		lack := p.lack[s][t.word*p.levels:][:p.levels]
		var moved uint64
		for n := len(lack) - 1; n >= 0; n-- {
			lack[n], moved = lack[n]&^t.mask|moved, lack[n]&t.mask
		}
	}
	if p.Rule == game.Freestyle {
		return
	}
	for _, w := range p.beside[c] {
		bit := windowBits{w / 64, 1 << (w % 64)}
		if p.exact[s] {
			p.kill(s, bit)
		}
		if p.encloses(c, s, w) {
			p.kill(s.other(), bit)
		}
	}
}

// remove takes back the stone on c, which must be the last one placed.
func (p *position) remove(c cell) {
	s := p.stones[c]
	p.stones[c] = nobody
	p.empty++
	for _, t := range p.through[c] {
		lack := p.lack[s][t.word*p.levels:][:p.levels]
		var moved uint64
		for n := range lack {
			lack[n], moved = lack[n]&^t.mask|moved, lack[n]&t.mask
		}
	}
	mark := p.marks[len(p.marks)-1]
	for i := len(p.trail) - 1; i >= mark; i-- {
		p.live[p.trail[i].index] = p.trail[i].bits
	}
	p.trail, p.marks = p.trail[:mark], p.marks[:len(p.marks)-1]
}

func (p *position) kill(s side, windows windowBits) {
	i := 2*windows.word + int(s)
	p.trail = append(p.trail, savedWord{i, p.live[i]})
	p.live[i] &^= windows.mask
}

// encloses reports whether a stone of s on c spoils the other side's window w from outside.
func (p *position) encloses(c cell, s side, w int) bool {
	if !p.enclosable {
		return false
	}
	a, b := p.windows[w].flanks[0], p.windows[w].flanks[1]
	return a == c && b != noCell && p.stones[b] == s || b == c && a != noCell && p.stones[a] == s
}

func (p *position) isLive(window int, s side) bool {
	return p.live[window/64*2+int(s)]>>(window%64)&1 != 0
}

// lackingWord returns one word of the set of live windows of s that lack n stones.
func (p *position) lackingWord(s side, n, word int) uint64 {
	return p.lack[s][word*p.levels+n] & p.live[2*word+int(s)]
}

// lacking yields the live windows of s that lack n stones.
func (p *position) lacking(s side, n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for word := range p.words {
			for set := p.lackingWord(s, n, word); set != 0; set &= set - 1 {
				if !yield(64*word + bits.TrailingZeros64(set)) {
					return
				}
			}
		}
	}
}

// gaps yields the empty cells of a window.
func (p *position) gaps(w int) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		c, step := p.windows[w].first, p.windows[w].step
		for range p.K {
			if p.stones[c] == nobody && !yield(c) {
				return
			}
			c += step
		}
	}
}

// gap returns the first empty cell of a window.
func (p *position) gap(w int) cell {
	for c := range p.gaps(w) {
		return c
	}
	return noCell
}

// markGaps marks the empty cells of the live windows of s that lack n stones.
func (p *position) markGaps(marks []bool, s side, n int) {
	for w := range p.lacking(s, n) {
		for c := range p.gaps(w) {
			marks[c] = true
		}
	}
}

// countThrough counts the live windows of s through c that lack n stones.
func (p *position) countThrough(c cell, s side, n int) int {
	count := 0
	for _, t := range p.through[c] {
		count += bits.OnesCount64(p.lackingWord(s, n, t.word) & t.mask)
	}
	return count
}

// winningCell returns a cell on which s wins at once, or noCell.
func (p *position) winningCell(s side) cell {
	for w := range p.lacking(s, 1) {
		return p.gap(w)
	}
	return noCell
}

// blocks returns the cells on which the other side stops every four of s, of
// which there must be one. Only caro can offer more than one block.
func (p *position) blocks(s side) (cells [2]cell, count int) {
	for w := range p.lacking(s, 1) {
		if c := p.gap(w); p.stopsFours(c, s) {
			cells[0], count = c, 1
		}
		for _, c := range p.windows[w].flanks {
			if p.enclosable && c != noCell && p.stones[c] == nobody && p.stopsFours(c, s) {
				cells[count] = c
				count++
			}
		}
		break
	}
	return cells, count
}

func (p *position) stopsFours(c cell, s side) bool {
	for w := range p.lacking(s, 1) {
		if p.gap(w) != c && !p.encloses(c, s.other(), w) {
			return false
		}
	}
	return true
}
