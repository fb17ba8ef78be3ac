package store

import (
	"context"
	"errors"
	"iter"
	"math"

	"wingit/internal/chat"
	"wingit/internal/roll"
)

const inChannel = `server_id = $2 AND channel_id = $3`

// LogPage summarises up to limit of a channel's rolls that the viewer may know
// of, latest first. It starts before an ID, or at the end for 0. Its cost
// depends neither on the size of the rolls nor on those that it leaves out.
func (s *Store) LogPage(ctx context.Context, place chat.Place, viewer roll.Viewer, before chat.InteractionID, limit int) ([]roll.Summary, error) {
	if before == 0 {
		before = math.MaxInt64
	}
	query := nearestRolls(inChannel, audiences(place.Channel, viewer.MayKnowOf), backward, limit)
	rows, err := all(ctx, s.db, scanRoll, query, before, place.Server, place.Channel)
	if err != nil {
		return nil, while("reading a page of the log", err)
	}
	page := make([]roll.Summary, len(rows))
	for i, row := range rows {
		page[i] = row.summary()
	}
	return page, nil
}

// Rolls is a sequence that ends at its first error. It holds no connection between rolls.
type Rolls = iter.Seq2[roll.Roll, error]

// rowsAtOnce keeps a page within about 1 MB, since no row holds a large result.
const rowsAtOnce = 64

// RollsAfter goes forward through the rolls of a channel that the viewer may see.
func (s *Store) RollsAfter(ctx context.Context, place chat.Place, viewer roll.Viewer, after chat.InteractionID) Rolls {
	query := nearestRolls(inChannel, audiences(place.Channel, viewer.MaySee), forward, rowsAtOnce)
	return s.pages(ctx, viewer, after, query, place.Server, place.Channel)
}

// pages repeats a query for rowsAtOnce rolls, in which $1 is the last ID read
// and args start at $2. It reads large results one at a time, as they are wanted.
func (s *Store) pages(ctx context.Context, viewer roll.Viewer, after chat.InteractionID, query string, args ...any) Rolls {
	return func(yield func(roll.Roll, error) bool) {
		for cursor := after; ; {
			page, err := all(ctx, s.db, scanRoll, query, append([]any{cursor}, args...)...)
			if err != nil {
				yield(roll.Roll{}, while("reading a page of rolls", err))
				return
			}
			for _, row := range page {
				cursor = row.ID
				found := roll.Roll{Header: row.Header}
				if viewer.MaySee(row.Roll) {
					found, err = row.whole(ctx, s.db)
				}
				if errors.Is(err, ErrNotFound) {
					err = nil
					continue
				}
				if !yield(found, err) || err != nil {
					return
				}
			}
			if len(page) < rowsAtOnce {
				return
			}
		}
	}
}
