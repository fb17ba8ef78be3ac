package ask

import (
	"cmp"
	"context"
	"errors"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/names"
	"wingit/internal/sheet"
	"wingit/internal/store"
)

// CharacterOptions choose a character other than the user's own one in use.
type CharacterOptions struct {
	Character string      `option:"character"`
	Player    chat.UserID `option:"player"`
}

// DeclareCharacter declares CharacterOptions.
func (a Asker) DeclareCharacter() []chat.Option {
	return []chat.Option{
		{Name: "character", Summary: "A character other than the one in use", Max: names.MaxLength, Suggest: a.SuggestCharacters},
		{Name: "player", Summary: "Use this player's character (referees)", Kind: chat.UserOption},
	}
}

// Actor is the character that a roll is for. If it has no Name, there is none.
type Actor struct {
	sheet.Character
	Owner chat.UserID // the character's player, if that is not the user
}

// ActorOf makes an Actor of a member of the party.
func ActorOf(standing *access.Standing, member sheet.Member) Actor {
	if member.Player == standing.User.ID {
		return Actor{Character: member.Character}
	}
	return Actor{member.Character, member.Player}
}

// Ref names the actor's character.
func (a Actor) Ref(standing *access.Standing) sheet.Ref {
	return sheet.Ref{Player: cmp.Or(a.Owner, standing.User.ID), Name: a.Name}
}

// Player is the user, or the player whom a referee has named.
func Player(standing *access.Standing, named chat.UserID) (chat.UserID, error) {
	if named == 0 || named == standing.User.ID {
		return standing.User.ID, nil
	}
	return named, standing.Require(access.ToUseOthersCharacters)
}

// Actor finds the character that the options name, or else the one in use.
// It is no error for the user to have none in use.
func (a Asker) Actor(ctx context.Context, standing *access.Standing, options CharacterOptions) (actor Actor, err error) {
	owner, err := Player(standing, options.Player)
	if err != nil {
		return Actor{}, err
	}
	if owner != standing.User.ID {
		actor.Owner = owner
	}
	if options.Character != "" {
		actor.Character, err = standing.Character(ctx, a.Store, sheet.Ref{Player: owner, Name: options.Character})
		return actor, ExplainCharacter(err, options.Character)
	}
	actor.Character, err = a.Store.CharacterInUse(ctx, standing.Place, owner)
	switch {
	case !errors.Is(err, store.ErrNotFound):
		return actor, err
	case options.Player != 0:
		return Actor{}, chat.Refuse("%s has no character in use. Leave `player` out and type the numbers.", chat.Who{User: owner}.Mention())
	default:
		return actor, nil
	}
}

// NamesAnyone reports whether either option was given.
func (o CharacterOptions) NamesAnyone() bool { return o != CharacterOptions{} }

// SuggestCharacters offers the user's characters, or those of the player whom a referee has named.
func (a Asker) SuggestCharacters(ctx context.Context, r *chat.Request, typed string) ([]chat.Choice, error) {
	owner, err := Player(access.From(ctx), chat.Decode[CharacterOptions](r).Player)
	if err != nil {
		return nil, err
	}
	characters, err := a.Store.Characters(ctx, r.Place.Server, owner)
	if err != nil {
		return nil, err
	}
	var all []string
	for _, character := range characters {
		all = append(all, character.Name)
	}
	return names.Suggest(all, typed), nil
}

// ExplainCharacter turns the store's errors about a character into refusals. It returns any other error as it is.
func ExplainCharacter(err error, name string) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return chat.Refuse("There is no character called “%s”. `/character list` shows yours.", name)
	case errors.Is(err, store.ErrFull):
		return chat.Refuse("A player can have %d characters on a server, and no more. Make room with `/character delete`.", store.MaxCharacters)
	}
	return err
}
