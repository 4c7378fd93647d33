package cluster

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"

	"inarow.example/inarow/internal/arena/queue"
	"inarow.example/inarow/internal/arena/store"
)

// tasksPerJob is how many tasks are in the queue for each job of the workers.
const tasksPerJob = 4

// An owner is the end of the queue that submits tasks.
type owner struct {
	Config
	db     *store.Store
	client *river.Client[*sql.Tx]
	// pending holds the tasks in the queue, by their job's ID.
	pending map[int64]queue.Task
	// stored holds the hashes in arena_blobs.
	stored map[string]bool
	// jobs is the sum over the living workers, or -1 before the first count.
	jobs    int
	noticed map[string]bool
	// workerEnded is closed once this process's own worker has ended, with workerErr.
	workerEnded chan struct{}
	workerErr   error
	stopWorker  context.CancelFunc
}

// Open returns a pool of all the workers that join db, which must be open for a
// run. Unless config.Jobs is 0, this process is one of them.
func Open(ctx context.Context, db *store.Store, config Config) (queue.Pool, error) {
	client, err := newClient(db, river.Config{})
	if err != nil {
		return nil, err
	}
	o := &owner{
		Config: config, db: db, client: client, jobs: -1,
		pending: make(map[int64]queue.Task), stored: make(map[string]bool), noticed: make(map[string]bool),
	}
	if err := db.Retry(ctx, o.prepare); err != nil {
		return nil, fmt.Errorf("cannot set up the queue: %w", err)
	}
	if config.Jobs > 0 {
		ctx, stop := context.WithCancel(ctx)
		o.workerEnded, o.stopWorker = make(chan struct{}), stop
		go func() {
			o.workerErr = newWorker(db, config).work(ctx)
			close(o.workerEnded)
		}()
	}
	return o, nil
}

// prepare creates the queue, or empties what an earlier owner left in it.
func (o *owner) prepare(ctx context.Context) error {
	if err := o.db.Claim(ctx); err != nil {
		return err
	}
	migrator, err := rivermigrate.New(riverdatabasesql.New(o.db.DB()), &rivermigrate.Config{Logger: discardLog})
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("%v: %w", o.db, err)
	}
	return o.db.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, tables); err != nil {
			return err
		}
		return o.empty(ctx, tx)
	})
}

func (o *owner) empty(ctx context.Context, tx *sql.Tx) error {
	if err := o.deleteStaleJobs(ctx, tx); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM arena_blobs`)
	return err
}

// deleteStaleJobs removes every job that is not pending, which also tells a worker that
// still holds one to stop.
func (o *owner) deleteStaleJobs(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM river_job WHERE kind = $1 AND id <> ALL ($2)`, jobKind, keys(o.pending))
	return err
}

// write waits out an outage, and says so.
func (o *owner) write(ctx context.Context, do func(context.Context, *sql.Tx) error) error {
	return o.db.Retry(ctx, func(ctx context.Context) error {
		err := o.db.Write(ctx, func(tx *sql.Tx) error { return do(ctx, tx) })
		if err != nil && ctx.Err() == nil && store.Transient(err) {
			o.noticeOnce("The database does not answer; waiting for it")
		}
		return err
	})
}

func (o *owner) Capacity() int { return max(tasksPerJob*o.jobs, 1) }

func (o *owner) Submit(ctx context.Context, tasks []queue.Task) error {
	if len(tasks) == 0 {
		return nil
	}
	jobs := make([]river.InsertManyParams, len(tasks))
	for i, task := range tasks {
		args := taskArgs{Version: o.Version, TaskKind: task.Kind, Input: task.Input}
		for _, blob := range task.Shared {
			if err := o.storeBlob(ctx, blob); err != nil {
				return err
			}
			args.Shared = append(args.Shared, blob.Hash)
		}
		jobs[i].Args = args
	}
	ids := make([]int64, len(tasks))
	err := o.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		inserted, err := o.client.InsertManyTx(ctx, tx, jobs)
		for i, result := range inserted {
			ids[i] = result.Job.ID
		}
		return err
	})
	if err != nil {
		return err
	}
	for i, id := range ids {
		o.pending[id] = tasks[i]
	}
	return nil
}

func (o *owner) storeBlob(ctx context.Context, blob queue.Blob) error {
	if o.stored[blob.Hash] {
		return nil
	}
	err := o.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO arena_blobs VALUES ($1, $2) ON CONFLICT DO NOTHING`, blob.Hash, blob.Data)
		return err
	})
	o.stored[blob.Hash] = err == nil
	return err
}

func (o *owner) Collect(ctx context.Context, wait time.Duration) ([]queue.Result, error) {
	select {
	case <-time.After(min(wait, poll)):
	case <-o.workerEnded:
		return nil, o.workerErr
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var ended []endedJob
	err := o.write(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
		err = o.deleteStaleJobs(ctx, tx)
		if err == nil {
			err = o.countJobs(ctx, tx)
		}
		if err == nil {
			ended, err = endedJobs(ctx, tx, keys(o.pending))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var (
		results []queue.Result
		again   []queue.Task
	)
	for _, e := range ended {
		if e.took.Valid {
			results = append(results, queue.Result{Task: o.pending[e.id], Output: e.output, Took: time.Duration(e.took.Int64)})
		} else {
			again = append(again, o.pending[e.id])
		}
		if e.failure.Valid {
			o.noticeOnce(e.failure.String + "; its work is dealt again")
		}
		delete(o.pending, e.id)
	}
	return results, o.Submit(ctx, again)
}

func (o *owner) countJobs(ctx context.Context, tx *sql.Tx) error {
	var jobs int
	const query = `SELECT coalesce(sum(jobs), 0) FROM arena_workers WHERE seen > now() - make_interval(secs => $1)`
	if err := tx.QueryRowContext(ctx, query, lease.Seconds()).Scan(&jobs); err != nil {
		return err
	}
	switch {
	case jobs == o.jobs, jobs <= o.Jobs && o.jobs <= o.Jobs && o.Jobs > 0: // this process alone is no news
	case jobs == 0:
		o.Notice("Waiting for workers: start 'ttt arena worker' with the same --db")
	default:
		o.Notice(fmt.Sprintf("Jobs at work on all machines: %d", jobs))
	}
	o.jobs = jobs
	return nil
}

func (o *owner) Abandon(ctx context.Context) []queue.Result {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	clear(o.pending)
	_ = o.db.Write(ctx, func(tx *sql.Tx) error { return o.deleteStaleJobs(ctx, tx) }) // the next Collect deletes them too
	return nil
}

func (o *owner) Finish(ctx context.Context) error { return o.db.Retry(ctx, o.db.Dismiss) }

func (o *owner) Close() error {
	if o.stopWorker != nil {
		o.stopWorker()
		<-o.workerEnded
	}
	ctx, cancel := cleanupContext(context.Background())
	defer cancel()
	_ = o.db.Write(ctx, func(tx *sql.Tx) error { return o.empty(ctx, tx) }) // the next owner empties it too
	return nil
}

func (o *owner) noticeOnce(text string) {
	if !o.noticed[text] {
		o.noticed[text] = true
		o.Notice(text)
	}
}
