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
	if isPostgres(path) {
		return errors.New("backup copies SQLite only; use pg_dump for PostgreSQL")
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
	db, err := sql.Open("sqlite", fileURI(path, "ro")+waitIfLocked+flushFully)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, fileURI(target, "rw"))
	return err
}
