package gomocup

// The scripts here are spelt as Yixin-Board sends them, and the patterns follow what it parses.

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

const yixinGreeting = "info show_detail 3|yxshowinfo|START 15|INFO max_node 3000|INFO max_depth 225|INFO caution_factor 1|"

// converse runs a script, whose lines end in "|", and returns all that the brain prints, its lines ending likewise.
func converse(t testing.TB, brain Brain, script string) string {
	t.Helper()
	var out strings.Builder
	// Without the end of the input, which would hurry a search on a busy machine.
	in, feed := io.Pipe()
	defer in.Close()
	go func() { _, _ = io.WriteString(feed, strings.ReplaceAll(script+"|ABOUT|", "|", "\n")) }()
	closing := writerFunc(func(p []byte) (int, error) {
		if strings.HasPrefix(string(p), "name=") {
			return len(p), feed.Close()
		}
		return out.Write(p)
	})
	if err := Serve(t.Context(), brain, iotest.HalfReader(in), closing); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), "\n", "|")
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

// expect checks that got holds the pattern, in which "|" ends a line, "¦" divides alternatives and "…" is anything.
func expect(t testing.TB, got, pattern string) {
	t.Helper()
	expression := strings.NewReplacer("|", `\|`, "¦", "|", "…", ".*").Replace(pattern)
	if !regexp.MustCompile(expression).MatchString(got) {
		t.Errorf("got %q, want %q", got[max(0, len(got)-1500):], pattern)
	}
}

func list(points string) string {
	return strings.ReplaceAll(strings.TrimSpace(points+" done"), " ", "|") + "|"
}

// yxboard sets up the points in move order.
func yxboard(points string) string {
	script, all := "start 15|yxboard|", strings.Fields(points)
	for i, p := range all {
		script += fmt.Sprintf("%s,%d|", p, own+owner((len(all)-i)%2))
	}
	return script + "done|"
}

