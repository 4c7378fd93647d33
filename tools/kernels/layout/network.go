package layout

import (
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/engine/pattern"
)

// The sizes and offsets that the network's kernels read, in bytes. Go gives a
// pointer 8 in WebAssembly too, and the lower 4 are the address.
var (
	SumsSize       = Size[[nnue.Half]int32]()
	MatrixSize     = nnue.Half / 2 * SumsSize
	EmbeddingShift = Shift[[nnue.Width]int16]()
	CellShift      = Shift[pattern.Cell]()
	ChangeSize     = Size[pattern.Change]()
	ChangeAfter    = Offset[pattern.Change]("After")
	ChangePoint    = Offset[pattern.Change]("Point")

	LineSize  = Size[[2 * nnue.LineChannels]int32]()
	PoolLines = Offset[nnue.Accumulator]("pools", "lines")
	PoolGrid  = Offset[nnue.Accumulator]("pools", "grid")

	BlockRows    = Offset[nnue.Network]("blocks", "rows")
	BlockOffsets = Offset[nnue.Network]("blocks", "offsets")

	HeadFirst      = Offset[nnue.Head]("first")
	HeadSecond     = Offset[nnue.Head]("second")
	HeadFirstBias  = Offset[nnue.Head]("firstBias")
	HeadSecondBias = Offset[nnue.Head]("secondBias")
	HeadValue      = Offset[nnue.Head]("value")
	HeadValueBias  = Offset[nnue.Head]("valueBias")
	QueryWeights   = Offset[nnue.Head]("queries", "weights")
	QueryBias      = Offset[nnue.Head]("queries", "bias")
)
