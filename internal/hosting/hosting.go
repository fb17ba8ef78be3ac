// Package hosting is the subcommands that move a host's database, and what they print.
package hosting

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"wingit/internal/config"
	"wingit/internal/privatefile"
	"wingit/internal/store"
)

// StandardInput is the name that stands for it among the arguments.
const StandardInput = "-"

// Backup is wingit backup.
func Backup(ctx context.Context, settings config.Config, file string) error {
	return store.Backup(ctx, settings.DatabaseURL, file)
}

// Restore is wingit restore.
func Restore(ctx context.Context, settings config.Config, file string) error {
	if file == StandardInput {
		received, err := receiveBackup(settings.DatabaseURL)
		defer os.Remove(received)
		if err != nil {
			return fmt.Errorf("reading the backup: %w", err)
		}
		file = received
	}
	replaced, err := store.Restore(ctx, settings.DatabaseURL, file)
	if err != nil {
		return err
	}
	fmt.Println("The backup is whole, and is now", settings.DatabaseURL)
	if replaced != "" {
		fmt.Println("The database that it replaces is kept as", replaced)
	}
	return nil
}

// receiveBackup saves standard input beside the database, which is the only place that a container may be able to write to.
func receiveBackup(database string) (path string, err error) {
	if err := store.RequireSQLite(database); err != nil {
		return "", err
	}
	if path, err = privatefile.Stage(database); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return path, err
	}
	_, err = io.Copy(file, os.Stdin)
	return path, errors.Join(err, file.Close())
}

// Copy is wingit copy.
func Copy(ctx context.Context, settings config.Config, url string) error {
	const between = 2 * time.Second
	var last store.CopyProgress
	var shownAt time.Time
	err := store.Copy(ctx, settings.DatabaseURL, url, func(now store.CopyProgress) {
		if last = now; time.Since(shownAt) >= between {
			shownAt = time.Now()
			fmt.Fprintf(os.Stderr, "Copied %d of %d rows, and verified %d\n", now.Copied, now.Rows, now.Verified)
		}
	})
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted, so PostgreSQL has kept no rows; run copy again to start over")
	}
	if err != nil {
		return err
	}
	fmt.Printf("Copied and verified all %d rows. Set DATABASE_URL to that URL, and start the bot.\n", last.Rows)
	if last.Mended > 0 {
		fmt.Printf("In %d texts, bytes that PostgreSQL can't store were replaced with �.\n", last.Mended)
	}
	return nil
}
