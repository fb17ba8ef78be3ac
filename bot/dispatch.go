package bot

import (
	"context"
	"runtime/debug"
	"time"

	"wingit/internal/chat"
)

// dispatch handles an interaction in the background, and never blocks. It reports false
// if there is no room. Otherwise it calls settled, perhaps twice, once the first
// response has been made or never will be.
func (b *Bot) dispatch(raw []byte, replayed bool, settled func()) (accepted bool) {
	received := time.Now()
	accepted = b.workers.submit(func(ctx context.Context) {
		defer settled()
		defer b.logPanic()
		in, ok := decodeInteraction(raw)
		if !ok {
			b.drop("unreadable")
			return
		}
		if time.Since(received) > responseDeadline {
			b.drop("overloaded")
			return
		}
		if repeat := b.recent.remember(in.ID); repeat {
			b.metrics.Dropped.WithLabelValues("repeat").Inc()
			return
		}
		b.handle(ctx, &responder{Bot: b, replayed: replayed, in: in, received: received, onFirstResponse: settled})
	})
	if !accepted {
		b.drop("overloaded")
	}
	return accepted
}

// handle gives an interaction to the router. If the router is slow, the response is deferred.
func (b *Bot) handle(ctx context.Context, r *responder) {
	if r.isExpiredReplay(ctx) {
		b.drop("expired")
		return
	}
	if requestKinds[r.in.Type] == chat.Typing {
		// Suggestions can't be deferred, so work on them stops at the deadline.
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, r.received.Add(responseDeadline))
		defer cancel()
	} else {
		timer := time.AfterFunc(time.Until(r.received.Add(deferAfter)), func() { r.deferResponse(ctx) })
		defer timer.Stop()
	}
	request := b.request(ctx, r.in, r.received)
	b.router.Handle(ctx, request, func(reply chat.Reply) error { return r.send(ctx, reply) })
}

// drop counts an interaction that gets no answer. It logs at most once a second, since drops come in floods.
func (b *Bot) drop(reason string) {
	b.metrics.Dropped.WithLabelValues(reason).Inc()
	now := time.Now().Unix()
	lastLogged := b.lastDropLog.Swap(now)
	if lastLogged != now {
		b.log.Warn("dropping interactions", "reason", reason)
	}
}

// logPanic, when deferred, stops a panic outside a handler from ending the process. The router catches those inside.
func (b *Bot) logPanic() {
	if cause := recover(); cause != nil {
		b.log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
	}
}
