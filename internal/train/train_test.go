package train

import (
	"archive/zip"
	"bytes"
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"inarow.example/inarow/internal/arena"
	"inarow.example/inarow/internal/arena/queue"
	"inarow.example/inarow/internal/arena/rating"
	"inarow.example/inarow/internal/train/selfplay"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// A log keeps the notices of a run.
type log struct {
	mu   sync.Mutex
	text string
}

func (l *log) Notice(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text += text + "\n"
}

func (*log) Progress(arena.Progress) {}

func tinyPlan(t *testing.T) Plan {
	return Plan{
		Dir: t.TempDir(), From: Start{Name: FromNone}, Generations: 1, Games: 13, Nodes: 40, Epochs: 1, Window: 2, GateGames: 6, Seed: 7,
		Machine: arena.Machine{Jobs: 1},
	}
}

func mustRun(t *testing.T, plan Plan) *Manifest {
	t.Helper()
	m, err := Run(t.Context(), plan, new(log))
	check(t, err)
	return m
}

// expectSame compares manifests but for their times, and with them the checksums of all games and networks.
func expectSame(t *testing.T, got, want *Manifest) {
	t.Helper()
	for _, g := range slices.Concat(got.Generations, want.Generations) {
		for i := range g.SelfPlay {
			g.SelfPlay[i].Seconds = 0
		}
	}
	if !reflect.DeepEqual(got, want) {
		a, _ := got.marshal()
		b, _ := want.marshal()
		t.Errorf("got %s\nwant %s", a, b)
	}
}

// afterEachTask has after called whenever a task of self-play or of a gate is done, with its games.
func afterEachTask(t *testing.T, after func(games int)) {
	for _, kind := range []*queue.Kind{&selfPlayTasks, &gateTasks} {
		plain := *kind
		t.Cleanup(func() { *kind = plain })
		kind.New = func(shared [][]byte) (queue.Handler, error) {
			h, err := plain.New(shared)
			return queue.HandlerFunc(func(ctx context.Context, input []byte) ([]byte, error) {
				output, err := h.Do(ctx, input)
				after(plain.Games(output))
				return output, err
			}), err
		}
	}
}

func twoGenerations(t *testing.T) Plan {
	plan := tinyPlan(t)
	plan.Generations = 2
	return plan
}

func TestOnlyTheSeedDecidesTheResult(t *testing.T) {
	want := mustRun(t, twoGenerations(t))
	if b := want.Generations[1].SelfPlay[0]; b.Early != 2 || b.Seconds <= 0 {
		t.Errorf("the second generation has %+v", b)
	}

	// Here no game is played during a fit.
	plan := tinyPlan(t)
	plan.Jobs = 3
	mustRun(t, plan)
	plan.Generations++
	expectSame(t, mustRun(t, plan), want)

	plan = tinyPlan(t)
	plan.Seed++
	if other := mustRun(t, plan).Generations[0]; other.SelfPlay[0].SHA256 == want.Generations[0].SelfPlay[0].SHA256 {
		t.Error("another seed played the same games")
	}
}

func TestAnInterruptionChangesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow, and no more concurrent than the other tests")
	}
	want := mustRun(t, twoGenerations(t))
	// Each run is interrupted in its third task.
	plan, tasks, cancel := twoGenerations(t), 0, func() {}
	afterEachTask(t, func(int) {
		tasks++
		if tasks == 3 {
			cancel()
		}
	})
	for runs := 1; ; runs++ {
		var ctx context.Context
		ctx, cancel = context.WithCancel(t.Context())
		tasks = 0
		got, err := Run(ctx, plan, new(log))
		interrupted := ctx.Err() != nil
		cancel()
		if err == nil {
			expectSame(t, got, want)
			if journals, _ := filepath.Glob(filepath.Join(plan.Dir, "*", "*.journal")); runs < 4 || len(journals) > 0 {
				t.Errorf("%d runs left %v", runs, journals)
			}
			return
		}
		if !interrupted || runs > 50 {
			t.Fatalf("run %d: %v", runs, err)
		}
	}
}

