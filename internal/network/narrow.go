package network

import (
	"encoding/binary"
	"errors"
)

// parseNarrow reads a network of format version 1, which has half the channels,
// so that one can play the games and the gate of the first wide network.
func parseNarrow(body []byte) (*Network, error) {
	const half = Half / 2
	narrow := new(struct {
		Embeddings [DistinctShapes][half]int16
		Heads      [HeadKinds]struct {
			Layers    [3]Layer
			Biases    [3][Half]int32
			Value     Vector
			ValueBias int32
		}
		Classes ClassWeights
	})
	if n, err := binary.Decode(body, binary.LittleEndian, narrow); err != nil || n != len(body) {
		return nil, errors.New("the network file is damaged")
	}
	w := &Weights{Classes: narrow.Classes}
	for i := range w.Embeddings {
		copy(w.Embeddings[i][:], narrow.Embeddings[i][:])
	}
	for kind := range w.Heads {
		from, to := &narrow.Heads[kind], &w.Heads[kind]
		to.Second, to.FirstBias, to.SecondBias = from.Layers[1], from.Biases[0], from.Biases[1]
		to.Value, to.ValueBias = from.Value, from.ValueBias
		for role := range 2 {
			for out := range Half {
				copy(to.First[role][out][:half], from.Layers[0][out][role*half:])
			}
			copy(to.Policy[role][:half], from.Layers[2][role*half:])
			copy(to.PolicyBias[role][:half], from.Biases[2][role*half:])
		}
	}
	return w.Network(), nil
}
