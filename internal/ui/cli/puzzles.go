package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"inarow.example/inarow/internal/study/puzzle"
	"inarow.example/inarow/internal/study/review"
	"inarow.example/inarow/internal/ui/terminal"
)

type puzzlesFlags struct {
	position positionFlags
	search   searchFlags
	shortest int
	output   string
	json     *bool
}

func newPuzzles() *cobra.Command {
	var f puzzlesFlags
	cmd := &cobra.Command{
		Use:   "puzzles FILE... -o OUT.sgf",
		Short: "Collect the forced wins in games as puzzles",
		Long: `Find the forced wins in the games of files and folders, and write each once as a
puzzle: the position, its source, and the solution as a tree of the defences.
The page of "ttt serve" trains on the file.

The limits hold for each position (default: 200ms). Ctrl-C keeps the puzzles of the
finished games.`,
		Example: `  ttt puzzles tournament/ -o puzzles.sgf
  ttt puzzles games.sgf --shortest 5 --time 1s -o hard.sgf`,
		RunE: f.run,
	}
	f.position.register(cmd)
	f.search.register(cmd)
	cmd.Flags().IntVar(&f.shortest, "shortest", 2, "leave out wins that take the winner fewer than `N` moves")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to this `file`, which ends in .sgf")
	f.json = jsonFlag(cmd)
	return cmd
}

// errNoPuzzle keeps an empty file, which is no SGF, from being written.
var errNoPuzzle = errors.New("there is no puzzle to write")

func (f *puzzlesFlags) run(cmd *cobra.Command, args []string) error {
	opts, limits, err := f.search.settings()
	switch {
	case err != nil:
		return err
	case !strings.EqualFold(filepath.Ext(f.output), ".sgf"):
		return usagef("say where to write the puzzles: -o FILE, ending in .sgf")
	case f.shortest < 1:
		return usagef("--shortest must be at least 1, not %d", f.shortest)
	}
	subjects, unread, err := f.position.subjects(cmd, args, f.output)
	if err != nil {
		return err
	}
	warnOfUnusedNetwork(cmd, opts, subjects)
	ctx, stop := interruptible(cmd)
	defer stop()
	var h puzzle.Harvest
	var stopped error
	err = produce(f.output, func(w io.Writer) error {
		count, end := moveProgress(cmd, subjects)
		h, stopped = puzzle.Find(ctx, subjects, puzzle.Plan{Options: opts, Limits: orTime(limits, review.UsualTime), Shortest: f.shortest, Progress: count})
		end()
		if len(h.Puzzles) == 0 {
			return cmp.Or(stopped, errNoPuzzle)
		}
		return writeCollection(w, h.Puzzles)
	})
	switch {
	case errors.Is(err, errNoPuzzle):
		fmt.Fprintf(cmd.ErrOrStderr(), "ttt: no puzzle was found, so %s is not written\n", f.output)
	case err != nil:
		return orInterrupted(ctx, err)
	}
	tellInterrupted(cmd, h.Games, len(subjects))
	return cmp.Or(f.print(cmd, h), orInterrupted(ctx, stopped), unread)
}

func (f *puzzlesFlags) print(cmd *cobra.Command, h puzzle.Harvest) error {
	if *f.json {
		return printJSON(cmd, map[string]int{"puzzles": len(h.Puzzles), "games": h.Games, "repeats": h.Repeats, "short": h.Short})
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s from %s. Left out: %s, and %s of fewer than %s.\n", terminal.Count(len(h.Puzzles), "puzzle"), terminal.Count(h.Games, "game"),
		terminal.Count(h.Repeats, "repeat"), terminal.Count(h.Short, "win"), terminal.Count(f.shortest, "move"))
	return nil
}
