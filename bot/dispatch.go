package bot

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"sync"
	"time"

	"wingit/internal/chat"
)

const (
	maxInFlight = 256
	maxWaiting  = 4096 // a burst; more than can be answered within the deadline would be no use
	remembered  = 8192
	drainLimit  = 25 * time.Second
)

// workload bounds the interactions in hand, and remembers the latest to drop repeats.
type workload struct {
	admitted, running chan struct{}
	ctx               context.Context
	abandon           context.CancelFunc

	mu           sync.Mutex
	busy         sync.WaitGroup
	finishing    bool
	newer, older map[snowflake]struct{}
}

func newWorkload() *workload {
	w := &workload{
		admitted: make(chan struct{}, maxInFlight+maxWaiting), running: make(chan struct{}, maxInFlight),
		newer: map[snowflake]struct{}{}, older: map[snowflake]struct{}{},
	}
	w.ctx, w.abandon = context.WithCancel(context.Background())
	return w
}

// start runs job in its turn, or reports false at once if there is no room.
func (w *workload) start(job func(context.Context)) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.finishing || len(w.admitted) == cap(w.admitted) {
		return false
	}
	w.admitted <- struct{}{}
	w.busy.Go(func() {
		w.running <- struct{}{}
		defer func() { <-w.running; <-w.admitted }()
		job(w.ctx)
	})
	return true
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
	w.mu.Unlock()
	defer time.AfterFunc(drainLimit, w.abandon).Stop()
	w.busy.Wait()
}

// dispatch handles an interaction in the background. It calls settled, perhaps
// twice, when the first response is made or never will be.
func (b *Bot) dispatch(raw []byte, settled func()) (accepted bool) {
	received := time.Now()
	accepted = b.work.start(func(ctx context.Context) {
		defer settled()
		defer b.survive()
		var in interaction
		switch err := json.Unmarshal(raw, &in); {
		case err != nil || in.ID == 0 || requestKinds[in.Type] == "" || in.Member.User.ID == 0 && in.User.ID == 0:
			b.drop("unreadable")
		case time.Since(received) > deadline:
			b.drop("overloaded")
		case b.work.isRepeat(in.ID):
			b.metrics.Dropped.WithLabelValues("repeat").Inc()
		default:
			b.handle(ctx, &responder{Bot: b, in: &in, received: received, onAnswer: settled})
		}
	})
	if !accepted {
		b.drop("overloaded")
	}
	return accepted
}

func (b *Bot) handle(ctx context.Context, r *responder) {
	b.metrics.InFlight.Inc()
	defer b.metrics.InFlight.Dec()
	if requestKinds[r.in.Type] == chat.Typing { // which can't be deferred
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, r.received.Add(deadline))
		defer cancel()
	} else {
		defer time.AfterFunc(time.Until(r.received.Add(deferAfter)), func() { r.buyTime(ctx) }).Stop()
	}
	request := b.request(ctx, r.in, r.received)
	outcome := b.router.Handle(ctx, request, func(reply chat.Reply) error { return r.send(ctx, reply) })
	b.metrics.Interactions.WithLabelValues(string(request.Kind), string(outcome)).Inc()
	b.metrics.Seconds.Observe(time.Since(r.received).Seconds())
}

// drop logs at most once a second, since drops come in floods.
func (b *Bot) drop(reason string) {
	b.metrics.Dropped.WithLabelValues(reason).Inc()
	if now := time.Now().Unix(); b.lastDropLog.Swap(now) != now {
		b.log.Warn("dropping interactions", "reason", reason)
	}
}

// survive is for panics outside handlers; the router catches those inside.
func (b *Bot) survive() {
	if cause := recover(); cause != nil {
		b.log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
	}
}
