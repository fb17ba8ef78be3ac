package rolling

import (
	"context"
	"errors"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/store"
)

// Actions handles the buttons that any secret roll can have.
func (r Roller) Actions() []chat.ActionHandler {
	return []chat.ActionHandler{render.Look.HandledBy(r.look), render.Reveal.HandledBy(r.reveal)}
}

func (r Roller) look(ctx context.Context, _ *chat.Request, on render.OnRoll) (chat.Reply, error) {
	standing := access.From(ctx)
	found, err := r.Find(ctx, standing, on.Roll)
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Send(r.message(ctx, found, standing.Viewer, chat.Private)), nil
}

// reveal posts a secret roll to the channel, once. The roll counts as revealed
// only after Discord has taken the post, so a post that fails can be tried again.
func (r Roller) reveal(ctx context.Context, press *chat.Request, on render.OnRoll) (chat.Reply, error) {
	standing := access.From(ctx)
	if err := standing.Require(access.ToReveal); err != nil {
		return chat.Reply{}, err
	}
	secret, err := r.Find(ctx, standing, on.Roll)
	if err != nil {
		return chat.Reply{}, err
	}
	if secret.Open() {
		return chat.Reply{}, chat.Refuse("That roll has been revealed already.")
	}
	err = r.Store.ClaimReveal(ctx, secret.ID, press.ID, press.Time)
	if errors.Is(err, store.ErrTaken) {
		return chat.Reply{}, chat.Refuse("That roll is being revealed already. If it doesn't appear, press again in a minute.")
	}
	if err != nil {
		return chat.Reply{}, err
	}
	secret.Revealed = true
	reply := chat.Send(r.message(ctx, secret, roll.Everyone, chat.Public))
	reply.Then = func(ctx context.Context, sendErr error) (chat.Reply, error) {
		posted := sendErr == nil
		if err := r.Store.FinishReveal(ctx, secret.ID, press.ID, posted); err != nil {
			return chat.Reply{}, err
		}
		if !posted {
			return chat.Reply{}, chat.Refuse("Discord didn't take the post. Press Reveal to try again.")
		}
		return chat.Reply{}, nil
	}
	return reply, nil
}
