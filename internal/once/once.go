// Package once keeps a second delivery of an interaction from contradicting the first.
package once

import (
	"context"

	"wingit/internal/chat"
	"wingit/internal/store"
)

// Middleware holds back a refusal of an interaction that has made its changes
// already. Such a refusal is caused by those very changes: the character that
// was to be deleted is gone. The delivery that made them is the one that answers.
func Middleware(db *store.Store) chat.Middleware {
	return func(next chat.Flow) chat.Flow {
		return func(ctx context.Context, x *chat.Exchange) error {
			answered := false
			defer x.WrapSend(func(reply chat.Reply, send func(chat.Reply) error) error {
				answered = true
				return send(reply)
			})()
			err := next(ctx, x)
			if chat.OutcomeOf(err) != chat.Refused || answered || x.Kind == chat.Typing || x.Needs.NoDatabase {
				return err
			}
			// If the receipt can't be read, the refusal is the better guess.
			if applied, _ := db.Applied(ctx, x.ID); applied {
				return chat.ErrAnsweredElsewhere
			}
			return err
		}
	}
}
