package bot

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/segmentio/encoding/json"

	"wingit/internal/chat"
)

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
