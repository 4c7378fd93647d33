package gomocup

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/nnue"
)

var testBrain = Brain{Version: "1.2", K: 5, Engine: engine.Options{Threads: 1, HashMB: 1}}

// replies runs a script, whose lines end in "|" or a line break, and returns all but the MESSAGE lines.
func replies(t testing.TB, script string) []string {
	t.Helper()
	brain := testBrain
	brain.Limits.Nodes = 300
	var out strings.Builder
	if err := Serve(t.Context(), brain, strings.NewReader(strings.ReplaceAll(script, "|", "\n")), &out); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")
	return slices.DeleteFunc(lines, func(l string) bool { return l == "" || strings.HasPrefix(l, "MESSAGE") })
}

// rows returns BOARD lines for stones of one owner, given as "x,y x,y".
func rows(o owner, points string) string {
	return strings.ReplaceAll(points+" ", " ", fmt.Sprintf(",%d|", o))
}

func TestBrainAnswers(t *testing.T) {
	const anyPoint = `\d+,\d+`
	gap := rows(own, "0,7 1,7 2,7 4,7 5,7") + rows(opponent, "0,0 1,0 2,0 3,0 9,12") + "DONE"
	enclosed := rows(own, "1,7 2,7 3,7 4,7 12,12 14,14") + rows(opponent, "0,7 6,7 0,0 1,0 2,0 3,0") + "DONE"
	doubleThree := "5,7,%[1]d|0,0,%[2]d|6,7,%[1]d|2,0,%[2]d|7,9,%[1]d|4,0,%[2]d|7,8,%[1]d|6,0,%[2]d|"
	for name, c := range map[string]struct{ script, want string }{
		"about":            {"ABOUT", `name="inarow", version="1.2"`},
		"game":             {"START 15|BEGIN|TURN 0,0|RESTART|TURN 0,0", "OK|7,7|" + anyPoint + "|OK|" + anyPoint},
		"as Yixin writes":  {"\uFEFFstart 15 15\r\n\r\n  Info Rule 2\rBoard\r\n7, 7, 2\r\ndone\r\n", "OK|" + anyPoint},
		"margins":          {"START 15|INFO razor_base 301|BEGIN|INFO Razor_Base 300|BEGIN", "OK|ERROR INFO razor_base: 301 is more than 300|7,7"},
		"empty board":      {"START 15|BOARD|DONE", "OK|7,7"},
		"info before":      {"INFO win_length 3|INFO folder C:\\a b|INFO game_type 1|INFO|START 3|BOARD|" + rows(own, "0,0 1,0") + rows(opponent, "0,1 1,1") + "DONE", "OK|2,0"},
		"rectangle":        {"RECTSTART 9,4|BOARD|" + rows(own, "8,3 7,3 6,3 5,3") + rows(opponent, "0,0 1,0 2,0 3,0") + "DONE", "OK|4,3"},
		"largest board":    {"START 52|BOARD|" + rows(opponent, "51,51 51,50 51,49 51,48") + "DONE", "OK|51,47"},
		"freestyle six":    {"START 15|BOARD|" + gap, "OK|3,7"},
		"standard no six":  {"START 15|INFO rule 1|BOARD|" + gap, "OK|4,0"},
		"renju black":      {"START 15|INFO rule 4|BOARD|" + gap, "OK|4,0"},
		"renju white":      {"START 15|INFO rule 4|BOARD|12,12,2|" + gap, "OK|3,7"},
		"caro enclosed":    {"START 15|INFO rule 9|BOARD|" + enclosed, "OK|4,0"},
		"caro six":         {"START 15|INFO rule 8|BOARD|" + gap, "OK|3,7"},
		"forbid":           {"START 15|INFO rule 4|YXBOARD|" + fmt.Sprintf(doubleThree, 2, 1) + "DONE|YXSHOWFORBID|INFO rule 0|YXSHOWFORBID", `OK|FORBID 0707\.|FORBID \.`},
		"white to move":    {"START 15|INFO rule 4|YXBOARD|" + fmt.Sprintf(doubleThree, 1, 2) + "14,14,1|DONE|YXSHOWFORBID", `OK|FORBID \.`},
		"take back":        {"START 15|BEGIN|TAKEBACK 7,7|TAKEBACK 7,7|BEGIN", "OK|7,7|OK|ERROR there is no stone at 7,7|7,7"},
		"play":             {"START 15|PLAY 1,2|TURN 1,2", "OK|1,2|ERROR 1,2 is already taken"},
		"as fast as can":   {"START 15|INFO timeout_turn 0|INFO max_node -1|BOARD|" + gap, "OK|3,7"},
		"flag has fallen":  {"START 15|INFO timeout_match 1000|INFO time_left -5|TURN 7,7", "OK|" + anyPoint},
		"idle extensions":  {"YXSTOP|YXHASHCLEAR|YXSHOWINFO|START 15|BEGIN|YXHASHCLEAR", "OK|7,7"},
		"end":              {"START 15|END|ABOUT", "OK"},
		"end of a script":  {"START 15|BEGIN|END|", "OK|7,7"},
		"swap2 opens":      {"START 15|SWAP2BOARD|DONE", "OK|" + anyPoint + " " + anyPoint + " " + anyPoint},
		"swap2 black":      {"START 15|SWAP2BOARD|7,7|0,0|8,7|DONE|TURN 7,7|TURN 14,14", "OK|SWAP|ERROR 7,7 is already taken|" + anyPoint},
		"swap2 white":      {"START 15|SWAP2BOARD|0,0|7,7|14,0|8,7|0,14|DONE", "OK|" + anyPoint},
		"swap2 two stones": {"START 15|SWAP2BOARD|0,0|7,7|DONE", "OK|ERROR .*not 2"},
		"no start":         {"BEGIN|BOARD|1,1,1|DONE|RESTART", "ERROR .*START.*|ERROR .*START.*|ERROR .*START.*"},
		"bad sizes":        {"START 53|START 0|START x|START|RECTSTART 5,-1|START 99999999999999999999", "ERROR .*52|ERROR .*52|ERROR .*size|ERROR .*size|ERROR .*52|ERROR .*size"},
		"k too large":      {"START 4|BEGIN|INFO win_length 4|BEGIN", "OK|ERROR .*does not fit.*|" + anyPoint},
		"bad points":       {"START 15|TURN 15,0|TURN -1,0|TURN h8|TURN|TURN 1,2,3|BEGIN", "OK|ERROR .*off.*|ERROR .*off.*|ERROR .*x,y|ERROR .*x,y|ERROR .*x,y|7,7"},
		"bad board":        {"START 15|BOARD|1,1,1|1,1,2|2,2,1|DONE|BOARD|1,1,3|DONE|BOARD|what|DONE|BEGIN", "OK|ERROR .*taken|ERROR .*owner.*|ERROR .*neither.*|7,7"},
		"board cut short":  {"START 15|BOARD|1,1,1", "OK|ERROR .*DONE"},
		"end in a board":   {"START 15|BOARD|1,1,1|END", "OK"},
		"second begin":     {"START 15|BEGIN|BEGIN", "OK|7,7|ERROR .*empty board.*"},
		"bad info":         {"START 15|INFO timeout_turn soon|TURN 1,1|INFO rule 3|TURN 1,1|INFO win_length 0|TURN 1,1|TURN 1,1", "OK|ERROR INFO timeout_turn.*|ERROR INFO rule.*|ERROR INFO win_length.*|" + anyPoint},
		"info put right":   {"START 15|INFO rule 3|INFO rule 1|BEGIN|INFO rule 3|INFO max_depth 1|TURN 1,1", "OK|7,7|ERROR INFO rule.*"},
		"both have five":   {"START 15|BOARD|" + gap + "|TURN 4,0", "OK|3,7|ERROR the game is over.*"},
		"too little room":  {"START 15|INFO max_memory 1000|BEGIN", "OK|ERROR INFO max_memory.*"},
		"renju needs five": {"START 15|INFO rule 4|INFO win_length 6|BEGIN", "OK|ERROR renju needs.*"},
		"opponent wins":    {"START 15|YXBOARD|" + rows(opponent, "0,0 1,0 2,0 3,0") + "DONE|TURN 4,0|TAKEBACK 4,0|YXNBEST 2", "OK|ERROR the game is over: black has won with 0,0 .*|OK|4,0"},
		"after own win":    {"START 15|BOARD|" + gap + "|TURN 9,9", "OK|3,7|ERROR the game is over.*"},
		"full board":       {"RECTSTART 2,1|INFO win_length 2|BOARD|0,0,1|1,0,2|DONE", "OK|ERROR .*full"},
		"unknown":          {"HELLO \x1b[2J|ABOUT", `UNKNOWN command "HELLO \\x1b\[2J"|name=.*`},
		"10 MB":            {"START 15|TURN 1,1" + strings.Repeat(" ", 10<<20) + "|INFO folder " + strings.Repeat("x", 1<<20) + "|BEGIN", "OK|UNKNOWN .*longer.*|7,7"},
	} {
		t.Run(name, func(t *testing.T) {
			got, want := replies(t, c.script), strings.Split(c.want, "|")
			if !slices.EqualFunc(got, want, func(g, w string) bool { return regexp.MustCompile("^" + w + "$").MatchString(g) }) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

// Which positions are even depends on the network, so the brain is offered its own openings until it finds one.
func TestSwap2BoardAddsTwoStonesToAnEvenPosition(t *testing.T) {
	for size := 9; size <= 24; size++ {
		start := fmt.Sprintf("START %d|SWAP2BOARD|", size)
		three := strings.Fields(replies(t, start+"DONE")[1])
		offer := start + strings.Join(three, "|") + "|DONE"
		two := strings.Fields(replies(t, offer)[1])
		if len(two) != 2 {
			continue
		}
		// All five stones stand, so the opener cannot take White and play on one.
		for _, point := range slices.Concat(three, two) {
			if got := replies(t, offer+"|TURN "+point); got[2] != "ERROR "+point+" is already taken" {
				t.Errorf("after %v and %v, TURN %s got %q", three, two, point, got[2])
			}
		}
		return
	}
	t.Error("it never added two stones")
}

// A manager talks to a brain line by line.
type manager struct {
	t   testing.TB
	in  io.WriteCloser
	out *bufio.Scanner
}

func manage(t *testing.T, commands string) *manager { return manageBrain(t, testBrain, commands) }

func manageBrain(t *testing.T, brain Brain, commands string) *manager {
	brainIn, in := io.Pipe()
	out, brainOut := io.Pipe()
	go func() { brainOut.CloseWithError(Serve(t.Context(), brain, brainIn, brainOut)) }()
	t.Cleanup(func() { in.Close(); out.Close() })
	m := &manager{t, in, bufio.NewScanner(out)}
	m.send(commands)
	return m
}

func (m *manager) send(commands string) {
	if _, err := io.WriteString(m.in, strings.ReplaceAll(commands, "|", "\n")+"\n"); err != nil {
		m.t.Fatal(err)
	}
}

// until reads up to a line that matches pattern, and reports whether one came.
func (m *manager) until(pattern string) bool {
	for wanted := regexp.MustCompile(pattern); m.out.Scan(); {
		if wanted.MatchString(m.out.Text()) {
			return true
		}
	}
	return false
}

const (
	longSearch = "YXSHOWINFO|START 52|INFO timeout_turn 86400000|TURN 20,20"
	moveLine   = `^\d+,\d+$`
)

func TestStopYieldsAMoveAndLosesNoCommand(t *testing.T) {
	m := manage(t, longSearch)
	m.until("^MESSAGE depth 2")
	m.send("ABOUT|yxstop")
	if !m.until(moveLine) || !m.until("^name=") {
		t.Error("the move or the answer to ABOUT is missing")
	}
}

func TestEndDuringASearchIsSilent(t *testing.T) {
	m := manage(t, longSearch)
	// Three digits of milliseconds are well past scriptEndWindow.
	if !m.until(`^MESSAGE .* time \d{3,} `) {
		t.Fatal("the search ended by itself")
	}
	m.send("END")
	if m.until(moveLine) || m.out.Err() != nil {
		t.Errorf("after END came %q, %v", m.out.Text(), m.out.Err())
	}
}

func TestEndOfInputEndsALongSearch(t *testing.T) {
	m := manage(t, longSearch)
	m.in.Close()
	if !m.until(moveLine) || m.out.Scan() || m.out.Err() != nil {
		t.Errorf("got %q, %v", m.out.Text(), m.out.Err())
	}
}

func TestSeveralLinesAreReported(t *testing.T) {
	m := manage(t, "START 15|INFO max_depth 2|YXBOARD|7,7,2|DONE|YXNBEST 3")
	if !m.until(`^MESSAGE line 3 depth 2 score -?\d+ nodes \d+ time \d+ pv \d`) || !m.until(moveLine) {
		t.Error("the third line or the move is missing")
	}
}

func TestPonderingEndsForTheNextMove(t *testing.T) {
	s := &session{settings: newSettings(testBrain), in: &inbox{}, out: io.Discard}
	for _, command := range []string{"START 15", "INFO max_node 100", "INFO pondering 1", "BEGIN"} {
		if err := s.execute(t.Context(), line{text: command, at: time.Now()}); err != nil {
			t.Fatal(err)
		}
	}
	if s.pondering == nil {
		t.Fatal("the brain does not ponder")
	}
	s.stopPondering()
	if got := replies(t, "START 15|INFO pondering 1|BEGIN|TURN 0,0|TAKEBACK 0,0|RESTART|BEGIN|END|"); len(got) != 6 {
		t.Errorf("got %q", got)
	}
}

func TestTheTableIsClaimedOffTheClockOnceItsLimitIsKnown(t *testing.T) {
	s := &session{settings: newSettings(testBrain), in: &inbox{}, out: io.Discard}
	for _, command := range []string{"START 15", "INFO rule 4", "ABOUT", "INFO max_memory 0", "ABOUT"} {
		if s.engine != nil {
			t.Fatalf("the table was claimed before %s", command)
		}
		if err := s.execute(t.Context(), line{text: command}); err != nil {
			t.Fatal(err)
		}
	}
	if s.engine == nil || s.warmEngine != s.engine || s.warmRules.Rule != game.Renju {
		t.Errorf("the brain is ready for %v, with engine %p", s.warmRules, s.warmEngine)
	}
}

func TestNewRulesAreReadiedBeforeAMoveIsAskedFor(t *testing.T) {
	s := &session{settings: newSettings(testBrain), in: &inbox{}, out: io.Discard}
	for _, step := range []struct {
		command string
		waiting []line
		ready   game.Rule
	}{
		{"START 15", nil, game.Freestyle},
		{"INFO rule 4", nil, game.Renju},
		{"INFO rule 1", []line{{text: "INFO timeout_turn 10"}}, game.Renju},
		{"INFO timeout_turn 10", nil, game.Standard},
	} {
		s.in.queue = step.waiting
		if err := s.execute(t.Context(), line{text: step.command}); err != nil {
			t.Fatal(err)
		}
		if s.warmRules.Rule != step.ready {
			t.Errorf("after %s the brain is ready for %v, want %v", step.command, s.warmRules.Rule, step.ready)
		}
	}
}

func TestANetworkThatINFOLeavesUnusedIsReportedOnce(t *testing.T) {
	brain := testBrain
	brain.Limits.Nodes, brain.Engine.Network = 50, nnue.BuiltInFile(game.Rules{K: 5})
	for k, want := range map[int]int{4: 1, 5: 0, 6: 0} {
		var out strings.Builder
		script := fmt.Sprintf("START 15\nINFO win_length %d\nTURN 0,0\nTURN 14,14\n", k)
		if err := Serve(t.Context(), brain, strings.NewReader(script), &out); err != nil {
			t.Fatal(err)
		}
		if got := strings.Count(out.String(), "MESSAGE --network has no effect"); got != want {
			t.Errorf("k = %d: %d warnings, want %d:\n%s", k, got, want, &out)
		}
	}
}

func TestLimits(t *testing.T) {
	const ms = time.Millisecond
	fastest := engine.Limits{Nodes: fastestNodes}
	for info, want := range map[string]engine.Limits{
		"":                                       {Time: 964 * ms},
		"timeout_turn 100":                       {Time: 82 * ms},
		"timeout_turn 0":                         fastest,
		"timeout_turn 12":                        fastest,
		"max_depth 4":                            {Depth: 4},
		"timeout_match 0|time_left 0|max_node 9": {Nodes: 9},
		"time_left 2147483647|max_node 9":        {Nodes: 9},
		"timeout_match 60000":                    {Clock: game.Clock{Game: 59790 * ms}},
		"timeout_match 60000|timeout_turn 30000|time_left 1000": {Time: 29840 * ms, Clock: game.Clock{Game: 914 * ms}},
		"time_left 1000|timeout_match 60000":                    {Clock: game.Clock{Game: 914 * ms}},
		"max_node 18446744073709551615":                         {Nodes: math.MaxInt64},
		"timeout_match 60000|time_left 0":                       fastest,
	} {
		s := newSettings(testBrain)
		for command := range strings.SplitSeq(info, "|") {
			s.set(firstWord(command))
		}
		got, _ := s.limits(10 * ms)
		if got.Time != want.Time || got.Clock != want.Clock || got.Depth != want.Depth || got.Nodes != want.Nodes {
			t.Errorf("%q gives %+v, want %+v", info, got, want)
		}
	}
}

func TestTheClockRunsDownWithoutTimeLeft(t *testing.T) {
	s := newSettings(testBrain)
	s.set("TIMEOUT_MATCH", "1000")
	s.set("TIME_INCREMENT", "100")
	s.charge(400 * time.Millisecond)
	if s.left != 700*time.Millisecond {
		t.Errorf("%v is left", s.left)
	}
}

func TestTheTableFitsMaxMemory(t *testing.T) {
	for info, want := range map[string]int{
		"max_memory 52428800":                    12,
		"max_memory 52428800|thread_num 4":       6,
		"max_memory 367001600":                   defaultHashMB,
		"max_memory 367001600|hash_size 1048576": 312,
		"hash_size 131072":                       128,
	} {
		s := newSettings(Brain{Engine: engine.Options{Threads: 1}})
		for command := range strings.SplitSeq(info, "|") {
			s.set(firstWord(command))
		}
		if got, err := s.engineOptions(); err != nil || got.HashMB != want {
			t.Errorf("%q gives %d MB, %v; want %d", info, got.HashMB, err, want)
		}
	}
}

func TestTheHostsMemoryComesOutOfTheTable(t *testing.T) {
	brain := testBrain
	brain.HostMB, brain.Engine.Threads, brain.Engine.HashMB = 8, 1, 0
	for mb, want := range map[int]int{32: 1, 47: 1, 50: 4} {
		s := newSettings(brain)
		s.set(firstWord(fmt.Sprint("max_memory ", mb<<20)))
		if got, err := s.engineOptions(); err != nil || got.HashMB != want {
			t.Errorf("%d MB leave a table of %d MB, %v; want %d", mb, got.HashMB, err, want)
		}
		got := converse(t, brain, fmt.Sprintf("START 15|INFO max_memory %d|BEGIN|TURN 0,0", mb<<20))
		if warnings := strings.Count(got, "can take 47 MB"); (warnings == 1) != (mb < 47) || warnings > 1 {
			t.Errorf("under %d MB it says %q", mb, got)
		}
	}
}

func TestLinesMayArriveAByteAtATime(t *testing.T) {
	var out strings.Builder
	if err := Serve(t.Context(), testBrain, iotest.OneByteReader(strings.NewReader("START 15\r\nRESTART")), &out); err != nil || out.String() != "OK\nOK\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func FuzzBrain(f *testing.F) {
	f.Add("START 7|INFO win_length 4|BEGIN|TURN 1,1|TAKEBACK 1,1|YXNBEST 2|RESTART|SWAP2BOARD|1,1|2,2|3,3|DONE")
	f.Add("RECTSTART 6,5|INFO rule 4|YXBOARD|1,1,1|2,2,2|DONE|YXSHOWFORBID|PLAY 0,0|BOARD|DONE|END")
	f.Add("info show_detail 3|start 9 10|INFO rule 2|yxsoosorvstep3|4,4|4,5|3,3|done|yxblock|1,1|done|yxbalancetwo 9|yxsoosorvstep6|4,4|4,5|3,3|2,2|0,0|done")
	f.Add(`start 7 1|INFO win_length 4|yxswap2step1|yxswap2step2|yxsearchdefend|yxedittextdatabase "a\"|b"0,0|done`)
	reply := regexp.MustCompile(`^(OK|SWAP|(\d+,\d+ ?){1,3}|(ERROR|UNKNOWN|FORBID|INFO) .*|name=.*)$`)
	f.Fuzz(func(t *testing.T, script string) {
		if regexp.MustCompile(`(?i)hash_size|thread_num|max_`).MatchString(script) {
			t.Skip("these keys can rightly take all the machine has")
		}
		for _, got := range replies(t, script) {
			if !reply.MatchString(got) {
				t.Errorf("%q is not in the protocol", got)
			}
		}
	})
}
