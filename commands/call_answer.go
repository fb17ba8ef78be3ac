package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/rolling"
	"wingit/internal/sheet"
	"wingit/internal/store"
)

// answerForm asks for the numbers that a character's sheet lacks.
const answerForm chat.Action[render.OnCall] = "call-form"

type answerFields struct {
	Score string `option:"score"`
	Level string `option:"level"`
}

// answerOrder is a character's answer to a call, apart from its Spec.
func answerOrder(call roll.Call, user chat.UserID, character string) rolling.Order {
	turn := fmt.Sprint(user, " ", names.StoredKey(character))
	return rolling.Order{
		Command: "call", Visibility: call.Visibility, Label: call.Label, LabelAuthor: call.User, Character: character, Call: call.ID, Turn: turn,
		Changes: func(roll.Outcome) []store.Change {
			return []store.Change{store.AnswerCall{Call: call.ID, User: user, Turn: turn}}
		},
	}
}

func (a *app) answerFromSheet(ctx context.Context, standing *access.Standing, call roll.Call) (chat.Reply, error) {
	actor, err := a.ask.Actor(ctx, standing, ask.CharacterOptions{})
	if err != nil {
		return chat.Reply{}, err
	}
	order := answerOrder(call, standing.User.ID, actor.Name)
	score, level := actor.Scores[call.Request.Ability], 0
	if score == 0 || actor.Level == nil && call.Request.Terms.MinLevel > 0 {
		return a.askForNumbers(ctx, standing, call, order, actor.Character)
	}
	if actor.Level != nil {
		level = *actor.Level
	}
	order.Spec = call.Request.For(score, level)
	_, err = a.roller.Make(ctx, standing, order)
	return a.afterAnswer(ctx, standing, order, err)
}

// askForNumbers opens the form, unless the answer would be refused anyway.
func (a *app) askForNumbers(ctx context.Context, standing *access.Standing, call roll.Call, order rolling.Order, character sheet.Character) (chat.Reply, error) {
	answers, err := a.store.Answers(ctx, call.ID)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case call.Closed:
		return a.afterAnswer(ctx, standing, order, store.ErrClosed)
	case slices.ContainsFunc(answers, store.AnswerCall{Call: call.ID, User: standing.User.ID, Turn: order.Turn}.UsedBy):
		return a.afterAnswer(ctx, standing, order, store.ErrTaken)
	}
	ability := call.Request.Ability
	score := chat.Field{Name: "score", Label: ability.Name() + " score", Hint: "1 to 30"}
	level := chat.Field{Name: "level", Label: "Level", Hint: "0 to 99", Optional: call.Request.Terms.MinLevel == 0}
	if character.Scores[ability] > 0 {
		score.Value = strconv.Itoa(character.Scores[ability])
	}
	if character.Level != nil {
		level.Value = strconv.Itoa(*character.Level)
	}
	form := chat.Form{Title: ability.Name() + " check", Action: answerForm.ID(render.OnCall{Call: call.ID}), Fields: []chat.Field{score, level}}
	return chat.Reply{Form: &form}, nil
}

func (a *app) answerFromForm(ctx context.Context, standing *access.Standing, call roll.Call) (chat.Reply, error) {
	actor, err := a.ask.Actor(ctx, standing, ask.CharacterOptions{})
	if err != nil {
		return chat.Reply{}, err
	}
	order := answerOrder(call, standing.User.ID, actor.Name)
	order.Spec, err = chat.Decode[answerFields](standing.Request).spec(call.Request)
	if err != nil {
		return chat.Reply{}, err
	}
	_, err = a.roller.Make(ctx, standing, order)
	return a.afterAnswer(ctx, standing, order, err)
}

func (f answerFields) spec(request roll.CallRequest) (roll.Spec, error) {
	score, err := strconv.Atoi(chat.OneLine(f.Score))
	if err != nil || score < 1 || score > sheet.MaxScore {
		return roll.Spec{}, chat.Refuse("The score must be a whole number from 1 to %d, like 13. Press Roll to try again.", sheet.MaxScore)
	}
	if chat.OneLine(f.Level) == "" && request.Terms.MinLevel == 0 {
		return request.For(score, 0), nil
	}
	level, err := strconv.Atoi(chat.OneLine(f.Level))
	if err != nil || level < 0 || level > sheet.MaxLevel {
		return roll.Spec{}, chat.Refuse("The level must be a whole number from 0 to %d, like 4. Press Roll to try again.", sheet.MaxLevel)
	}
	return request.For(score, level), nil
}

// afterAnswer updates the call's message. It does so after a refusal too, in case an earlier update was lost.
func (a *app) afterAnswer(ctx context.Context, standing *access.Standing, order rolling.Order, answerErr error) (chat.Reply, error) {
	var refusal chat.Markdown
	switch {
	case answerErr == nil:
		return a.refreshCall(ctx, order.Call)
	case errors.Is(answerErr, store.ErrClosed):
		refusal = "That call is closed. `/check` still rolls one for you."
	case errors.Is(answerErr, store.ErrFull):
		refusal = chat.Format("That call has %d rolls, which is the limit. `/check` still rolls one for you.", store.MaxAnswers)
	case errors.Is(answerErr, store.ErrTaken):
		refusal = chat.Format("%s has rolled already. To roll for another character, switch with `/character use`.", render.RollerName(order.Header(standing)))
	default:
		return chat.Reply{}, answerErr
	}
	reply, err := a.refreshCall(ctx, order.Call)
	if err != nil {
		return chat.Reply{}, err
	}
	reply.Messages = append(reply.Messages, chat.Message{Body: refusal, Tone: chat.Problem})
	return reply, nil
}
