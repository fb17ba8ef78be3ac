// Package admin is the host's subcommands: setup, backup, restore and copy.
package admin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"wingit/bot/portal"
	"wingit/internal/chat"
	"wingit/internal/host/config"
	"wingit/internal/ident/names"
)

const whereToGetAToken = `Wing It needs the token of a Discord bot of your own.

 1. Open ` + portal.URL + `
 2. Press New Application, and give it a name.
 3. On its Bot page, press Reset Token, and then Copy.

`

var (
	errNoToken   = errors.New("no token was given, so nothing has changed")
	errRefused   = errors.New("that token was refused: it must be the latest one from the Bot page, not the Client Secret or the Public Key")
	errNotAToken = errors.New("that is not a token: it is one long word, from the Bot page")
)

// Dialogue is one run of the questions.
type Dialogue struct {
	In     *os.File
	Out    io.Writer
	Dotenv string // the path of the settings file
	LookUp func(context.Context, config.Config) (portal.Application, error)
}

// Run asks for a token, saves it if Discord accepts it, and says what to do next.
// In a terminal it asks again after a mistake. Otherwise it reads one line.
func (d Dialogue) Run(ctx context.Context) error {
	settings, err := d.otherSettings()
	if err != nil {
		return err
	}
	prompt := "Paste the token, and press Enter. It won't be shown: "
	if settings.Token == "" {
		fmt.Fprint(d.Out, whereToGetAToken)
	} else {
		prompt = "There is a token already. Press Enter to check it, or paste another. It won't be shown: "
	}
	for {
		typed, err := d.askInSecret(ctx, prompt)
		if err != nil {
			return err
		}
		token, app, err := d.check(ctx, settings, typed)
		if err == nil {
			return d.finish(settings, token, app)
		}
		if err == errNoToken || ctx.Err() != nil || !d.inTerminal() {
			return err
		}
		if errors.Is(err, portal.ErrBadToken) {
			err = errRefused
		}
		fmt.Fprintln(d.Out, sentence(err.Error()))
		settings.Token, prompt = "", "Paste it again, or press Enter to give up: "
	}
}

// otherSettings loads all that it can. A malformed token counts as none, since this is the way to mend it.
func (d Dialogue) otherSettings() (config.Config, error) {
	if settings, err := config.Load(os.Getenv, d.Dotenv); err == nil {
		return settings, nil
	}
	settings, err := config.Load(func(name string) string {
		if name == config.TokenVariable {
			return "none"
		}
		return os.Getenv(name)
	}, d.Dotenv)
	settings.Token = ""
	return settings, err
}

// check asks Discord about the token that was typed, or else about the one in the settings.
func (d Dialogue) check(ctx context.Context, settings config.Config, typed string) (token config.Token, app portal.Application, err error) {
	if typed != "" {
		var ok bool
		if settings.Token, ok = config.ParseToken(strings.TrimPrefix(typed, config.TokenVariable+"=")); !ok {
			return "", app, errNotAToken
		}
	}
	if settings.Token == "" {
		return "", app, errNoToken
	}
	app, err = d.LookUp(ctx, settings)
	return settings.Token, app, err
}

func (d Dialogue) finish(settings config.Config, token config.Token, app portal.Application) error {
	say := func(format string, args ...any) { fmt.Fprintf(d.Out, format+"\n", args...) }
	path, err := filepath.Abs(d.Dotenv)
	if err == nil {
		err = config.SaveToken(path, token)
	}
	if err != nil {
		return fmt.Errorf("the token is good, but I can't save it: %w", err)
	}
	say("\nDiscord knows that token as “%s”.\nIt is saved in %s", chat.OneLine(app.Name), path)
	if text := strings.TrimSpace(os.Getenv(config.TokenVariable)); text != "" {
		if overriding, _ := config.ParseToken(text); overriding != token {
			app.Obstacles = append(app.Obstacles, "your environment has another DISCORD_TOKEN, which wins over the file: unset it")
		}
	}

	say("\nTo add the bot to a server, open\n%s", app.ServerLink)
	if app.Private {
		say("Public Bot is off in the portal, so only you can.")
	}
	say("\nTo use it yourself, in any server or DM, open\n%s", app.UserLink)
	if !app.UserInstall {
		say("For that link, first tick User Install on the portal's Installation page.")
	}
	if settings.GuildID != 0 {
		say("While DISCORD_GUILD_ID is set, the commands work in that server only.")
	}
	if len(app.Obstacles) > 0 {
		say("\nPut this right first:")
	}
	for _, obstacle := range app.Obstacles {
		say(" - %s", sentence(obstacle))
	}
	return nil
}

func sentence(clause string) string { return names.Capitalised(clause) + "." }
