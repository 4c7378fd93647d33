package engine

import "testing"

// The runtime would end the process at the first search.
func TestTableLargerThanTheMachineIsRefused(t *testing.T) {
	memory := machineMB()
	if memory < defaultHashMB {
		t.Fatalf("the machine has %d MB", memory)
	}
	if _, err := New(Options{HashMB: memory + 1}); err == nil {
		t.Errorf("took a table larger than the machine's %d MB", memory)
	}
}
