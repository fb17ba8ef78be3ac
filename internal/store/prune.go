package store

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

// receiptLifetime is far longer than Discord goes on delivering an interaction.
const receiptLifetime = 24 * time.Hour

// Prune deletes the rolls and calls that were made before cutoff. IDs rise with
// time, so it looks only at the lowest, and costs nothing when there is nothing to do.
func (s *Store) Prune(ctx context.Context, cutoff time.Time) error {
	for _, statement := range []string{
		`DELETE FROM calls WHERE called_at < $1 AND id IN (SELECT id FROM calls ORDER BY id LIMIT 500)`,
		`DELETE FROM rolls WHERE rolled_at < $1 AND id IN (SELECT id FROM rolls ORDER BY id LIMIT 500)`,
	} {
		if err := s.untilDone(ctx, statement, cutoff.UnixMilli()); err != nil {
			return while("deleting old rolls and calls", err)
		}
	}
	return nil
}

func (s *Store) pruneReceipts(ctx context.Context, now time.Time) error {
	const statement = `DELETE FROM receipts WHERE id IN (SELECT id FROM receipts WHERE applied_at < $1 LIMIT 500)`
	return while("deleting old receipts", s.untilDone(ctx, statement, now.Add(-receiptLifetime).UnixMilli()))
}

// PruneEvery deletes old receipts, at once and then at each interval, until
// ctx ends. Unless keepRolls is zero, it also deletes the rolls older than that.
func (s *Store) PruneEvery(ctx context.Context, interval, keepRolls time.Duration, log *slog.Logger) {
	for ctx.Err() == nil {
		err := s.pruneReceipts(ctx, time.Now())
		if keepRolls > 0 {
			err = errors.Join(err, s.Prune(ctx, time.Now().Add(-keepRolls)))
		}
		if err != nil && ctx.Err() == nil {
			log.Error("can't delete old data", "error", err)
		}
		select {
		case <-time.After(interval):
		case <-ctx.Done():
		}
	}
}
