package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	postgresConnections = 16
	groupTimeout        = time.Second
	outagePatience      = 10 * time.Second
)

// postgres tries each statement again while the server is away. That is safe
// because every write here can be repeated without doing its work twice.
type postgres struct {
	db    *sql.DB
	group *groupWriter
}

func isPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

func openPostgres(ctx context.Context, url string) (database, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil { // its text can hold the password
		return nil, errors.New("DATABASE_URL is not a valid postgres:// URL; percent-encode special characters in the password")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err == nil {
		err = patiently(ctx, func() error {
			if err := refuseNewer(ctx, db); err != nil {
				return err
			}
			return migrate(ctx, db, goose.DialectPostgres, goose.WithSessionLocker(locker))
		})
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return postgres{db, newGroupWriter(postgres{db: db}.commit)}, nil
}

func (p postgres) query(ctx context.Context, statement string, args ...any) (rows *sql.Rows, err error) {
	err = patiently(ctx, func() (err error) {
		rows, err = p.db.QueryContext(ctx, statement, args...)
		return err
	})
	return rows, err
}

func (p postgres) exec(ctx context.Context, statement string, args ...any) (count int64, err error) {
	err = patiently(ctx, func() (err error) {
		count, err = changed(p.db.ExecContext(ctx, statement, args...))
		return err
	})
	return count, err
}

func (p postgres) insert(ctx context.Context, statement string, args ...any) (added int64, err error) {
	added, err = p.group.exec(ctx, statement, args)
	if err != nil {
		// The group may have failed because of another statement, so this one tries again alone.
		return p.exec(ctx, statement, args...)
	}
	return added, nil
}

// commit sends a group in one round trip, which PostgreSQL runs as one transaction.
func (p postgres) commit(group []*write) error {
	ctx, cancel := context.WithTimeout(context.Background(), groupTimeout)
	defer cancel()
	var batch pgx.Batch
	for _, w := range group {
		batch.Queue(w.statement, w.args...).Exec(func(tag pgconn.CommandTag) error {
			w.changed = tag.RowsAffected()
			return nil
		})
	}
	conn, err := p.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error { return raw.(*stdlib.Conn).Conn().SendBatch(ctx, &batch).Close() })
}

func (p postgres) transact(ctx context.Context, locks []int64, work func(runner) error) error {
	return patiently(ctx, func() error {
		return inTransaction(ctx, p.db, func(tx transaction) error {
			for _, id := range locks {
				if _, err := tx.exec(ctx, `SELECT pg_advisory_xact_lock($1)`, id); err != nil {
					return while("waiting for a lock", err)
				}
			}
			return work(tx)
		})
	})
}

func (p postgres) close() error { return p.db.Close() }

// patiently repeats attempt for as long as it fails because the server is away, up to outagePatience.
func patiently(ctx context.Context, attempt func() error) error {
	giveUp := time.Now().Add(outagePatience)
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, 500*time.Millisecond) {
		err := attempt()
		if err == nil || !isOutage(err) || time.Now().After(giveUp) {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return err
		}
	}
}

func isOutage(err error) bool {
	if server, ok := errors.AsType[*pgconn.PgError](err); ok {
		// These are the codes for a broken connection, and for a server that is stopping or starting.
		return strings.HasPrefix(server.Code, "08") || strings.HasPrefix(server.Code, "57P0")
	}
	_, network := errors.AsType[net.Error](err)
	lostConnection := []error{pgconn.ErrConnClosed, driver.ErrBadConn, io.ErrUnexpectedEOF, io.EOF}
	return network || pgconn.SafeToRetry(err) || slices.ContainsFunc(lostConnection, func(lost error) bool { return errors.Is(err, lost) })
}
