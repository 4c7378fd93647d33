package nnue

// Some positions are quiet, and in others a search changes the value by much. A network can
// tell them apart: two more outputs give the logarithms of how far, on average, a short search
// ends below the value and above it, in log-odds.
const (
	Fall = iota
	Rise
	Swings
)

// An Output is one number that the last hidden layer gives.
type Output struct {
	Weights Vector
	Bias    int32
}

// swingLayer holds both outputs in one word, Rise in the upper half, so that one multiplication serves both.
type swingLayer struct {
	weights [Half]int64
	bias    int64
}

func newSwingLayer(outputs *[Swings]Output) *swingLayer {
	l := &swingLayer{bias: int64(outputs[Fall].Bias) + int64(outputs[Rise].Bias)<<32}
	for i := range l.weights {
		l.weights[i] = int64(outputs[Fall].Weights[i]) + int64(outputs[Rise].Weights[i])<<32
	}
	return l
}

// Swings returns the two logarithms, with BiasBits binary places.
func (h *Head) Swings(hidden *Vector) (fall, rise int32) {
	w := &h.swings.weights
	even, odd := h.swings.bias, int64(0)
	for i := 0; i < Half; i += 4 {
		even += int64(hidden[i])*w[i] + int64(hidden[i+2])*w[i+2]
		odd += int64(hidden[i+1])*w[i+1] + int64(hidden[i+3])*w[i+3]
	}
	both := even + odd
	return int32(both), upper(both)
}
