//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestClassicTakesClicksAndLetters(t *testing.T) {
	t.Parallel()
	p := newPane(t, "ttt 3 3 9 --threads 1 --hash 1")
	p.expect("^X:$")
	p.clickCell("a a")
	p.expect(`^O plays column b, row b\.\nX:$`)
	p.typeLine("b")
	p.expect("^X: b\nY:$")
	p.typeLine("a")
	p.expect(`^O plays column c, row a\.\nX:$`)
	p.typeLine("c") // a click overrules half an answer
	p.expect("^Y:$")
	p.clickCell("a b")
	p.expectRestored(exitDone)
	p.expect(`^O plays column a, row c\.\n-+\n a b c\n X X O a\n X O \. b\n\[O\]\. \. c\n-+\nO wins$`)
}

func TestBlindGameByMouse(t *testing.T) {
	t.Parallel()
	p := newPane(t, `echo '{"version": 1, "first": {}, "second": {"": {"0": 1}, "0+": {"1": 1}}}' >row.json; ttt play --blind --against row.json`)
	p.clickCell("b2")
	if screen := p.expect(`b2 is yours(.|\n)*^Black \(X\)>`); strings.Contains(screen, "O") {
		t.Fatalf("the hidden stone shows:\n%s", screen)
	}
	p.clickCell("a3")
	p.expect(`^ 3 O(.|\n)*a3 is taken`)
	p.clickCell("a2")
	p.clickCell("c2")
	p.expect(`^ 3 O +O(.|\n)*Black wins with 3 in a row`)
	p.clickText("F2 save")
	p.expect(`Saved game-1\.sgf`)
	p.clickText("[swap]")
	p.expect(`You are White(.|\n)*Won 1, drawn 0, lost 0`)
	p.keys("C-c")
	p.expectRestored(exitInterrupted)
	p.expect("The tries of both sides")
}

func TestPlainStaysLineByLine(t *testing.T) {
	t.Parallel()
	p := newPane(t, "ttt 3 3 9 --threads 1 --hash 1 --plain")
	p.expect("^X:$")
	p.typeLine("a\ra")
	p.expect(`^O plays column b, row b\.\n-+\n a b c\n(.*\n){4}X:$`)
	p.keys("C-c")
	p.expectRestored(exitInterrupted)
	p.expect("^Resume with: ttt play --side black --size 3x3 --k 3 a3b2$")
}

// quick makes the computer answer at once.
const quick = " --level 1 --seed 1 --threads 1 --hash 1"

// clickMoves plays cells by mouse for two people, the first of them as the given move.
func (p pane) clickMoves(first int, cells string) {
	p.Helper()
	for i, cell := range strings.Fields(cells) {
		p.clickCell(cell)
		p.expect(fmt.Sprintf(`%d\. %s\b`, first+i, cell))
	}
}

func TestGameAgainstTheComputerByMouse(t *testing.T) {
	t.Parallel()
	p := newPane(t, "ttt play"+quick)
	p.clickCell("h8")
	p.expect(`2\. White plays(.|\n)*^Black \(X\)>`)
	p.clickText("F3 undo")
	p.expect(`Took back h8 `)
	p.clickText("F4 hint")
	p.expect(`\?(.|\n)*Hint: `)
	// Black takes the lowest free cell of the last column that has one, until somebody wins.
	screen := p.expect(`^Black \(X\)>`)
	for move, cell := 2, 0; !strings.Contains(screen, " wins "); cell++ {
		x, y := locate(screen, fmt.Sprintf("%c%d", 'o'-cell/15, 1+cell%15))
		if strings.Split(screen, "\n")[y][x] == '.' {
			p.mouse(leftButton, x, y)
			screen = p.expect(fmt.Sprintf(`^%d\. White plays(.|\n)*^Black \(X\)>| wins `, move))
			move += 2
		}
	}
	p.clickText("F10 quit")
	p.expectRestored(exitDone)
	p.expect(`^ 1[ \[](.|\n)* wins with \d in a row.*\nReview with: ttt analyze --review o1`)
}

func TestLargestBoardByMouse(t *testing.T) {
	t.Parallel()
	p := newPane(t, "ttt play --size 52 --side both")
	p.clickMoves(1, "aa27")
	for range 6 {
		p.mouse(wheelDown, 10, 10)
	}
	p.clickText("<")
	p.clickText("<")
	p.clickMoves(2, "a1")
	p.clickText("F3 undo") // the view follows the last move back
	p.expect("Took back a1")
	p.clickMoves(2, "aa28")
	p.clickText("^")
	p.clickText("^")
	p.clickText("─>") // the far end of the track
	p.clickMoves(3, "az52 az51 ay52 ay51 ax52 ax51 aw52 aw51 av52")
	p.expect("Black wins with 5 in a row, av52-az52")
	p.keys("C-c")
	p.expectRestored(exitInterrupted)
}

