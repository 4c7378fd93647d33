package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/study/book"
	"inarow.example/inarow/internal/study/book/bookfile"
	"inarow.example/inarow/internal/ui/terminal"
)

type growFlags struct {
	position  positionFlags
	search    searchFlags
	budget    duration
	positions int
	json      *bool
}

func newBookGrow() *cobra.Command {
	var f growFlags
	cmd := &cobra.Command{
		Use:   "grow BOOK [POSITION|FILE]",
		Short: "Deepen a book by search",
		Long: `Search the positions that follow one, the best lines deepest, and back their
values up by minimax. The book is made if need be. Each search is stored as it
ends, so Ctrl-C keeps the work, and the same command goes on from there.

It stops when the budget is spent or the position is proven. --time, --depth and
--nodes limit each search (default: a second, or a 20th of a shorter budget).`,
		Example: `  ttt book grow my.book h8i9 --budget 1h
  ttt book grow renju.book h8h9j10 --rule renju --time 10s`,
		Args: needsBook(1, "a book, and then a position if it is not the empty board"),
		RunE: f.run,
	}
	f.position.register(cmd)
	f.search.register(cmd)
	flags := cmd.Flags()
	flags.Var(&f.budget, "budget", "stop after this long, such as 90s or 8h (default: at Ctrl-C)")
	flags.IntVar(&f.positions, "positions", 0, "stop after searching `N` positions")
	flags.Lookup("time").Usage = "search each position for this long"
	flags.Lookup("threads").Usage = "search this many `positions` at a time (default: one for each core)"
	flags.Lookup("hash").Usage = "size of each thread's transposition table in `MB` (default 32)"
	flags.Lookup("eval").Hidden = true
	f.json = jsonFlag(cmd)
	return cmd
}

func (f *growFlags) plan(cmd *cobra.Command) (plan bookfile.Plan, err error) {
	const leastSearches = 20
	plan.Engine, plan.Limits, err = f.search.settings()
	switch {
	case err != nil:
		return plan, err
	case plan.Engine.Classic:
		return plan, usagef("a book holds the main engine's values, so --eval classic cannot grow one")
	case cmd.Flags().Changed("positions") && f.positions < 1:
		return plan, usagef("--positions must be at least 1, not %d", f.positions)
	}
	each := time.Second
	if f.budget > 0 {
		each = min(each, max(time.Duration(f.budget)/leastSearches, time.Millisecond))
	}
	plan.Limits, plan.Positions = orTime(plan.Limits, each), f.positions
	return plan, nil
}

// root returns the position to grow from. It makes no book, so that a mistake leaves none behind.
func (f *growFlags) root(cmd *cobra.Command, args []string) (*game.Board, error) {
	var held []game.Rules
	if holdsData(args[0]) {
		file, err := bookfile.Open(cmd.Context(), args[0])
		if err != nil {
			return nil, err
		}
		defer file.Close()
		held, err = file.Rules(cmd.Context())
		if err != nil {
			return nil, err
		}
	}
	b, err := f.position.boardInBook(cmd, held, args[1:])
	if err == nil && b.Over() {
		err = fmt.Errorf("the game is over, so there is nothing to grow. %s", terminal.Verdict(b))
	}
	return b, err
}

func (f *growFlags) run(cmd *cobra.Command, args []string) error {
	plan, err := f.plan(cmd)
	if err != nil {
		return err
	}
	b, err := f.root(cmd, args)
	if err != nil {
		return err
	}
	warnIfNetworkIsUnused(cmd, plan.Engine, b.Rules().K)
	file, err := bookfile.Create(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	defer file.Close()
	interrupted, stop := interruptible(cmd)
	defer stop()
	ctx := interrupted
	if f.budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(f.budget))
		defer cancel()
	}
	screen := terminal.NewScreen(cmd.ErrOrStderr())
	plan.Progress = func(searched int) {
		screen.Status(fmt.Sprintf("Searched %s. Ctrl-C stops, and keeps them.", terminal.Count(searched, "position")))
	}
	searched, err := file.Grow(ctx, b, plan)
	screen.Status("")
	if err != nil {
		return err
	}
	if searched == 0 && ctx.Err() != nil && interrupted.Err() == nil {
		cmd.PrintErrln("ttt: warning: the budget ended before the first search did: raise it, or lower --time, --depth or --nodes")
	}
	entry, err := file.Look(cmd.Context(), b, 0)
	if err != nil {
		return err
	}
	if err := f.report(cmd, b, searched, entry); err != nil {
		return err
	}
	return interrupted.Err()
}

func (f *growFlags) report(cmd *cobra.Command, b *game.Board, searched int, entry book.Entry) error {
	if *f.json {
		return printJSON(cmd, struct {
			Searched int `json:"searched"`
			book.EntryJSON
		}{searched, entry.JSON()})
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "Searched %s under %s.\n", terminal.Count(searched, "position"), b.Rules())
	if v := entry.Value; v != nil && v.Proven != engine.Unproven {
		fmt.Fprintf(out, "The position is proven: a %s for %s.\n", terminal.Score(v.Line()), terminal.Name(b.Turn()))
	} else if v != nil {
		fmt.Fprintf(out, "The position stands at %s.\n", terminal.Outlook(b.Turn(), v.Line()))
	}
	return nil
}
