package cli

import (
	"cmp"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/external/gomocup"
	"inarow.example/inarow/internal/study/book/bookfile"
)

// otherCommandsMB is the most that the rest of ttt keeps resident in BenchmarkMaxMemory. It varies with the page cache.
const otherCommandsMB = 16

// commandLine returns the arguments after the program's name. Gomocup managers find
// engines by the name pbrain-*, Yixin-Board runs "engine", and neither passes a command.
func commandLine(args []string) []string {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe")
	if (strings.HasPrefix(name, "pbrain-") || name == "engine") && (len(args) == 1 || args[1] != "brain") {
		return append([]string{"brain"}, args[1:]...)
	}
	return args[1:]
}

func newBrain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "brain",
		Short: "Speak the Gomocup protocol",
		Long: `Speak the Gomocup protocol, with Yixin's extensions, on standard input and
output. A copy of ttt whose name begins with "pbrain-" does this by itself, and
so does one named "engine", which is what Yixin-Board runs.

The flags are defaults, which the manager's INFO commands replace.`,
		Example: `  printf 'START 15\nINFO timeout_turn 200\nTURN 7,7\n' | ttt brain
  ttt brain --k 6 --threads 2`,
		Args: cobra.NoArgs,
	}
	var board gameFlags
	var search searchFlags
	var level levelFlag
	board.register(cmd, game.Rules{Width: game.MaxSize, Height: game.MaxSize, K: gomoku.K})
	search.registerPlayer(cmd)
	level.register(cmd)
	cmd.Flags().Bool("force-utf8", true, "accepted because Yixin-Board passes it: text is always UTF-8")
	cmd.Flags().Lookup("size").Hidden = true // START gives the size
	cmd.Flags().Lookup("threads").Usage = "search with this many `threads` (default 1, as tournaments require)"
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, err := board.rules()
		if err != nil {
			return err
		}
		options, limits, err := search.settings()
		if err != nil {
			return err
		}
		if options.Level, err = level.or(cmd, 0); err != nil {
			return err
		}
		if options.Level != 0 && !cmd.Flags().Changed("seed") {
			options.Seed = rand.Uint64() // or one win could be replayed for ever
		}
		openings, closeBook, err := search.book.open(cmd)
		if err != nil {
			return err
		}
		defer closeBook()
		warnIfNetworkIsUnused(cmd, options, rules.K)
		options.Threads = cmp.Or(options.Threads, 1)
		ctx, stop := interruptible(cmd)
		defer stop()
		brain := gomocup.Brain{Version: version(), K: rules.K, Rule: rules.Rule, Engine: options, Limits: limits, Book: openings, OpenBook: bookfile.Edit, HostMB: otherCommandsMB}
		return gomocup.Serve(ctx, brain, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	return cmd
}
