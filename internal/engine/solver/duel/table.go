package duel

import (
	"math/bits"
	"sync"
	"unsafe"
)

// An entry is a verdict on a position.
type entry struct {
	attacks, counters, empty set
	// zone is that of a defence, or else all cells of the live windows.
	zone set
	// work is the bit length of the nodes that it took, and 0 in a vacant slot.
	work  uint8
	holds bool
}

// decides reports whether the verdict carries over to p, with the same side to move.
func (e *entry) decides(p *position) bool {
	switch {
	case e.work == 0 || e.attacks != p.attacks:
		return false
	case e.holds:
		return e.zone&e.empty&^p.empty == 0 && e.zone&^e.empty&^p.defended == 0
	}
	return p.counters&^e.counters == 0 && e.zone&(p.empty^e.empty) == 0
}

// A bucket gives up the entry that took the least work.
type bucket struct {
	sync.Mutex
	entries [4]entry
}

// A table remembers the verdicts for one side to move. Positions with the same
// attack share a bucket, whatever the defender's windows.
type table []bucket

func newTable(bytes int64) table { return make(table, max(bytes/int64(unsafe.Sizeof(bucket{})), 1)) }

func (t table) bucketOf(p *position) *bucket {
	hash := p.attacks*0x9E3779B97F4A7C15 + p.attacks&p.lack[0]*0xBF58476D1CE4E5B9 + p.attacks&p.lack[1]*0x94D049BB133111EB
	i, _ := bits.Mul64(hash, uint64(len(t)))
	return &t[i]
}

func (t table) probe(p *position) (verdict, bool) {
	b := t.bucketOf(p)
	b.Lock()
	defer b.Unlock()
	for i := range b.entries {
		if e := &b.entries[i]; e.decides(p) {
			return verdict{e.holds, e.zone}, true
		}
	}
	return verdict{}, false
}

func (t table) store(p *position, v verdict, nodes int64) {
	b := t.bucketOf(p)
	b.Lock()
	defer b.Unlock()
	victim := &b.entries[0]
	for i := range b.entries {
		if b.entries[i].work < victim.work {
			victim = &b.entries[i]
		}
	}
	*victim = entry{p.attacks, p.counters, p.empty, v.zone, uint8(bits.Len64(uint64(nodes) + 1)), v.holds}
}
