package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"strings"

	"github.com/pressly/goose/v3"
)

// A migration's version is its place in name order. Released ones are never edited.
// One that ends in .sqlite.sql does nothing on PostgreSQL, but still has its version there.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// afterMigration holds the work that SQL can't do. It runs in the transaction of the file that it is listed under.
var afterMigration = map[string]func(context.Context, runner) error{"004_log_indexes.sql": upgradeResults}

var errNewer = errors.New("it was made by a newer release of wingit, and has not been touched: upgrade wingit, or restore a backup")

const versionQuery = `SELECT MAX(version_id) FROM goose_db_version`

// checkVersion reports whether there is nothing to migrate, or fails with errNewer.
// It only reads, and leaves other faults, a missing table included, to migrate.
func checkVersion(ctx context.Context, db *sql.DB) (current bool, err error) {
	files, _ := migrationFiles.ReadDir("migrations")
	var version int
	if db.QueryRowContext(ctx, versionQuery).Scan(&version) == nil && version > len(files) {
		return false, errNewer
	}
	return version == len(files), nil
}

func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect) error {
	files, _ := migrationFiles.ReadDir("migrations")
	var migrations []*goose.Migration
	for i, file := range files {
		text, _ := migrationFiles.ReadFile("migrations/" + file.Name())
		script := string(text)
		if dialect == goose.DialectSQLite3 { // only this spelling makes the key the row ID, which saves an index
			script = strings.ReplaceAll(script, "BIGINT PRIMARY KEY", "INTEGER PRIMARY KEY")
		} else if strings.HasSuffix(file.Name(), ".sqlite.sql") {
			script = "SELECT 1"
		}
		up := &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, script)
			finish := afterMigration[file.Name()]
			if err != nil || finish == nil {
				return err
			}
			return finish(ctx, transaction{tx})
		}}
		migrations = append(migrations, goose.NewGoMigration(int64(i+1), up, nil))
	}
	provider, err := goose.NewProvider(dialect, db, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return while("migrating", err)
}
