package memory

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// UseHugePages spares the random reads of a large table most of their address-cache misses.
// The table must be new, and not empty.
func UseHugePages[T any](table []T) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), len(table)*int(unsafe.Sizeof(table[0])))
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // only advice
}
