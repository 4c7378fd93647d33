package bench

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"inarow.example/inarow/internal/gametest"
)

// These benchmarks measure ttt and Rapfi in turn on each position, one thread
// each, and go by the nodes and times that the programs report.

var (
	tttPath   = flag.String("ttt", "", "the ttt `binary` to measure")
	rapfiPath = flag.String("rapfi", "", "the Rapfi `binary` to measure it against")
)

// A report is one program's account of a search of at most a second.
type report struct {
	Nodes  float64
	Millis float64 `json:"time_ms"`
	Proven string
}

func askTTT(b *testing.B, position string) (r report) {
	if *tttPath == "" || *rapfiPath == "" {
		b.Skip("name the binaries with -ttt and -rapfi")
	}
	out, err := exec.Command(*tttPath, "analyze", position, "--threads", "1", "--time", "1s", "--json").Output()
	if err == nil {
		err = json.Unmarshal(out, &r)
	}
	if err != nil {
		b.Fatal(err)
	}
	return r
}

var (
	rapfiWin   = regexp.MustCompile(`Eval \+M\d+ \| Time (\d+)ms`)
	rapfiTotal = regexp.MustCompile(`Node (\d+)([KM]?) \| Time (\d+)ms`)
	units      = map[string]float64{"": 1, "K": 1e3, "M": 1e6}
)

func number(text string) float64 {
	n, _ := strconv.ParseFloat(text, 64) // the patterns match only digits
	return n
}

// askRapfi stops at the first win that Rapfi shows, which then has a time but no nodes.
func askRapfi(b *testing.B, position string) report {
	cmd := exec.Command(*rapfiPath)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	// A long clock and YXSTOP give it the whole second, which its time manager would not use.
	request := "START 15\nINFO timeout_match 0\nINFO timeout_turn 60000\nBOARD\n"
	moves := gametest.Cells(b, position)
	for i, c := range moves {
		request += fmt.Sprintf("%d,%d,%d\n", c.Col, side-1-c.Row, 1+(len(moves)-i)%2)
	}
	if _, err := io.WriteString(in, request+"DONE\n"); err != nil {
		b.Fatal(err)
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if strings.Contains(lines.Text(), "OptiTime") {
			time.AfterFunc(time.Second, func() { _, _ = io.WriteString(in, "YXSTOP\n") })
		}
		if m := rapfiWin.FindStringSubmatch(lines.Text()); m != nil {
			return report{Millis: number(m[1]), Proven: "win"}
		}
		if m := rapfiTotal.FindStringSubmatch(lines.Text()); m != nil {
			return report{Nodes: number(m[1]) * units[m[2]], Millis: number(m[3])}
		}
	}
	b.Fatalf("Rapfi did not report on %s", position)
	return report{}
}

func BenchmarkPeerSpeed(b *testing.B) {
	var ours, theirs report
	for b.Loop() {
		for _, position := range positions {
			if t, r := askTTT(b, position), askRapfi(b, position); r.Nodes > 0 {
				ours.Nodes, ours.Millis = ours.Nodes+t.Nodes, ours.Millis+t.Millis
				theirs.Nodes, theirs.Millis = theirs.Nodes+r.Nodes, theirs.Millis+r.Millis
			}
		}
	}
	b.ReportMetric(1000*ours.Nodes/ours.Millis, "ttt-nodes/s")
	b.ReportMetric(1000*theirs.Nodes/theirs.Millis, "rapfi-nodes/s")
}

func BenchmarkPeerForcedWins(b *testing.B) {
	var wins, millis [2]float64
	names := [...]string{"ttt", "rapfi"}
	for b.Loop() {
		rows := gametest.OutsideRows(b, "forced-wins-15.tsv")
		if len(rows) == 0 {
			b.Skip("the positions labelled by Rapfi are absent")
		}
		for _, row := range rows {
			for i, r := range [...]report{askTTT(b, row[0]), askRapfi(b, row[0])} {
				millis[i] += r.Millis
				if r.Proven == "win" {
					wins[i]++
				} else {
					b.Logf("%s missed %s, after %.0f nodes in %.0f ms", names[i], row[0], r.Nodes, r.Millis)
				}
			}
		}
	}
	for i, name := range names {
		b.ReportMetric(wins[i]/float64(b.N), name+"-wins")
		b.ReportMetric(millis[i]/float64(b.N), name+"-ms")
	}
}
