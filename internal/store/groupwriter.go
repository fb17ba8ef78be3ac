package store

import (
	"context"
	"runtime"
	"sync"
)

// groupWriter commits the statements that are waiting together, so that they
// share one flush to disk. Whichever caller gets the turn does it for the rest,
// so a lone statement waits for nobody.
type groupWriter struct {
	commit func([]*write) error // all or nothing
	turn   chan struct{}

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

func newGroupWriter(commit func([]*write) error) *groupWriter {
	return &groupWriter{commit: commit, turn: make(chan struct{}, 1)}
}

// exec waits for the outcome even if ctx ends, so that no write lands after its caller has given up.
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
	if len(group) == 0 { // the turn before took this caller's write along
		return
	}
	err := g.commit(group)
	for _, w := range group {
		w.err = err
		close(w.done)
	}
}

// alone runs work while no group is being committed.
func (g *groupWriter) alone(ctx context.Context, work func() error) error {
	select {
	case g.turn <- struct{}{}:
		defer func() { <-g.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
