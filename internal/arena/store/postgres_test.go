//go:build unix

package store

import (
	"strings"
	"testing"

	"inarow.example/inarow/internal/arena/pgtest"
)

func TestPostgreSQL(t *testing.T) {
	server := pgtest.Start(t)
	conform(t, server.URL())
	_, err := Open(t.Context(), strings.Replace(server.URL(), "s3cr3t", "mistyped", 1), Run)
	if err == nil || !strings.Contains(err.Error(), "authentication failed") || strings.Contains(err.Error(), "mistyped") {
		t.Errorf("a wrong password gave %v", err)
	}
}
