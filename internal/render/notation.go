package render

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/rules/dice"
)

const (
	maxSubject = 60
	maxWorking = 600 // characters for the dice of one total
)

// part is one of the rolls between semicolons, with what came up.
type part struct {
	dice.Roll
	chance  chat.Markdown // of passing its test, if it has one
	repeats roll.Outcome
}

func notationResult(spec roll.Notation, outcome roll.Outcome) (result roll.Result, err error) {
	parts, err := partsOf(spec, outcome)
	if err != nil {
		return roll.Result{}, err
	}
	var readings []string
	for _, part := range parts {
		reading := part.String()
		if part.Repeat > 1 {
			reading = strconv.Itoa(part.Repeat) + "#" + reading
		}
		readings = append(readings, reading)
	}
	for step := range outcome.Throws() {
		result.Totals = append(result.Totals, totalOf(*step, verdictWords[step.Verdict]))
	}
	reading := strings.Join(readings, "; ")
	result.Subject = chat.Clip(reading, maxSubject)
	if len(result.Totals) == 1 && reading == result.Subject {
		result.Text, result.Tone = parts[0].alone(), verdictTones[parts[0].repeats[0].Verdict]
	} else {
		result.Text = listParts(parts)
	}
	return result, nil
}

func partsOf(spec roll.Notation, outcome roll.Outcome) (parts []part, err error) {
	notation, err := spec.Parse()
	if err != nil {
		return nil, fmt.Errorf("reading stored notation: %w", err)
	}
	if len(notation.Rolls) != len(outcome) {
		return nil, errors.New("the outcome does not fit its notation")
	}
	for i, parsed := range notation.Rolls {
		parts = append(parts, part{Roll: parsed, repeats: outcome[i].Steps})
		if parsed.Test != nil {
			parts[i].chance = ChanceOfSuccess(outcome[i].Chance)
		}
	}
	return parts, nil
}

func (p part) notes() chat.Markdown {
	notes := p.Notes()
	if slices.ContainsFunc(p.repeats, func(step roll.Step) bool { return step.Rounded }) {
		notes = append(notes, "rounded down")
	}
	return chat.Escape(strings.Join(notes, ", "))
}

// working lists as many faces as fit in room. It is empty if not even one
// fits, or if it would only repeat the total.
func (p part) working(step roll.Step, room int) chat.Markdown {
	strikeOut := func(face string) string { return "~~" + face + "~~" }
	for _, faces := range []int{50, 20, 8, 3, 1} {
		text := chat.Markdown(p.Working(dice.Result{Dice: step.Thrown, Total: step.Total}, faces, strikeOut))
		if string(text) == strconv.FormatInt(step.Total, 10) {
			break
		}
		if text.Len() <= room {
			return text
		}
	}
	return ""
}

// alone words a roll that has only one total.
func (p part) alone() chat.Markdown {
	step := p.repeats[0]
	headline := chat.Format("Rolled **%d**", step.Total)
	if p.Test != nil {
		headline = chat.Format("%s: rolled **%d**, needed %s (%s)", verdictWords[step.Verdict], step.Total, p.Test.String(), p.chance)
	}
	return chat.Lines(headline, chat.Join(Dot, p.working(step, maxWorking), p.notes()))
}

// listParts gives each part a heading and each total a line. The totals always
// fit, and their dice share the room that is left.
func listParts(parts []part) (text chat.Markdown) {
	headingRoom, spare, totals := 1000/len(parts), maxResultText, 0
	for _, part := range parts {
		spare -= part.list(headingRoom, 0).Len() + 1
		totals += part.Repeat
	}
	for _, part := range parts {
		text = chat.Lines(text, part.list(headingRoom, min(spare/totals-len(Dot), maxWorking)))
	}
	return text
}

func (p part) list(headingRoom, diceRoom int) chat.Markdown {
	heading := chat.Clip(chat.Join(Dot, chat.Escape(p.String()), p.notes()), headingRoom)
	lines := []chat.Markdown{chat.Join(Dot, heading, p.chance)}
	successes := 0
	for _, step := range p.repeats {
		total := chat.Join(" ", chat.Format("**%d**", step.Total), chat.Markdown(verdictWords[step.Verdict]))
		lines = append(lines, chat.Join(Dot, total, p.working(step, diceRoom)))
		if step.Verdict == roll.Success {
			successes++
		}
	}
	if p.Test != nil && p.Repeat > 1 {
		lines = append(lines, chat.Format("%d of %d succeed", successes, p.Repeat))
	}
	return chat.Lines(lines...)
}
