package gomocup

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"inarow.example/inarow/game"
)

var brainPath = flag.String("brain", "", "the ttt `binary` that the benchmarks measure")

// A timedBrain is a real `ttt brain` that plays both sides, timed by a plain stopwatch.
type timedBrain struct {
	manager
	pid     int
	rules   game.Rules
	board   *game.Board
	random  *rand.Rand
	decided bool // the latest search found a proof
}

func startTimedBrain(b *testing.B, side int, info string) *timedBrain {
	if *brainPath == "" {
		b.Skip("name a binary with -brain")
	}
	cmd := exec.CommandContext(b.Context(), *brainPath, "brain")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = cmd.Wait() }) // killed by the context
	s := &timedBrain{
		manager: manager{b, in, bufio.NewScanner(out)}, pid: cmd.Process.Pid,
		rules: game.Rules{Width: side, Height: side, K: 5}, random: rand.New(rand.NewPCG(1, 1)),
	}
	s.restart()
	s.send(info)
	return s
}

// restart begins a game from four scattered stones.
func (s *timedBrain) restart() {
	s.send(fmt.Sprint("START ", s.rules.Width))
	s.until("^OK")
	s.board, _ = game.NewBoard(s.rules)
	for len(s.board.Moves()) < 4 {
		_ = s.board.Play(game.Cell{Col: 3 + s.random.IntN(9), Row: 3 + s.random.IntN(9)})
	}
}

func (s *timedBrain) ask() { s.send(boardCommand(s.rules, s.board.Moves())) }

// receive plays the answer, and returns how long after since it came.
func (s *timedBrain) receive(since time.Time) time.Duration {
	for s.out.Scan() && strings.HasPrefix(s.out.Text(), "MESSAGE") {
		s.decided = !strings.Contains(s.out.Text(), " score ")
	}
	took := time.Since(since)
	if c, err := (grid{Rules: s.rules}).parsePoint(s.out.Text()); err != nil || s.board.Play(c) != nil {
		s.t.Fatalf("the answer was %q", s.out.Text())
	}
	return took
}

func (s *timedBrain) move() time.Duration {
	if s.board.Over() {
		s.restart()
	}
	began := time.Now()
	s.ask()
	return s.receive(began)
}

func reportTimes(b *testing.B, times []time.Duration, limit time.Duration) {
	slices.Sort(times)
	punctual, _ := slices.BinarySearch(times, limit)
	b.ReportMetric(float64(len(times)-punctual), "late")
	b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
	b.ReportMetric(1000*times[len(times)-1].Seconds(), "worst-ms")
}

func BenchmarkTurn100(b *testing.B) {
	s := startTimedBrain(b, 15, "INFO timeout_turn 100")
	var times []time.Duration
	for b.Loop() {
		// Decided positions are answered at once, which would flatter the count.
		times = append(times, s.move())
		if s.decided {
			s.restart()
		}
	}
	reportTimes(b, times, 100*time.Millisecond)
}

func BenchmarkStopOn52(b *testing.B) {
	s := startTimedBrain(b, 52, "INFO timeout_turn 60000|INFO thread_num 2")
	var times []time.Duration
	for b.Loop() {
		if s.board.Over() {
			s.restart()
		}
		s.ask()
		time.Sleep(time.Duration(s.random.IntN(80)) * time.Millisecond) // the stop is to land anywhere in the search
		began := time.Now()
		s.send("YXSTOP")
		times = append(times, s.receive(began))
	}
	reportTimes(b, times, 50*time.Millisecond)
}

// BenchmarkMatchClock plays games in which both sides share one second.
func BenchmarkMatchClock(b *testing.B) {
	s := startTimedBrain(b, 15, "INFO timeout_turn 30000|INFO timeout_match 1000")
	var times []time.Duration
	for b.Loop() {
		var spent time.Duration
		s.restart()
		for !s.board.Over() {
			s.send(fmt.Sprint("INFO time_left ", (time.Second - spent).Milliseconds()))
			spent += s.move()
		}
		times = append(times, spent)
	}
	reportTimes(b, times, time.Second)
}

func BenchmarkMaxMemory(b *testing.B) {
	for _, mb := range []int{60, 70} {
		b.Run(fmt.Sprint(mb, "MB"), func(b *testing.B) {
			s := startTimedBrain(b, 52, fmt.Sprint("INFO rule 1|INFO timeout_turn 50|INFO thread_num 2|INFO hash_size 1048576|INFO max_memory ", mb<<20))
			s.rules.Rule = game.Standard // which loads a second network
			s.restart()
			for b.Loop() {
				s.move()
			}
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.pid))
			_, peak, _ := strings.Cut(string(status), "VmHWM:")
			var kilobytes float64
			if _, err := fmt.Sscan(peak, &kilobytes); err != nil {
				b.Skip("this system does not tell a process's peak memory")
			}
			b.ReportMetric(kilobytes/1024, "peak-MB")
		})
	}
}
