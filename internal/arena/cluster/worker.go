package cluster

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"inarow.example/inarow/internal/arena/queue"
	"inarow.example/inarow/internal/arena/store"
)

var (
	// errFinished ends a worker that the owner has let go.
	errFinished = errors.New("the owner has finished")
	errDropped  = errors.New("the owner has dropped the task")
)

// Work does the tasks of a shared queue, waiting for its owner to begin if need
// be, and returns the number of games that it played. It ends when the
// owner has finished, or with stay only when ctx does.
func Work(ctx context.Context, db *store.Store, config Config, stay bool) (games int, err error) {
	w := newWorker(db, config)
	w.exitWhenFinished = !stay
	err = w.awaitQueue(ctx)
	if err == nil {
		w.Notice(fmt.Sprintf("Working for %v as %s", db, w.id))
		err = w.work(ctx)
	}
	if errors.Is(err, errFinished) {
		err = nil
	}
	return int(w.games.Load()), err
}

// A worker is one process's end of the queue.
type worker struct {
	river.WorkerDefaults[taskArgs]
	Config
	db               *store.Store
	id               string
	exitWhenFinished bool
	// fail ends the worker, so that a machine that cannot play takes no more tasks.
	fail context.CancelCauseFunc

	handlers queue.Handlers
	busy     sync.WaitGroup
	games    atomic.Int64

	mu sync.Mutex
	// held has a way to stop each task in play, by its job's ID.
	held map[int64]context.CancelFunc
}

func newWorker(db *store.Store, config Config) *worker {
	host, _ := os.Hostname() // only a help in messages
	id := fmt.Sprintf("%.60s/%d/%.6s", host, os.Getpid(), rand.Text())
	w := &worker{Config: config, db: db, id: id, held: make(map[int64]context.CancelFunc)}
	w.handlers.Kinds, w.handlers.Fetch = config.Kinds, w.fetch
	return w
}

func (w *worker) awaitQueue(ctx context.Context) error {
	for first := true; ; first = false {
		var ready, finished bool
		err := w.db.Retry(ctx, func(ctx context.Context) (err error) {
			finished, err = w.freeToGo(ctx)
			if err != nil {
				return err
			}
			return w.db.DB().QueryRowContext(ctx, `SELECT to_regclass('arena_outputs') IS NOT NULL`).Scan(&ready)
		})
		if finished {
			return errFinished
		}
		if err != nil || ready {
			return err
		}
		if first {
			w.Notice(fmt.Sprintf("Waiting for work in %v: start 'ttt arena run', 'ttt train', 'ttt tune' or 'ttt solve' with the same --db", w.db))
		}
		if err := sleep(ctx, heartbeat/4); err != nil {
			return err
		}
	}
}

func (w *worker) work(ctx context.Context) error {
	ctx, w.fail = context.WithCancelCause(ctx)
	defer w.fail(nil)
	workers := river.NewWorkers()
	river.AddWorker(workers, w)
	client, err := newClient(w.db, river.Config{
		ID: w.id, Workers: workers, Queues: map[string]river.QueueConfig{jobKind: {MaxWorkers: w.Jobs}},
		JobTimeout: -1, FetchCooldown: river.FetchCooldownMin, FetchPollInterval: poll,
	})
	if err != nil {
		return err
	}
	if err := w.db.Retry(ctx, func(context.Context) error { return client.Start(ctx) }); err != nil {
		return err
	}
	defer w.shutdown(ctx, client)
	for ctx.Err() == nil {
		if err := w.db.Retry(ctx, w.sendHeartbeat); err != nil {
			w.fail(err)
		}
		_ = sleep(ctx, heartbeat) // the loop looks at ctx
	}
	return context.Cause(ctx)
}

// shutdown waits for the tasks in play, which the end of ctx has told to stop.
func (w *worker) shutdown(ctx context.Context, client *river.Client[*sql.Tx]) {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	select {
	case <-client.Stopped():
	case <-ctx.Done(): // River keeps trying to reach a database that is down
	}
	w.busy.Wait()
	w.handlers.Close()
	_, _ = w.db.DB().ExecContext(ctx, `DELETE FROM arena_workers WHERE id = $1`, w.id) // else its lease runs out
}

