//go:build !linux

package engine

func machineMB() int { return 0 }
