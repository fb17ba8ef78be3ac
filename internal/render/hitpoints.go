package render

import (
	"errors"
	"fmt"

	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/internal/sheet"
)

// Health gives hit points, as in "hp 4/8".
func Health(health sheet.Health) chat.Markdown {
	text := chat.Format("hp %d", health.HP)
	if health.Max != nil {
		text += chat.Format("/%d", *health.Max)
	}
	if health.Down() {
		text += ", down"
	}
	return text
}

var wayWords = map[roll.Way]string{roll.Lose: "Lost", roll.Gain: "Gained", roll.SetTo: "Set to"}

func hitPointsResult(change roll.HitPoints, outcome roll.Outcome) (roll.Result, error) {
	amount, wound := outcome[0], outcome.Wound()
	if condition := outcome.Condition(); condition != "" {
		return conditionResult(change, amount, condition), nil
	}
	if wound == nil {
		return roll.Result{}, errors.New("no hit points were changed")
	}
	verb, now := wayWords[change.Way], Health(wound.After)
	headline := chat.Format("%s **%d**", verb, amount.Total)
	if change.Way == roll.SetTo {
		headline = chat.Format("%s **%d**", verb, wound.After.HP)
	}
	if change.Undoes {
		headline = chat.Format("Undone: **%s%d**", chat.Markdown(change.Way), amount.Total)
		verb += " by Undo"
	}
	var before, limit chat.Markdown
	if wound.Before != nil {
		before = chat.Format("Was %d", *wound.Before)
	}
	heldBack := change.Way == roll.Gain && int64(wound.Change()) < amount.Total || change.Way == roll.SetTo && int64(wound.After.HP) < amount.Total
	if heldBack {
		limit = "never above the maximum"
	}
	result := roll.Result{
		Subject: "Hit points",
		Text:    chat.Lines(headline+Dot+now, chat.Join(Dot, before, limit), amountWorking(change.Amount, amount, true)),
		Totals:  []roll.Total{totalOf(amount, fmt.Sprintf("%s; %s", verb, now))},
	}
	switch {
	case wound.Change() < 0:
		result.Tone = chat.Bad
	case wound.Change() > 0:
		result.Tone = chat.Good
	}
	return result, nil
}

// conditionResult is for a monster, in a roll that players see.
func conditionResult(change roll.HitPoints, amount roll.Step, condition roll.Condition) roll.Result {
	verb := wayWords[change.Way]
	return roll.Result{
		Subject: "Hit points",
		Text:    chat.Lines(chat.Format("%s **%d** · %s", verb, amount.Total, condition), amountWorking(change.Amount, amount, true)),
		Totals:  []roll.Total{totalOf(amount, fmt.Sprintf("%s; %s", verb, condition))},
	}
}
