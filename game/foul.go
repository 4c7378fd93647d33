package game

import "slices"

// Foul says why Black may not play c: "overline", "double four" or "double
// three". It returns "" unless [Board.Forbidden] holds for c.
func (b *Board) Foul(c Cell) string {
	if !b.Forbidden(c) {
		return ""
	}
	scratch := Board{rules: b.rules, cells: slices.Clone(b.cells)}
	scratch.set(c, Black)
	fours := 0
	for _, d := range directions {
		if _, length := scratch.run(c, d, Black); length > five {
			return "overline"
		}
		fours += scratch.fours(c, d)
	}
	if fours >= 2 {
		return "double four"
	}
	return "double three"
}
