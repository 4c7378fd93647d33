package nnue

import (
	"math/rand/v2"
	"testing"
)

func TestPackedSwingsEqualTwoDotProducts(t *testing.T) {
	w, random := noise(t, Architecture{Channels: Width, Uncertainty: true}), rand.New(rand.NewPCG(1, 1))
	outputs := &w.Swings[RenjuWhiteHead]
	for i := range outputs {
		outputs[i].Bias /= 4 // a sum that overflows would carry into the other
	}
	head := &w.Network().heads[1][1]
	for range 200 {
		var hidden Vector
		for i := range hidden {
			hidden[i] = int16(random.IntN(1 << 10))
		}
		fall, rise := head.Swings(&hidden)
		for i, got := range [...]int32{Fall: fall, Rise: rise} {
			if want := dot(&hidden, &outputs[i].Weights) + outputs[i].Bias; got != want {
				t.Fatalf("output %d is %d, want %d", i, got, want)
			}
		}
	}
}
