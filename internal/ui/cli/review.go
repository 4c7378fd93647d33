package cli

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"inarow.example/inarow/internal/record"
	"inarow.example/inarow/internal/study/review"
)

type reviewFlags struct {
	position positionFlags
	search   searchFlags
	opening  openingFlag
	output   string
	json     *bool
}

func newReview() *cobra.Command {
	f := reviewFlags{position: positionFlags{keepTree: true}}
	cmd := &cobra.Command{
		Use:   "review FILE... [-o OUT]",
		Short: "Mark the mistakes in many games, and sum up each player's",
		Long: `Go through the games in files and folders on all cores, mark the mistakes, and sum
up each player's. Moves that an opening prescribed are not judged.

An output that ends in .sgf holds all that the records held, with values, marks and
the better lines. One that ends in .html is a page with graphs and diagrams.
The limits hold for each position (default: 200ms). Ctrl-C keeps the finished games.`,
		Example: `  ttt review game.sgf
  ttt review tournament/ -o review.html
  ttt review *.psq --opening 5 --time 1s -o reviewed.sgf`,
		RunE: f.run,
	}
	f.position.register(cmd)
	f.search.register(cmd)
	f.opening.register(cmd)
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to this `file`, which ends in .sgf or .html")
	f.json = jsonFlag(cmd)
	return cmd
}

// reviewWriters are by the ending of the output.
var reviewWriters = map[string]func(io.Writer, []review.Reviewed) error{
	".sgf": writeAnnotated, ".html": review.WritePage, ".htm": review.WritePage,
}

func writeAnnotated(w io.Writer, reviews []review.Reviewed) error {
	var games []*record.Game
	for _, r := range reviews {
		r.Annotate()
		games = append(games, r.Game)
	}
	return writeCollection(w, games)
}

func writeCollection(w io.Writer, games []*record.Game) error {
	data, err := record.Write(record.SGF, games...)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

func (f *reviewFlags) run(cmd *cobra.Command, args []string) error {
	opts, limits, err := f.search.settings()
	if err != nil {
		return err
	}
	write, writes := reviewWriters[strings.ToLower(filepath.Ext(f.output))]
	if !writes && f.output != "" {
		return usagef("the output %s must end in .sgf or .html", f.output)
	}
	subjects, unread, err := f.position.subjects(cmd, args, f.output)
	if err != nil {
		return err
	}
	if err := f.opening.apply(cmd, subjects); err != nil {
		return err
	}
	warnOfUnusedNetwork(cmd, opts, subjects)
	ctx, stop := interruptible(cmd)
	defer stop()
	var games []review.Reviewed
	var stopped error
	err = produce(f.output, func(w io.Writer) error {
		count, end := moveProgress(cmd, subjects)
		games, stopped = review.Games(ctx, opts, orTime(limits, review.UsualTime), subjects, count)
		end()
		switch {
		case len(games) == 0:
			return stopped
		case writes:
			return write(w, games)
		}
		return nil
	})
	if err != nil {
		return orInterrupted(ctx, err)
	}
	tellInterrupted(cmd, len(games), len(subjects))
	if *f.json {
		err = printJSON(cmd, newReviewsJSON(games))
	} else {
		printReviews(cmd.OutOrStdout(), games)
	}
	return cmp.Or(err, orInterrupted(ctx, stopped), unread)
}

type reviewedJSON struct {
	File    string         `json:"file,omitempty"`
	Number  int            `json:"number"`
	Black   string         `json:"black,omitempty"`
	White   string         `json:"white,omitempty"`
	Opening review.Opening `json:"opening"`
	review.Report
}

type reviewsJSON struct {
	Games   []reviewedJSON  `json:"games"`
	Players []review.Player `json:"players"`
}

func newReviewsJSON(games []review.Reviewed) reviewsJSON {
	all := reviewsJSON{Players: review.Players(games)}
	for _, g := range games {
		all.Games = append(all.Games, reviewedJSON{g.File, g.Number, g.Black, g.White, g.Opening, g.Report})
	}
	return all
}