func TestYixinBoardsCommands(t *testing.T) {
	const (
		move, spaced = `\d+,\d+|`, `\d+ \d+`
		openThree    = "7,5 0,0 7,6 0,14 7,7"
		blackFour    = "7,3 7,2 7,4 0,0 7,5 0,2 7,6"
		renju        = "INFO rule 2|"
	)
	wide := "start 12 6|board|" + rows(own, "5,11 5,10 5,9 5,8") + rows(opponent, "0,0 0,1 0,2 0,3") + "done"
	for name, c := range map[string]struct{ script, want string }{
		"rows come first":     {wide, "|5,7|$"},
		"and run to a height": {"start 12 6|turn 6,0", "ERROR row 6, column 0 is off the 12x6 board|$"},
		"forbidden points":    {renju + "start 12 6|yxboard|" + "2,7,1|5,0,2|2,8,1|5,2,2|3,9,1|5,4,2|4,9,1|0,0,2|done|yxshowforbid", `FORBID 0209\.|$`},
		"the log names cells": {yxboard(blackFour) + "yxnbest 1", "MESSAGE depth … pv h8…|7,7|$"},
		"three lines": {yxboard("7,7 6,8") + "yxnbest 3",
			`INFO PV 2|INFO NUMPV 3|INFO DEPTH \d+|…INFO EVAL -?\d+|INFO WINRATE 0\.\d+|INFO BESTLINE \d+,\d+[ ,\d]*|INFO PV DONE|MESSAGE REALTIME BEST …` + move + "$"},
		"a win":    {yxboard(blackFour+" 0,4") + "yxnbest 1", `INFO EVAL \+M1|INFO WINRATE 1.000|INFO BESTLINE 7,7|`},
		"defences": {"INFO max_node -1|INFO max_depth 2|" + yxboard(openThree) + "yxsearchdefend", `INFO NUMPV 220|…REALTIME LOSE 7,3|…lost: 218 of 220 moves|7,[48]|$`},
		"mirrored defences": {"INFO max_node -1|INFO max_depth 1|" + yxboard("7,7") + "yxblock|" + list("6,6") + "yxsearchdefend",
			"INFO PV 222|INFO NUMPV 223|"},
		"blocks outlast start": {"yxblock|" + list("7,7") + yxboard(blackFour) + "yxnbest 1", `INFO EVAL -M2|…|([^7]\d?,\d+¦7,[^7]\d?)|$`},
		"a block is undone":    {"yxblock|" + list("7,7 1,1") + "yxblockundo|" + list("7,7") + yxboard(blackFour) + "yxnbest 1", "|7,7|$"},
		"blocks are reset":     {"yxblock|" + list("7,7") + "yxblockreset|" + yxboard(blackFour) + "yxnbest 1", "|7,7|$"},
		"all is blocked":       {"start 2 1|INFO win_length 2|yxblock|" + list("0,0 0,1") + "begin", "ERROR every move is blocked…|$"},
		"blocks bind a game":   {"start 3 1|INFO win_length 2|yxblock|" + list("0,1 0,2") + "begin", "|0,0|$"},
		"unsupported":          {"yxblockpath|" + list("7,7") + "yxblockpathreset|yxhashdump|begin", `OK|(ERROR this command is not supported[^\x7c]*|){2}$`},

		"one stone balances":  {"INFO max_node 100000|" + yxboard(blackFour) + "yxbalanceone 0", "|7,7|$"},
		"or loses on request": {"INFO max_node 100000|" + yxboard(blackFour) + "yxbalanceone -1000000", `OK|([^7]\d?,\d+¦7,[^7]\d?)|$`},
		"two stones balance":  {yxboard("7,7") + "yxbalancetwo|yxshowforbid", `OK|\d+,\d+ ` + move + "FORBID"},

		"swap2 opens":        {"yxswap2step1", "|MESSAGE SWAP2 MOVE1 " + spaced + "|MESSAGE SWAP2 MOVE2 " + spaced + "|MESSAGE SWAP2 MOVE3 " + spaced + "|$"},
		"swap2 takes Black":  {yxboard("7,7 0,0 7,8") + "yxswap2step2", "OK|MESSAGE SWAP2 SWAP1 YES|$"},
		"swap2 stays White":  {yxboard("0,0 7,7 14,0") + "yxswap2step2", "OK|MESSAGE SWAP2 SWAP1 NO|$"},
		"swap2 ends White":   {yxboard("0,0 7,7 14,0 7,8 0,14") + "yxswap2step3", "OK|MESSAGE SWAP2 SWAP2 NO|$"},
		"swap2 ends Black":   {yxboard(openThree) + "yxswap2step3|turn 14,14", `SWAP2 SWAP2 YES|…INFO EVAL \+M3|…|7,[48]|$`},
		"swap2 out of step":  {yxboard("7,7") + "yxswap2step2", "ERROR …3 stones, not 1|$"},
		"soosyrv opens":      {renju + "yxsoosorvstep1", "|MESSAGE SOOSORV MOVE1 7 7|MESSAGE SOOSORV MOVE2 [6-8] [6-8]|MESSAGE SOOSORV MOVE3 [5-9] [5-9]|$"},
		"soosyrv swaps":      {renju + "yxsoosorvstep2|" + list("7,7 6,7 6,8"), "|MESSAGE SOOSORV SWAP1 (YES¦NO)|$"},
		"soosyrv declares":   {renju + "yxsoosorvstep3|" + list("7,7 6,7 6,8"), "|MESSAGE SOOSORV MOVE4 " + spaced + " [1-8]|$"},
		"soosyrv keeps":      {renju + "yxsoosorvstep4 1|" + list("7,7 6,7 6,8 0,0"), "|MESSAGE SOOSORV SWAP2 NO|$"},
		"soosyrv offers":     {renju + "yxsoosorvstep5 3|" + list("7,7 6,7 6,8 5,9"), "MOVE5 REFRESH|(MESSAGE SOOSORV MOVE5 " + spaced + "|){3}MESSAGE SOOSORV MOVE5 DONE|$"},
		"soosyrv chooses":    {renju + "yxsoosorvstep6|" + list("7,7 6,7 6,8 5,9 7,8 0,1 8,8"), "|MESSAGE SOOSORV MOVE5C 0 1|$"},
		"soosyrv with twins": {renju + "yxsoosorvstep6|" + list("7,7 6,7 8,7 5,7 7,6 7,8"), "MESSAGE i8 mirrors …|MESSAGE SOOSORV MOVE5C 7 6|$"},
		"soosyrv of nine":    {renju + "yxsoosorvstep5 9|" + list("7,7 6,7 6,8 5,9"), "|ERROR …8…|$"},
		"no opening":         {renju + "yxsoosorvstep2|" + list("7,7 0,0 6,8"), "|ERROR move 2…|$"},

		"no database built in": {"info usedatabase 1|yxquerydatabaseallt|" + list("7,7") + `yxedittextdatabase "x"done`,
			`OK|MESSAGE this program is built without a database[^\x7c]*|ERROR this program is built without[^\x7c]*|$`},
	} {
		t.Run(name, func(t *testing.T) { expect(t, converse(t, testBrain, yixinGreeting+c.script), c.want) })
	}
}

