//go:build unix

package arena

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"inarow.example/inarow/game"
	"inarow.example/inarow/internal/arena/pgtest"
	"inarow.example/inarow/internal/arena/tournament"
)

func TestWorkersShareAnOpenTournament(t *testing.T) {
	const games = 2*firstChunk + 8 // so that the workers must fetch a second chunk of openings
	plan := smallPlan(t, games)
	plan.Format.Generated, plan.Settings.Rules = true, game.Rules{Width: 4, Height: 3, K: 4}
	alone, _ := mustRun(t, plan, "a1 b2 c3")

	plan.DB, plan.Jobs = pgtest.Start(t).URL(), 0
	var (
		group    errgroup.Group
		shared   *tournament.Tournament
		observer log
	)
	group.Go(func() (err error) {
		shared, err = Run(t.Context(), plan, randoms("a1 b2 c3"), &observer)
		return err
	})
	// A worker that cannot play leaves, and its tasks go to others.
	if played, err := Work(t.Context(), Machine{DB: plan.DB, Jobs: 1, Version: "v0"}, false, observer.Notice); played > 0 || err == nil || !strings.Contains(err.Error(), "same version") {
		t.Errorf("a worker of another version played %d games: %v", played, err)
	}
	var played [2]int
	for i := range played {
		group.Go(func() (err error) {
			played[i], err = Work(t.Context(), Machine{DB: plan.DB, Jobs: 2}, false, observer.Notice)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	if played[0]+played[1] != 3*games || storedGames(t, plan) != 3*games {
		t.Errorf("the workers played %v games, and %d are stored", played, storedGames(t, plan))
	}
	if tableOf(shared) != tableOf(alone) || !reflect.DeepEqual(shared.Openings, alone.Openings) {
		t.Errorf("shared:\n%s\nalone:\n%s", tableOf(shared), tableOf(alone))
	}
	observer.expect(t, "use the same version; its work is dealt again")

	// With jobs of its own, a run needs no worker.
	plan.Jobs = 1
	if extended, _ := mustRun(t, plan, "a1 b2 c3 d4"); extended.Played() != 6*games {
		t.Errorf("a fourth entry made it %d games", extended.Played())
	}
}
