package store

import (
	"context"
	"database/sql"
	"runtime"
	"sync"
)

// groupWriter commits the statements that are waiting together, so that they
// share one flush to disk. Whichever caller gets the turn does it for the rest,
// so a lone statement waits for nobody.
type groupWriter struct {
	*prepared
	turn chan struct{}

	mu      sync.Mutex
	waiting []*write
}

type write struct {
	statement string
	args      []any
	changed   int64
	err       error
	done      chan struct{}
}

func newGroupWriter(connection *prepared) *groupWriter {
	return &groupWriter{prepared: connection, turn: make(chan struct{}, 1)}
}

// exec waits for the outcome even if ctx ends, so that an error always means "not stored".
func (g *groupWriter) exec(ctx context.Context, statement string, args []any) (int64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	w := &write{statement: statement, args: args, done: make(chan struct{})}
	g.mu.Lock()
	g.waiting = append(g.waiting, w)
	g.mu.Unlock()
	select {
	case <-w.done:
	case g.turn <- struct{}{}:
		g.flush()
	}
	return w.changed, w.err
}

func (g *groupWriter) flush() {
	defer func() { <-g.turn }()
	runtime.Gosched() // lets writes that are about to queue join this group
	g.mu.Lock()
	group := g.waiting
	g.waiting = nil
	g.mu.Unlock()
	err := g.commit(group)
	for _, w := range group {
		w.err = err
		close(w.done)
	}
}

// commit is all or nothing. What fails here (a full disk, a lock) would fail each statement alone too.
func (g *groupWriter) commit(group []*write) (err error) {
	if len(group) > 1 {
		group = append(append([]*write{{statement: "BEGIN IMMEDIATE"}}, group...), &write{statement: "COMMIT"})
	}
	for _, w := range group {
		var ready *sql.Stmt
		if ready, err = g.statement(w.statement); err == nil {
			w.changed, err = changed(ready.Exec(w.args...))
		}
		if err != nil {
			g.db.Exec("ROLLBACK") // fails harmlessly when no transaction is open
			return err
		}
	}
	return nil
}

// alone gives work the connection to itself.
func (g *groupWriter) alone(ctx context.Context, work func(*sql.DB) error) error {
	select {
	case g.turn <- struct{}{}:
		defer func() { <-g.turn }()
		return work(g.db)
	case <-ctx.Done():
		return ctx.Err()
	}
}
