// Package pgtest runs a private PostgreSQL server for a test, on Unix.
package pgtest
