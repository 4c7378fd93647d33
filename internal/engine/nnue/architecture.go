package nnue

import (
	"errors"
	"fmt"

	"inarow.example/inarow/internal/engine/pattern"
)

// What all networks share. The kernels' generators and the trainer read it from here.
const (
	// K is the length of line whose networks read shapes.
	K = pattern.ShapeK
	// Width is the number of channels in a block. The first half see a shape as
	// Black does, and the rest as White does.
	Width     = 1 << widthBits
	widthBits = 6
	// Half is the number of one side's channels in a block, and the size of a hidden layer.
	Half = Width / 2
	// MaxBlocks bounds a network's channels.
	MaxBlocks = 4
)

// The fixed points: each is a number of binary places.
const (
	ActivationBits = 8
	WeightBits     = 10
	PolicyBits     = 6
	// AccumulatorBits divides the accumulator by a power of two, to bring it near 1.
	AccumulatorBits = 3
)

// embeddingLimit bounds an embedding, far above any that is fitted, so that the sum of four cannot overflow.
const embeddingLimit = 1 << 13

// An Architecture is what may differ between networks.
type Architecture struct {
	// Channels is a multiple of Width.
	Channels int `json:"channels"`
	// Diagonals gives diagonal lines an embedding table of their own.
	Diagonals bool `json:"diagonals"`
	// Pooled gives half of the channels to the gates of line pooling.
	Pooled bool `json:"pooled,omitzero"`
	// Peaks lets the heads of a network with line pooling read each channel's strongest line.
	Peaks bool `json:"peaks,omitzero"`
	// Profiles makes it a network for every k but five, which reads profiles in place of shapes.
	Profiles bool `json:"profiles,omitzero"`
	// Uncertainty adds the outputs that say how far a search will move the value.
	Uncertainty bool `json:"uncertainty,omitzero"`
}

// Validate reports whether the kernels can run such a network.
func (a Architecture) Validate() error {
	if a.Channels%Width != 0 || a.Blocks() < 1 || a.Blocks() > MaxBlocks {
		return fmt.Errorf("a network of %d channels: use a multiple of %d up to %d", a.Channels, Width, MaxBlocks*Width)
	}
	if a.Peaks && !a.Pooled {
		return errors.New("a network with peaks needs line pooling")
	}
	return nil
}

// Blocks returns the number of blocks of channels.
func (a Architecture) Blocks() int { return a.Channels / Width }

// Tables returns the number of embedding tables in a block.
func (a Architecture) Tables() int {
	if a.Diagonals {
		return 2
	}
	return 1
}

// Input returns what such a network reads.
func (a Architecture) Input() Input {
	if a.Profiles {
		return profileInput{}
	}
	return shapeInput{}
}

// Serves reports whether such a network reads the lines of k in a row.
func (a Architecture) Serves(k int) bool { return a.Profiles == (k != K) }

// Evaluates reports whether such a network serves k in a row, itself or by its class weights.
func (a Architecture) Evaluates(k int) bool { return a.Serves(k) || k > K }
