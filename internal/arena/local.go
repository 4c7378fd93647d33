package arena

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"inarow.example/inarow/internal/arena/match"
	"inarow.example/inarow/internal/arena/store"
)

// localPool plays tasks on this machine, so many at a time.
func localPool(db *store.Store, settings match.Settings, runner match.Runner, jobs int) match.Pool {
	return poolOf(jobs, func(ctx context.Context, task match.Task) (match.Receipt, error) {
		receipt, err := task.Play(ctx, runner)
		if len(receipt.Games) == 0 {
			return receipt, err
		}
		// Games that were finished are worth keeping even if the run is ending.
		if err := db.Save(context.WithoutCancel(ctx), settings, task.Pair, receipt.Games, nil); err != nil {
			return receipt, err
		}
		return receipt, err
	})
}

// A player turns a task into its receipt.
type player func(context.Context, match.Task) (match.Receipt, error)

func poolOf(jobs int, play player) match.Pool {
	return func(ctx context.Context, tasks <-chan []match.Task, receipts chan<- match.Receipt) error {
		group, ctx := errgroup.WithContext(ctx)
		for range jobs {
			group.Go(func() error { return serve(ctx, tasks, receipts, play) })
		}
		return group.Wait()
	}
}

func serve(ctx context.Context, tasks <-chan []match.Task, receipts chan<- match.Receipt, play player) error {
	for {
		select {
		case series := <-tasks:
			if err := playSeries(ctx, series, receipts, play); err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// playSeries hands the rest of a series back once it proves slow: other jobs can
// share that, and a looping entry can be retired.
func playSeries(ctx context.Context, series []match.Task, receipts chan<- match.Receipt, play player) (err error) {
	var busy time.Duration
	for _, task := range series {
		receipt := match.Receipt{Task: task}
		if busy < 2*taskTime {
			if receipt, err = play(ctx, task); err != nil {
				return err
			}
		}
		select {
		case receipts <- receipt:
			busy += receipt.Took
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
