//go:build !purego

package network

import (
	"golang.org/x/sys/cpu"

	"inarow.example/inarow/internal/pattern"
)

var useVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

//go:noescape
func updateAVX2(after, before *Pool, e *embeddings, filled uint64, changes []pattern.Change)

//go:noescape
func valueAVX2(hidden *Vector, pool *Pool, h *Head) int32

//go:noescape
func prioritiesAVX2(out []int32, moves []pattern.Point, cells *[pattern.Points]pattern.Cell, e *embeddings, h *Head, hidden *Vector)
