// Package netfile reads a network's file for those who pass its bytes on.
package netfile

import (
	"fmt"
	"io"
	"os"

	"inarow.example/inarow/internal/network"
)

// limit is far above the size of any network, and stops a wrong file from filling the memory.
const limit = 16 << 20

// Read returns the content of the file at path, if it is a network that this program can run.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the network: %w", err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit))
	if err != nil {
		return nil, fmt.Errorf("cannot read the network: %w", err)
	}
	if _, err := network.Parse(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}
