package pattern

import "math/bits"

// No table can hold every arrangement of a long line, but a search meets only a few
// thousand, again and again. So what a stone does to its line is worked out once, in
// O(k²), and then replayed for just the cells that it changes.

const (
	lineCacheBits = 15
	// The cache starts afresh when it holds this many effects.
	mostEffects = 16 << lineCacheBits
	// keyCentre is the new stone's bit in a key.
	keyCentre = 31
)

// An effect is the new state of a cell along one line. The kernel depends on this layout.
type effect struct {
	steps    int8 // from the stone
	classes  classPair
	profiles ProfilePair // XORed with the old ones
}

// A lineCache holds the effects of a stone by the line around it, under one set of rules.
type lineCache struct {
	entries [1 << lineCacheBits]struct {
		// key has, for each side, its stones and the empty cells.
		key        [2]uint64
		start, end int32 // in effects
	}
	effects []effect
	// keyMask keeps the cells that those within reach of the stone can see.
	keyMask  uint64
	profiles bool // they are kept
}

func newLineCache(reach int, profiles bool) *lineCache {
	c := &lineCache{keyMask: ^uint64(0), profiles: profiles}
	if seen := 2 * reach; seen <= keyCentre {
		c.keyMask = (uint64(2)<<(2*seen) - 1) << (keyCentre - seen)
	}
	return c
}

// effectsOf returns what the stone just put at p does in one direction, whose cells must be as they were before it.
func (b *Board) effectsOf(p Point, dir int) []effect {
	line, centre := p.place(dir)
	c, l := b.lineCache, &b.lines[dir][line]
	black := bits.RotateLeft64(l.stones[Black]|l.free, keyCentre-centre) & c.keyMask
	white := bits.RotateLeft64(l.stones[White]|l.free, keyCentre-centre) & c.keyMask
	e := &c.entries[(black*0x9E3779B97F4A7C15+white*0xBF58476D1CE4E5B9)>>(64-lineCacheBits)]
	if e.key[Black] != black || e.key[White] != white {
		if len(c.effects) >= mostEffects {
			clear(c.entries[:])
			c.effects = make([]effect, 0, mostEffects) // the caller may still hold some of the old ones
		}
		e.key, e.start = [2]uint64{black, white}, int32(len(c.effects))
		c.effects = b.appendEffects(c.effects, p, dir)
		e.end = int32(len(c.effects))
	}
	return c.effects[e.start:e.end]
}

func (b *Board) appendEffects(effects []effect, p Point, dir int) []effect {
	line, centre := p.place(dir)
	l := &b.lines[dir][line]
	for free := l.free & b.reachFrom(centre); free != 0; free &= free - 1 {
		bit := bits.TrailingZeros64(free)
		before := b.At(p.step(dir, bit-centre))
		had := before.classPair(uint(dir))
		if had == classPair(Dead) {
			continue // no stone revives a line
		}
		classes, profiles := b.describe(l, bit)
		profiles ^= ProfilePair(before.Shapes >> (16 * dir))
		if classes != had || profiles != 0 {
			effects = append(effects, effect{int8(bit - centre), classes, profiles})
		}
	}
	return effects
}

// updateByCache is updateByTable for long lines and profiles.
func (b *Board) updateByCache(p Point, s Side) {
	var lines [directions][]effect
	for dir := range lines { // all four first, so that their loads overlap
		lines[dir] = b.effectsOf(p, dir)
	}
	for dir, effects := range &lines {
		if len(effects) == 0 {
			continue
		}
		first, next := len(b.changes), &neighbours[Black][neighbourIndex(dir, 1)]
		b.changes = b.changes[:first+len(effects)]
		if useKernel {
			b.updateThreats(replayBMI(&b.cells, next, &threatening[s&1], effects, b.changes[first:], uint32(p)))
		} else {
			b.updateThreats(b.replayPortable(s, next, effects, b.changes[first:], p))
		}
	}
}

// replayPortable applies the effects along the line from p through next. It returns what updatePortable does.
func (b *Board) replayPortable(s Side, next *neighbour, effects []effect, changes []Change, p Point) (stale uint64) {
	for i, e := range effects[:len(changes)] {
		q := (p + Point(int32(e.steps)*next.offset)) % Points
		before := b.cells[q]
		c := Cell{Shapes: before.Shapes ^ uint64(e.profiles)<<(16*next.dir&63), state: before.state}
		c = c.withClasses(uint(next.dir), e.classes)
		b.cells[q], changes[i] = c, Change{Before: before, After: c, Point: q}
		stale = stale<<1 | uint64(nonZero(before.threats()|uint16(threatening[s&1][e.classes])))
	}
	return stale
}
