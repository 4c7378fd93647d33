package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/internal/engine/nnue"
)

// searchFlags are --time, --depth, --nodes, --threads, --hash, --seed, --eval, --network and --book.
type searchFlags struct {
	flags   *pflag.FlagSet
	time    duration
	depth   int
	nodes   int64
	threads int
	hash    int
	seed    uint64
	eval    string
	network string
	book    bookFlag
}

func (f *searchFlags) register(cmd *cobra.Command) {
	f.flags = cmd.Flags()
	f.flags.Var(&f.time, "time", "think for this long, such as 500ms or 2s")
	f.flags.IntVar(&f.depth, "depth", 0, "search at most this many `plies` deep")
	f.flags.Int64Var(&f.nodes, "nodes", 0, "search at most this many `nodes`")
	f.flags.IntVar(&f.threads, "threads", 0, "search with this many `threads` (default: all cores)")
	f.flags.IntVar(&f.hash, "hash", 0, "size of the transposition table in `MB` (default 32)")
	f.flags.Uint64Var(&f.seed, "seed", 0, "`seed` for every random choice")
	f.flags.StringVar(&f.eval, "eval", "main", "`evaluation`: main, or classic for the run-length heuristic under plain alpha-beta")
	f.flags.StringVar(&f.network, "network", "", "evaluate with the network in this `file` from 'ttt train' (default: a built-in one)")
	f.book.register(cmd)
	f.flags.Lookup("book").Hidden = true // scripts may pass it, but only registerPlayer gives it a use
	completeWith(cmd, "eval", "main", "classic")
}

// registerPlayer is register for a command that chooses moves, and so can take them from a book.
func (f *searchFlags) registerPlayer(cmd *cobra.Command) {
	f.register(cmd)
	f.flags.Lookup("book").Hidden = false
}

// settings returns what the flags ask for. A limit that was not given is zero.
func (f *searchFlags) settings() (engine.Options, engine.Limits, error) {
	eval := strings.ToLower(f.eval)
	opts := engine.Options{Threads: f.threads, HashMB: f.hash, Seed: f.seed, Classic: eval == "classic"}
	limits := engine.Limits{Time: time.Duration(f.time), Depth: f.depth, Nodes: f.nodes}
	if eval != "main" && eval != "classic" {
		return opts, limits, usagef("--eval %q is unknown: use main or classic", f.eval)
	}
	for _, flag := range []struct {
		name  string
		value int64
	}{{"depth", int64(f.depth)}, {"nodes", f.nodes}, {"threads", int64(f.threads)}, {"hash", int64(f.hash)}} {
		if f.flags.Changed(flag.name) && flag.value < 1 {
			return opts, limits, usagef("--%s must be at least 1, not %d", flag.name, flag.value)
		}
	}
	if flag := f.flags.Lookup("book"); flag.Changed && flag.Hidden {
		fmt.Fprintln(os.Stderr, "ttt: warning: --book has no effect on this command")
	}
	if f.flags.Changed("network") {
		var err error
		opts.Network, err = nnue.ReadFile(f.network)
		if err != nil {
			return opts, limits, err
		}
	}
	// The engine knows its own upper limits, and costs nothing until it searches.
	if _, err := engine.New(opts); err != nil {
		return opts, limits, usageError{err}
	}
	return opts, limits, nil
}

// warnIfNetworkIsUnused says so if the engine will pass over the network of --network in a game of k in a row.
func warnIfNetworkIsUnused(cmd *cobra.Command, opts engine.Options, k int) {
	if opts.Network == nil {
		return
	}
	if w, err := nnue.ParseWeights(opts.Network); err == nil && !w.Evaluates(k) {
		cmd.PrintErrf("ttt: warning: --network has no effect: it was not trained for %d in a row\n", k)
	}
}

// orTime returns limits, with the given time if they set no limit at all.
func orTime(limits engine.Limits, fallback time.Duration) engine.Limits {
	if limits.Time == 0 && limits.Depth == 0 && limits.Nodes == 0 {
		limits.Time = fallback
	}
	return limits
}

// A duration is a flag that holds a positive time, and says how to write one.
type duration time.Duration

func (d *duration) Set(text string) error {
	value, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if number, bare := strconv.ParseFloat(text, 64); bare == nil && number > 0 {
		return errors.New("add a unit, as in " + text + "ms or " + text + "s")
	}
	if err != nil || value <= 0 {
		return errors.New("expected a time above zero, such as 500ms, 2s or 1m")
	}
	*d = duration(value)
	return nil
}

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *duration) Type() string { return "duration" }
