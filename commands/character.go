package commands

import (
	"cmp"
	"context"
	"errors"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/rolling"
	"wingit/internal/sheet"
	"wingit/internal/store"
	"wingit/rules"
)

func (a *app) characterCommand() chat.Command {
	name := chat.Option{Name: "name", Summary: "The character's name", Required: true, Max: names.MaxLength, Suggest: a.ask.SuggestCharacters}
	newName, optionalName := name, name
	newName.Suggest = nil
	optionalName.Required = false
	wholeSheet := []chat.Option{names.OrNew(name), ask.DeclareLevel()}
	for _, ability := range rules.Abilities() {
		wholeSheet = append(wholeSheet, chat.Option{Name: string(ability), Summary: ability.Name(), Kind: chat.IntOption, Min: 1, Max: sheet.MaxScore})
	}
	return chat.Command{
		Name:    "character",
		Summary: "Keep characters, so that a check needs no numbers",
		Sample: chat.Sample{
			Typed: "/character set name:Brunhild level:7 str:13 dex:9",
			Reply: "Level 7\nSTR **13** · DEX **9**\nSaved, and in use here.",
		},
		Guide: "Your characters are yours alone, and are kept for this server. Rolls use the one that you last used in this channel. " +
			"If there is none, they use the one from a thread's parent channel, or else the one that you last used anywhere on the server.",
		Subcommands: []chat.Command{{
			Name: "set", Summary: "Make or change a character, and use it here",
			Examples: []string{"/character set name:Brunhild level:7 str:13 dex:9"},
			Options:  wholeSheet, Run: chat.WithOptions(a.setCharacter),
		}, {
			Name: "roll", Summary: "Roll up a new character in public: 3d6 in order, and gold",
			Examples: []string{"/character roll name:Odo"},
			Options:  []chat.Option{newName}, Run: chat.WithOptions(a.rollCharacter),
		}, {
			Name: "use", Summary: "Use a character here",
			Examples: []string{"/character use name:Brunhild"},
			Options:  []chat.Option{name}, Run: chat.WithOptions(a.useCharacter),
		}, {
			Name: "show", Summary: "Show a character; by default, the one in use",
			Examples: []string{"/character show"},
			Options:  []chat.Option{optionalName}, Run: chat.WithOptions(a.showCharacter),
		}, {
			Name: "list", Summary: "List your characters on this server",
			Examples: []string{"/character list"},
			Run:      chat.WithoutOptions(a.listCharacters),
		}, {
			Name: "delete", Summary: "Delete a character",
			Examples: []string{"/character delete name:Brunhild"},
			Options:  []chat.Option{name}, Run: chat.WithOptions(a.deleteCharacter),
		}},
	}
}

// nameOption is the options of a command that takes only a name.
type nameOption struct {
	Name string `option:"name"`
}

// refuseInvisible is for new names only, since format 1 let such names be stored.
func refuseInvisible(name string) error {
	if names.Invisible(name) {
		return chat.Refuse("That name can't be seen. Give one with a letter, a digit or a symbol in it.")
	}
	return nil
}

type sheetOptions struct {
	nameOption
	Level        *int `option:"level"`
	Strength     int  `option:"str"`
	Intelligence int  `option:"int"`
	Wisdom       int  `option:"wis"`
	Constitution int  `option:"con"`
	Dexterity    int  `option:"dex"`
	Charisma     int  `option:"cha"`
}

// edit changes only what was given.
func (o sheetOptions) edit(character *sheet.Character) error {
	if character.Name == "" {
		if err := refuseInvisible(o.Name); err != nil {
			return err
		}
		character.Name = o.Name
	}
	character.Level = cmp.Or(o.Level, character.Level)
	for ability, score := range map[rules.Ability]int{
		"str": o.Strength, "int": o.Intelligence, "wis": o.Wisdom, "con": o.Constitution, "dex": o.Dexterity, "cha": o.Charisma,
	} {
		if score != 0 {
			character.Scores[ability] = score
		}
	}
	return nil
}

