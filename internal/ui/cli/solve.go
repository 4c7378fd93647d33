package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/engine/solver"
	"inarow.example/inarow/internal/ui/terminal"
)

type solveFlags struct {
	position               positionFlags
	search                 searchFlags
	sharing                sharingFlags
	threats, proof, verify string
	checkpoint             string
	table                  bool
	json                   *bool
}

func newSolve() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve [POSITION|FILE]",
		Short: "Prove who wins a position or an empty board",
		Long: `Prove whether the side to move wins, loses or draws with best play, and show how.
The search runs until it knows, or until --time, --nodes or Ctrl-C stops it; the
result is then unknown.

--threats looks only for a forcing win, which is what puzzles ask for: vcf allows
fours alone, and vct threes as well. --proof writes a certificate, which --verify
checks without searching, and 'ttt play --certificate' plays. --checkpoint saves
a long proof as it is found; run the same command again to go on from there.
With --db, each 'ttt arena worker' on that database helps.

--table gives the values of all empty boards up to --size. The limits then apply
to each board, which by default gets 10 seconds.`,
		Example: `  ttt solve --size 6x5 --k 4
  ttt solve --size 3 --k 3 b2a2
  ttt solve --black h8,i8,j8,k9,k10 --white g8 --turn black --threats vcf
  ttt solve --size 7 --k 5 --proof 7x7.proof
  ttt solve --verify 7x7.proof
  ttt solve --size 8 --k 5 --checkpoint 8x8.checkpoint
  ttt solve --table --size 9x6 --k 4`,
		RunE: f.run,
	}
	f.position.register(cmd)
	f.search.register(cmd)
	f.sharing.register(cmd)
	flags := cmd.Flags()
	flags.Lookup("time").Usage = "give up after this long, such as 500ms or 2m (default: never)"
	flags.Lookup("hash").Usage = fmt.Sprintf("use at most this many `MB` of memory (default %d)", solver.DefaultHashMB)
	// Scripts may pass every search flag, but a proof depends on none of these.
	for _, name := range []string{"depth", "seed", "eval", "network"} {
		flags.Lookup(name).Hidden = true
	}
	flags.StringVar(&f.threats, "threats", "", "look only for a win by this `kind` of threats: vcf or vct")
	flags.StringVar(&f.proof, "proof", "", "write a certificate of the result to this `file`")
	flags.StringVar(&f.verify, "verify", "", "check the certificate in this `file`")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "keep the work in this `file`, and resume from it")
	flags.BoolVar(&f.table, "table", false, "print the values of all empty boards up to --size")
	completeWith(cmd, "threats", "vcf", "vct")
	f.json = jsonFlag(cmd)
	return cmd
}

// checkFiles refuses names of files that are missing, or that would lose work.
func (f *solveFlags) checkFiles(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"proof", "verify", "checkpoint"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && (flag.Value.String() == "" || flag.Value.String() == "-") {
			return usagef("--%s needs the name of a file", name)
		}
	}
	if slices.ContainsFunc(args, func(arg string) bool { return sameFile(f.proof, arg) }) {
		return usagef("--proof would replace %s, which holds the position: choose another name", f.proof)
	}
	if f.checkpoint == "" {
		return nil
	}
	if f.table || f.verify != "" || f.threats != "" {
		return usagef("--checkpoint cannot be used with --table, --verify or --threats")
	}
	if f.proof != "" && sameOutput(f.proof, f.checkpoint) {
		return usagef("--proof and --checkpoint need different files")
	}
	return nil
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(f.checkFiles(cmd, args), f.sharing.check(cmd)); err != nil {
		return err
	}
	search, limits, err := f.search.settings()
	if err != nil {
		return err
	}
	opts := solver.Options{Threads: search.Threads, HashMB: search.HashMB, Nodes: limits.Nodes}
	opts.Threats, err = solver.ParseThreats(f.threats)
	if err != nil {
		return usageError{err}
	}
	interrupted, stop := interruptible(cmd)
	defer stop()
	if f.table {
		return f.runTable(interrupted, cmd, args, limits.Time, opts)
	}
	ctx := interrupted
	if limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.Time)
		defer cancel()
	}
	if f.verify != "" {
		return f.runVerify(ctx, cmd, args)
	}
	if limits.Depth > 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "ttt: --depth is ignored: a proof runs to the end of the game")
	}
	b, err := f.position.board(cmd, args)
	if err != nil {
		return err
	}
	if b.Over() && f.proof != "" {
		return fmt.Errorf("the game is over, so there is no proof to write. %s", terminal.Verdict(b))
	} else if b.Over() {
		return f.print(cmd, b, solver.Finished(b), opts.Threats)
	}
	r, err := f.solve(ctx, cmd.ErrOrStderr(), b, opts)
	if r.Outcome != "" {
		err = errors.Join(err, f.print(cmd, b, r, opts.Threats))
	}
	return errors.Join(interrupted.Err(), err)
}

