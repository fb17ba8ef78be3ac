package rolling

import (
	"context"

	"wingit/internal/chat"
	"wingit/internal/render"
	"wingit/internal/roll"
)

// message shows a roll that the viewer may know of.
func (r Roller) message(ctx context.Context, shown roll.Roll, viewer roll.Viewer, to chat.Audience) chat.Message {
	message, _ := render.Roll(shown, r.View(ctx, shown, viewer))
	message.To = to
	return message
}

// View looks up what rendering a roll needs to know beyond the roll itself.
//
// Attempts are counted from the last one that the viewer can't see, so that
// neither a number nor the lack of one tells of that attempt. If an earlier
// attempt can't be read, there is no number.
func (r Roller) View(ctx context.Context, shown roll.Roll, viewer roll.Viewer) render.View {
	view := render.View{Viewer: viewer}
	if shown.Attempt == nil || !viewer.MaySee(shown) {
		return view
	}
	unseen, err := r.Store.LastUnseenAttempt(ctx, shown, viewer)
	if err == nil {
		view.Attempt = shown.Attempt.Number - unseen
	}
	return view
}
