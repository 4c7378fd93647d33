package pattern

// A Cell is what the board knows about an empty point.
type Cell struct {
	// Shapes holds 16 bits for each direction: its Shape in five in a row, and for any other k
	// its ProfilePair if the board keeps those. Otherwise it is for the board's own use.
	Shapes uint64
	// state packs the rest into one word, so that a move saves and updates two:
	//
	//	63      56      48          32                       0
	//	| White | Black |    rim    |      a classPair       |
	//	|    Threat     | 4 bits a  |   for each direction   |
	//	|               | direction |                        |
	state uint64
}

const (
	rimShift    = 32
	threatShift = 48
)

// Lines returns the classes that a stone of side s would make here.
func (c Cell) Lines(s Side) Lines {
	classes := uint32(c.state) >> (4 * (s & 1)) & 0x0F0F_0F0F
	return Lines(classes | classes>>12)
}

// Threat returns what a stone of side s would threaten here.
func (c Cell) Threat(s Side) Threat { return Threat(c.state >> (threatShift + 8*(s&1))) }

func (c Cell) threats() uint16 { return uint16(c.state >> threatShift) }

// tableIndex returns the index into the class table for one direction.
func (c Cell) tableIndex(dir uint) uint64 {
	return c.state>>((rimShift+4*dir)&63)&15<<shapeBits | c.Shapes>>(16*dir&63)&(1<<shapeBits-1)
}

// A classPair is Black's class and, four bits up, White's.
type classPair uint8

// classByte returns the byte of a state that holds a direction's classPair. In this order one shift makes Lines.
func classByte(dir uint) uint { return (dir<<1 | dir>>1) & 3 }

func (c Cell) classPair(dir uint) classPair { return classPair(c.state >> (8 * classByte(dir))) }

// withClasses returns c with the classes of one direction replaced, and its threats as they were.
func (c Cell) withClasses(dir uint, pair classPair) Cell {
	c.state ^= uint64(c.classPair(dir)^pair) << (8 * classByte(dir))
	return c
}

// setThreats makes the cell's threats match its classes.
func (b *Board) setThreats(c *Cell) {
	black, white := b.threats[Black][c.Lines(Black)], b.threats[White][c.Lines(White)]
	c.state = c.state&(1<<threatShift-1) | uint64(black)<<threatShift | uint64(white)<<(threatShift+8)
}

// A stone can give a cell its first threat only by making a three or better for its own side.
// threatening is 1 for the pairs that hold one, by that side.
var threatening = func() (table [2][256]uint8) {
	for side := range table {
		for pair := range table[side] {
			if Class(pair>>(4*side)&15) >= OpenThree {
				table[side][pair] = 1
			}
		}
	}
	return table
}()