func (a *app) setCharacter(ctx context.Context, r *chat.Request, options sheetOptions) (chat.Reply, error) {
	change := store.UseCharacter{Place: r.Place, User: r.User.ID, Name: options.Name, Edit: options.edit}
	if err := a.store.Apply(ctx, r.ID, change); err != nil {
		return chat.Reply{}, ask.ExplainCharacter(err, options.Name)
	}
	return a.showSheet(ctx, r, options.Name, "Saved, and in use here.")
}

func (a *app) useCharacter(ctx context.Context, r *chat.Request, options nameOption) (chat.Reply, error) {
	mustExist := func(character *sheet.Character) error {
		if character.Name == "" {
			return store.ErrNotFound
		}
		return nil
	}
	change := store.UseCharacter{Place: r.Place, User: r.User.ID, Name: options.Name, Edit: mustExist}
	if err := a.store.Apply(ctx, r.ID, change); err != nil {
		return chat.Reply{}, ask.ExplainCharacter(err, options.Name)
	}
	return a.showSheet(ctx, r, options.Name, "In use here.")
}

func (a *app) rollCharacter(ctx context.Context, r *chat.Request, options nameOption) (chat.Reply, error) {
	if err := refuseInvisible(options.Name); err != nil {
		return chat.Reply{}, err
	}
	var spec roll.NewCharacter
	reply, err := a.roller.Roll(ctx, access.From(ctx), rolling.Order{
		Spec: roll.Spec{NewCharacter: &spec}, Command: r.Command, Visibility: roll.Public, Character: options.Name,
		Changes: func(outcome roll.Outcome) []store.Change {
			return []store.Change{store.NewCharacter(r.Place, r.User.ID, spec.Character(options.Name, outcome))}
		},
	})
	if errors.Is(err, store.ErrTaken) {
		return chat.Reply{}, chat.Refuse("You have a character called “%s” already, and a roll never overwrites one. Choose another name.", options.Name)
	}
	return reply, ask.ExplainCharacter(err, options.Name)
}

func (a *app) showSheet(ctx context.Context, r *chat.Request, name string, note chat.Markdown) (chat.Reply, error) {
	character, err := a.store.Character(ctx, r.Place.Server, r.User.ID, name)
	if err != nil {
		return chat.Reply{}, ask.ExplainCharacter(err, name)
	}
	return chat.Send(render.Sheet(character, note)), nil
}

func (a *app) showCharacter(ctx context.Context, r *chat.Request, options nameOption) (chat.Reply, error) {
	if options.Name != "" {
		return a.showSheet(ctx, r, options.Name, "")
	}
	character, err := a.store.CharacterInUse(ctx, r.Place, r.User.ID)
	if errors.Is(err, store.ErrNotFound) {
		return chat.Send(chat.Message{Body: "You have no character in use. Make one with `/character roll` or `/character set`, or pick one with `/character use`."}), nil
	}
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Send(render.Sheet(character, "In use here.")), nil
}

func (a *app) listCharacters(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	characters, err := a.store.Characters(ctx, r.Place.Server, r.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	inUse, err := a.store.CharacterInUse(ctx, r.Place, r.User.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return chat.Reply{}, err
	}
	var list chat.Markdown
	for _, character := range characters {
		line := chat.Clip(chat.Escape(character.Name), 60)
		if character.Level != nil {
			line += chat.Format(", level %d", *character.Level)
		}
		if character.Name == inUse.Name {
			line += " (in use here)"
		}
		list = chat.Lines(list, line)
	}
	return chat.Send(chat.Message{Title: "Your characters", Body: cmp.Or(list, "None yet. Make one with `/character roll` or `/character set`.")}), nil
}

func (a *app) deleteCharacter(ctx context.Context, r *chat.Request, options nameOption) (chat.Reply, error) {
	character, err := a.store.Character(ctx, r.Place.Server, r.User.ID, options.Name)
	if err == nil {
		err = a.store.Apply(ctx, r.ID, store.DeleteCharacter{Server: r.Place.Server, User: r.User.ID, Name: options.Name})
	}
	if err != nil {
		return chat.Reply{}, ask.ExplainCharacter(err, options.Name)
	}
	return chat.Send(render.Sheet(character, "Deleted. `/character set` can enter these numbers again.")), nil
}
