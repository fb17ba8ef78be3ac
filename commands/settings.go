package commands

import (
	"context"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
)

const (
	levelStepSetting    store.SettingName = "level-step"
	progressionSetting  store.SettingName = "progression"
	checkDiceSetting    store.SettingName = "check-dice"
	refereeRollsSetting store.SettingName = "referee-rolls"
)

var defaultSettings = []store.Setting{
	{Name: levelStepSetting, Value: "3"},
	{Name: progressionSetting, Value: string(rules.Plain)},
	{Name: checkDiceSetting, Value: string(rules.ThreeD6)},
	{Name: store.TableSetting, Value: "reaction"},
	{Name: refereeRollsSetting, Value: string(store.Public)},
}

func (a *app) settingsCommand() chat.Command {
	options := []chat.Option{
		{Name: string(levelStepSetting), Summary: "Levels for each +1", Kind: chat.IntOption, Choices: levelSteps()},
		{Name: string(progressionSetting), Summary: "plain: the first +1 comes at level 3; matrix: at level 4", Choices: []string{string(rules.Plain), string(rules.Matrix)}},
		{Name: string(checkDiceSetting), Summary: "What checks are rolled on", Choices: checkDiceOption().Choices},
		a.tableOption(string(store.TableSetting)),
		{Name: string(refereeRollsSetting), Summary: "How a referee's single rolls go when they don't say", Choices: []string{string(store.Public), string(store.Hidden)}},
		scopeOption(),
	}
	return chat.Command{
		Name:    "settings",
		Summary: "This channel's level step, dice and table",
		Guide: "Each setting is inherited on its own: thread, parent channel, server, built-in default. " +
			"Referees and members with Manage Channels can change a channel's; the server's need Manage Server. Set up a forum from one of its posts, with `scope:parent`.",
		Subcommands: []chat.Command{
			{Name: "show", Summary: "Show each value in force here, and where it comes from", Run: a.seated(a.showSettings),
				Examples: []string{"/settings show"}},
			{Name: "set", Summary: "Change settings", Options: options, Run: a.seated(a.setSettings),
				Examples: []string{"/settings set level-step:4", "/settings set referee-rolls:hidden scope:server"}},
			{Name: "reset", Summary: "Go back to what is inherited", Options: []chat.Option{scopeOption()}, Run: a.seated(a.resetSettings),
				Examples: []string{"/settings reset"}},
		},
	}
}

// findSetting gives the setting in force, and whether anyone chose it.
func (s *seat) findSetting(name store.SettingName) (found store.Setting, chosen bool) {
	for _, scope := range s.inheritance(s.Place.Channel) {
		for _, setting := range s.settings {
			if setting.Scope == scope && setting.Name == name {
				return setting, true
			}
		}
	}
	for _, setting := range defaultSettings {
		if setting.Name == name {
			found = setting
		}
	}
	return found, false
}

func (s *seat) setting(name store.SettingName) string {
	setting, _ := s.findSetting(name)
	return setting.Value
}

func (a *app) showSettings(_ context.Context, s *seat) (chat.Reply, error) {
	var lines chat.Markdown
	for _, known := range defaultSettings {
		setting, chosen := s.findSetting(known.Name)
		source := chat.Markdown("the default")
		if chosen {
			source = "set for " + scopeName(setting.Scope)
		}
		lines = chat.Lines(lines, chat.Format("%s: **%s** (%s)", setting.Name, setting.Value, source))
	}
	return chat.Send(chat.Message{Title: "Settings here", Body: lines}), nil
}

func (a *app) setSettings(ctx context.Context, s *seat) (chat.Reply, error) {
	scope, err := s.managedScope()
	if err != nil {
		return chat.Reply{}, err
	}
	var changes []store.Setting
	var lines chat.Markdown
	for _, known := range defaultSettings {
		if value := store.Key(s.Text(string(known.Name))); value != "" {
			changes = append(changes, store.Setting{Scope: scope, Name: known.Name, Value: value})
			lines += chat.Format("\n%s: **%s**", known.Name, value)
		}
	}
	if len(changes) == 0 {
		return chat.Reply{}, chat.Refuse("Name at least one setting to change.")
	}
	ownTable := s.Text(string(store.TableSetting))
	if _, builtIn := builtInTable(ownTable); builtIn {
		ownTable = ""
	}
	announcement := chat.Format("%s changed the settings for %s.", s.User.Name, scopeName(scope)) + lines
	return chat.Send(chat.Message{To: chat.Public, Body: announcement}), tableError(a.store.SaveSettings(ctx, s.Place.Server, changes, ownTable), ownTable)
}

func (a *app) resetSettings(ctx context.Context, s *seat) (chat.Reply, error) {
	scope, err := s.managedScope()
	if err != nil {
		return chat.Reply{}, err
	}
	announcement := chat.Format("%s reset the settings for %s to what is inherited.", s.User.Name, scopeName(scope))
	return chat.Send(chat.Message{To: chat.Public, Body: announcement}), a.store.ResetSettings(ctx, s.Place.Server, scope)
}
