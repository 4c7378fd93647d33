// Command pattern writes the kernels of internal/engine/pattern, which compute exactly
// what their portable twins do.
//
// The signatures here give only the layout of the arguments; go vet checks them.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of the types of internal/engine/pattern, in bytes.
const (
	cellShift, cellState, cellThreats = 4, 8, 14

	neighbourShift                       = 5
	offset, dir, rimShift, classByte     = 16, 20, 21, 22
	changeAfter, changePoint, changeSize = 16, 32, 40
	shapeBits                            = 14

	effectSteps, effectClasses, effectProfiles, effectSize = 0, 1, 2, 4
)

func main() {
	ConstraintExpr("!purego")
	update("updateBMI", false)
	update("updateRimBMI", true)
	replay()
	fillTile()
	atLeast()
	Generate()
}

func pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

func loadByte(from Mem) GPVirtual {
	r := GP64()
	MOVBLZX(from, r.As32())
	return r
}

// A log is the changes that a kernel is writing.
type log struct {
	cells, change, threatening Mem
	stale                      GPVirtual
}

func openLog() log {
	l := log{pointer("cells"), Mem{Base: Load(Param("changes").Base(), GP64())}, pointer("threatening"), GP64()}
	XORL(l.stale.As32(), l.stale.As32())
	return l
}

// begin logs the cell at q, and applies change to its contents. It returns the cell's address.
func (l log) begin(q GPVirtual, change func(contents VecVirtual)) Mem {
	cell, contents := Mem{Base: q}, XMM()
	MOVW(q.As16(), l.change.Offset(changePoint))
	SHLQ(U8(cellShift), q)
	ADDQ(l.cells.Base, q)
	MOVOU(cell, contents)
	MOVOU(contents, l.change)
	change(contents)
	MOVOU(contents, cell)
	MOVOU(contents, l.change.Offset(changeAfter))
	return cell
}

// finish gives the cell its pair of classes in the neighbour's direction, and steps to the next change.
func (l log) finish(cell, n Mem, pair GPVirtual) {
	at := loadByte(n.Offset(classByte))
	MOVB(pair.As8(), cell.Idx(at, 1).Offset(cellState))
	MOVB(pair.As8(), l.change.Idx(at, 1).Offset(changeAfter+cellState))
	Comment("The threats are stale if the cell had any, or the classes may give it one.")
	MOVBLZX(l.threatening.Idx(pair, 1), pair.As32())
	ORW(l.change.Offset(cellThreats), pair.As16())
	NEGL(pair.As32())
	ADCQ(l.stale, l.stale)
	ADDQ(U8(changeSize), l.change.Base)
}

func update(name string, withRim bool) {
	TEXT(name, NOSPLIT, "func(cells, table, classes, threatening *byte, changes []byte, nearby uint64, p uint32) (stale uint64)")
	l, table, classes := openLog(), pointer("table"), pointer("classes")
	nearby := Load(Param("nearby"), GP64())
	TESTQ(nearby, nearby)
	JZ(LabelRef("done"))

	Label("cell")
	n, q := Mem{Base: GP64()}, GP64()
	TZCNTQ(nearby, n.Base)
	SHLQ(U8(neighbourShift), n.Base)
	ADDQ(table.Base, n.Base)
	MOVL(n.Offset(offset), q.As32())
	ADDL(NewParamAddr("p", 64), q.As32())
	cell := l.begin(q, func(contents VecVirtual) {
		stone := XMM()
		MOVOU(n, stone)
		PADDQ(stone, contents)
	})
	index := loadByte(n.Offset(dir))
	MOVWLZX(cell.Idx(index, 2), index.As32())
	if withRim {
		rim := loadByte(n.Offset(rimShift))
		SHRXQ(rim, cell.Offset(cellState), rim)
		ANDL(U8(15), rim.As32())
		SHLL(U8(shapeBits), rim.As32())
		ORL(rim.As32(), index.As32())
	}
	l.finish(cell, n, loadByte(classes.Idx(index, 1)))
	BLSRQ(nearby, nearby)
	JNZ(LabelRef("cell"))

	Label("done")
	Store(l.stale, ReturnIndex(0))
	RET()
}

func replay() {
	TEXT("replayBMI", NOSPLIT, "func(cells, next, threatening *byte, effects, changes []byte, p uint32) (stale uint64)")
	l, n := openLog(), pointer("next")
	effect, left := Mem{Base: Load(Param("effects").Base(), GP64())}, Load(Param("effects").Len(), GP64())
	shift, profileShift := loadByte(n.Offset(dir)), XMM()
	SHLL(U8(4), shift.As32())
	MOVQ(shift, profileShift)

	Label("cell")
	q := GP64()
	MOVBLSX(effect.Offset(effectSteps), q.As32())
	IMULL(n.Offset(offset), q.As32())
	ADDL(NewParamAddr("p", 72), q.As32())
	cell := l.begin(q, func(contents VecVirtual) {
		word, profiles := GP64(), XMM()
		MOVWLZX(effect.Offset(effectProfiles), word.As32())
		MOVQ(word, profiles)
		PSLLQ(profileShift, profiles)
		PXOR(profiles, contents)
	})
	l.finish(cell, n, loadByte(effect.Offset(effectClasses)))
	ADDQ(U8(effectSize), effect.Base)
	DECQ(left)
	JNZ(LabelRef("cell"))

	Store(l.stale, ReturnIndex(0))
	RET()
}
