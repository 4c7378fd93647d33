package solver

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// A transpositionTable remembers values by their full keys, in a fixed amount of memory.
// A full bucket forgets the entry that took the least work. Only as much of the
// memory is used as the search has needed so far, which keeps small searches in the cache.
type transpositionTable struct {
	// tags holds 32 bits of each entry's hash, or 0. Most misses end here, without a lock.
	tags []atomic.Uint32
	// entries holds, for each tag, the words below and then the key.
	// It comes in chunks of chunkSlots entries, claimed as the table grows.
	entries [][]uint64
	stride  int
	slots   int  // the most that tags may grow to
	lent    bool // half of the slots' memory is in use elsewhere
	locks   [1 << 10]sync.Mutex
}

// The words of an entry.
const (
	numbersWord = iota // proof<<32 | disproof, as float32
	detailsWord        // work<<32 | plies<<16 | goal
	keyWord
)

const (
	ways       = 8
	tagBytes   = 4
	chunkSlots = 1 << 12
)

// reset empties the table and lays it out, within the given bytes, for keys of
// the given length. It keeps its memory if that suits.
func (t *transpositionTable) reset(bytes int64, keyWords int) {
	const firstBytes, mostBuckets = 512 << 10, 1 << 27
	stride, doublings := keyWord+keyWords, bits.Len64(uint64(bytes/firstBytes))
	buckets := max(int(min(bytes/int64(ways*(tagBytes+8*stride)), mostBuckets))>>doublings, 1)
	t.slots, t.lent = buckets*ways<<doublings, false
	if stride == t.stride && t.slots <= cap(t.tags) {
		clear(t.tags)
	} else {
		t.stride, t.tags, t.entries = stride, make([]atomic.Uint32, t.slots), nil
	}
	t.use(buckets * ways)
}

// use sets the number of slots in use.
func (t *transpositionTable) use(slots int) {
	t.tags = t.tags[:slots]
	for claimed := len(t.entries) * chunkSlots; claimed < slots; claimed += chunkSlots {
		t.entries = append(t.entries, make([]uint64, min(chunkSlots, cap(t.tags)-claimed)*t.stride))
	}
}

// grow doubles the part in use until it is mostly empty or can grow no more. No
// search may be running. If stop cuts it short, entries are forgotten.
func (t *transpositionTable) grow(stop func() bool) {
	const stopEvery = 1 << 12 // slots
	for len(t.tags) < t.slots && (!t.lent || 2*len(t.tags) < t.slots) && t.needsGrowth() {
		old := len(t.tags)
		t.use(2 * old)
		// Bucket b divides into 2b and 2b+1, which going downwards are already empty.
		for first := old - ways; first >= 0; first -= ways {
			if first%stopEvery == 0 && stop() {
				return
			}
			for from := first; from < first+ways; from++ {
				if tag := t.tags[from].Swap(0); tag != 0 {
					to := t.victim(t.bucket(tag))
					t.tags[to].Store(tag)
					copy(t.entry(to), t.entry(from))
				}
			}
		}
	}
}

// lend keeps the table to half of its memory until it is reset, if it has
// not outgrown that. It returns the bytes that this frees.
func (t *transpositionTable) lend() int64 {
	if len(t.tags) == t.slots {
		return 0
	}
	// An earlier search may have claimed more.
	kept := min(len(t.entries), (t.slots/2+chunkSlots-1)/chunkSlots)
	clear(t.entries[kept:])
	t.entries, t.lent = t.entries[:kept], true
	return int64(t.slots/2-chunkSlots) * int64(8*t.stride)
}

// needsGrowth reports whether over a quarter of a sample of the slots is taken.
func (t *transpositionTable) needsGrowth() bool {
	sample, taken := t.tags[:min(len(t.tags), 1<<10)], 0
	for i := range sample {
		if sample[i].Load() != 0 {
			taken++
		}
	}
	return 4*taken > len(sample)
}

