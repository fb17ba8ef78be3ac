package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
)

// Each takes the call.
const (
	answerAction    chat.ActionName = "call-roll"
	answerForm      chat.ActionName = "call-form"
	lookAllAction   chat.ActionName = "call-look"
	revealAllAction chat.ActionName = "call-reveal"
	closeAction     chat.ActionName = "call-close"
)

func (a *app) callCommand() chat.Command {
	ability := chat.Option{Name: "ability", Summary: "str, int, wis, con, dex or cha", Required: true, Max: 100,
		Suggest: func(_ context.Context, _ *chat.Request, typed string) ([]chat.Choice, error) {
			return abilityChoices(typed, actor{}), nil
		}}
	visibility := chat.Option{Name: "visibility", Summary: "public, or blind: the message lists names only", Choices: []string{string(store.Public), string(store.Blind)}}
	return chat.Command{
		Name:    "call",
		Summary: "Ask the whole party for a check (referees)",
		Guide: "Each player presses Roll, at once or days later. It uses their character in use, or asks for score and level. " +
			"Each character rolls once, so switch with `/character use` to roll for a retainer. Close ends it.",
		Examples: []string{"/call ability:dex", "/call ability:wis modifier:-2 for:notice the draught visibility:blind"},
		Options:  slices.Concat([]chat.Option{ability}, termOptions(), []chat.Option{checkDiceOption(), forOption(), visibility}),
		Run:      a.seated(a.call),
		Actions: map[chat.ActionName]chat.Handler{
			answerAction: a.onCall(a.answer), answerForm: a.onCall(a.answer),
			lookAllAction: a.onCall(a.lookAtAll), revealAllAction: a.onCall(a.revealAll), closeAction: a.onCall(a.closeCall),
		},
	}
}

func (a *app) call(ctx context.Context, s *seat) (chat.Reply, error) {
	if err := s.mustBeReferee("call for a check"); err != nil {
		return chat.Reply{}, err
	}
	ability, score, err := parseAbility(s.Text("ability"))
	if err != nil || score > 0 {
		return chat.Reply{}, chat.Refuse("Name one ability, without a score: str, int, wis, con, dex or cha.")
	}
	call := store.Call{
		ID: s.ID, Server: s.Place.Server, Channel: s.Place.Channel, User: s.User.ID, UserName: s.User.Name,
		Label: s.Text("for"), Visibility: store.Public, Time: s.Time,
		Request: store.CallRequest{Ability: ability, Dice: s.checkDice(), Terms: s.baseTerms()},
	}
	if store.Visibility(s.Text("visibility")) == store.Blind {
		call.Visibility = store.Blind
	}
	return chat.Send(callMessage(call, nil, chat.Public)), a.store.SaveCall(ctx, call)
}

func (a *app) onCall(handle func(context.Context, *seat, store.Call) (chat.Reply, error)) chat.Handler {
	return a.seated(func(ctx context.Context, s *seat) (chat.Reply, error) {
		call, err := a.store.Call(ctx, chat.InteractionID(s.Action.Number(0)))
		if errors.Is(err, store.ErrNotFound) || err == nil && call.Channel != s.Place.Channel {
			return chat.Reply{}, chat.Refuse("That call is no longer stored. `/check` still rolls one for you.")
		} else if err != nil {
			return chat.Reply{}, err
		}
		return handle(ctx, s, call)
	})
}

// answer handles both the Roll button and the form that it may open.
func (a *app) answer(ctx context.Context, s *seat, call store.Call) (chat.Reply, error) {
	who, err := a.actor(ctx, s, true)
	if err != nil {
		return chat.Reply{}, err
	}
	roll := s.newRoll("call", call.Visibility)
	roll.Parent, roll.Label, roll.Character = call.ID, call.Label, who.Name
	roll.Turn = fmt.Sprint(s.User.ID, " ", store.Key(who.Name))

	request := call.Request
	check := abilityCheck{rules.Check{Score: who.Scores[request.Ability], Terms: request.Terms, Dice: request.Dice}, request.Ability}
	switch {
	case s.Kind == chat.Submit:
		if check.Score, check.Terms.Level, err = readAnswerForm(s, request); err != nil {
			return chat.Reply{}, err
		}
	case check.Score == 0 || who.Level == nil && request.Terms.MinLevel > 0:
		return a.askForScore(ctx, call, roll, who)
	case who.Level != nil:
		check.Terms.Level = *who.Level
	}
	roll.Result = check.result(a.dice)
	return a.afterAnswer(ctx, roll, a.store.SaveAnswer(ctx, roll))
}

