package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"wingit/internal/privatefile"
)

// Restore checks a backup, and puts a copy of it in place of the SQLite database at path.
// It returns where it has moved that database, or "" if there was none. After an error, nothing has changed.
func Restore(ctx context.Context, path, backup string) (replaced string, err error) {
	if err := RequireSQLite(path); err != nil {
		return "", err
	}
	if path, err = privatefile.Resolve(path); err != nil {
		return "", err
	}
	if err := checkNotInUse(ctx, path); err != nil {
		return "", err
	}
	if err := checkBackup(ctx, backup); err != nil {
		return "", fmt.Errorf("can't restore that file: %w", err)
	}
	staged, err := privatefile.Stage(path)
	if err != nil {
		return "", err
	}
	defer os.Remove(staged)
	if err := vacuumInto(ctx, backupURI(backup), staged); err != nil {
		return "", while("copying the backup", err)
	}
	if err := checkNotInUse(ctx, path); err != nil { // A large copy leaves time for a bot to start.
		return "", err
	}
	return swapIn(staged, path)
}

// checkNotInUse lets a damaged or missing database pass, since those are the ones that need restoring.
func checkNotInUse(ctx context.Context, path string) error {
	if file, err := os.OpenFile(path, os.O_RDWR, 0); errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("this user can't open %s; run this as the bot's user, or as root", path)
	} else if err == nil {
		file.Close()
	}
	db, err := openAlone(ctx, path)
	if err == nil {
		return db.Close()
	}
	if errors.Is(err, errInUse) {
		return err
	}
	return ctx.Err()
}

// backupURI opens a file without making others beside it, unless it has a log whose rolls belong to it.
func backupURI(path string) string {
	if _, err := os.Stat(path + "-wal"); err == nil {
		return fileURI(path, "ro")
	}
	return fileURI(path, "ro") + "&immutable=1"
}

// checkBackup reads all of a file, and fails unless it is a whole database that this release can open.
func checkBackup(ctx context.Context, path string) error {
	file, err := os.Open(path) // SQLite's own error would not say why.
	if err != nil {
		return err
	}
	file.Close()
	db, err := sql.Open("sqlite", backupURI(path)+waitIfLocked)
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return fmt.Errorf("it is damaged, or is no database: %w", err)
	}
	if verdict != "ok" {
		return errors.New("it is damaged: " + strings.Join(strings.Fields(verdict), " "))
	}
	if _, err := db.ExecContext(ctx, `SELECT version_id, rolled_at FROM goose_db_version, rolls LIMIT 0`); err != nil {
		return errors.New("it is not a database of Wing It")
	}
	_, err = checkVersion(ctx, db)
	return err
}

// swapIn moves a database aside with its journals, which SQLite would otherwise apply to the new one.
func swapIn(staged, path string) (replaced string, err error) {
	aside := unusedName(path)
	var moved []string
	for _, suffix := range []string{"-wal", "-shm", "-journal", ""} {
		if err = os.Rename(path+suffix, aside+suffix); err == nil {
			moved = append(moved, suffix)
		} else if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if err == nil {
		replaced = aside
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = privatefile.Rename(staged, path)
	}
	if err == nil {
		return replaced, nil
	}
	for _, suffix := range moved {
		err = errors.Join(err, os.Rename(aside+suffix, path+suffix))
	}
	return "", while("replacing the database", err)
}

// unusedName gives a name such as wingit-replaced-2027-01-31-193000.db.
func unusedName(path string) string {
	extension := filepath.Ext(path)
	for when := time.Now(); ; when = when.Add(time.Second) {
		name := strings.TrimSuffix(path, extension) + when.Format("-replaced-2006-01-02-150405") + extension
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
