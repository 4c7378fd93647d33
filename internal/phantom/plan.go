package phantom

// A Plan is a strategy without chance for one seat. It lists the tries in which
// it departs from [Board.Habit].
type Plan map[History]int

// Habit returns the try that a sensible player makes without thought: the first
// cell that completes its own line, or else that blocks a line of refused cells,
// or else any. It never chooses a cell that must be taken.
func (b *Board) Habit(seat Seat, h History) int {
	own, refused := h.Sets()
	free := b.maybeFree(seat, own, refused)
	choice, urgency := -1, -1
	for cell := range free.All() {
		u := 0
		if b.hasLine[own.With(cell)] {
			u = 2
		} else if b.hasLine[refused.With(cell)] {
			u = 1
		}
		if u > urgency {
			choice, urgency = cell, u
		}
	}
	return choice
}

// Try returns the cell that the plan tries after h.
func (b *Board) Try(seat Seat, p Plan, h History) int {
	if cell, ok := p[h]; ok {
		return cell
	}
	return b.Habit(seat, h)
}

// Walk visits each history from h on that the plan can meet, with its try there.
func (b *Board) Walk(seat Seat, p Plan, h History, visit func(h History, cell int)) {
	if own, refused := h.Sets(); b.maybeFree(seat, own, refused) != 0 {
		cell := b.Try(seat, p, h)
		visit(h, cell)
		b.Walk(seat, p, h.After(cell, true), visit)
		b.Walk(seat, p, h.After(cell, false), visit)
	}
}
