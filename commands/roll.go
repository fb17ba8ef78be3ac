package commands

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules/dice"
)

const (
	// rollBudget buys the chances of one /roll: enough for 100d100, too little to hold up other rolls.
	rollBudget dice.Budget = 5e6
	maxSubject int         = 60
)

func (a *app) rollCommand() chat.Command {
	return chat.Command{
		Name:    "roll",
		Summary: "Roll any dice: d20+2, 3d6x10, 4d6k3, 2-in-6, 35%",
		Guide: chat.Lines(
			"`d20+2` `3d6x10` `(2d4+1)/2` arithmetic is exact, and only the total is rounded, down",
			"`d%` `d66` percentile; tens and units",
			"`4d6k3` `2d20kl1` `4d6d1` `4d6dh1` keep the highest or lowest; drop the lowest or highest",
			"`1d6!` `2d6r1` `2d6ro1` explode on the top face; reroll 1s; reroll them once",
			"`6#3d6` `6x3d6` `d20+2; d8` six totals; several rolls at once",
			"`3d6<=12` `d20+5>=15` `2-in-6` `35%` test the total, and show the chance",
			"`2d6 kobolds` `d20+2 # hit the orc` a label, which never changes the result"),
		Examples: []string{"/roll dice:3d6+2", "/roll dice:8#d20+1>=14 for:goblin spears", "/roll dice:2-in-6 visibility:blind"},
		Options:  []chat.Option{diceOption(), forOption(), visibilityOption()},
		Run:      a.rolling(a.roll),
	}
}

func diceOption() chat.Option {
	return chat.Option{Name: "dice", Summary: "Such as d20+2, 3d6x10, 4d6k3, 6#3d6, 2-in-6", Required: true, Max: 500}
}

// readNotation refuses bad notation with a mark under the place.
func readNotation(text string) (dice.Notation, error) {
	notation, err := dice.Parse(text)
	fault, ok := errors.AsType[*dice.Error](err)
	if !ok {
		return notation, err
	}
	runes := []rune(strings.ReplaceAll(text, "`", "'"))
	before := runes[:fault.Offset]
	if len(before) > 18 {
		before = append([]rune("…"), before[len(before)-17:]...)
	}
	excerpt := string(before) + chat.Clip(string(runes[fault.Offset:]), 12) + "\n" + strings.Repeat(" ", len(before)) + "^"
	return notation, chat.Refuse("%s\n```\n%s\n```", fault.Reason, chat.Markdown(excerpt))
}

// thrownRoll is one part of a /roll, with a result for each repeat.
type thrownRoll struct {
	dice.Roll
	results []dice.Result
	chance  chat.Markdown // of passing its test
}

func (a *app) roll(_ context.Context, s *seat, roll *store.Roll) error {
	notation, err := readNotation(s.Text("dice"))
	if err != nil {
		return err
	}
	if notation.Label != "" {
		roll.Label = chat.Clip(strings.TrimPrefix(roll.Label+dot+notation.Label, dot), maxLabel)
	}
	budget := rollBudget
	var parts []thrownRoll
	var readings []string
	for _, parsed := range notation.Rolls {
		part, reading := thrownRoll{Roll: parsed}, parsed.String()
		if parsed.Test != nil {
			part.chance = "too large for an exact chance"
			if odds, err := parsed.Odds(&budget); err == nil {
				part.chance = chanceText(odds.Passing(*parsed.Test))
			}
		}
		for range parsed.Repeat {
			result := parsed.Throw(a.dice)
			total := store.Total{Dice: reading, Thrown: result.Dice, Total: result.Total}
			if parsed.Test != nil {
				total.Target = &parsed.Test.Target
				total.Outcome, roll.Result.Tone = verdict(parsed.Test.Passes(result.Total))
			}
			part.results, roll.Result.Totals = append(part.results, result), append(roll.Result.Totals, total)
		}
		if parsed.Repeat > 1 {
			reading = strconv.Itoa(parsed.Repeat) + "#" + reading
		}
		parts, readings = append(parts, part), append(readings, reading)
	}
	reading := strings.Join(readings, "; ")
	roll.Result.Subject = chat.Clip(reading, maxSubject)
	if len(roll.Result.Totals) == 1 && reading == roll.Result.Subject {
		roll.Result.Text = parts[0].singleText()
	} else {
		roll.Result.Text, roll.Result.Tone = listText(parts), chat.Neutral
	}
	return nil
}

func (t thrownRoll) notes() chat.Markdown {
	notes := t.Notes()
	if slices.ContainsFunc(t.results, func(r dice.Result) bool { return r.Rounded }) {
		notes = append(notes, "rounded down")
	}
	return chat.Escape(strings.Join(notes, ", "))
}

// working lists as many faces as fit in room, and is empty if not even one does, or if it only repeats the total.
func (t thrownRoll) working(result dice.Result, room int) chat.Markdown {
	for _, faces := range []int{50, 20, 8, 3, 1} {
		text := chat.Markdown(t.Working(result, faces, func(face string) string { return "~~" + face + "~~" }))
		if string(text) == strconv.FormatInt(result.Total, 10) {
			break
		}
		if text.Len() <= room {
			return text
		}
	}
	return ""
}

func (t thrownRoll) singleText() chat.Markdown {
	result := t.results[0]
	headline := chat.Format("Rolled **%d**", result.Total)
	if t.Test != nil {
		outcome, _ := verdict(t.Test.Passes(result.Total))
		headline = chat.Format("%s: rolled **%d**, needed %s (%s)", outcome, result.Total, t.Test.String(), t.chance)
	}
	return chat.Lines(headline, chat.Join(dot, t.working(result, 600), t.notes()))
}

// listText gives each part a heading and each total a line. Totals always fit; the dice share what room is left.
func listText(parts []thrownRoll) (text chat.Markdown) {
	headingRoom, spare, totals := 1000/len(parts), maxResultText, 0
	for _, part := range parts {
		spare -= part.list(headingRoom, 0).Len() + 1
		totals += part.Repeat
	}
	for _, part := range parts {
		text = chat.Lines(text, part.list(headingRoom, min(spare/totals-len(dot), 600)))
	}
	return text
}

func (t thrownRoll) list(headingRoom, diceRoom int) chat.Markdown {
	text := chat.Join(dot, chat.Clip(chat.Join(dot, chat.Escape(t.String()), t.notes()), headingRoom), t.chance)
	successes := 0
	for _, result := range t.results {
		line := chat.Format("**%d**", result.Total)
		if t.Test != nil {
			success := t.Test.Passes(result.Total)
			outcome, _ := verdict(success)
			if line += " " + chat.Markdown(outcome); success {
				successes++
			}
		}
		text += "\n" + chat.Join(dot, line, t.working(result, diceRoom))
	}
	if t.Test != nil && t.Repeat > 1 {
		text += chat.Format("\n%d of %d succeed", successes, t.Repeat)
	}
	return text
}