func TestPiskvorksContinuousGameIsRefused(t *testing.T) {
	// Black's three stones and two would make six, which wins under freestyle alone.
	six := "BOARD|" + rows(own, "0,7 1,7 2,7 4,7 5,7") + rows(opponent, "0,0 1,0 2,0 3,0 9,12") + "DONE|"
	const refusal = `ERROR INFO rule: \d asks for a continuous game[^\x7c]*|`
	for info, want := range map[string]string{
		"INFO game_type 0|INFO rule 2":             "OK|" + refusal + refusal + "$",
		"INFO rule 2|INFO game_type 1":             "OK|" + refusal + refusal + "$",
		"INFO game_type 1|INFO rule 3":             "OK|" + refusal + refusal + "$",
		"INFO game_type 1|INFO rule 6":             "OK|" + refusal + refusal + "$",
		"INFO game_type 1|INFO rule 2|INFO rule 0": "|3,7|$",
		"INFO game_type 2|INFO rule 2":             "|3,7|$", // a tournament's games are single
		"INFO game_type 2|INFO rule 6":             "|4,0|$",
		"INFO rule 2":                              "|4,0|$",
	} {
		expect(t, converse(t, testBrain, "START 15|INFO max_node 300|"+info+"|"+six+six), want)
	}
}

func TestNoImpossibleValueGoesUnreported(t *testing.T) {
	for info, want := range map[string]string{
		"INFO thread_num 999|INFO pondering 7":                  "ERROR INFO thread_num: 999 …; INFO pondering: 7 …|7,7|$",
		"INFO thread_num 999|INFO pondering 7|INFO pondering 0": "MESSAGE INFO pondering: 7 …replaced it|ERROR INFO thread_num: 999 is more than 256|…7,7|$",
		"INFO rule 16|INFO rule 32":                             "MESSAGE INFO rule: 16 …|ERROR INFO rule: 32 …|7,7|$",
	} {
		expect(t, converse(t, testBrain, "START 15|INFO max_node 300|"+info+"|BEGIN|BEGIN"), want)
	}
}

func TestPonderingOutlastsHarmlessCommands(t *testing.T) {
	for command, goesOn := range map[string]bool{
		"INFO time_left 9000": true, "INFO folder x": true, "INFO max_node 50": true, "INFO rule 0": true, "ABOUT": true, "HELLO": true,
		"YXSHOWFORBID": true, "yxblockreset": true, "yxquerydatabaseallt|7,7|done": true,
		"INFO pondering 0": false, "INFO rule 1": false, "INFO hash_size 2048": false, "INFO thread_num 2": false,
		"YXSTOP": false, "YXHASHCLEAR": false, "TAKEBACK 7,7": false, "RESTART": false, "YXBOARD|DONE": false,
	} {
		s := &session{settings: newSettings(testBrain), in: &inbox{}, out: io.Discard}
		run := func(script string) {
			for text := range strings.SplitSeq(script, "|") {
				s.in.queue = append(s.in.queue, line{text: text, at: time.Now()})
			}
			for len(s.in.queue) > 0 {
				next, _ := s.in.next(t.Context())
				if err := s.execute(t.Context(), next); err != nil {
					t.Fatal(err)
				}
			}
		}
		run("START 15|INFO max_node 100|INFO pondering 1|BEGIN")
		began := s.pondering
		run(command)
		if began == nil || (s.pondering == began) != goesOn {
			t.Errorf("after %s, pondering went from %p to %p", command, began, s.pondering)
		}
		s.stopPondering()
	}
}
