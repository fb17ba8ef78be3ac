package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	mathrand "math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the "sqlite" driver
)

const (
	readers       = 2
	waitIfLocked  = "&_pragma=busy_timeout(5000)"
	readerOptions = waitIfLocked + "&_pragma=query_only(1)&_pragma=cache_size(-512)"
	writerOptions = waitIfLocked + "&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=secure_delete(1)&_pragma=wal_autocheckpoint(4000)&_pragma=journal_size_limit(33554432)"
)

// sqlite has one connection that writes and a few that read.
type sqlite struct {
	reader, writer *prepared
	group          *groupWriter
}

// OpenMemory opens an empty store that lasts until it is closed.
func OpenMemory(ctx context.Context) (*Store, error) {
	db, err := openSQLite(ctx, "file:/"+rand.Text()+"?vfs=memdb")
	return &Store{db}, err
}

// fileURI escapes a path, so that a ? or % in it is part of the name.
func fileURI(path, mode string) string {
	return "file:" + url.PathEscape(filepath.ToSlash(path)) + "?mode=" + mode
}

func openSQLiteFile(ctx context.Context, path string) (database, error) {
	if strings.Contains(path, "://") || strings.Contains(path, "password=") {
		return nil, errors.New("DATABASE_URL must be a file's path, or start with postgres://")
	}
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	readOnly, err := sql.Open("sqlite", fileURI(path, "ro")+waitIfLocked)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(refuseNewer(ctx, readOnly), readOnly.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	db, err := openSQLite(ctx, fileURI(path, "rw"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return db, nil
}

// createPrivate makes an empty file that only its owner can read, since it will hold secret rolls.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func openSQLite(ctx context.Context, uri string) (database, error) {
	writer, err := openPrepared(uri+writerOptions, 1)
	if err != nil {
		return nil, err
	}
	// goose has no lock for SQLite. Of processes that start together, the losers find the work done next time.
	for range 6 {
		err = migrate(ctx, writer.db, goose.DialectSQLite3)
		if err == nil {
			break
		}
		time.Sleep(mathrand.N(200 * time.Millisecond))
	}
	if err != nil {
		return nil, errors.Join(err, writer.db.Close())
	}
	reader, err := openPrepared(uri+readerOptions, readers)
	if err != nil {
		return nil, errors.Join(err, writer.db.Close())
	}
	return &sqlite{reader, writer, newGroupWriter(writer.commit)}, nil
}

func (s *sqlite) query(ctx context.Context, statement string, args ...any) (*sql.Rows, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ready, err := s.reader.statement(statement)
	if err != nil {
		return nil, err
	}
	// Queries are short, and one that can be cancelled costs two goroutines.
	return ready.Query(args...)
}

func (s *sqlite) exec(ctx context.Context, statement string, args ...any) (int64, error) {
	return s.group.exec(ctx, statement, args)
}

func (s *sqlite) insert(ctx context.Context, statement string, args ...any) (int64, error) {
	return s.exec(ctx, statement, args...)
}

// transact needs no locks, because there is only one writer.
func (s *sqlite) transact(ctx context.Context, _ []int64, work func(runner) error) error {
	return s.group.alone(ctx, func() error {
		// Cancelling would close the one connection that writes.
		return inTransaction(context.WithoutCancel(ctx), s.writer.db, func(tx transaction) error { return work(tx) })
	})
}

func (s *sqlite) close() error { return errors.Join(s.reader.db.Close(), s.writer.db.Close()) }

// prepared is a pool that compiles each statement once.
type prepared struct {
	db         *sql.DB
	statements sync.Map // text → *sql.Stmt
}

func openPrepared(uri string, connections int) (*prepared, error) {
	db, err := sql.Open("sqlite", uri)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &prepared{db: db}, nil
}

func (p *prepared) statement(text string) (*sql.Stmt, error) {
	if ready, ok := p.statements.Load(text); ok {
		return ready.(*sql.Stmt), nil
	}
	ready, err := p.db.Prepare(text)
	if err != nil {
		return nil, err
	}
	first, raced := p.statements.LoadOrStore(text, ready)
	if raced {
		ready.Close()
	}
	return first.(*sql.Stmt), nil
}

// commit needs the pool's only connection to itself. What fails a group (a full
// disk, a lock) would fail each of its statements alone too.
func (p *prepared) commit(group []*write) error {
	if len(group) > 1 {
		group = append(append([]*write{{statement: "BEGIN IMMEDIATE"}}, group...), &write{statement: "COMMIT"})
	}
	for _, w := range group {
		ready, err := p.statement(w.statement)
		if err == nil {
			w.changed, err = changed(ready.Exec(w.args...))
		}
		if err != nil {
			p.db.Exec("ROLLBACK") // fails harmlessly when no transaction is open
			return err
		}
	}
	return nil
}