// sendHeartbeat renews the lease on the tasks in play, and stops those that the run has dropped.
func (w *worker) sendHeartbeat(ctx context.Context) error {
	w.mu.Lock()
	held := keys(w.held)
	w.mu.Unlock()
	const renew = `WITH renewed AS (
			INSERT INTO arena_workers VALUES ($1, $2, $3, now())
			ON CONFLICT (id) DO UPDATE SET tasks = excluded.tasks, seen = excluded.seen)
		SELECT unnest($3::bigint[]) EXCEPT SELECT id FROM river_job`
	rows, err := w.db.DB().QueryContext(ctx, renew, w.id, w.Jobs, held)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var dropped int64
		if err := rows.Scan(&dropped); err != nil {
			return err
		}
		w.release(dropped)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	finished, err := w.freeToGo(ctx)
	if finished {
		w.fail(errFinished)
	}
	return err
}

func (w *worker) freeToGo(ctx context.Context) (bool, error) {
	if !w.exitWhenFinished {
		return false, nil
	}
	return w.db.Dismissed(ctx)
}

// hold claims a task until release, and returns a context that ends with the claim.
func (w *worker) hold(ctx context.Context, id int64) context.Context {
	w.mu.Lock()
	defer w.mu.Unlock()
	ctx, w.held[id] = context.WithCancel(ctx)
	return ctx
}

func (w *worker) release(id int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if stop, ok := w.held[id]; ok {
		stop()
		delete(w.held, id)
	}
}

// Work does one task. River calls it.
func (w *worker) Work(ctx context.Context, job *river.Job[taskArgs]) error {
	w.busy.Add(1)
	defer w.busy.Done()
	ctx = w.hold(ctx, job.ID)
	defer w.release(job.ID)
	err := w.do(ctx, job)
	if ctx.Err() != nil || errors.Is(err, errDropped) {
		return nil // the owner submits again whatever has no output
	}
	if err != nil {
		w.fail(err)
	}
	return err
}

func (w *worker) do(ctx context.Context, job *river.Job[taskArgs]) error {
	if job.Args.Version != w.Version {
		return fmt.Errorf("this is ttt %s, but the work comes from ttt %s: use the same version", w.Version, job.Args.Version)
	}
	kind, err := w.handlers.Kind(job.Args.TaskKind)
	if err != nil {
		return err
	}
	task := queue.Task{Kind: kind.Name, Input: job.Args.Input}
	for _, hash := range job.Args.Shared {
		task.Shared = append(task.Shared, queue.Blob{Hash: hash})
	}
	began := time.Now()
	output, err := w.handlers.Do(ctx, task)
	if err != nil {
		return err
	}
	took := time.Since(began)
	err = w.retry(ctx, func(ctx context.Context) error { return w.complete(ctx, job, output, took) })
	if err != nil {
		return err
	}
	games := 1
	if kind.Games != nil {
		games = kind.Games(output)
	}
	w.games.Add(int64(games))
	return nil
}

// complete stores a task's output and completes its job, both or neither.
func (w *worker) complete(ctx context.Context, job *river.Job[taskArgs], output []byte, took time.Duration) error {
	tx, err := w.db.DB().BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to undo
	if _, err := river.JobCompleteTx[*riverdatabasesql.Driver](ctx, tx, job); err != nil {
		return err
	}
	// The owner may be deleting a job that an earlier try completed after all.
	const insert = `INSERT INTO arena_outputs SELECT id, $2, $3 FROM river_job WHERE id = $1 FOR KEY SHARE ON CONFLICT DO NOTHING`
	if _, err := tx.ExecContext(ctx, insert, job.ID, took.Nanoseconds(), output); err != nil {
		return err
	}
	return tx.Commit()
}

func (w *worker) fetch(ctx context.Context, hash string) (data []byte, err error) {
	err = w.retry(ctx, func(ctx context.Context) error {
		return w.db.DB().QueryRowContext(ctx, `SELECT data FROM arena_blobs WHERE hash = $1`, hash).Scan(&data)
	})
	return data, err
}

// retry waits out an outage. It returns errDropped if do finds a part of its task gone.
func (w *worker) retry(ctx context.Context, do func(context.Context) error) error {
	var dropped bool
	err := w.db.Retry(ctx, func(ctx context.Context) error {
		err := do(ctx)
		dropped = errors.Is(err, river.ErrNotFound) || errors.Is(err, sql.ErrNoRows)
		if dropped {
			return nil
		}
		return err
	})
	if dropped {
		return errDropped
	}
	return err
}
