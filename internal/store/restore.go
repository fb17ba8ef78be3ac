package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"wingit/internal/host/privatefile"
	"wingit/internal/ident/names"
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
	staged, err := privatefile.StageOver(path)
	if err != nil {
		return "", err
	}
	defer staged.Discard()
	if err := vacuumInto(ctx, backupURI(backup), staged.Path); err != nil {
		return "", while("copying the backup", err)
	}
	if err := checkNotInUse(ctx, path); err != nil { // A large copy leaves time for a bot to start.
		return "", err
	}
	return swapIn(staged.Path, path)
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
		return errors.New("it is damaged: " + names.SingleSpaced(verdict))
	}
	if _, err := db.ExecContext(ctx, `SELECT version_id, rolled_at FROM goose_db_version, rolls LIMIT 0`); err != nil {
		return errors.New("it is not a database of Wing It")
	}
	_, err = checkVersion(ctx, db)
	return err
}

// swapIn moves a database aside with its journals, which SQLite would otherwise apply to the new one.
// Where the disk has links, the old file keeps its name until the new one takes it, so a kill leaves one or the other.
func swapIn(staged, path string) (replaced string, err error) {
	aside := unusedName(path)
	toMove := []string{"-wal", "-shm", "-journal"}
	linked := os.Link(path, aside) == nil
	if !linked {
		toMove = append(toMove, "")
	}
	moved, err := moveEach(path, aside, toMove)
	if err == nil {
		err = privatefile.Rename(staged, path)
	}
	if err != nil {
		_, undoErr := moveEach(aside, path, moved)
		if linked {
			os.Remove(aside)
		}
		return "", while("replacing the database", errors.Join(err, undoErr))
	}
	if linked || slices.Contains(moved, "") {
		return aside, nil
	}
	return "", nil
}

// moveEach renames those files with the suffixes that exist, and stops at the first error.
func moveEach(from, to string, suffixes []string) (moved []string, err error) {
	for _, suffix := range suffixes {
		if err := os.Rename(from+suffix, to+suffix); err == nil {
			moved = append(moved, suffix)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return moved, err
		}
	}
	return moved, nil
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