func TestAJournalSurvivesATornEndAndNoticesOtherSettings(t *testing.T) {
	path, header := filepath.Join(t.TempDir(), "gate.journal"), journalHeader{journalVersion, 1<<64 - 1, 50, 0}
	const version1 = `{"version":1,"seed":18446744073709551615,"nodes":50}
{"index":3,"item":"BA==","seconds":0.5}
{"index":0,"it`
	check(t, os.WriteFile(path, []byte(version1), 0o644))
	reopen := func(wantRecords, wantDropped int) *journal {
		j, dropped, err := openJournal(path, header)
		check(t, err)
		t.Cleanup(j.close)
		if len(j.records) != wantRecords || dropped != wantDropped {
			t.Errorf("%v, with %d dropped", j.records, dropped)
		}
		return j
	}
	check(t, reopen(1, 0).add(journalRecord{Index: 1}))
	if got := reopen(2, 0).records[3]; !reflect.DeepEqual(got, journalRecord{3, []byte{4}, 0.5}) {
		t.Errorf("read as %v", got)
	}
	header.Nodes++
	check(t, reopen(0, 2).add(journalRecord{Index: 1}))
	header.Branches++
	reopen(0, 1)
	check(t, os.WriteFile(path, []byte(`{"version":2}`), 0o644))
	_, _, err := openJournal(path, header)
	expectError(t, err, "format version 2")
}

// The fixtures are folders that the first release left when it was killed, in self-play and in the gate.
func TestAStageOfTheFirstReleaseGoesOn(t *testing.T) {
	if testing.Short() {
		t.Skip("slow, and no more concurrent than the other tests")
	}
	for fixture, want := range map[string]struct{ games, gateGames, stored int }{"self-play": {64, 0, 4}, "gate": {8, 40, 4}} {
		t.Run(fixture, func(t *testing.T) {
			archive, err := zip.OpenReader("testdata/killed-in-" + fixture + ".zip")
			check(t, err)
			defer archive.Close()
			plan := Plan{Dir: t.TempDir(), Generations: 1, Games: want.games, Nodes: 300, Epochs: 1, Window: 1, GateGames: want.gateGames, Seed: 1, Machine: arena.Machine{Jobs: 1}}
			check(t, os.CopyFS(plan.Dir, archive))
			played := 0
			afterEachTask(t, func(games int) { played += games })
			g := mustRun(t, plan).Generations[0]
			if fixture == "self-play" && played != want.games-want.stored || fixture == "gate" && played != g.Gate.Games-want.stored || g.Fit.Games != want.games {
				t.Errorf("it played %d games, for %+v and %+v", played, g.Fit, g.Gate)
			}
		})
	}
}

func TestGenerationsBuildOnEachOther(t *testing.T) {
	plan := tinyPlan(t)
	plan.GateGames = 0
	mustRun(t, plan)
	plan.From, plan.Generations, plan.Games, plan.Nodes, plan.Deepen = Start{}, 3, 4, 20, 50
	plan.Architecture.Diagonals = true
	m := mustRun(t, plan)
	for i, want := range [][4]int{{0, 0, 40, 13}, {1, 1, 30, 17}, {2, 2, 45, 8}} {
		g := m.Generations[i]
		if got := [4]int{g.Player, g.Fit.Start, int(g.SelfPlay[0].Nodes), g.Fit.Games}; got != want || g.Fit.Architecture.Diagonals != (i > 0) {
			t.Errorf("generation %d has player, start, nodes and fitted games %v, want %v", i+1, got, want)
		}
	}
	best := filepath.Join(plan.Dir, BestFile)
	check(t, os.Remove(best))
	expectSame(t, mustRun(t, plan), m)
	if data, _ := os.ReadFile(best); checksum(data) != m.Generations[2].Fit.SHA256 {
		t.Errorf("%s is not the third network", BestFile)
	}

	if svg, _ := os.ReadFile(filepath.Join(plan.Dir, ProgressFile)); !bytes.Contains(svg, []byte("Games a second")) {
		t.Errorf("%s holds %.100q", ProgressFile, svg)
	}

	f, err := openFolder(plan.Dir, Start{})
	check(t, err)
	defer f.close()
	games, err := f.games(3)
	check(t, err)
	for i := range games {
		for j := range i {
			if reflect.DeepEqual(games[i], games[j]) {
				t.Errorf("games %d and %d are the same", j, i)
			}
		}
	}
}

