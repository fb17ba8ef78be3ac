package commands

import (
	"context"
	"errors"

	"wingit/internal/chat"
	"wingit/internal/store"
)

const (
	lookAction   chat.ActionName = "look"   // roll
	revealAction chat.ActionName = "reveal" // roll
)

// viewer reports whether someone may see a roll's result.
type viewer func(store.Roll) bool

// everyone is the viewer for what goes to the channel.
func everyone(roll store.Roll) bool { return roll.Visibility == store.Public || roll.Revealed }

// maySee is the one rule for who sees a secret: a referee of its channel now,
// unless the referees come from a later tier than when it was rolled. So
// removing every named referee opens nothing to the server's managers.
func (s *seat) maySee(roll store.Roll) bool {
	return everyone(roll) || s.referee && roll.Channel == s.Place.Channel && s.tier <= roll.Tier
}

// mayKnowOf adds the blind rolls, whose making the channel saw.
func (s *seat) mayKnowOf(roll store.Roll) bool {
	return s.maySee(roll) || roll.Visibility == store.Blind
}

// visibleRoll fetches the roll that a button names. Its refusals don't tell a
// roll that is secret from one that is gone.
func (a *app) visibleRoll(ctx context.Context, s *seat) (store.Roll, error) {
	roll, err := a.store.Roll(ctx, chat.InteractionID(s.Action.Number(0)))
	switch {
	case err == nil && roll.Channel == s.Place.Channel && s.maySee(roll):
		return roll, nil
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return store.Roll{}, err
	case !s.referee:
		return store.Roll{}, chat.Refuse("That roll is for referees only, or is no longer stored.")
	default:
		return store.Roll{}, chat.Refuse("That roll was made under other referees, or is no longer stored.")
	}
}

func visibilityOption() chat.Option {
	return chat.Option{
		Name: "visibility", Summary: "public; hidden (referees only); blind (the channel sees that you rolled, referees see what)",
		Choices: []string{string(store.Public), string(store.Hidden), string(store.Blind)},
	}
}

func (s *seat) visibility() (store.Visibility, error) {
	switch asked := store.Visibility(s.Text("visibility")); {
	case asked == "" && s.referee:
		return store.Visibility(s.setting(refereeRollsSetting)), nil
	case asked == "" || asked == store.Public:
		return store.Public, nil
	case s.Place.Kind == chat.GroupDM:
		return "", chat.Refuse("A group DM has no referee to see a %s roll. Leave `visibility` out.", asked)
	case asked == store.Hidden && !s.referee:
		return "", chat.Refuse("Only a referee can roll `hidden`. Use `visibility:blind`, and only the referees will see the result.")
	default:
		return asked, nil
	}
}

func (a *app) look(ctx context.Context, s *seat) (chat.Reply, error) {
	roll, err := a.visibleRoll(ctx, s)
	if err != nil {
		return chat.Reply{}, err
	}
	return chat.Send(a.rollMessage(ctx, s, roll, chat.Private)), nil
}

func (a *app) reveal(ctx context.Context, s *seat) (chat.Reply, error) {
	if err := s.mustBeReferee("reveal a roll"); err != nil {
		return chat.Reply{}, err
	}
	roll, err := a.visibleRoll(ctx, s)
	if err != nil {
		return chat.Reply{}, err
	}
	if everyone(roll) {
		return chat.Reply{}, chat.Refuse("That roll has been revealed already.")
	}
	if err := a.store.ClaimReveal(ctx, roll.ID, s.ID, s.Time); errors.Is(err, store.ErrTaken) {
		return chat.Reply{}, chat.Refuse("That roll is being revealed already. If it doesn't appear, press again in a minute.")
	} else if err != nil {
		return chat.Reply{}, err
	}
	roll.Revealed = true
	reply := chat.Send(a.rollMessage(ctx, s, roll, chat.Public))
	reply.Then = func(ctx context.Context, sendErr error) (chat.Reply, error) {
		if err := a.store.FinishReveal(ctx, roll.ID, s.ID, sendErr == nil); err != nil || sendErr == nil {
			return chat.Reply{}, err
		}
		return chat.Reply{}, chat.Refuse("Discord didn't take the post. Press Reveal to try again.")
	}
	return reply, nil
}