// locate returns the first slot of a hash's bucket, and its tag. The least of
// several hashes leans towards zero, so it is mixed again.
func (t *transpositionTable) locate(hash uint64, g goal) (first int, tag uint32) {
	const goldenRatio = 0x9E3779B97F4A7C15
	tag = max(uint32((hash+g.code())*goldenRatio>>32), 1)
	return t.bucket(tag), tag
}

func (t *transpositionTable) bucket(tag uint32) (first int) {
	return int(uint64(tag)*uint64(len(t.tags)/ways)>>32) * ways
}

func (t *transpositionTable) lock(slot int) *sync.Mutex { return &t.locks[slot/ways%len(t.locks)] }

func (t *transpositionTable) entry(slot int) []uint64 {
	return t.entries[uint(slot)/chunkSlots][uint(slot)%chunkSlots*uint(t.stride):][:t.stride]
}

// touch brings a hash's tags into the cache.
func (t *transpositionTable) touch(hash uint64, g goal) {
	first, _ := t.locate(hash, g)
	t.tags[first].Load()
}

// mayContain reports false if the table surely has no such entry.
func (t *transpositionTable) mayContain(hash uint64, g goal) bool {
	first, tag := t.locate(hash, g)
	tags := t.tags[first:][:ways]
	for i := range tags {
		// A bucket fills from its start and is never emptied.
		if found := tags[i].Load(); found == tag || found == 0 {
			return found == tag
		}
	}
	return false
}

// find returns the slot that holds the key, or -1. The bucket must be locked.
func (t *transpositionTable) find(first int, tag uint32, key []uint64, g goal) int {
	for slot := first; slot < first+ways; slot++ {
		if t.tags[slot].Load() != tag {
			continue
		}
		if e := t.entry(slot); uint16(e[detailsWord]) == uint16(g.code()) && slices.Equal(e[keyWord:][:len(key)], key) {
			return slot
		}
	}
	return -1
}

func (t *transpositionTable) probe(hash uint64, key []uint64, g goal) (v proofNumbers, found bool) {
	first, tag := t.locate(hash, g)
	t.lock(first).Lock()
	defer t.lock(first).Unlock()
	slot := t.find(first, tag, key, g)
	if slot < 0 {
		return proofNumbers{}, false
	}
	return decode(t.entry(slot)), true
}

// store records a value that took the given nodes, unless the position is already solved.
func (t *transpositionTable) store(hash uint64, key []uint64, g goal, v proofNumbers, work int64) {
	first, tag := t.locate(hash, g)
	t.lock(first).Lock()
	defer t.lock(first).Unlock()
	slot := t.find(first, tag, key, g)
	switch {
	case slot < 0:
		slot = t.victim(first)
		t.tags[slot].Store(tag)
		copy(t.entry(slot)[keyWord:], key)
	case decode(t.entry(slot)).solved():
		return
	default:
		work += t.work(slot)
	}
	e := t.entry(slot)
	e[numbersWord] = uint64(math.Float32bits(v.proof))<<32 | uint64(math.Float32bits(v.disproof))
	e[detailsWord] = uint64(min(work, math.MaxUint32))<<32 | uint64(v.plies)<<16 | g.code()
}

func (t *transpositionTable) work(slot int) int64 { return int64(t.entry(slot)[detailsWord] >> 32) }

func (t *transpositionTable) victim(first int) int {
	for slot := first; slot < first+ways; slot++ {
		if t.tags[slot].Load() == 0 {
			return slot
		}
	}
	cheapest := first
	for slot := first + 1; slot < first+ways; slot++ {
		if t.work(slot) < t.work(cheapest) {
			cheapest = slot
		}
	}
	return cheapest
}

func decode(e []uint64) proofNumbers {
	return proofNumbers{
		proof:    math.Float32frombits(uint32(e[numbersWord] >> 32)),
		disproof: math.Float32frombits(uint32(e[numbersWord])),
		plies:    uint16(e[detailsWord] >> 16),
	}
}
