// Command gobot is a blind bot for any board: it tries the cells in a random
// order. docs/entries.md describes the protocol.
package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	var width, height int
	untried := map[string][]int{} // by game
	for {
		// Requests come in bursts. Flushing once a burst is what makes a bot fast.
		if in.Buffered() == 0 {
			out.Flush()
		}
		line, err := in.ReadString('\n')
		if err != nil {
			return
		}
		switch words := strings.Fields(line); words[0] {
		case "blind":
			width, _ = strconv.Atoi(words[2])
			height, _ = strconv.Atoi(words[3])
			fmt.Fprintln(out, "ready")
		case "new":
			seed, _ := strconv.ParseUint(words[3], 10, 32)
			untried[words[1]] = rand.New(rand.NewPCG(seed, 0)).Perm(width * height)
		case "move", "retry":
			id := words[1]
			cell := untried[id][0]
			untried[id] = untried[id][1:]
			fmt.Fprintln(out, "try", id, cell/width, cell%width)
		case "end":
			delete(untried, words[1])
		}
	}
}
