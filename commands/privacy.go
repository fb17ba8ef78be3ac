package commands

import (
	"context"
	"strings"

	"wingit/internal/chat"
)

const (
	forgetAction chat.ActionName = "forget" // user
	eraseForm    chat.ActionName = "erase"
	eraseWord                    = "ERASE"
)

func (a *app) privacyCommand() chat.Command {
	return chat.Command{
		Name:    "privacy",
		Summary: "Download or remove what is stored",
		Guide: "I store each roll with the roller's ID and name and its label, and the characters, calls, tables, settings and referees that you make. " +
			"I can't read messages. Messages that I have posted stay in Discord until someone deletes them.",
		Subcommands: []chat.Command{
			a.privacyExportCommand(),
			{Name: "forget", Summary: "Remove your own data from every server, after a confirmation", Run: askToForget,
				Actions: map[chat.ActionName]chat.Handler{forgetAction: a.forget}, Lane: chat.Patient,
				Examples: []string{"/privacy forget"}},
			{Name: "erase-server", Summary: "Remove everything stored for this server (needs Manage Server)", Run: a.eraseServer,
				Actions: map[chat.ActionName]chat.Handler{eraseForm: a.eraseServer}, Lane: chat.Patient,
				Examples: []string{"/privacy erase-server"}},
		},
	}
}

func askToForget(_ context.Context, r *chat.Request) (chat.Reply, error) {
	return chat.Send(chat.Message{
		Title: "Forget you, on every server?",
		Body: "Your characters are deleted. Your rolls and calls stay in their channels' logs without your ID, names or labels, and your tables stay without an author. " +
			"Where a server has named you a referee, that stays until `/referee remove`. This can't be undone.",
		Buttons: []chat.Button{{Label: "Forget me", Action: forgetAction.With(int64(r.User.ID)), Danger: true}},
	}), nil
}

func (a *app) forget(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	if chat.UserID(r.Action.Number(0)) != r.User.ID {
		return chat.Reply{}, chat.Refuse("That button is for whoever asked. `/privacy forget` gives you your own.")
	}
	if err := a.store.Forget(ctx, r.User.ID); err != nil {
		return chat.Reply{}, chat.Explain(err, "I couldn't finish. Press the button again to remove the rest.")
	}
	return chat.Send(chat.Message{To: chat.PrivateUpdate, Body: "Done. Your characters are gone, and your rolls no longer name you."}), nil
}

// eraseServer handles both the command and the form that it opens.
func (a *app) eraseServer(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	switch {
	case !r.User.ManagesServer && r.Place.Kind != chat.BotDM:
		return chat.Reply{}, chat.Refuse("Erasing a server's data needs Manage Server. `/privacy forget` removes your own.")
	case r.Kind == chat.Slash:
		return chat.Reply{Form: &chat.Form{
			Title: "Erase all of this server's data?", Action: eraseForm.With(),
			Fields: []chat.Field{{Name: "confirm", Label: "Type " + eraseWord + " to confirm", Hint: "Every roll, character, table, setting and referee goes, for good."}},
		}}, nil
	case !strings.EqualFold(chat.OneLine(r.Text("confirm")), eraseWord):
		return chat.Reply{}, chat.Refuse("Nothing was erased: you have to type %s.", eraseWord)
	}
	if err := a.store.EraseServer(ctx, r.Place.Server); err != nil {
		return chat.Reply{}, chat.Explain(err, "I couldn't finish. Run `/privacy erase-server` again to remove the rest.")
	}
	return chat.Send(chat.Message{To: chat.Public, Body: chat.Format("%s erased all that I had stored here: rolls, calls, characters, tables, settings and referees.", r.User.Name)}), nil
}
