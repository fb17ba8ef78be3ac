package commands

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
	"wingit/rules/dice"
)

const maxName = 40

func (a *app) characterCommand() chat.Command {
	name := chat.Option{Name: "name", Summary: "The character's name", Required: true, Max: maxName, Suggest: a.suggestCharacters}
	newName, anyName := name, name
	newName.Suggest, anyName.Required = nil, false
	sheet := []chat.Option{name, levelOption()}
	for _, ability := range rules.Abilities() {
		sheet = append(sheet, chat.Option{Name: string(ability), Summary: ability.Name(), Kind: chat.IntOption, Min: 1, Max: maxScore})
	}
	return chat.Command{
		Name:    "character",
		Summary: "Keep characters, so that a check needs no numbers",
		Guide:   "Characters are yours, on this server. The one in use is the one you last used in this channel, or in a thread's parent, or else anywhere on the server.",
		Subcommands: []chat.Command{
			{Name: "set", Summary: "Make or change a character, and use it here", Options: sheet, Run: a.setCharacter,
				Examples: []string{"/character set name:Brunhild level:7 str:13 dex:9"}},
			{Name: "roll", Summary: "Roll up a new character in public: 3d6 in order, and gold", Options: []chat.Option{newName}, Run: a.seated(a.rollCharacter),
				Examples: []string{"/character roll name:Odo"}},
			{Name: "use", Summary: "Use a character here", Options: []chat.Option{name}, Run: a.useCharacter,
				Examples: []string{"/character use name:Brunhild"}},
			{Name: "show", Summary: "Show a character; by default, the one in use", Options: []chat.Option{anyName}, Run: a.showCharacter,
				Examples: []string{"/character show"}},
			{Name: "list", Summary: "List your characters on this server", Run: a.listCharacters,
				Examples: []string{"/character list"}},
			{Name: "delete", Summary: "Delete a character", Options: []chat.Option{name}, Run: a.deleteCharacter,
				Examples: []string{"/character delete name:Brunhild"}},
		},
	}
}

func (a *app) suggestCharacters(ctx context.Context, r *chat.Request, typed string) ([]chat.Choice, error) {
	s, err := a.seat(ctx, r)
	if err != nil {
		return nil, err
	}
	owner, err := s.characterOwner()
	if err != nil {
		return nil, err
	}
	characters, err := a.store.Characters(ctx, r.Place.Server, owner)
	var names []string
	for _, character := range characters {
		names = append(names, character.Name)
	}
	return matching(names, typed), err
}

// matching suggests the names that contain what was typed.
func matching(names []string, typed string) (choices []chat.Choice) {
	for _, name := range names {
		if strings.Contains(store.Key(name), store.Key(typed)) {
			choices = append(choices, chat.Choice{Label: name, Value: name})
		}
	}
	return choices
}

// characterError puts the store's errors about a character into words.
func characterError(err error, name string) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return chat.Refuse("There is no character called “%s”. `/character list` shows yours.", name)
	case errors.Is(err, store.ErrFull):
		return chat.Refuse("You have %d characters on this server, which is the limit. Make room with `/character delete`.", store.MaxCharacters)
	}
	return err
}

func sheetMessage(c store.Character, note chat.Markdown) chat.Reply {
	level, gold := chat.Markdown("No level set"), chat.Markdown("")
	if c.Level != nil {
		level = chat.Format("Level %d", *c.Level)
	}
	if c.Gold > 0 {
		gold = chat.Format("started with %d gold", c.Gold)
	}
	var scores chat.Markdown
	for _, ability := range rules.Abilities() {
		if score := c.Scores[ability]; score > 0 {
			scores = chat.Join(dot, scores, chat.Format("%s **%d**", strings.ToUpper(string(ability)), score))
		}
	}
	return chat.Send(chat.Message{Title: chat.Escape(c.Name), Body: chat.Lines(chat.Join(dot, level, gold), scores, note)})
}