// solve returns the zero result if the search never began.
func (f *solveFlags) solve(ctx context.Context, log io.Writer, b *game.Board, opts solver.Options) (r solver.Result, err error) {
	if f.checkpoint != "" {
		opts.Checkpoint, err = solver.OpenCheckpoint(f.checkpoint, b)
		if err != nil {
			return r, err
		}
		defer func() { err = errors.Join(err, opts.Checkpoint.Close()) }()
		fmt.Fprint(log, terminal.Resumed(f.checkpoint, opts.Checkpoint))
	}
	ownTasks := 0
	if f.sharing.DB != "" {
		var leave func(solved bool) error
		opts.Helpers, leave, err = f.sharing.join(ctx, log, b)
		if err != nil {
			return r, err
		}
		defer func() { err = errors.Join(err, leave(r.Outcome != "" && r.Outcome != solver.Unknown)) }()
		ownTasks = min(f.sharing.Jobs, f.sharing.tasks)
	}
	s, release := solver.ForProcess(opts.HashMB)
	defer release()
	solver.AllowTasks(ownTasks)
	screen := terminal.NewScreen(log)
	defer screen.Status("")
	opts.Progress = screen.SolverProgress()
	if f.proof == "" {
		return s.Solve(ctx, b, opts)
	}
	r, err = s.SolveToFile(ctx, b, opts, f.proof)
	if errors.Is(err, solver.ErrNothingProved) {
		screen.Status("")
		fmt.Fprintf(log, "ttt: %v, so %s was not written\n", err, f.proof)
		return r, nil
	}
	return r, err
}

type solutionJSON struct {
	Result     solver.Outcome `json:"result"`
	Move       *game.Cell     `json:"move"`
	PV         []game.Cell    `json:"pv"`
	Plies      int            `json:"plies,omitempty"`
	Turn       string         `json:"turn"`
	CannotWin  bool           `json:"cannot_win"`
	CannotLose bool           `json:"cannot_lose"`
	// NoThreatWin is set when --threats has shown that there is no win of that kind.
	NoThreatWin bool  `json:"no_threat_win,omitempty"`
	Nodes       int64 `json:"nodes"`
	TimeMS      int64 `json:"time_ms"`
}

func (f *solveFlags) print(cmd *cobra.Command, b *game.Board, r solver.Result, threats solver.Threats) error {
	noThreatWin := threats != solver.AnyMoves && r.Outcome == solver.Unknown && r.CannotWin
	if *f.json {
		s := solutionJSON{
			Result: r.Outcome, PV: append([]game.Cell{}, r.Line...), Plies: r.Plies, Turn: b.Turn().String(),
			CannotWin: r.CannotWin && !noThreatWin, CannotLose: r.CannotLose, NoThreatWin: noThreatWin,
			Nodes: r.Nodes, TimeMS: r.Time.Milliseconds(),
		}
		if len(r.Line) > 0 {
			s.Move = &r.Line[0]
		}
		return printJSON(cmd, s)
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "%s%s. %s\n\n", terminal.NewScreen(out).Board(b), b.Rules(), terminal.Verdict(b))
	fmt.Fprintf(out, "Result  %s: %s\n", r.Outcome, terminal.Solution(b, r, threats))
	if len(r.Line) > 0 {
		fmt.Fprintf(out, "Move    %s\nLine    %s\n", r.Line[0], terminal.List(r.Line))
	}
	_, err := fmt.Fprintf(out, "Search  %s, %s\n", terminal.Count(int(r.Nodes), "node"), terminal.Seconds(r.Time))
	return err
}
