package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const postgresConnections = 16

func isPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

func openPostgres(ctx context.Context, url string, limit time.Duration) (database, error) {
	p := postgres{patience: patience{limit, isOutage}}
	var err error
	if p.db, err = connectPostgres(ctx, url, p.patience); err != nil {
		return nil, err
	}
	// The limit ends only the retries, because a migration may rightly take longer.
	if err := p.patience.try(ctx, func(context.Context) error { return migratePostgres(ctx, p.db) }); err != nil {
		return nil, errors.Join(err, p.db.Close())
	}
	p.group = newGroupWriter(p.commit)
	return p, nil
}

func connectPostgres(ctx context.Context, url string, patience patience) (*sql.DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil { // its text can hold the password
		return nil, errors.New("DATABASE_URL is not a valid postgres:// URL; percent-encode special characters in the password")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	if err := patience.try(ctx, func(ctx context.Context) error { return suitPooler(ctx, config) }); err != nil {
		return nil, err
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return db, nil
}

// suitPooler turns off named prepared statements if the connection is to a
// pooler, which may give each transaction a different session. A pooler shows
// itself by greeting its clients with a process ID that is not the server's.
func suitPooler(ctx context.Context, config *pgx.ConnConfig) error {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var process uint32
	if err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&process); err != nil {
		return err
	}
	if process != conn.PgConn().PID() && config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return nil
}

// migratePostgres keeps other processes out with a lock that belongs to a
// transaction. A pooler could leave a session's lock behind for good.
func migratePostgres(ctx context.Context, db *sql.DB) error {
	current, err := checkVersion(ctx, db)
	if current || err != nil {
		return err
	}
	guard, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer guard.Rollback()
	if _, err := guard.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, lock.DefaultLockID); err != nil {
		return while("waiting for another process to migrate", err)
	}
	return migrate(ctx, db, goose.DialectPostgres)
}