func (a *app) setCharacter(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	name := r.Text("name")
	character, err := a.store.UseCharacter(ctx, r.Place, r.User.ID, name, func(c *store.Character) error {
		c.Name = cmp.Or(c.Name, name)
		if level, given := r.Int("level"); given {
			c.Level = &level
		}
		for _, ability := range rules.Abilities() {
			if score, given := r.Int(string(ability)); given {
				c.Scores[ability] = score
			}
		}
		return nil
	})
	return sheetMessage(character, "Saved, and in use here."), characterError(err, name)
}

func (a *app) useCharacter(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	character, err := a.store.UseCharacter(ctx, r.Place, r.User.ID, r.Text("name"), func(c *store.Character) error {
		if c.Name == "" {
			return store.ErrNotFound
		}
		return nil
	})
	return sheetMessage(character, "In use here."), characterError(err, r.Text("name"))
}

func (a *app) rollCharacter(ctx context.Context, s *seat) (chat.Reply, error) {
	character := store.Character{Name: s.Text("name"), Level: new(1), Scores: map[rules.Ability]int{}}
	roll := s.newRoll(s.Command, store.Public)
	roll.Character, roll.Result.Subject = character.Name, "New character"
	throw := func(what, notation string, times int, working chat.Markdown) int {
		thrown, sum := a.dice.Throw(3, 6)
		roll.Result.Text = chat.Lines(roll.Result.Text, chat.Format("%s **%d** · "+working, what, sum*times, numberList(thrown.Faces, " + ")))
		roll.Result.Totals = append(roll.Result.Totals, store.Total{Dice: notation, Thrown: []dice.Thrown{thrown}, Total: int64(sum * times), Outcome: what})
		return sum * times
	}
	for _, ability := range rules.Abilities() {
		character.Scores[ability] = throw(ability.Name(), "3d6", 1, "%s")
	}
	character.Gold = throw("Gold", "3d6 × 10", 10, "[%s] × 10")
	switch roll, err := a.store.SaveRolledCharacter(ctx, s.Place, roll, character); {
	case errors.Is(err, store.ErrTaken):
		return chat.Reply{}, chat.Refuse("You have a character called “%s” already, and a roll never overwrites one. Choose another name.", character.Name)
	case errors.Is(err, store.ErrFull):
		return chat.Reply{}, characterError(err, character.Name)
	case err != nil:
		return chat.Reply{}, notStored(err)
	default:
		return a.announce(ctx, s, roll), nil
	}
}

func (a *app) showCharacter(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	if name := r.Text("name"); name != "" {
		character, err := a.store.Character(ctx, r.Place.Server, r.User.ID, name)
		return sheetMessage(character, ""), characterError(err, name)
	}
	character, err := a.store.CharacterInUse(ctx, r.Place, r.User.ID)
	if errors.Is(err, store.ErrNotFound) {
		return chat.Send(chat.Message{Body: "You have no character in use. Make one with `/character roll` or `/character set`, or pick one with `/character use`."}), nil
	}
	return sheetMessage(character, "In use here."), err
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
	for _, c := range characters {
		line := chat.Clip(chat.Escape(c.Name), 60)
		if c.Level != nil {
			line += chat.Format(", level %d", *c.Level)
		}
		if c.Name == inUse.Name {
			line += " (in use here)"
		}
		list = chat.Lines(list, line)
	}
	return chat.Send(chat.Message{Title: "Your characters", Body: cmp.Or(list, "None yet. Make one with `/character roll` or `/character set`.")}), nil
}

func (a *app) deleteCharacter(ctx context.Context, r *chat.Request) (chat.Reply, error) {
	name := r.Text("name")
	character, err := a.store.Character(ctx, r.Place.Server, r.User.ID, name)
	if err == nil {
		err = a.store.DeleteCharacter(ctx, r.Place.Server, r.User.ID, name)
	}
	return sheetMessage(character, "Deleted. `/character set` can enter these numbers again."), characterError(err, name)
}
