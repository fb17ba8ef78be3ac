package commands

import (
	"context"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/roll"
	"wingit/internal/settings"
	"wingit/internal/shelf"
	"wingit/internal/store"
	"wingit/rules"
)

func (a *app) settingsCommand() chat.Command {
	options := []chat.Option{
		{Name: string(settings.LevelStep), Summary: "Levels for each +1", Kind: chat.IntOption, Choices: ask.LevelSteps()},
		{Name: string(settings.Progression), Summary: "plain: the first +1 comes at level 3; matrix: at level 4", Choices: []string{string(rules.Plain), string(rules.Matrix)}},
		{Name: string(settings.CheckDice), Summary: "What checks are rolled on", Choices: ask.DeclareCheckDice().Choices},
		a.tables.Option(string(settings.Table)),
		{Name: string(settings.RefereeRolls), Summary: "How a referee's single rolls go when they don't say", Choices: []string{string(roll.Public), string(roll.Hidden)}},
		access.ScopeOption(),
	}
	return chat.Command{
		Name:    "settings",
		Summary: "This channel's level step, dice and table",
		Sample: chat.Sample{
			Typed: "/settings show",
			Reply: chat.Lines(
				"level-step: **3** (the default)",
				"progression: **plain** (the default)",
				"check-dice: **3d6** (the default)",
				"table: **reaction** (the default)",
				"referee-rolls: **public** (the default)"),
		},
		Guide: "A setting that a thread lacks comes from its parent channel. One that a channel lacks comes from the server, or else it is the default.\n" +
			"Referees, and members with the Manage Channels permission, can change a channel's settings. To change them for the whole server, you need the Manage Server permission.\n" +
			"To set up a forum, use `scope:parent` in one of its posts.",
		Subcommands: []chat.Command{{
			Name: "show", Summary: "Show each value in force here, and where it comes from",
			Examples: []string{"/settings show"},
			Run:      chat.WithoutOptions(showSettings),
		}, {
			Name: "set", Summary: "Change settings",
			Examples: []string{"/settings set level-step:4", "/settings set referee-rolls:hidden scope:server"},
			Options:  options, Run: chat.WithOptions(a.setSettings),
		}, {
			Name: "reset", Summary: "Go back to what is inherited",
			Examples: []string{"/settings reset"},
			Options:  []chat.Option{access.ScopeOption()}, Run: chat.WithOptions(a.resetSettings),
		}},
	}
}

func showSettings(ctx context.Context, _ *chat.Request) (chat.Reply, error) {
	var lines chat.Markdown
	for _, name := range settings.Names() {
		setting, chosen := access.From(ctx).Settings.Find(name)
		line := chat.Format("%s: **%s** (the default)", name, setting.Value)
		if chosen {
			line = chat.Format("%s: **%s** (set for %s)", name, setting.Value, access.ScopeName(setting.Scope))
		}
		lines = chat.Lines(lines, line)
	}
	return chat.Send(chat.Message{Title: "Settings here", Body: lines}), nil
}

type scopeOption struct {
	Scope access.ScopeChoice `option:"scope"`
}

// settingOptions holds each value as the text that is stored.
type settingOptions struct {
	LevelStep    string `option:"level-step"`
	Progression  string `option:"progression"`
	CheckDice    string `option:"check-dice"`
	Table        string `option:"table"`
	RefereeRolls string `option:"referee-rolls"`
	scopeOption
}

// chosen lists the settings that were given.
func (o settingOptions) chosen(scope chat.ChannelID) (chosen []store.Setting) {
	values := map[store.SettingName]string{
		settings.LevelStep: o.LevelStep, settings.Progression: o.Progression, settings.CheckDice: o.CheckDice,
		settings.Table: names.StoredKey(o.Table), settings.RefereeRolls: o.RefereeRolls,
	}
	for _, name := range settings.Names() {
		if values[name] != "" {
			chosen = append(chosen, store.Setting{Scope: scope, Name: name, Value: values[name]})
		}
	}
	return chosen
}

func (a *app) setSettings(ctx context.Context, r *chat.Request, options settingOptions) (chat.Reply, error) {
	scope, err := access.From(ctx).ManagedScope(options.Scope)
	if err != nil {
		return chat.Reply{}, err
	}
	if options.Table != "" {
		options.Table, err = a.defaultTable(ctx, options.Table)
		if err != nil {
			return chat.Reply{}, err
		}
	}
	change := store.SaveSettings{Server: r.Place.Server, Settings: options.chosen(scope)}
	if len(change.Settings) == 0 {
		return chat.Reply{}, chat.Refuse("Name at least one setting to change.")
	}
	if !shelf.IsBuiltIn(options.Table) {
		change.OwnTable = options.Table
	}
	if err := a.store.Apply(ctx, r.ID, access.From(ctx).ToManage(scope), change); err != nil {
		return chat.Reply{}, shelf.Explain(err, options.Table)
	}
	announcement := chat.Format("%s changed the settings for %s.", r.User.Name, access.ScopeName(scope))
	for _, setting := range change.Settings {
		announcement += chat.Format("\n%s: **%s**", setting.Name, setting.Value)
	}
	return chat.Send(chat.Message{To: chat.Public, Body: announcement}), nil
}

// defaultTable gives a table's own spelling of its name. It refuses one that a player's /react could not roll on.
func (a *app) defaultTable(ctx context.Context, typed string) (name string, err error) {
	found, err := a.tables.Shelf(ctx, access.From(ctx)).Find(typed)
	if err != nil {
		return "", err
	}
	if found.Secret() {
		return "", chat.Refuse("“%s” is for referees, so it can't be the table that everyone's `/react` uses.", found.Name)
	}
	_, err = found.Reaction()
	return found.Name, err
}

func (a *app) resetSettings(ctx context.Context, r *chat.Request, options scopeOption) (chat.Reply, error) {
	scope, err := access.From(ctx).ManagedScope(options.Scope)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := a.store.Apply(ctx, r.ID, access.From(ctx).ToManage(scope), store.ResetSettings{Server: r.Place.Server, Scope: scope}); err != nil {
		return chat.Reply{}, err
	}
	announcement := chat.Format("%s reset the settings for %s to what is inherited.", r.User.Name, access.ScopeName(scope))
	return chat.Send(chat.Message{To: chat.Public, Body: announcement}), nil
}
