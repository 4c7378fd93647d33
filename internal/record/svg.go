package record

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/printable"
)

// A diagram's measures, in SVG units.
const (
	svgStep    = 40 // between two lines
	svgMargin  = 52 // from the edge to the first line, with room for coordinates
	svgRadius  = 18
	svgCaption = 24 // the height of a line of caption
)

const (
	svgWood = "#e8c98a"
	svgInk  = "#3d2f17"
	svgMark = "#d32020"
)

// A diagram draws one game.
type diagram struct {
	*bytes.Buffer
	board *game.Board
}

// writeSVG draws the final position with each move's number on its stone.
func writeSVG(out *bytes.Buffer, g *Game) {
	d, rules, caption := diagram{out, g.Board}, g.Board.Rules(), captionOf(g)
	width, top := 2*svgMargin+(rules.Width-1)*svgStep, 2*svgMargin+(rules.Height-1)*svgStep
	height := top + len(caption)*svgCaption
	fmt.Fprintf(d, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`, width, height)
	fmt.Fprintf(d, ` font-family="Helvetica, Arial, sans-serif" text-anchor="middle">`+"\n")
	fmt.Fprintf(d, "<title>%s</title>\n", html.EscapeString(strings.Join(caption, ". ")))
	fmt.Fprintf(d, `<rect width="%d" height="%d" fill="%s"/>`+"\n", width, height, svgWood)
	d.grid()
	d.stones()
	for i, line := range caption {
		// A glyph is about half as wide as it is high, which tells what size fits.
		size := min(15, max(6, 18*width/10/len([]rune(line))))
		d.text(width/2, top+i*svgCaption+svgCaption/4, size, svgInk, line)
	}
	d.WriteString("</svg>\n")
}

func captionOf(g *Game) []string {
	var caption []string
	if g.Black != "" || g.White != "" {
		caption = append(caption, printable.Line(fmt.Sprintf("Black: %s · White: %s", cmp.Or(g.Black, "?"), cmp.Or(g.White, "?"))))
	}
	state := g.Board.Turn().String() + " to move"
	switch winner := g.Board.Winner(); {
	case winner != game.Empty:
		state = winner.String() + " wins"
	case g.Board.Over():
		state = "draw"
	case g.Result != "":
		state = "result " + printable.Line(g.Result)
	}
	const narrow = 7 // columns, under which the caption would shrink to fit
	if g.Board.Rules().Width < narrow {
		return append(caption, g.Board.Rules().String(), state)
	}
	return append(caption, g.Board.Rules().String()+" · "+state)
}

// centre returns where a cell is drawn.
func (d diagram) centre(c game.Cell) (x, y int) {
	return svgMargin + c.Col*svgStep, svgMargin + (d.board.Rules().Height-1-c.Row)*svgStep
}

func (d diagram) grid() {
	const labelSize, labelGap = 14, 34
	rules := d.board.Rules()
	left, bottom := d.centre(game.Cell{})
	right, top := d.centre(game.Cell{Col: rules.Width - 1, Row: rules.Height - 1})
	var path strings.Builder
	for col := range rules.Width {
		x, name := left+col*svgStep, strings.TrimSuffix(game.Cell{Col: col}.String(), "1")
		fmt.Fprintf(&path, "M%d %dV%d", x, top, bottom)
		d.text(x, bottom+labelGap, labelSize, svgInk, name)
		d.text(x, top-labelGap, labelSize, svgInk, name)
	}
	for row := range rules.Height {
		y := bottom - row*svgStep
		fmt.Fprintf(&path, "M%d %dH%d", left, y, right)
		d.text(left-labelGap, y, labelSize, svgInk, strconv.Itoa(row+1))
		d.text(right+labelGap, y, labelSize, svgInk, strconv.Itoa(row+1))
	}
	fmt.Fprintf(d, `<path d="%s" stroke="%s" stroke-linecap="square" fill="none"/>`+"\n", path.String(), svgInk)
}

// stones draws the stones, with the winning line ringed and Black's forbidden points crossed.
func (d diagram) stones() {
	moves, line := d.board.Moves(), d.board.WinningLine()
	for _, side := range []struct {
		color      game.Color
		fill, text string
	}{{game.Black, "#16161a", "#fff"}, {game.White, "#fbfbf7", "#000"}} {
		for _, c := range d.board.Cells(side.color) {
			x, y := d.centre(c)
			number := slices.Index(moves, c) + 1
			ring, thickness := "#16161a", 1
			if slices.Contains(line, c) || line == nil && number > 0 && number == len(moves) {
				ring, thickness = svgMark, 3
			}
			fmt.Fprintf(d, `<circle cx="%d" cy="%d" r="%d" fill="%s" stroke="%s" stroke-width="%d"/>`+"\n", x, y, svgRadius, side.fill, ring, thickness)
			if label := strconv.Itoa(number); number > 0 {
				d.text(x, y, min(18, 52/len(label)), side.text, label)
			}
		}
	}
	if d.board.Over() {
		return
	}
	for _, c := range d.board.ForbiddenCells() {
		x, y := d.centre(c)
		fmt.Fprintf(d, `<path d="M%d %dl16 16m0-16l-16 16" stroke="%s" stroke-width="3"><title>%s is forbidden</title></path>`+"\n", x-8, y-8, svgMark, c)
	}
}

// text writes a label centred on x,y.
func (d diagram) text(x, y, size int, fill, label string) {
	fmt.Fprintf(d, `<text x="%d" y="%d" dy=".35em" font-size="%d" fill="%s">%s</text>`+"\n", x, y, size, fill, html.EscapeString(label))
}
