package commands

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/store"
)

// refreshCall updates a call's message, again and again until what it last
// sent is current. Updates can land out of order, but whoever's lands last then
// checks it, so the message ends complete with no lock between processes.
func (a *app) refreshCall(ctx context.Context, id chat.InteractionID, sent chat.Message) (chat.Reply, error) {
	call, err := a.store.Call(ctx, id)
	if err != nil {
		return chat.Reply{}, err
	}
	answers, err := a.store.Answers(ctx, id)
	if err != nil {
		return chat.Reply{}, err
	}
	current := callMessage(call, answers, chat.Update)
	if current.Body == sent.Body {
		return chat.Reply{}, nil
	}
	reply := chat.Send(current)
	reply.Then = func(ctx context.Context, sendErr error) (chat.Reply, error) {
		if sendErr != nil {
			return chat.Reply{}, chat.Refuse("That is recorded, but Discord didn't take the update. Press the button again to bring the list up to date.")
		}
		return a.refreshCall(ctx, id, current)
	}
	return reply, nil
}

func callTitle(call store.Call) chat.Markdown {
	return chat.Join(dot, chat.Format("%s calls for %s checks", userName(call.UserName), call.Request.Ability.Name()), chat.Escape(call.Label))
}

func callMessage(call store.Call, answers []store.Roll, to chat.Audience) chat.Message {
	terms := call.Request.Terms
	rules := []chat.Markdown{chat.Markdown(call.Request.Dice), describeStep(terms)}
	if terms.Modifier != 0 {
		rules = append(rules, chat.Format("%+d modifier", terms.Modifier))
	}
	if terms.MinLevel > 0 {
		rules = append(rules, chat.Format("minimum level %d", terms.MinLevel))
	}
	message := chat.Message{To: to, Title: callTitle(call)}
	button := func(label string, action chat.ActionName) {
		message.Buttons = append(message.Buttons, chat.Button{Label: label, Action: action.With(int64(call.ID)), Primary: action == answerAction})
	}
	if !call.Closed {
		button("Roll", answerAction)
	}
	if call.Visibility == store.Blind {
		rules, message.Tone = append(rules, "blind"), chat.Secret
		if !call.Closed || slices.ContainsFunc(answers, func(answer store.Roll) bool { return !everyone(answer) }) {
			button("Look", lookAllAction)
			button("Reveal all", revealAllAction)
		}
	}
	if call.Closed {
		rules = append(rules, "closed")
	} else {
		button("Close", closeAction)
	}
	message.Body = chat.Lines(chat.Join(dot, rules...), answerList(answers, everyone))
	return message
}

// answerList gives every roll a line, with all its terms while there is room.
func answerList(answers []store.Roll, sees viewer) chat.Markdown {
	const room = 3400
	var full, short chat.Markdown
	for _, answer := range answers {
		name := chat.Escape(rollerName(answer))
		detail, brief := chat.Markdown("rolled"), chat.Markdown("rolled")
		if sees(answer) {
			detail = chat.Markdown(strings.ReplaceAll(string(answer.Result.Text), "\n", dot))
			brief = chat.Format("**%d** %s", answer.Result.Totals[0].Total, answer.Result.Totals[0].Outcome)
		}
		full = chat.Lines(full, name+dot+detail)
		short = chat.Lines(short, chat.Clip(name, room/len(answers)-18)+dot+brief)
	}
	if full.Len() > room {
		return short
	}
	return cmp.Or(full, "Nobody has rolled.")
}
