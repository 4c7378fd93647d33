package engine

import "golang.org/x/sys/unix"

// machineMB returns the machine's memory, or 0 if it is unknown.
func machineMB() int {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	return int(uint64(info.Totalram) * uint64(info.Unit) >> 20) //nolint:unconvert // Totalram is 32 bits on some machines
}
