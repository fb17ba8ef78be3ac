package commands

import (
	"cmp"
	"context"
	"fmt"

	"wingit/internal/chat"
	"wingit/internal/store"
)

const (
	logPageAction chat.ActionName = "log" // the roll to go back from, or 0
	logPageSize   int             = 10
)

func (a *app) logCommand() chat.Command {
	return chat.Command{
		Name:    "log",
		Summary: "This channel's rolls: list them, export them, test their luck",
		Guide:   "All three are private, and cover only the rolls that you may see. A thread has a log of its own.",
		Subcommands: []chat.Command{
			{Name: "show", Summary: "List the latest rolls; referees can reveal hidden ones from here", Run: a.seated(a.showLog),
				Actions: map[chat.ActionName]chat.Handler{
					logPageAction: a.seated(a.showLog), lookAction: a.seated(a.look), revealAction: a.seated(a.reveal),
				},
				Examples: []string{"/log show"}},
			a.logExportCommand(),
			a.logLuckCommand(),
		},
	}
}

func (a *app) showLog(ctx context.Context, s *seat) (chat.Reply, error) {
	message := chat.Message{To: chat.PrivateUpdate, Title: "Rolls here, latest first"}
	from := chat.InteractionID(s.Action.Number(0))
	listed, last := 0, from
	for roll, err := range a.store.RollsBefore(ctx, s.Place, from) {
		if err != nil {
			return chat.Reply{}, err
		}
		if !s.mayKnowOf(roll) {
			continue
		}
		if listed == logPageSize {
			message.Buttons = append(message.Buttons, chat.Button{Label: "Older", Action: logPageAction.With(int64(last)), Primary: true})
			break
		}
		listed, last = listed+1, roll.ID
		result, number := chat.Markdown("rolled blind"), chat.Markdown("")
		if s.maySee(roll) {
			result, number = summary(roll), a.attemptNumber(ctx, roll, s.maySee)
			if !everyone(roll) {
				message.Buttons = append(message.Buttons, chat.Button{Label: fmt.Sprint("Reveal ", listed), Action: revealAction.With(int64(roll.ID))})
			}
		}
		message.Body = chat.Lines(message.Body, chat.Format("%d\\. %s\n%s · %s", listed, chat.Clip(heading(roll, number), 140), result, chat.When(roll.Time)))
	}
	if from != 0 {
		message.Buttons = append(message.Buttons, chat.Button{Label: "Latest", Action: logPageAction.With(0), Primary: true})
	}
	message.Body = cmp.Or(message.Body, "No rolls to show.")
	return chat.Send(message), nil
}

// summary is a result in about 200 characters at most.
func summary(roll store.Roll) (text chat.Markdown) {
	totals := roll.Result.Totals
	for i, total := range totals {
		if text.Len() > 120 {
			text += chat.Format(" and %d more", len(totals)-i)
			break
		}
		text = chat.Join(", ", text, chat.Join(" ", chat.Format("**%d**", total.Total), chat.Clip(chat.Escape(total.Outcome), 40)))
	}
	if thrown := totals[0].Thrown; len(totals) == 1 && len(thrown) == 1 && len(thrown[0].Faces) <= 6 {
		text += " (" + numberList(thrown[0].Faces, ", ") + ")"
	}
	switch {
	case roll.Revealed:
		text += dot + "revealed"
	case !everyone(roll):
		text += dot + chat.Markdown(roll.Visibility)
	}
	return text
}
