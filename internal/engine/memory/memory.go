// Package memory says how large a table the process can hold, and asks for its pages. Go cannot recover
// from an allocation that fails, so a table that is too large has to be refused before.
package memory

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
)

// A limit is one bound on the process's memory. Its sizes are in megabytes.
type limit struct {
	name string
	size uint64
	// taken is what the process needs of it besides a table.
	taken uint64
}

func (l limit) free() int { return int(min(l.size-min(l.taken, l.size), math.MaxInt32)) }

// tightest is measured once, so that a size that was accepted stays accepted.
var tightest = sync.OnceValue(func() limit {
	return slices.MinFunc(append(limits(), limit{size: math.MaxInt32}), func(a, b limit) int { return cmp.Compare(a.free(), b.free()) })
})

// Fit cuts down a size that the user did not choose to what fits, and at least 1 MB.
func Fit(tableMB int) int { return max(min(tableMB, tightest().free()), 1) }

// Check refuses a table that does not fit, and names the limit.
func Check(tableMB int) error {
	if l := tightest(); tableMB > l.free() {
		return fmt.Errorf("a hash table of %d MB does not fit: %s is %d MB, which leaves room for %d", tableMB, l.name, l.size, l.free())
	}
	return nil
}
