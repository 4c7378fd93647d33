package pattern

// A neighbour says how a stone changes the cell at one offset from it. The
// kernel in tools/kernels/pattern depends on this layout.
type neighbour struct {
	shapes, state uint64 // added to the cell's words
	offset        int32
	dir           uint8
	// Where the direction's fields start in a state.
	rimShift, classByte uint8
	_                   uint64 // makes the size a power of two
}

type neighbourTable [16 * directions]neighbour

// neighbourIndex numbers the cell n steps from a stone: 16 numbers a direction.
func neighbourIndex(dir, n int) int { return 16*dir + n + tableReach }

// neighbours is indexed by the stone's side.
var neighbours = [2]neighbourTable{neighboursOf(Black), neighboursOf(White)}

func neighboursOf(s Side) (table neighbourTable) {
	digit := 1 + uint64(s)
	for dir := range uint8(directions) {
		for n := 1; n <= tableReach; n++ {
			// The stone is in the lower arm of the cells above it.
			above := neighbour{offset: int32(n * steps[dir]), dir: dir, rimShift: rimShift + 4*dir, classByte: uint8(classByte(uint(dir)))}
			below := above
			below.offset = -above.offset
			if n == tableReach {
				below.state = digit << above.rimShift
				above.state = below.state << 2
			} else {
				below.shapes = digit * uint64(ternary[n-1]) << (16 * dir)
				above.shapes = below.shapes * Arms
			}
			table[neighbourIndex(int(dir), n)], table[neighbourIndex(int(dir), -n)] = above, below
		}
	}
	return table
}
