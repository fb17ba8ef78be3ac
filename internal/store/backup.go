package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Backup copies the SQLite database at path, which may be in use, to a new file.
func Backup(ctx context.Context, path, target string) (err error) {
	if err := RequireSQLite(path); err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return errors.New("there is no database where DATABASE_URL points; run backup in the bot's folder")
	}
	if err := createPrivate(target); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and backup never overwrites", target)
	} else if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			os.Remove(target)
		}
	}()
	return vacuumInto(ctx, fileURI(path, "ro"), target)
}

// RequireSQLite refuses a database that Backup and Restore can't work on.
func RequireSQLite(url string) error {
	if isPostgres(url) {
		return errors.New("backup and restore are for SQLite only; use pg_dump and pg_restore for PostgreSQL")
	}
	return nil
}

// vacuumInto copies a database into an empty file.
func vacuumInto(ctx context.Context, uri, target string) error {
	db, err := sql.Open("sqlite", uri+waitIfLocked+flushFully)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, fileURI(target, "rw"))
	return err
}
