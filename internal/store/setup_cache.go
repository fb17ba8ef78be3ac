package store

import (
	"context"
	"slices"
	"sync"
	"time"

	"wingit/internal/chat"
)

// maxCachedRows bounds a setupCache. Each place counts as a row, and so does each of its settings and referees.
const maxCachedRows = 4096

// setupVersion is how often any setting or referee has changed. Only SQLite counts that.
type setupVersion int64

// setupCache spares most rolls the query for their settings and referees, and
// is never out of date: it answers only after it has read the version, later
// than the moment that was asked about. Requests that arrive together share
// that one small read. It is safe for concurrent use.
type setupCache struct {
	mu        sync.Mutex
	version   setupVersion
	checkedAt time.Time // when the latest read of the version began
	places    map[chat.Place]Setup
	rows      int
}

func (c *setupCache) read(ctx context.Context, db runner, place chat.Place, asOf time.Time) (Setup, error) {
	version, err := c.versionAsOf(ctx, db, asOf)
	if err != nil {
		return Setup{}, err
	}
	setup, found := c.find(place, version)
	if !found {
		// This may be newer than the version. The cache is then emptied at its next check, which does no harm.
		if setup, err = readSetup(ctx, db, place); err != nil {
			return Setup{}, err
		}
		c.keep(place, setup, version)
	}
	return Setup{slices.Clone(setup.Settings), slices.Clone(setup.Referees)}, nil
}

// versionAsOf leaves nothing in the cache that had been changed by that moment.
func (c *setupCache) versionAsOf(ctx context.Context, db runner, asOf time.Time) (setupVersion, error) {
	c.mu.Lock()
	version, recent := c.version, c.checkedAt.After(asOf)
	c.mu.Unlock()
	if recent {
		return version, nil
	}
	began := time.Now()
	version, err := one(ctx, db, scanValue[setupVersion], `SELECT changes FROM setup_version`)
	if err != nil {
		return 0, while("looking for changes to settings and referees", err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if version != c.version {
		c.places, c.rows = nil, 0
	}
	// Reads can end out of order. The time must stay with the version that was read then.
	c.version, c.checkedAt = version, began
	return version, nil
}

func (c *setupCache) find(place chat.Place, version setupVersion) (Setup, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	setup, found := c.places[place]
	return setup, found && version == c.version
}

// keep takes a setup that was read after the version, unless the cache has moved on since.
func (c *setupCache) keep(place chat.Place, setup Setup, version setupVersion) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if version != c.version {
		return
	}
	if c.places == nil || c.rows >= maxCachedRows {
		c.places, c.rows = map[chat.Place]Setup{}, 0
	}
	c.places[place] = setup
	c.rows += 1 + len(setup.Settings) + len(setup.Referees)
}
