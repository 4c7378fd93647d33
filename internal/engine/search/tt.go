package search

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"inarow.example/inarow/internal/engine/memory"
	"inarow.example/inarow/internal/engine/pattern"
)

// A bound says how a stored value relates to the true one.
type bound uint8

const (
	upper bound = 1 << iota
	lower
	exact = upper | lower
)

// A ttEntry is what the table knows about a position.
//
//	63     57      55      44     32       16         0
//	| age  | bound | depth | move | static |  value  |
type ttEntry uint64

func newEntry(value, static Value, move pattern.Point, depth Depth, b bound, age uint8) ttEntry {
	return ttEntry(uint16(value)) | ttEntry(uint16(static))<<16 | ttEntry(move)<<32 |
		ttEntry(min(max(depth, 0), 1<<11-1))<<44 | ttEntry(b)<<55 | ttEntry(age)<<57
}

func (r ttEntry) value() Value        { return Value(int16(r)) }
func (r ttEntry) static() Value       { return Value(int16(r >> 16)) }
func (r ttEntry) move() pattern.Point { return pattern.Point(r>>32) % pattern.Points }
func (r ttEntry) depth() Depth        { return Depth(r >> 44 & (1<<11 - 1)) }
func (r ttEntry) bound() bound        { return bound(r>>55) & exact }
func (r ttEntry) age() uint8          { return uint8(r >> 57) }

func (r ttEntry) provesWin() bool  { return r.bound()&lower != 0 && r.value().Wins() }
func (r ttEntry) provesLoss() bool { return r.bound()&upper != 0 && r.value().Loses() }
func (r ttEntry) isProof() bool    { return r.provesWin() || r.provesLoss() }

// refine returns the entry's value where that is known to be nearer the truth than the static one.
func (r ttEntry) refine(static Value) Value {
	if v := r.value(); !v.decisive() && (v > static && r.bound()&lower != 0 || v < static && r.bound()&upper != 0) {
		return v
	}
	return static
}

const ages = 1 << 7

// noEntry has no bound, move or static value.
var noEntry = newEntry(0, noValue, pattern.NoPoint, 0, 0, 0)

// A slot holds an entry and its hash XORed with it, so that threads need no
// lock: a slot torn between two writers matches neither hash (Hyatt and Mann 2002).
// The hash's top bits choose the bucket, so in check they give way to the hints. From 256 KB a table loses no bit that way.
type slot struct{ check, data atomic.Uint64 }

const checkBits = 64 - hintBits

func checkOf(hash uint64, r ttEntry) uint64 {
	return (hash ^ uint64(r^r>>checkBits)) % (1 << checkBits)
}

func (s *slot) hints() hints { return hints(s.check.Load() >> checkBits) }

// A bucket fills one cache line.
type bucket [4]slot

// A table is the transposition table (TT) that all threads share.
type table struct {
	buckets []bucket
	age     uint8 // counts searches, so that old entries give way
}

func newTable(bytes int) *table {
	t := &table{buckets: make([]bucket, max(1, bytes/int(unsafe.Sizeof(bucket{}))))}
	memory.UseHugePages(t.buckets)
	return t
}

func (t *table) bucketOf(hash uint64) *bucket {
	i, _ := bits.Mul64(hash, uint64(len(t.buckets)))
	return &t.buckets[i]
}

// probe returns the entry for hash, or noEntry, and the slot in which to store the next one.
func (t *table) probe(hash uint64) (ttEntry, *slot) {
	b := t.bucketOf(hash)
	victim, least := 0, Depth(1<<30)
	for i := range b {
		r := ttEntry(b[i].data.Load())
		if b[i].check.Load()%(1<<checkBits) == checkOf(hash, r) {
			return r, &b[i]
		}
		if priority := r.depth() - 4*onePly*Depth((t.age-r.age())%ages); priority < least || r == 0 {
			victim, least = i, priority
			if r == 0 {
				break
			}
		}
	}
	return noEntry, &b[victim]
}

func (s *slot) store(hash uint64, r ttEntry, h hints) {
	storeSlot(s, checkOf(hash, r)|uint64(h)<<checkBits, uint64(r))
}
