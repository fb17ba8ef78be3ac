package bot

import (
	"context"
	"sync"
	"time"
)

const (
	maxInFlight = 256
	maxWaiting  = 4096 // a burst; more than can be answered within the deadline would be no use
	remembered  = 8192
	drainLimit  = 25 * time.Second
)

// workload bounds the interactions in hand, and remembers the latest to drop
// repeats. Its workers are kept, because growing a new stack for each roll is slow.
type workload struct {
	jobs    chan func(context.Context)
	ctx     context.Context
	abandon context.CancelFunc
	working sync.WaitGroup

	mu              sync.Mutex
	workers, inHand int
	finishing       bool
	newer, older    map[snowflake]struct{}
}

func newWorkload() *workload {
	w := &workload{
		jobs:  make(chan func(context.Context), maxInFlight+maxWaiting),
		newer: map[snowflake]struct{}{}, older: map[snowflake]struct{}{},
	}
	w.ctx, w.abandon = context.WithCancel(context.Background())
	return w
}

// start runs job in its turn, or reports false at once if there is no room.
func (w *workload) start(job func(context.Context)) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.finishing || w.inHand == cap(w.jobs) {
		return false
	}
	if w.inHand++; w.workers < min(w.inHand, maxInFlight) {
		w.workers++
		w.working.Go(w.work)
	}
	w.jobs <- job
	return true
}

func (w *workload) work() {
	for job := range w.jobs {
		job(w.ctx)
		w.mu.Lock()
		w.inHand--
		w.mu.Unlock()
	}
}

func (w *workload) isRepeat(id snowflake) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, inNewer := w.newer[id]
	_, inOlder := w.older[id]
	if len(w.newer) == remembered/2 {
		w.newer, w.older = w.older, w.newer
		clear(w.newer)
	}
	w.newer[id] = struct{}{}
	return inNewer || inOlder
}

// finish takes no more work and waits for the rest, cancelling what outlasts drainLimit.
func (w *workload) finish() {
	w.mu.Lock()
	w.finishing = true
	close(w.jobs)
	w.mu.Unlock()
	defer time.AfterFunc(drainLimit, w.abandon).Stop()
	w.working.Wait()
}
