// Package redraw keeps a message that many users change up to date, with about
// one request to Discord for each change.
//
// Updates that are under way together can land in any order. So whoever in this
// process finishes last sends one more, and goes on until an update that had no
// company is found to be current. Each process does that for its own updates,
// so the message ends complete with no lock between processes.
package redraw

import (
	"context"
	"sync"

	"wingit/internal/chat"
)

// Tracker knows which messages are being updated. The zero value is ready, and it is safe for concurrent use.
type Tracker struct {
	mu       sync.Mutex
	underWay map[chat.InteractionID]*updates
}

// updates are those of one message.
type updates struct {
	count      int
	overlapped bool
}

// Draw gives a message as it should be now.
type Draw func(context.Context) (chat.Message, error)

// Redraw gives the reply that updates the message which the interaction id first posted.
func (t *Tracker) Redraw(ctx context.Context, id chat.InteractionID, draw Draw) (chat.Reply, error) {
	return t.redrawUnless(ctx, id, draw, "")
}

// redrawUnless sends nothing if the message's body would be the one that is known to be showing.
func (t *Tracker) redrawUnless(ctx context.Context, id chat.InteractionID, draw Draw, showing chat.Markdown) (chat.Reply, error) {
	t.begin(id)
	current, err := draw(ctx)
	if err != nil {
		t.end(id)
		return chat.Reply{}, err
	}
	if current.Body == showing {
		if last, overlapped := t.end(id); !last || !overlapped {
			return chat.Reply{}, nil
		}
		return t.Redraw(ctx, id, draw) // Someone came and went during the check, and left the rest to us.
	}
	reply := chat.Send(current)
	reply.Abandon = func() { t.end(id) }
	reply.Then = func(ctx context.Context, sendErr error) (chat.Reply, error) {
		last, overlapped := t.end(id)
		switch {
		case sendErr != nil:
			return chat.Reply{}, chat.Refuse("That is recorded, but Discord didn't take the update. Press the button again to bring the list up to date.")
		case !last:
			return chat.Reply{}, nil
		case overlapped:
			return t.Redraw(ctx, id, draw)
		default:
			return t.redrawUnless(ctx, id, draw, current.Body)
		}
	}
	return reply, nil
}

func (t *Tracker) begin(id chat.InteractionID) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.underWay == nil {
		t.underWay = map[chat.InteractionID]*updates{}
	}
	if t.underWay[id] == nil {
		t.underWay[id] = &updates{}
	}
	u := t.underWay[id]
	u.count++
	u.overlapped = u.overlapped || u.count > 1
}

// end reports whether this was the last update under way, and whether any had company.
func (t *Tracker) end(id chat.InteractionID) (last, overlapped bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	u := t.underWay[id]
	u.count--
	if u.count == 0 {
		delete(t.underWay, id)
	}
	return u.count == 0, u.overlapped
}
