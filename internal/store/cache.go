package store

import (
	"context"
	"sync"
	"time"
)

// maxCachedRows bounds each cache.
const maxCachedRows = 4096

// setupVersion is how often any setting, referee or table has changed. Only SQLite counts that.
type setupVersion int64

// versionWatch reads the setupVersion. Requests that arrive together share one read. It is safe for concurrent use.
type versionWatch struct {
	mu        sync.Mutex
	version   setupVersion
	readAt    time.Time // when the read of that version began
	changedAt time.Time // when this process last applied changes
}

// asOf gives a version that was read after the moment, and after this process's own changes.
func (w *versionWatch) asOf(ctx context.Context, db runner, moment time.Time) (setupVersion, error) {
	w.mu.Lock()
	version, recent := w.version, w.readAt.After(moment) && w.readAt.After(w.changedAt)
	w.mu.Unlock()
	if recent {
		return version, nil
	}
	began := time.Now()
	version, err := one(ctx, db, scanValue[setupVersion], `SELECT changes FROM setup_version`)
	if err != nil {
		return 0, while("looking for changes", err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.version, w.readAt = version, began
	return version, nil
}

// noteChange lets a request read what it has just written.
func (w *versionWatch) noteChange() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.changedAt = time.Now()
}

// cache holds values that were read at or after one setupVersion. It is safe for concurrent use.
type cache[Key comparable, Value interface{ rows() int }] struct {
	mu      sync.Mutex
	version setupVersion
	values  map[Key]Value
	rows    int
}

// get gives a value that reflects every change that any process had made by asOf. Callers
// share it, and must not alter it. On PostgreSQL, nothing is kept and get always calls read.
func (c *cache[Key, Value]) get(ctx context.Context, s *Store, key Key, asOf time.Time, read func(runner) (Value, error)) (value Value, err error) {
	db := briefReads{s.db}
	if _, countsChanges := s.db.(*sqlite); !countsChanges {
		return read(db)
	}
	version, err := s.watch.asOf(ctx, db, asOf)
	if err != nil {
		return value, err
	}
	if value, found := c.find(key, version); found {
		return value, nil
	}
	value, err = read(db)
	if err == nil {
		c.keep(key, value, version)
	}
	return value, err
}

func (c *cache[Key, Value]) find(key Key, version setupVersion) (Value, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	value, found := c.values[key]
	return value, found && version == c.version
}

// keep starts afresh when the cache is full, or is of another version.
func (c *cache[Key, Value]) keep(key Key, value Value, version setupVersion) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.values == nil || version != c.version || c.rows >= maxCachedRows {
		c.values, c.rows, c.version = map[Key]Value{}, 0, version
	}
	c.values[key] = value
	c.rows += value.rows()
}
