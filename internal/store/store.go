// Package store keeps rolls, settings, characters, calls and tables, in SQLite
// or PostgreSQL, behind one set of queries.
//
// A write that returns nil is on disk. The store does not decide who may see what.
package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Errors that callers put into their own words.
var (
	ErrNotFound = errors.New("not found")
	ErrTaken    = errors.New("already taken")
	ErrFull     = errors.New("at its limit")
	ErrClosed   = errors.New("closed")
	ErrNotYours = errors.New("belongs to someone else")
)

// Store is safe for concurrent use.
type Store struct{ db database }

// runner runs single statements, written with $1, $2 and so on.
type runner interface {
	query(ctx context.Context, statement string, args ...any) (*sql.Rows, error)
	exec(ctx context.Context, statement string, args ...any) (changed int64, err error)
}

type database interface {
	runner
	// insert is exec for a small statement that may share its commit with others.
	insert(ctx context.Context, statement string, args ...any) (added int64, err error)
	// transact runs work, perhaps more than once, alone among transactions with the same lock.
	transact(ctx context.Context, lock int64, work func(runner) error) error
	close() error
}

// Open opens a postgres:// URL or a SQLite file, creating and migrating it as needed.
func Open(ctx context.Context, url string) (*Store, error) {
	open := openSQLiteFile
	if isPostgres(url) {
		open = openPostgres
	}
	db, err := open(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("can't open the database: %w", err)
	}
	return &Store{db}, nil
}

// Close waits for statements under way.
func (s *Store) Close() error { return s.db.close() }

// Ping checks that the database answers a query.
func (s *Store) Ping(ctx context.Context) error {
	_, err := all(ctx, s.db, scanValue[int64], `SELECT id FROM rolls LIMIT 1`)
	return err
}

// Key is the form in which names are compared: without regard to case or spacing.
func Key(name string) string {
	return norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(name), " ")))
}

type transaction struct{ *sql.Tx }

func (t transaction) query(ctx context.Context, statement string, args ...any) (*sql.Rows, error) {
	return t.QueryContext(ctx, statement, args...)
}

func (t transaction) exec(ctx context.Context, statement string, args ...any) (int64, error) {
	return changed(t.ExecContext(ctx, statement, args...))
}

func inTransaction(ctx context.Context, db *sql.DB, work func(transaction) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(transaction{tx}); err != nil {
		return err
	}
	return tx.Commit()
}

func changed(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func all[Row any](ctx context.Context, db runner, scan func(*sql.Rows) (Row, error), statement string, args ...any) ([]Row, error) {
	rows, err := db.query(ctx, statement, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []Row
	for rows.Next() {
		row, err := scan(rows)
		if err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

func one[Row any](ctx context.Context, db runner, scan func(*sql.Rows) (Row, error), statement string, args ...any) (row Row, err error) {
	found, err := all(ctx, db, scan, statement, args...)
	if err != nil {
		return row, err
	}
	if len(found) == 0 {
		return row, ErrNotFound
	}
	return found[0], nil
}

// below fails with ErrFull unless the statement counts fewer than limit.
func below(ctx context.Context, db runner, limit int, statement string, args ...any) error {
	count, err := one(ctx, db, scanValue[int], statement, args...)
	if err == nil && count >= limit {
		return ErrFull
	}
	return err
}

// mustChange turns a statement that changed nothing into otherwise.
func mustChange(changed int64, err, otherwise error) error {
	if err == nil && changed == 0 {
		return otherwise
	}
	return err
}

func scanValue[Value any](rows *sql.Rows) (value Value, err error) {
	err = rows.Scan(&value)
	return value, err
}

// jsonColumn stores a value as JSON text. The field names of what it holds are part of the stored format.
type jsonColumn[Value any] struct{ value *Value }

func asJSON[Value any](value *Value) jsonColumn[Value] { return jsonColumn[Value]{value} }

func (c jsonColumn[Value]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value)
	return string(text), err
}

func (c jsonColumn[Value]) Scan(source any) error {
	text, _ := source.(string)
	return json.Unmarshal([]byte(text), c.value)
}

type timeColumn struct{ time *time.Time }

func (c timeColumn) Scan(source any) error {
	milliseconds, _ := source.(int64)
	*c.time = time.UnixMilli(milliseconds).UTC()
	return nil
}
