package cli

import (
	"regexp"
	"strings"
	"testing"
)

// elision stands for any lines if it is a line of its own, and otherwise for any part of its line.
const elision = "..."

// outputToken matches an elision with the spaces around it, a number, a word, a run of spaces or any other character.
var outputToken = regexp.MustCompile(` *\.\.\. *|[-+]?\d+(?:[.,]\d+)*\b|\w+| +|.`)

var numberToken = regexp.MustCompile(`^[-+]?\d`)

// mendOutput returns shown with the fewest changes that make it true of printed.
// Its elisions stay, so it comes back unchanged exactly if it was true already.
func mendOutput(shown, printed string) string {
	lines, _ := mend(outputLines(shown), outputLines(printed), mendLine)
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

// outputLines drops trailing spaces, which editors do not keep.
func outputLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, " \r\n"))
	}
	return lines
}

// mendLine is mendOutput within a line. The cost is the share of the line that changed.
func mendLine(shown, printed string) (string, float64) {
	old := outputToken.FindAllString(shown, -1)
	tokens, cost := mend(old, outputToken.FindAllString(printed, -1), func(shown, printed string) (string, float64) {
		if shown == printed {
			return shown, 0
		}
		if numberToken.MatchString(shown) != numberToken.MatchString(printed) {
			return printed, 2 // or a line that grew shorter would draw a number out of an elision
		}
		return printed, 0.9 // under the cost of dropping it and letting an elision swallow its successor
	})
	return strings.Join(tokens, ""), min(cost/float64(max(len(old), 1)), 0.9)
}

// mend aligns shown with printed by edit distance (Wagner and Fischer 1974). Adding or
// dropping an item costs 1, pair mends one item into another, and an elision takes any number for free.
func mend(shown, printed []string, pair func(shown, printed string) (string, float64)) ([]string, float64) {
	// best[i][j] is the first edit of the cheapest way from shown[i:] to printed[j:].
	type edit struct {
		cost   float64
		writes []string
		i, j   int // where it goes on
	}
	best := make([][]edit, len(shown)+1)
	for i := len(shown); i >= 0; i-- {
		best[i] = make([]edit, len(printed)+1)
		for j := len(printed); j >= 0; j-- {
			first := true
			consider := func(cost float64, nextI, nextJ int, writes ...string) {
				cost += best[nextI][nextJ].cost
				if first || cost < best[i][j].cost {
					best[i][j] = edit{cost, writes, nextI, nextJ}
				}
				first = false
			}
			elides := i < len(shown) && strings.TrimSpace(shown[i]) == elision
			switch {
			case elides:
				consider(0, i+1, j, shown[i])
			case i < len(shown):
				consider(1, i+1, j)
			}
			if j == len(printed) {
				continue
			}
			if elides {
				consider(0, i, j+1)
				continue
			}
			if i < len(shown) {
				item, cost := pair(shown[i], printed[j])
				consider(cost, i+1, j+1, item)
			}
			consider(1, i, j+1, printed[j])
		}
	}
	var mended []string
	for i, j := 0, 0; i < len(shown) || j < len(printed); {
		next := best[i][j]
		mended = append(mended, next.writes...)
		i, j = next.i, next.j
	}
	return mended, best[0][0].cost
}

func TestMendOutput(t *testing.T) {
	for _, c := range []struct{ name, shown, printed, want string }{
		{"true already", "a\n...\nd in ... s\n", "a\nb\nc\nd in 0.25 s  \n", "a\n...\nd in ... s\n"},
		{"an elision of nothing", "a\n...\n", "a\n", "a\n...\n"},
		{"nothing shown", "", "a\n\nb", "a\n\nb\n"},
		{"nothing printed", "a\n", "", ""},
		{"a line more and one less", "a b\nc d\n", "c d\ne f\n", "c d\ne f\n"},
		{"a change beside an elision", "depth 8, ... s\n", "depth 11, 0.5 s\n", "depth 11, ... s\n"},
		{"a change between elisions", "...\nBest move d6\n...\n", "board\nBest move e7\nOutlook\n", "...\nBest move e7\n...\n"},
		{"an elision keeps to its line", "a ... d\n", "a b d\nc\n", "a ... d\nc\n"},
		{"an elision of a padded column", "0 ...\n", "0      41 ms\n", "0 ...\n"},
		{"a shorter line", "time ... pv 8,6 6,5 7,5\n", "time 7 pv 6,7 9,6\n", "time ... pv 6,7 9,6\n"},
		{"a sign", "score +5, ...\n", "score -7, soon\n", "score -7, ...\n"},
	} {
		if got := mendOutput(c.shown, c.printed); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
