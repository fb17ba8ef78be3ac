package commands

import (
	"context"
	"errors"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/fight"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/store"
)

const postBoard chat.Action[fight.Moment] = "fight-post"

// readBoard reads the fight and the party for a new message, which lists no rolls yet.
func (a *app) readBoard(ctx context.Context, r *chat.Request) (board render.Board, err error) {
	board.PostedBy = r.ID
	board.Fight, err = a.store.Fight(ctx, r.Place)
	if err == nil {
		board.Party, err = a.store.Party(ctx, r.Place)
	}
	if err != nil {
		return board, chat.Explain(err, "I couldn't read the fight back. `/fight show` shows where it stands.")
	}
	return board, nil
}

// boardAsSeen is readBoard for use before a step. It reads nothing that the standing remembers.
func (a *app) boardAsSeen(ctx context.Context, standing *access.Standing) (board render.Board, err error) {
	board.PostedBy = standing.ID
	if board.Fight, err = standing.Fight(ctx, a.store); err == nil {
		board.Party, err = standing.Party(ctx, a.store)
	}
	return board, err
}

// listRolls gives a board the rolls of the fight's latest message. It passes over any that have been deleted.
func (a *app) listRolls(ctx context.Context, board *render.Board) error {
	for _, id := range board.Fight.Shown.Rolls {
		listed, err := a.store.RollSeenBy(ctx, id, roll.Everyone)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return err
		}
		board.Rolls = append(board.Rolls, listed)
	}
	return nil
}

// postStep posts the fight as it stands after a step.
func (a *app) postStep(ctx context.Context, standing *access.Standing, news chat.Markdown, rolls ...roll.Roll) (chat.Reply, error) {
	board, err := a.readBoard(ctx, standing.Request)
	if err != nil {
		return chat.Reply{}, err
	}
	board.News, board.Rolls = news, rolls
	return boardReply(standing, board), nil
}

// boardReply posts a board, and then tells a referee in private what the channel must not read there.
func boardReply(standing *access.Standing, board render.Board) chat.Reply {
	return chat.Send(append([]chat.Message{board.Message(chat.Public)}, asides(standing, board.Fight, board.Rolls...)...)...)
}

// asides gives a referee the effects of the monsters' hits, and any reminder of morale.
// A player's blow can't reach them in private, so the reminder waits for their own next press.
func asides(standing *access.Standing, current fight.Fight, rolls ...roll.Roll) []chat.Message {
	if !current.OpenTo(standing.Viewer) {
		return nil
	}
	aside := chat.Message{Tone: chat.Secret}
	if reminder := render.MoraleReminder(current); reminder != "" {
		aside.Body, aside.Buttons = reminder, []chat.Button{render.CheckMorale.Button("Morale", current.Now()).Main()}
	}
	for _, r := range rolls {
		aside.Body = chat.Lines(aside.Body, render.Effects(r))
	}
	if aside.Body == "" {
		return nil
	}
	return []chat.Message{aside}
}

// showFight is private. After a fight it gives the report again, in case that was lost.
func (a *app) showFight(ctx context.Context, standing *access.Standing, news chat.Markdown) (chat.Reply, error) {
	board, err := a.latestBoard(ctx, standing.Request)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case board.Fight.Over:
		return chat.Send(endMessages(standing, board, chat.Private)...), nil
	}
	board.News = news
	message := board.Message(chat.Private)
	if news != "" {
		message.Brief = news
	}
	message.Buttons = append(message.Buttons, postBoard.Button("Show the channel", board.Fight.Now()))
	return chat.Send(append([]chat.Message{message}, asides(standing, board.Fight, board.Rolls...)...)...), nil
}

// latestBoard is a copy of the fight's latest message, as it should be now. Blows are not added to a copy.
func (a *app) latestBoard(ctx context.Context, r *chat.Request) (render.Board, error) {
	board, err := a.readBoard(ctx, r)
	if err != nil {
		return board, err
	}
	if board.Fight.ID == 0 {
		return board, refuseNoFight
	}
	board.PostedBy = 0
	return board, a.listRolls(ctx, &board)
}

func (a *app) showChannelTheFight(ctx context.Context, r *chat.Request, _ fight.Moment) (chat.Reply, error) {
	board, err := a.latestBoard(ctx, r)
	if err != nil {
		return chat.Reply{}, err
	}
	if !board.Fight.Running() {
		return chat.Reply{}, refuseNoFight
	}
	return chat.Send(board.Message(chat.Public)), nil
}
