package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"wingit/internal/chat"
)

// Where an application can be installed, and where a command can be used.
const (
	guildInstall, userInstall                   = 0, 1
	guildContext, botDMContext, otherDMsContext = 0, 1, 2
)

type application struct {
	ID       snowflake               `json:"id"`
	Installs map[int]json.RawMessage `json:"integration_types_config"`
}

// definition is a command or an option, as Discord is told of it.
type definition struct {
	Type         int          `json:"type"`
	Name         string       `json:"name"`
	Description  string       `json:"description"`
	Options      []definition `json:"options,omitempty"`
	Required     bool         `json:"required,omitempty"`
	Autocomplete bool         `json:"autocomplete,omitempty"`
	Choices      []choice     `json:"choices,omitempty"`
	MinValue     *int         `json:"min_value,omitempty"`
	MaxValue     *int         `json:"max_value,omitempty"`
	MaxLength    int          `json:"max_length,omitempty"`
	Installs     []int        `json:"integration_types,omitempty"`
	Contexts     []int        `json:"contexts,omitempty"`
}

type choice struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

func textChoice(label, value string) choice { return choice{label, jsonBody(value).data} }

var optionTypes = map[chat.OptionKind]discordgo.ApplicationCommandOptionType{
	chat.TextOption: discordgo.ApplicationCommandOptionString,
	chat.IntOption:  discordgo.ApplicationCommandOptionInteger,
	chat.UserOption: discordgo.ApplicationCommandOptionUser,
	chat.WhoOption:  discordgo.ApplicationCommandOptionMentionable,
	chat.FileOption: discordgo.ApplicationCommandOptionAttachment,
}

func define(command chat.Command) definition {
	defined := definition{Type: int(discordgo.ChatApplicationCommand), Name: command.Name, Description: command.Summary}
	for _, sub := range command.Subcommands {
		option := define(sub)
		option.Type = int(discordgo.ApplicationCommandOptionSubCommand)
		defined.Options = append(defined.Options, option)
	}
	for _, o := range command.Options {
		option := definition{Type: int(optionTypes[o.Kind]), Name: o.Name, Description: o.Summary, Required: o.Required, Autocomplete: o.Suggest != nil}
		for _, value := range o.Choices {
			option.Choices = append(option.Choices, textChoice(value, value))
			if o.Kind == chat.IntOption {
				option.Choices[len(option.Choices)-1].Value = json.RawMessage(value)
			}
		}
		if o.Choices == nil && o.Kind == chat.IntOption {
			option.MinValue, option.MaxValue = &o.Min, &o.Max
		} else if o.Choices == nil {
			option.MaxLength = o.Max
		}
		defined.Options = append(defined.Options, option)
	}
	return defined
}

// register replaces the application's commands with the router's.
func (b *Bot) register(ctx context.Context) error {
	var app application
	if err := b.persist(ctx, func() (err error) {
		app, err = get[application](ctx, b.rest, "/applications/@me", 0)
		return err
	}); err != nil {
		return err
	}
	// Replies to interactions need no permission. View Channel lets the bot look up a thread's parent.
	b.log.Info("invite the bot with this link", "url",
		fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%d&scope=bot+applications.commands&permissions=%d", app.ID, discordgo.PermissionViewChannel))

	path := fmt.Sprintf("/applications/%d/commands", app.ID)
	installs, contexts := []int{guildInstall}, []int{guildContext, botDMContext}
	if _, enabled := app.Installs[userInstall]; enabled {
		installs, contexts = append(installs, userInstall), append(contexts, otherDMsContext)
		if _, enabled := app.Installs[guildInstall]; !enabled {
			installs = installs[1:]
		}
	}
	if b.config.GuildID != 0 {
		path, installs, contexts = fmt.Sprintf("/applications/%d/guilds/%d/commands", app.ID, b.config.GuildID), nil, nil
	}
	var definitions []definition
	for _, command := range b.router.Commands() {
		defined := define(command)
		defined.Installs, defined.Contexts = installs, contexts
		definitions = append(definitions, defined)
	}
	err := b.persist(ctx, func() error {
		_, err := b.rest.do(ctx, call{method: http.MethodPut, path: path, body: jsonBody(definitions), asBot: true})
		return err
	})
	switch {
	case err != nil && b.config.GuildID != 0:
		return fmt.Errorf("can't register the commands in the server DISCORD_GUILD_ID; invite the bot there first: %w", err)
	case err != nil:
		return fmt.Errorf("can't register the commands: %w", err)
	}
	b.log.Info("commands registered", "count", len(definitions))
	return nil
}

// persist repeats a request until it works or is refused for good: a machine may start before its network.
func (b *Bot) persist(ctx context.Context, request func() error) error {
	for failures := 1; ; failures++ {
		err := request()
		wait := backoff(failures)
		switch refused, ok := errors.AsType[*refusal](err); {
		case err == nil || ctx.Err() != nil:
			return err
		case ok && refused.status == http.StatusUnauthorized:
			return errBadToken
		case ok && refused.final():
			return err
		case ok:
			wait = max(wait, time.Duration(refused.RetryAfter*float64(time.Second)))
		}
		b.log.Warn("can't reach Discord", "error", err, "retry_in", wait.Round(time.Second).String())
		if !sleep(ctx, wait) {
			return ctx.Err()
		}
	}
}
