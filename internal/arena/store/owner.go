package store

import (
	"context"
	"database/sql"
	"errors"
)

// A lock keeps a second run out, but PostgreSQL's ends with its connection, and
// then a second run can get in. So writes are fenced (Kleppmann, "How to do
// distributed locking", 2016): a run puts its token in arena_owner before its first
// write, and each transaction checks that it is still there.

// ErrSuperseded says that a run may write no more.
var ErrSuperseded = errors.New("the connection that held this run's lock was lost, and another run has taken over: what was stored is safe")

// readOwner returns the latest run's token, and whether that run has finished.
func (s *Store) readOwner(ctx context.Context) (token string, finished bool, err error) {
	var exists bool
	if err := s.db.QueryRowContext(ctx, s.dialect.hasOwner).Scan(&exists); err != nil || !exists {
		return "", false, err
	}
	err = s.db.QueryRowContext(ctx, `SELECT token, finished FROM arena_owner`).Scan(&token, &finished)
	return token, finished, err
}

// Claim brings the tables up to date and makes this run the one that may write.
// It fails if another has done so since Open, because what this run has read is then stale.
func (s *Store) Claim(ctx context.Context) error {
	if err := s.migrate(ctx); err != nil {
		return s.named(err)
	}
	err := s.db.QueryRowContext(ctx, `UPDATE arena_owner SET token = $1, finished = FALSE WHERE token IN ($1, $2) RETURNING token`,
		s.token, s.predecessor).Scan(new(string))
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrSuperseded
	}
	return s.named(err)
}

// Write commits all that do writes, or nothing, provided that this run's claim holds.
func (s *Store) Write(ctx context.Context, do func(*sql.Tx) error) error {
	return s.named(s.transact(ctx, nil, func(tx *sql.Tx) error {
		if !s.Shared() {
			return do(tx) // a file's lock lasts as long as the process
		}
		// The row stays locked, so a later claim waits for this transaction and sees its writes.
		var token string
		if err := tx.QueryRowContext(ctx, `SELECT token FROM arena_owner FOR SHARE`).Scan(&token); err != nil {
			return err
		}
		if token != s.token {
			return ErrSuperseded
		}
		return do(tx)
	}))
}

// Dismiss lets the workers go.
func (s *Store) Dismiss(ctx context.Context) error {
	return s.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE arena_owner SET finished = TRUE`)
		return err
	})
}

// Dismissed reports whether the latest run has let its workers go.
func (s *Store) Dismissed(ctx context.Context) (bool, error) {
	token, finished, err := s.readOwner(ctx)
	if err != nil || token != "" {
		return finished, s.named(err)
	}
	// A run in format 1 said so by finishing its tournament.
	t, err := s.LoadSetup(ctx)
	if errors.Is(err, ErrEmpty) {
		return false, nil
	}
	return err == nil && t.Finished, err
}