func TestOpeningRuleByMouseAndResumed(t *testing.T) {
	t.Parallel()
	p := newPane(t, "ttt play --opening-rule soosyrv-8 --side both --game-time 2h; echo left; read line; ttt play game-1.sgf")
	p.clickMoves(1, "h8 h9 i9")
	p.expect(`Soosyrv-8: Kagetsu \(D4\)(.|\n)*> O (2:00:00|1:59:\d\d) second player`)
	p.clickText("[Swap to Black]")
	p.clickMoves(4, "i8")
	p.clickText("[2]")
	p.clickText("[Stay Black]")
	p.expect("Offer fifth move 1 of 2")
	p.clickCell("g7")
	p.expect("Offer fifth move 2 of 2")
	p.clickText("F2 save")
	p.expect("Saved game-1.sgf")
	p.clickText("F10 quit")
	p.expect("^left$") // until then the first game is on the screen, and looks the same
	p.typeLine("")
	p.expect(`Offer fifth move 2 of 2(.|\n)*F10 quit`)
	p.clickCell("j10")
	p.expect("j10 is the same offer as g7")
	p.clickCell("g9")
	p.expect("Choose the fifth move")
	p.clickMoves(5, "g9")
	p.clickText("F7 resign")
	p.expect("Press resign again")
	p.clickText("F7 resign")
	p.expect(`^White resigns\. Black wins\.`)
}

func TestArrowsTypingAndResizing(t *testing.T) {
	t.Parallel()
	p := newPane(t, "NO_COLOR=1 ttt play --rule renju --side both f8a1g8a3h9a5h10a7")
	p.expect(`^ 8 \. \. \. \. \. X X # `)
	if screen := p.tmux("capture-pane", "-p", "-e"); regexp.MustCompile(`[\[;][349]\d[;m]`).MatchString(strings.NewReplacer("[39m", "", "[49m", "").Replace(screen)) {
		t.Errorf("NO_COLOR is ignored:\n%q", screen)
	}
	p.keys("Right", "Right", "Down", "Enter")
	p.expect(`9\. c6`)
	p.keys("1", "6", "BSpace", "5", "Home", "o", "Enter")
	p.expect(`10\. o15`)
	p.tmux("resize-window", "-x", "30", "-y", "12")
	p.expect(`^15 .*\[O\]15(.|\n)*^ +<.*>$(.|\n)*F10 quit`)
	p.tmux("resize-window", "-x", "80", "-y", "24")
	p.expectInView("a1")
}

func TestLeavingWhileTheComputerThinks(t *testing.T) {
	t.Parallel()
	// With so long a line there is no win to prove, which would end the thinking.
	p := newPane(t, "ttt play --k 9 --depth 99 --threads 1 --hash 1 --side white --ponder=false h8i9")
	p.expect(`Thinking: depth`)
	p.keys("C-c")
	p.expect(`3\. Black plays(.|\n)*^White \(O\)>`)
	p.clickCell("a1")
	p.expect(`4\. a1(.|\n)*F9 move now`)
	p.clickText("F10 quit")
	p.expectRestored(exitDone)
	p.expect(`^Resume with: ttt play --side white --k 9 h8i9\w+a1$`)
}

func TestASignalSavesTheGame(t *testing.T) {
	t.Parallel()
	for _, signal := range []string{"TERM", "HUP"} {
		p := newPane(t, "sh -c 'echo $$ >pid; exec ttt play --side both'")
		p.clickMoves(1, "b2")
		kill := exec.Command("sh", "-c", "kill -"+signal+" $(cat pid)")
		kill.Dir = p.dir
		if err := kill.Run(); err != nil {
			t.Fatal(err)
		}
		p.expectRestored(exitInterrupted)
		p.expect(`^ 2 \.\[X\]`)
		path := regexp.MustCompile(`Saved (.*)\. Resume`).FindStringSubmatch(p.tmux("capture-pane", "-p", "-J"))[1]
		if saved, err := os.ReadFile(path); err != nil || !strings.Contains(string(saved), ";B[bn]") {
			t.Errorf("SIG%s: %v: %s", signal, err, saved)
		}
	}
}
