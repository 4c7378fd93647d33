package store

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"strings"
)

// version numbers the layout in schema.sql and the JSON inside it.
const version = 1

//go:embed schema.sql
var schema string

// checkSchema refuses a database that this program cannot use.
func (s *Store) checkSchema(ctx context.Context, access Access) error {
	exists, err := s.exists(ctx)
	if err == nil && !exists && access == Read {
		return ErrEmpty
	}
	return err
}

// exists reports whether the database holds a tournament.
func (s *Store) exists(ctx context.Context) (bool, error) {
	var ours, foreign, found int
	if err := s.db.QueryRowContext(ctx, s.dialect.countTables).Scan(&ours, &foreign); err != nil {
		return false, err
	}
	if ours == 0 && foreign > 0 {
		return false, errors.New("this database belongs to another program")
	}
	if ours == 0 {
		return false, nil
	}
	if err := s.db.QueryRowContext(ctx, `SELECT version FROM arena_tournament`).Scan(&found); err != nil {
		return false, err
	}
	if found != version {
		return false, fmt.Errorf("the tournament is stored in format %d, and this ttt reads format %d: %w", found, version, errNewer)
	}
	return true, nil
}

func (s *Store) createTables(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, strings.NewReplacer("{blob}", s.dialect.blob, "{compact}", s.dialect.compact).Replace(schema))
	return err
}
