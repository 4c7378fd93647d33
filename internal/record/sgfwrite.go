package record

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"inarow.example/inarow/game"
)

func writeSGF(out *bytes.Buffer, g *Game) {
	rules, start := g.Board.Rules(), g.Start()
	fmt.Fprintf(out, "(;FF[%d]GM[4]CA[UTF-8]SZ[%d", sgfVersion, rules.Width)
	if rules.Height != rules.Width {
		fmt.Fprintf(out, ":%d", rules.Height)
	}
	name := rules.Rule.String()
	fmt.Fprintf(out, "]RU[%s]", strings.ToUpper(name[:1])+name[1:])
	if rules.K != usualK {
		fmt.Fprintf(out, "%s[%d]", sgfK, rules.K)
	}
	writeSGFText(out, "PB", g.Black)
	writeSGFText(out, "PW", g.White)
	writeSGFText(out, "EV", g.Event)
	writeSGFText(out, "DT", g.Date)
	writeSGFText(out, "RE", g.result())
	for _, p := range g.info {
		writeSGFText(out, p.name, p.values[0])
	}
	writeSGFText(out, "C", g.Comment)
	if g.isSetUp() {
		writeSGFPoints(out, "AB", rules, start.Cells(game.Black)...)
		writeSGFPoints(out, "AW", rules, start.Cells(game.White)...)
		writeSGFText(out, "PL", initial(start.Turn()))
	}
	const movesPerLine = 10
	mover := start.Turn()
	for i, c := range g.Board.Moves() {
		if i%movesPerLine == 0 {
			out.WriteByte('\n')
		}
		writeSGFPoints(out, ";"+initial(mover), rules, c)
		if ms := at(g.Times, i).Milliseconds(); ms > 0 {
			fmt.Fprintf(out, "%s[%d]", sgfTime, ms)
		}
		writeSGFText(out, "C", at(g.Comments, i))
		mover = mover.Opponent()
	}
	out.WriteString(")\n")
}

func writeSGFPoints(out *bytes.Buffer, name string, rules game.Rules, cells ...game.Cell) {
	if len(cells) > 0 {
		out.WriteString(name)
	}
	for _, c := range cells {
		out.Write([]byte{'[', sgfLetters[c.Col], sgfLetters[rules.Height-1-c.Row], ']'})
	}
}

func writeSGFText(out *bytes.Buffer, name, text string) {
	if text == "" {
		return
	}
	out.WriteString(name + "[")
	for _, r := range text {
		if r == ']' || r == '\\' {
			out.WriteByte('\\')
		}
		if r != '\n' && unicode.IsControl(r) {
			r = ' '
		}
		out.WriteRune(r)
	}
	out.WriteByte(']')
}
