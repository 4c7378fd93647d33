package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/internal/fileio"
	"inarow.example/inarow/internal/printable"
	"inarow.example/inarow/internal/record"
	"inarow.example/inarow/internal/study/review"
	"inarow.example/inarow/internal/ui/terminal"
)

// This file holds what the commands that go through games share.

// An openingFlag is --opening.
type openingFlag struct{ moves int }

func (f *openingFlag) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.moves, "opening", 0, "do not judge the first `N` moves (default: those that the record shows to be prescribed)")
}

// apply settles the opening of each subject.
func (f *openingFlag) apply(cmd *cobra.Command, subjects []review.Subject) error {
	if f.moves < 0 {
		return usagef("--opening must be at least 0, not %d", f.moves)
	}
	for i, s := range subjects {
		subjects[i].Opening = review.OpeningOf(s.Game)
		if cmd.Flags().Changed("opening") {
			subjects[i].Opening = review.Opening{Moves: f.moves, Grounds: "as --opening says"}
		}
	}
	return nil
}

// subjects returns the games in the files and folders of args, none of which may be output. It tells on
// standard error of each that it cannot read, and goes on. unread is then the error with which to end.
func (f *positionFlags) subjects(cmd *cobra.Command, args []string, output string) (subjects []review.Subject, unread, err error) {
	if len(args) == 0 {
		return nil, nil, usagef("give one or more record files, folders of them, or a game's moves")
	}
	if _, err := f.recordOptions(cmd); err != nil {
		return nil, nil, err
	}
	sources, faults := readableSources(args)
	told := map[string]bool{"": true}
	for _, source := range sources {
		if sameFile(source[0], output) {
			return nil, nil, usagef("the output would replace the input, %s: choose another name", source[0])
		}
		games, err := f.games(cmd, source)
		if errors.As(err, new(usageError)) && len(sources) > 1 {
			err = fmt.Errorf("%s: %s", source[0], err.Error()) // the flags may suit the other files
		}
		if err != nil {
			faults = append(faults, err)
		}
		for _, g := range games {
			s := review.Subject{Game: g, File: fileOf(source, g)}
			if told[g.Assumed] {
				printWarnings(cmd.ErrOrStderr(), s.File, g)
			} else {
				printAssumptions(cmd.ErrOrStderr(), s.File, g)
			}
			warnSkipped(cmd, s)
			told[g.Assumed], subjects = true, append(subjects, s)
		}
	}
	if len(subjects) == 0 {
		return nil, nil, errors.Join(faults...)
	}
	for _, fault := range faults {
		fmt.Fprintf(cmd.ErrOrStderr(), "ttt: %s\n", printable.Lines(fault.Error()))
	}
	if len(faults) > 0 {
		unread = fmt.Errorf("left out what could not be read in %s", terminal.Count(len(faults), "file"))
	}
	return subjects, unread, nil
}

// readableSources is [sourcesOf], but goes on past a folder that gives nothing.
func readableSources(args []string) (sources [][]string, faults []error) {
	if !slices.ContainsFunc(args, record.NamesFile) {
		return [][]string{args}, nil
	}
	for _, arg := range args {
		files, err := record.Find(arg)
		if err != nil {
			faults = append(faults, err)
		}
		for _, file := range files {
			sources = append(sources, []string{file})
		}
	}
	return sources, faults
}

func warnSkipped(cmd *cobra.Command, s review.Subject) {
	if n := s.Skipped(); n > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "ttt: warning: %s: game %d is taken from its last pass or edit of the board, after %s\n",
			printable.Line(s.File), s.Number, terminal.Count(n, "move"))
	}
}

// moveProgress returns a function that counts moves on the status line, from any goroutine, and one that clears that.
func moveProgress(cmd *cobra.Command, subjects []review.Subject) (count func(review.Move), end func()) {
	var mu sync.Mutex
	screen, done, total := terminal.NewScreen(cmd.ErrOrStderr()), 0, 0
	for _, s := range subjects {
		total += len(s.Board.Moves())
	}
	return func(review.Move) {
		mu.Lock()
		defer mu.Unlock()
		done++
		screen.Status(fmt.Sprintf("Searched %d of %d moves", done, total))
	}, func() { screen.Status("") }
}

// warnOfUnusedNetwork warns once for each length of line among the games.
func warnOfUnusedNetwork(cmd *cobra.Command, opts engine.Options, subjects []review.Subject) {
	seen := map[int]bool{}
	for _, s := range subjects {
		if k := s.Board.Rules().K; !seen[k] {
			seen[k] = true
			warnIfNetworkIsUnused(cmd, opts, k)
		}
	}
}

// produce runs work, which writes the content of a file. A path that cannot be
// written fails before the work begins, and an empty one discards the content.
func produce(path string, work func(io.Writer) error) error {
	if path == "" {
		return work(io.Discard)
	}
	return fileio.StreamAtomic(path, work)
}

// tellInterrupted says how far an interrupted run came, if it was.
func tellInterrupted(cmd *cobra.Command, finished, total int) {
	if finished < total {
		fmt.Fprintf(cmd.ErrOrStderr(), "ttt: interrupted: the output holds the %d of %d games that were finished\n", finished, total)
	}
}
