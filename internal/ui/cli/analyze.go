package cli

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"inarow.example/inarow/engine"
	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/study/book"
	"inarow.example/inarow/internal/study/review"
	"inarow.example/inarow/internal/ui/terminal"
)

type analyzeFlags struct {
	position positionFlags
	search   searchFlags
	opening  openingFlag
	lines    int
	review   bool
	json     *bool
}

func newAnalyze() *cobra.Command {
	var f analyzeFlags
	cmd := &cobra.Command{
		Use:     "analyze [POSITION|FILE]",
		Aliases: []string{"analyse"},
		Short:   "Find the best move, or review a whole game",
		Long: `Find the best move in a position, and say why. Scores are for the side to move.
The search takes a second unless you set a limit; Ctrl-C stops it and prints the
best move so far.

With --review, go through a game move by move, mark the move that lost it and
show a better one. The limits then hold for each position (default: 200ms).
"ttt review" does this for many games.`,
		Example: `  ttt analyze h8i9j10
  ttt analyze h8i9j10 --lines 3 --time 5s
  ttt analyze --size 3 --k 3 b2a2 --json
  ttt analyze --black h8,i8,j8 --white h7,i7 --turn white
  ttt analyze game.sgf --up-to 12
  ttt analyze game.sgf --review`,
		RunE: f.run,
	}
	f.position.register(cmd)
	f.search.registerPlayer(cmd)
	cmd.Flags().IntVar(&f.lines, "lines", 1, "show the best `N` moves, without mirror images")
	cmd.Flags().BoolVar(&f.review, "review", false, "judge every move of the game")
	f.opening.register(cmd)
	cmd.MarkFlagsMutuallyExclusive("lines", "review")
	cmd.MarkFlagsMutuallyExclusive("book", "review")
	f.json = jsonFlag(cmd)
	return cmd
}

func (f *analyzeFlags) run(cmd *cobra.Command, args []string) error {
	opts, limits, err := f.search.settings()
	if err != nil {
		return err
	}
	if f.lines < 1 {
		return usagef("--lines must be at least 1, not %d", f.lines)
	}
	if cmd.Flags().Changed("opening") && !f.review {
		return usagef("--opening applies only with --review")
	}
	g, err := f.position.game(cmd, args)
	if err != nil {
		return err
	}
	b := g.Board
	if b.Over() && !f.review {
		return fmt.Errorf("the game is over. %s Use --review to go through it, or --up-to N for an earlier position", terminal.Verdict(b))
	}
	warnIfNetworkIsUnused(cmd, opts, b.Rules().K)
	ctx, stop := interruptible(cmd)
	defer stop()
	if f.review {
		return f.runReview(ctx, cmd, review.Subject{Game: g, File: fileOf(args, g)}, opts, limits)
	}
	e, err := engine.New(opts)
	if err != nil {
		return err
	}
	openings, closeBook, err := f.search.book.open(cmd, b.Rules())
	if err != nil {
		return err
	}
	defer closeBook()
	progress := terminal.NewScreen(cmd.ErrOrStderr())
	limits = orTime(limits, time.Second)
	limits.Lines = min(f.lines, len(b.Cells(game.Empty)))
	limits.Progress = func(a engine.Analysis) { progress.Status(terminal.Progress(a)) }
	a, err := book.Engine{Engine: e, Book: openings}.Analyze(ctx, b, limits)
	progress.Status("")
	if err != nil {
		return err
	}
	if !*f.json {
		printAnalysis(cmd.OutOrStdout(), b, a)
	} else if err := printJSON(cmd, newAnalysisJSON(b, a)); err != nil {
		return err
	}
	return ctx.Err()
}

func (f *analyzeFlags) runReview(ctx context.Context, cmd *cobra.Command, s review.Subject, opts engine.Options, limits engine.Limits) error {
	if len(s.Board.Moves()) == 0 {
		return usagef("--review needs a game with moves: give a file or a position")
	}
	subjects := []review.Subject{s}
	if err := f.opening.apply(cmd, subjects); err != nil {
		return err
	}
	warnSkipped(cmd, s)
	count, end := moveProgress(cmd, subjects)
	games, err := review.Games(ctx, opts, orTime(limits, review.UsualTime), subjects, count)
	end()
	switch {
	case err != nil:
		return orInterrupted(ctx, err)
	case *f.json:
		return printJSON(cmd, games[0].Report)
	}
	printReview(cmd.OutOrStdout(), games[0])
	return nil
}

func printAnalysis(out io.Writer, b *game.Board, a book.Analysis) {
	fmt.Fprintf(out, "%s%s. %s\n\n", terminal.NewScreen(out).Board(b), b.Rules(), terminal.Verdict(b))
	fmt.Fprintf(out, "Best move  %s\n", terminal.Explain(b, a.Move))
	fmt.Fprintf(out, "Outlook    %s\n", terminal.Outlook(b.Turn(), a.Line))
	if len(a.Lines) <= 1 {
		fmt.Fprintf(out, "Line       %s\n", terminal.List(a.PV))
	} else {
		for i, line := range a.Lines {
			fmt.Fprintf(out, "Line %-5d %-10s %s\n", i+1, terminal.Score(line), terminal.List(line.PV))
		}
	}
	if a.FromBook {
		fmt.Fprintln(out, "Source     the book")
	}
	fmt.Fprintf(out, "Search     depth %d, %s, %s; static evaluation %+d\n", a.Depth, terminal.Count(int(a.Nodes), "node"), terminal.Seconds(a.Time), a.Static)
}

type lineJSON struct {
	Move   game.Cell    `json:"move"`
	Score  int          `json:"score"`
	Proven engine.Proof `json:"proven"`
	Plies  int          `json:"plies,omitempty"`
	PV     []game.Cell  `json:"pv"`
}

type analysisJSON struct {
	lineJSON
	Turn   string     `json:"turn"`
	Static int        `json:"static"`
	Depth  int        `json:"depth"`
	Nodes  int64      `json:"nodes"`
	TimeMS int64      `json:"time_ms"`
	Lines  []lineJSON `json:"lines"`
	Book   bool       `json:"book,omitempty"`
}

func newAnalysisJSON(b *game.Board, a book.Analysis) analysisJSON {
	lines := make([]lineJSON, len(a.Lines))
	for i, line := range a.Lines {
		lines[i] = lineJSON{line.PV[0], line.Score, line.Proven, line.Plies, line.PV}
	}
	return analysisJSON{lines[0], b.Turn().String(), a.Static, a.Depth, a.Nodes, a.Time.Milliseconds(), lines, a.FromBook}
}
