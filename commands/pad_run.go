package commands

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/roll"
	"wingit/internal/rolling"
	"wingit/internal/sheet"
)

// padAsks lists the commands that a pad can hold. A named roll can't name another.
func (a *app) padAsks() map[string]rolling.Ask {
	return map[string]rolling.Ask{
		"check": rolling.Asking(a.check), "react": rolling.Asking(a.react), "three-dice": rolling.Asking(a.threeDice),
		"roll": rolling.Asking(a.rollDice), "attack": rolling.Asking(a.attack), "save": rolling.Asking(a.save),
		"hp": rolling.Asking(a.changeHitPoints), "table roll": rolling.Asking(a.rollOnTable),
	}
}

// typedRoll is a named roll's text, read as a command.
type typedRoll struct {
	command string
	values  map[string]chat.Value
}

// readTypedRoll reads a rolling command or dice, and holds its options to their limits.
func (a *app) readTypedRoll(text string) (typedRoll, error) {
	command, rest, isCommand := a.routes.FindTyped(text)
	if !isCommand {
		command, _ = a.routes.Command("roll")
		rest = text
	}
	if a.asks[command.Name] == nil {
		return typedRoll{}, chat.Refuse("A pad holds rolls, and `/%s` is not one.", chat.Markdown(command.Name))
	}
	typed := typedRoll{command.Name, map[string]chat.Value{}}
	for _, argument := range command.SplitTyped(rest) {
		if argument.Name == "player" {
			return typedRoll{}, chat.Refuse("A pad can't hold `player`. Add it when you roll the name with `/roll`.")
		}
		if _, twice := typed.values[argument.Name]; twice {
			return typedRoll{}, chat.Refuse("That roll gives %s twice.", argument.Name)
		}
		typed.values[argument.Name] = chat.Value{Text: argument.Value()}
	}
	return typed, command.Check(&chat.Request{Values: typed.values})
}

// orderFromPad asks for a named roll exactly as if the user had typed it now, so
// it has their rights and no others. The given options win over its own, and
// pad says whose pad it was picked from.
func (a *app) orderFromPad(ctx context.Context, standing *access.Standing, entry sheet.NamedRoll, pad ask.Actor, given map[string]chat.Value) (rolling.Order, error) {
	typed, err := a.readTypedRoll(entry.Typed)
	if err != nil {
		return rolling.Order{}, err
	}
	if typed.followsCharacter() && pad.Name != "" {
		typed.values["character"] = chat.Value{Text: pad.Name}
		typed.values["player"] = chat.Value{Who: chat.Who{User: pad.Owner}}
	}
	if typed.values["for"].Text == "" {
		typed.values["for"] = chat.Value{Text: entry.Name}
	}
	if typed.command == "attack" && typed.values["damage"].Text == "" { // Otherwise it would look to the pad for that.
		typed.values["damage"] = chat.Value{Text: ask.UsualDamage}
	}
	maps.Copy(typed.values, given)
	order, err := a.asks[typed.command](ctx, standing.Asking(typed.command, typed.values))
	order.LabelAuthor = entry.Author
	return order, err
}

// followsCharacter reports whether the roll is for whoever's pad it is on, and not for someone whom it names.
func (t typedRoll) followsCharacter() bool {
	return t.values["character"].Text == "" && (t.command != "hp" || t.values["target"].Text == "")
}

// padsOf lists the pads that a user can roll from, nearest first: the
// character's, their own, and those of the channel and its parent.
func padsOf(standing *access.Standing, actor ask.Actor) (pads []sheet.Pad) {
	place := standing.Place
	if actor.Name != "" {
		pads = append(pads, characterPad(place.Server, actor.Ref(standing)))
	}
	if actor.Owner == 0 {
		pads = append(pads, sheet.Pad{Server: place.Server, User: standing.User.ID})
	}
	return append(pads, channelPads(place)...)
}

func channelPads(place chat.Place) (pads []sheet.Pad) {
	for _, scope := range place.Scopes() {
		if scope != chat.WholeServer {
			pads = append(pads, sheet.Pad{Server: place.Server, Channel: scope})
		}
	}
	return pads
}

func characterPad(server chat.ServerID, who sheet.Ref) sheet.Pad {
	return sheet.Pad{Server: server, User: who.Player, Character: names.StoredKey(who.Name)}
}

// namedRolls lists the entries of padsOf that the user may know of.
func (a *app) namedRolls(ctx context.Context, standing *access.Standing, actor ask.Actor) ([]sheet.NamedRoll, error) {
	return a.knownNamedRolls(ctx, standing, padsOf(standing, actor))
}

func (a *app) knownNamedRolls(ctx context.Context, standing *access.Standing, pads []sheet.Pad) (known []sheet.NamedRoll, err error) {
	entries, err := a.store.NamedRolls(ctx, pads...)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		knows, err := a.knowsNamedRoll(ctx, standing, entry)
		if err != nil {
			return nil, err
		}
		if knows {
			known = append(known, entry)
		}
	}
	return known, nil
}

// knowsNamedRoll is the one rule for who may read someone else's named roll. A
// hidden one is for referees, and one on a table is for those who know that table.
func (a *app) knowsNamedRoll(ctx context.Context, standing *access.Standing, entry sheet.NamedRoll) (bool, error) {
	if entry.Author == standing.User.ID {
		return true, nil
	}
	typed, err := a.readTypedRoll(entry.Typed)
	if err != nil || typed.values["visibility"].Text == string(roll.Hidden) && !standing.Viewer.Referee {
		return false, nil
	}
	table := cmp.Or(typed.values["name"].Text, typed.values["table"].Text)
	if table == "" {
		return true, nil
	}
	return a.tables.Shelf(ctx, standing).Knows(table)
}

func findNamedRoll(entries []sheet.NamedRoll, name string) (entry sheet.NamedRoll, found bool) {
	key := names.Key(name)
	i := slices.IndexFunc(entries, func(entry sheet.NamedRoll) bool { return names.Key(entry.Name) == key })
	if i < 0 {
		return sheet.NamedRoll{}, false
	}
	return entries[i], true
}

// rollsInReach gives the character that a request's options name, and the named rolls that go with them.
func (a *app) rollsInReach(ctx context.Context, standing *access.Standing) (ask.Actor, []sheet.NamedRoll, error) {
	actor, err := a.ask.Actor(ctx, standing, chat.Decode[ask.CharacterOptions](standing.Request))
	if err != nil {
		return actor, nil, err
	}
	entries, err := a.namedRolls(ctx, standing, actor)
	return actor, entries, err
}

func (a *app) suggestNamedRolls(ctx context.Context, _ *chat.Request, typed string) ([]chat.Choice, error) {
	_, entries, err := a.rollsInReach(ctx, access.From(ctx))
	return names.Suggest(namesOfRolls(entries), typed), err
}

func namesOfRolls(entries []sheet.NamedRoll) (list []string) {
	for _, entry := range entries {
		if !slices.Contains(list, entry.Name) {
			list = append(list, entry.Name)
		}
	}
	return list
}
