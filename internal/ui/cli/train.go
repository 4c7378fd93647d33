package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"inarow.example/inarow/internal/arena"
	"inarow.example/inarow/internal/arena/report"
	"inarow.example/inarow/internal/arena/store"
	"inarow.example/inarow/internal/engine/nnue"
	"inarow.example/inarow/internal/printable"
	"inarow.example/inarow/internal/train"
)

func newTrain() *cobra.Command {
	var flags trainFlags
	cmd := &cobra.Command{
		Use:   "train --dir FOLDER",
		Short: "Train a network by self-play",
		Long: `Train a network from the engine's own games. It learns five in a row under a
mix of rules, unless --k, --size or --rule name one game.

Each generation plays the best network so far against itself, fits the last one
further to the latest games, and promotes it to FOLDER/best.bin if it passes a
match against that best one. FOLDER/manifest.json records how each network was
made, and FOLDER/progress.svg plots their strength.

After an interruption, give the same command to go on. A higher --generations
adds to the folder, and may come with other settings. With --db postgres://...,
'ttt arena worker' on any machine shares the games.`,
		Example: `  ttt train --dir nets --from none --games 3000 --nodes 500
  ttt train --dir six --k 6 --size 19 --games 3000 --nodes 1000
  ttt analyze h8i9 --network nets/best.bin
  ttt arena run builtin:engine,network=nets/best.bin,name=mine builtin:engine --nodes 5000`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 { // not repeated, as it may hold a password
				return usagef("train takes only flags: put --dir before a folder, and --db before a database")
			}
			return nil
		},
	}
	flags.register(cmd)
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		plan, err := flags.plan(cmd)
		if err != nil {
			return err
		}
		ctx, stop := interruptible(cmd)
		defer stop()
		display := newArenaDisplay(cmd)
		manifest, err := train.Run(ctx, plan, display)
		display.screen.Status("")
		if err != nil {
			if ctx.Err() != nil {
				display.Notice("Interrupted. Give the same command to go on")
			}
			return orInterrupted(ctx, err)
		}
		if *asJSON {
			return printJSON(cmd, manifest)
		}
		return printTraining(cmd, plan.Dir, manifest)
	}
	return cmd
}

// trainFlags are the flags of "ttt train".
type trainFlags struct {
	train.Plan
	from string
	game gameFlags
}

func (f *trainFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.Dir, "dir", "", "`folder` that holds the training")
	flags.StringVar(&f.from, "from", "", "what plays first in a new folder: a network's `file`, builtin, or none for the derived weights (default builtin)")
	f.game.register(cmd, gomoku)
	flags.BoolVar(&f.Mix, "mix", false, "go back to the usual mix of rules, after generations of one game")
	flags.IntVar(&f.Generations, "generations", 1, "`number` of generations that the folder is to hold")
	flags.IntVar(&f.Games, "games", 10_000, "`number` of self-play games in each generation")
	flags.Int64Var(&f.Nodes, "nodes", 5000, "`number` of nodes for each move")
	flags.IntVar(&f.Branches, "branches", 0, "at each move, also learn from up to this `number` of positions in the search's tree")
	flags.IntVar(&f.Deepen, "deepen", 0, "give each generation this `percentage` more nodes than the one before")
	flags.IntVar(&f.Window, "window", 4, "fit to the games of this `number` of generations")
	flags.IntVar(&f.Epochs, "epochs", 6, "`number` of passes over those games")
	flags.IntVar(&f.Architecture.Channels, "channels", nnue.Width, "widen the network to this `number` of channels")
	flags.BoolVar(&f.Architecture.Diagonals, "diagonals", false, "give diagonal lines embeddings of their own")
	flags.BoolVar(&f.Architecture.Pooled, "pooled", false, "pool the cells of each line of the board")
	flags.IntVar(&f.GateGames, "gate-games", 1000, "end the gating match by this even `number` of games; 0 promotes every network")
	flags.Uint64Var(&f.Seed, "seed", 1, "`number` that decides all that is random")
	flags.StringVar(&f.DB, "db", "", "postgres:// `URL` through which workers share the games")
	registerMachine(cmd, &f.Machine)
	flags.Lookup("no-sandbox").Hidden = true // a training runs no outside program
}

func (f *trainFlags) plan(cmd *cobra.Command) (train.Plan, error) {
	if err := f.check(cmd); err != nil {
		return train.Plan{}, err
	}
	err := f.readGame(cmd)
	if err != nil {
		return train.Plan{}, err
	}
	if name := strings.ToLower(f.from); name == train.FromBuiltIn || name == train.FromNone {
		f.From.Name = name
	} else if cmd.Flags().Changed("from") {
		f.From.Network, err = nnue.ReadFile(f.from)
	}
	return f.Plan, err
}

func (f *trainFlags) readGame(cmd *cobra.Command) error {
	if !slices.ContainsFunc([]string{"size", "k", "rule"}, cmd.Flags().Changed) {
		return nil
	}
	if f.Mix {
		return usagef("--mix chooses the games itself: leave out --size, --k and --rule")
	}
	rules, err := f.game.rules()
	if err != nil {
		return err
	}
	if f.Game, err = train.NewGame(rules); err != nil {
		return usageError{err}
	}
	return nil
}

func (f *trainFlags) check(cmd *cobra.Command) error {
	const mostGenerations, mostEpochs, mostDeepen, mostBranches = 10_000, 10_000, 1000, 100
	for _, flag := range []struct {
		name               string
		value, least, most int64
	}{
		{"generations", int64(f.Generations), 1, mostGenerations},
		{"games", int64(f.Games), 0, arena.MaxGames},
		{"nodes", f.Nodes, 1, train.MaxNodes},
		{"branches", int64(f.Branches), 0, mostBranches},
		{"deepen", int64(f.Deepen), 0, mostDeepen},
		{"window", int64(f.Window), 1, mostGenerations},
		{"epochs", int64(f.Epochs), 1, mostEpochs},
		{"gate-games", int64(f.GateGames), 0, arena.MaxGames},
	} {
		if flag.value < flag.least || flag.value > flag.most {
			return usagef("--%s must be from %d to %d, not %d", flag.name, flag.least, flag.most, flag.value)
		}
	}
	if err := f.Architecture.Validate(); err != nil {
		return usagef("--channels: %v", err)
	}
	switch {
	case f.Dir == "":
		return usagef("--dir is needed: the folder for the training's games and networks")
	case f.GateGames%2 != 0:
		return usagef("--gate-games must be even, so that each opening is played from both sides: give %d or %d", f.GateGames-1, f.GateGames+1)
	case store.IsShared(f.DB):
		return checkJobs(f.Jobs, 0)
	case cmd.Flags().Changed("db"):
		return usagef("--db takes a postgres:// URL; without it the games are kept in --dir")
	}
	return checkJobs(f.Jobs, 1)
}

func printTraining(cmd *cobra.Command, dir string, m *train.Manifest) error {
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "Generation\tGames fitted\tValue error\tBest move\tGate")
	for _, g := range m.Generations {
		if g.Gate != nil {
			fmt.Fprintf(out, "%d\t%s\t%.4f\t%.1f%%\t%v\n", g.Number, report.Count(g.Fit.Games), g.Fit.ValueError, 100*g.Fit.PolicyHits, g.Gate)
		}
	}
	if m.Best == 0 {
		fmt.Fprintln(out, "\nNo network has beaten the starting point yet: add generations or games.")
	} else {
		fmt.Fprintf(out, "\nThe best network is that of generation %d: %s\n", m.Best, printable.Line(filepath.Join(dir, train.BestFile)))
	}
	return out.Flush()
}
