package cli

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/study/opening"
	"inarow.example/inarow/internal/ui/terminal"
)

func newOpenings() *cobra.Command {
	const mostOpenings, mostNodes = 100_000, 1_000_000_000
	cmd := &cobra.Command{
		Use:   "openings",
		Short: "Generate balanced openings for engine matches",
		Long: `Generate openings that the engine finds even, one a line, for any board, k and
rule. No two are the same position, even turned or mirrored, and none is a
position that the engine or the solver has shown to be won.

Many that look even to a short search are not. For a match between strong
engines, check them deeper with --nodes: the time grows about in proportion.

With k above 5, even openings end in draws. --uneven makes ones with a handicap
or a crowded board, in which the leading side wins only if it is the stronger.`,
		Example: `  ttt openings --count 10
  ttt openings --size 19 --k 6 --uneven --count 100 -o openings.txt
  ttt openings --nodes 2000000 --count 100 -o deep.txt`,
		Args: cobra.NoArgs,
	}
	var board gameFlags
	var plan opening.Plan
	board.register(cmd, gomoku)
	flags := cmd.Flags()
	flags.IntVar(&plan.To, "count", 100, "how many openings")
	flags.IntVar(&plan.Stones, "stones", 0, "stones in each (default: about k)")
	flags.BoolVar(&plan.Uneven, "uneven", false, "give a side a lead that it turns into a win only against a weaker player")
	flags.Int64Var(&plan.Nodes, "nodes", opening.DefaultNodes, "check each with a search of this many `nodes`")
	tolerance := flags.Float64("tolerance", 100*opening.DefaultTolerance, "how many `percent` from the aim that search may find the winning chance")
	flags.Uint64Var(&plan.Seed, "seed", 0, "`seed` that chooses the openings")
	flags.IntVar(&plan.Jobs, "threads", 0, "use this many `threads` (default: all cores)")
	output := flags.StringP("output", "o", "-", "write to this `file` (- for standard output)")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, err := board.rules()
		switch {
		case err != nil:
			return err
		case plan.To < 1 || plan.To > mostOpenings:
			return usagef("--count must be from 1 to %d, not %d", mostOpenings, plan.To)
		case opening.MostStones(rules) == 0:
			return usagef("%v leaves no room for an opening", rules)
		case plan.Stones < 0 || plan.Stones > opening.MostStones(rules):
			return usagef("--stones must be from 1 to %d on this board, not %d", opening.MostStones(rules), plan.Stones)
		case plan.Uneven && (plan.Stones > 0 || flags.Changed("tolerance")):
			return usagef("--uneven chooses its positions by playing them out: leave out --stones and --tolerance")
		case plan.Nodes < opening.DefaultNodes || plan.Nodes > mostNodes:
			return usagef("--nodes must be from %d to %d, not %d", opening.DefaultNodes, mostNodes, plan.Nodes)
		case !(1 <= *tolerance && *tolerance < 50):
			return usagef("--tolerance is in percent, from 1 to below 50, not %g", *tolerance)
		case plan.Jobs < 0:
			return usagef("--threads must be at least 1, not %d", plan.Jobs)
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		plan.Tolerance = *tolerance / 100
		screen := terminal.NewScreen(cmd.ErrOrStderr())
		plan.Progress = openingProgress(screen, plan.To)
		openings, draws, err := opening.Distinct(ctx, rules, plan)
		screen.Status("")
		if err != nil {
			return err
		}
		if len(openings) == 0 && plan.Uneven {
			return fmt.Errorf("found no uneven openings for %v: every position tried is won by force or drawn. A larger board may have some", rules)
		}
		if len(openings) == 0 {
			return fmt.Errorf("found no balanced openings for %v: every position tried is won by force or favours a side. Other --stones or a wider --tolerance may have some", rules)
		}
		if draws > 0 {
			cmd.PrintErrf("%d of %d are proven draws, where only a mistake can win a game.\n", draws, len(openings))
		}
		if len(openings) < plan.To {
			advice := "Try more --stones."
			if plan.Uneven {
				advice = "A larger board may have more."
			}
			cmd.PrintErrf("Found only %d different openings. %s\n", len(openings), advice)
		}
		return writeOpenings(cmd, rules, openings, cmp.Or(*output, "-"), *asJSON)
	}
	return cmd
}

// openingProgress keeps the status line. Its count includes repeats, which are only dropped later.
func openingProgress(screen terminal.Screen, want int) func(found bool) {
	var mu sync.Mutex
	kept, tries := 0, 0
	screen.Status("Looking for " + terminal.Count(want, "opening"))
	return func(found bool) {
		mu.Lock()
		defer mu.Unlock()
		if tries++; found {
			kept++
		}
		screen.Status(fmt.Sprintf("Found %d of %d openings; searches so far: %d", min(kept, want), want, tries))
	}
}

func writeOpenings(cmd *cobra.Command, rules game.Rules, openings [][]game.Cell, path string, asJSON bool) error {
	data, err := encodeOpenings(cmd, path, rules, openings)
	if err == nil && (path != "-" || !asJSON) {
		err = writeOutput(cmd, path, data)
	}
	if err != nil || !asJSON {
		return err
	}
	return printJSON(cmd, map[string]any{"openings": openings})
}