func TestBranchesAreStoredAndRecorded(t *testing.T) {
	plan := tinyPlan(t)
	plan.Games, plan.Nodes, plan.Branches, plan.GateGames = 3, 300, 1, 0
	batch := mustRun(t, plan).Generations[0].SelfPlay[0]
	file, err := os.ReadFile(filepath.Join(plan.Dir, gamesFile(1, batch.Rules)))
	check(t, err)
	games, err := selfplay.ParseFile(file)
	check(t, err)
	if batch.Branches != 1 || len(games) != batch.Games || !slices.ContainsFunc(games, func(g selfplay.Game) bool { return len(g.Branches) > 0 }) {
		t.Errorf("%+v holds %v", batch, games)
	}
}

func TestPromotion(t *testing.T) {
	for _, c := range []struct {
		gate Gate
		want bool
	}{
		{Gate{}, true},
		{Gate{Games: 78, Pairs: rating.Pairs{0, 0, 9, 0, 30}, Verdict: rating.H1}, true},
		{Gate{Games: 3620, Pairs: rating.Pairs{900, 0, 9, 0, 901}, Verdict: rating.H0}, false},
		{Gate{Games: 24, Pairs: rating.Pairs{1, 0, 9, 1, 1}}, true},
		{Gate{Games: 24, Pairs: rating.Pairs{1, 0, 9, 2, 0}}, false},
	} {
		c.gate.judge()
		if c.gate.Promoted != c.want {
			t.Errorf("%+v", c.gate)
		}
	}
}

func TestAFitGoesOnFromTheLastNetworkThatIsNotClearlyWeaker(t *testing.T) {
	m := new(Manifest)
	for i, c := range []struct {
		high float64
		want int
	}{{-5, 0}, {12, 2}, {-1, 2}, {30, 4}} {
		m.Generations = append(m.Generations, &Generation{Number: i + 1, Gate: &Gate{Estimate: rating.Estimate{High: c.high}}})
		if got := m.lastSound(); got != c.want {
			t.Errorf("after generation %d: %d, want %d", i+1, got, c.want)
		}
	}
}

func TestMixKeepsItsSharesAndItsTotal(t *testing.T) {
	for games, want := range map[int][]int{0: {0, 0, 0, 0}, 5: {4, 1, 0, 0}, 8: {4, 2, 1, 1}, 807: {404, 202, 101, 100}} {
		if got := mix(usualMix[:]).split(games); !slices.Equal(got, want) {
			t.Errorf("%d games: %v, want %v", games, got, want)
		}
	}
}

func TestAFolderIsGuarded(t *testing.T) {
	plan := tinyPlan(t)
	run := func() error {
		_, err := Run(t.Context(), plan, new(log))
		return err
	}
	stray := filepath.Join(plan.Dir, BestFile)
	check(t, os.WriteFile(stray, []byte("mine"), 0o644))
	expectError(t, run(), "holds files but no manifest.json")
	check(t, os.Remove(stray))

	f, err := openFolder(plan.Dir, plan.From)
	check(t, err)
	expectError(t, run(), "another training is running")
	f.close()

	plan.From.Name = FromBuiltIn
	expectError(t, run(), "started from none, not builtin")

	plan.From.Name, plan.GateGames = "", 0
	check(t, run())
	games := f.path(gamesFile(1, "renju-15"))
	data, err := os.ReadFile(games)
	check(t, err)
	check(t, os.WriteFile(games, bytes.ToUpper(data), 0o644))
	plan.Generations++
	expectError(t, run(), "renju-15.games is not the file that the training wrote")
}
