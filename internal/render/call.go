package render

import (
	"cmp"
	"slices"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/roll"
)

const nobodyRolled = "Nobody has rolled."

// Call shows a call and its answers as the whole channel may see them.
func Call(call roll.Call, answers []roll.Roll, to chat.Audience) chat.Message {
	message := chat.Message{
		To: to, Title: callTitle(call),
		Body:    chat.Lines(callRules(call), answerList(answers, roll.Everyone)),
		Brief:   briefAnswers(answers, roll.Everyone),
		Buttons: callButtons(call, answers),
	}
	if call.Visibility == roll.Blind {
		message.Tone = chat.Secret
	}
	return message
}

// Answers shows a call's answers to one viewer, in private.
func Answers(call roll.Call, answers []roll.Roll, viewer roll.Viewer) chat.Message {
	return chat.Message{Title: callTitle(call), Body: answerList(answers, viewer), Brief: briefAnswers(answers, viewer), Tone: chat.Secret}
}

func callTitle(call roll.Call) chat.Markdown {
	return chat.Join(Dot, chat.Format("%s calls for %s checks", userName(call.UserName), call.Request.Ability.Name()), chat.Escape(call.Label))
}

func callRules(call roll.Call) chat.Markdown {
	terms := call.Request.Terms
	rules := []chat.Markdown{chat.Markdown(call.Request.Dice), levelStep(terms)}
	if terms.Modifier != 0 {
		rules = append(rules, chat.Format("%+d modifier", terms.Modifier))
	}
	if terms.MinLevel > 0 {
		rules = append(rules, chat.Format("minimum level %d", terms.MinLevel))
	}
	if call.Visibility == roll.Blind {
		rules = append(rules, "blind")
	}
	if call.Closed {
		rules = append(rules, "closed")
	}
	return chat.Join(Dot, rules...)
}

func callButtons(call roll.Call, answers []roll.Roll) (buttons []chat.Button) {
	on := OnCall{call.ID}
	if !call.Closed {
		buttons = append(buttons, AnswerCall.Button("Roll", on).Main())
	}
	anySecret := slices.ContainsFunc(answers, func(answer roll.Roll) bool { return !answer.Open() })
	if call.Visibility == roll.Blind && (!call.Closed || anySecret) {
		buttons = append(buttons, LookAtAnswers.Button("Look", on), RevealAnswers.Button("Reveal all", on))
	}
	if !call.Closed {
		buttons = append(buttons, CloseCall.Button("Close", on))
	}
	return buttons
}

// answerList gives every answer a line. If they don't all fit whole, each gives only its total.
func answerList(answers []roll.Roll, viewer roll.Viewer) chat.Markdown {
	const room, roomForTotal = 3400, 18
	var whole, short []chat.Markdown
	for _, answer := range answers {
		name := chat.Escape(RollerName(answer.Header))
		detail, brief := chat.Markdown("rolled"), chat.Markdown("rolled")
		if viewer.MaySee(answer) {
			result := resultOf(answer)
			detail = chat.Markdown(strings.ReplaceAll(string(result.Text), "\n", Dot))
			if len(result.Totals) > 0 {
				brief = chat.Format("**%d** %s", result.Totals[0].Total, result.Totals[0].Outcome)
			}
		}
		whole = append(whole, name+Dot+detail)
		short = append(short, chat.Clip(name, room/len(answers)-roomForTotal)+Dot+brief)
	}
	list := chat.Lines(whole...)
	if list.Len() > room {
		return chat.Lines(short...)
	}
	return cmp.Or(list, nobodyRolled)
}
