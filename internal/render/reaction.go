package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/rules"
)

// ReactionSubject names a roll on a table, as in "Hiring table".
func ReactionSubject(table string) string {
	name := []rune(table)
	subject := string(unicode.ToTitle(name[0])) + string(name[1:])
	if strings.HasSuffix(strings.ToLower(subject), "table") {
		return subject
	}
	return subject + " table"
}

// UnusedLevel says, if need be, that a table with these dice ignored the level that was typed.
func UnusedLevel(spec roll.Reaction, dice string) chat.Markdown {
	if !spec.LevelUnused {
		return ""
	}
	return chat.Format("Level was not used: a %s table takes the modifier only.", dice)
}

func reactionResult(spec roll.Reaction, step roll.Step) roll.Result {
	return roll.Result{
		Subject: ReactionSubject(spec.Table),
		Tone:    verdictTones[step.Verdict],
		Text: chat.Lines(
			chat.Format("%s: total **%d**, in the band %s (%s)", step.Row.Label, step.Total, spanText(step.Row.Span), step.Chance),
			chat.Join(Dot, Numbers(step.Thrown[0].Faces, " + "), Terms(*step.Terms)),
			UnusedLevel(spec, step.Dice)),
		Totals: []roll.Total{totalOf(step, step.Row.Label)},
	}
}

// BandRange gives the totals of a band, spelt so that a table file can use it too.
func BandRange(table rules.Table, band int) string { return spanText(roll.BandSpan(table, band)) }

func spanText(span roll.Span) string {
	switch {
	case span.Low == nil:
		return fmt.Sprint(*span.High, " or less")
	case span.High == nil:
		return fmt.Sprint(*span.Low, " or more")
	case *span.Low == *span.High:
		return strconv.Itoa(*span.Low)
	case *span.Low < 0:
		return fmt.Sprint(*span.Low, " to ", *span.High)
	default:
		return fmt.Sprintf("%d-%d", *span.Low, *span.High)
	}
}

// Bands gives each band of a table a line, with its chance. It shortens the
// labels if it must, to fit one message.
func Bands(table rules.Table, terms rules.Terms) (list chat.Markdown, shortened bool) {
	const room = 3700
	chances := table.Chances(terms)
	for labelRoom := 512; ; labelRoom /= 2 {
		list, shortened = "", false
		for i, band := range table.Bands {
			label := chat.Escape(band.Label)
			shortened = shortened || label.Len() > labelRoom
			line := chat.Format("**%s** %s · %s", chat.Markdown(BandRange(table, i)), chat.Clip(label, labelRoom), chances[i])
			list = chat.Lines(list, chat.Join(Dot, line, retryNote(table, i)))
		}
		if list.Len() <= room || labelRoom == 2 {
			return list, shortened
		}
	}
}

func retryNote(table rules.Table, band int) chat.Markdown {
	low, high := table.Limits(band)
	switch {
	case table.MayRetry(low):
		return "again"
	case table.MayRetry(high):
		return "again on 7+"
	default:
		return ""
	}
}