// afterAnswer updates the message after a refusal too, in case an earlier update was lost.
func (a *app) afterAnswer(ctx context.Context, roll store.Roll, err error) (chat.Reply, error) {
	var refusal chat.Markdown
	switch {
	case err == nil:
		return a.refreshCall(ctx, roll.Parent, chat.Message{})
	case errors.Is(err, store.ErrClosed):
		refusal = "That call is closed. `/check` still rolls one for you."
	case errors.Is(err, store.ErrFull):
		refusal = chat.Format("That call has %d rolls, which is the limit. `/check` still rolls one for you.", store.MaxAnswers)
	case errors.Is(err, store.ErrTaken):
		refusal = chat.Format("%s has rolled already. To roll for another character, switch with `/character use`.", rollerName(roll))
	default:
		return chat.Reply{}, notStored(err)
	}
	reply, err := a.refreshCall(ctx, roll.Parent, chat.Message{})
	reply.Messages = append(reply.Messages, chat.Message{Body: refusal, Tone: chat.Problem})
	return reply, err
}

func (a *app) askForScore(ctx context.Context, call store.Call, roll store.Roll, who actor) (chat.Reply, error) {
	answers, err := a.store.Answers(ctx, call.ID)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case call.Closed:
		return a.afterAnswer(ctx, roll, store.ErrClosed)
	case slices.ContainsFunc(answers, func(answer store.Roll) bool { return answer.Turn == roll.Turn }):
		return a.afterAnswer(ctx, roll, store.ErrTaken)
	}
	ability := call.Request.Ability
	score := chat.Field{Name: "score", Label: ability.Name() + " score", Hint: "1 to 30"}
	level := chat.Field{Name: "level", Label: "Level", Hint: "0 to 99", Optional: call.Request.Terms.MinLevel == 0}
	if who.Scores[ability] > 0 {
		score.Value = strconv.Itoa(who.Scores[ability])
	}
	if who.Level != nil {
		level.Value = strconv.Itoa(*who.Level)
	}
	return chat.Reply{Form: &chat.Form{Title: ability.Name() + " check", Action: answerForm.With(int64(call.ID)), Fields: []chat.Field{score, level}}}, nil
}

func readAnswerForm(s *seat, request store.CallRequest) (score, level int, err error) {
	if score, err = strconv.Atoi(chat.OneLine(s.Text("score"))); err != nil || score < 1 || score > maxScore {
		return 0, 0, chat.Refuse("The score must be a whole number from 1 to %d, like 13. Press Roll to try again.", maxScore)
	}
	typed := chat.OneLine(s.Text("level"))
	if typed == "" && request.Terms.MinLevel == 0 {
		return score, 0, nil
	}
	if level, err = strconv.Atoi(typed); err != nil || level < 0 || level > maxLevel {
		return 0, 0, chat.Refuse("The level must be a whole number from 0 to %d, like 4. Press Roll to try again.", maxLevel)
	}
	return score, level, nil
}

func (a *app) lookAtAll(ctx context.Context, s *seat, call store.Call) (chat.Reply, error) {
	if err := s.mustBeReferee("look at blind rolls"); err != nil {
		return chat.Reply{}, err
	}
	answers, err := a.store.Answers(ctx, call.ID)
	return chat.Send(chat.Message{Title: callTitle(call), Body: answerList(answers, s.maySee), Tone: chat.Secret}), err
}

func (a *app) revealAll(ctx context.Context, s *seat, call store.Call) (chat.Reply, error) {
	if err := s.mustBeReferee("reveal blind rolls"); err != nil {
		return chat.Reply{}, err
	}
	answers, err := a.store.Answers(ctx, call.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	var visible []chat.InteractionID
	for _, answer := range answers {
		if s.maySee(answer) {
			visible = append(visible, answer.ID)
		}
	}
	if len(visible) == 0 {
		return chat.Reply{}, chat.Refuse("There is nothing that you can reveal: nobody has rolled, or they rolled under other referees.")
	}
	if err := a.store.RevealAnswers(ctx, call.ID, visible); err != nil {
		return chat.Reply{}, err
	}
	return a.refreshCall(ctx, call.ID, chat.Message{})
}

func (a *app) closeCall(ctx context.Context, s *seat, call store.Call) (chat.Reply, error) {
	if err := s.mustBeReferee("close a call"); err != nil {
		return chat.Reply{}, err
	}
	if err := a.store.CloseCall(ctx, call.ID); err != nil {
		return chat.Reply{}, err
	}
	return a.refreshCall(ctx, call.ID, chat.Message{})
}
