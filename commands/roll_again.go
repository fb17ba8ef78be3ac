package commands

import (
	"cmp"
	"context"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/rolling"
)

// rollAgain makes a new roll of the same thing, with the rights that the presser has now.
func (a *app) rollAgain(ctx context.Context, _ *chat.Request, on render.OnRoll) (chat.Reply, error) {
	standing := access.From(ctx)
	before, err := a.roller.Find(ctx, standing, on.Roll)
	if err != nil {
		return chat.Reply{}, err
	}
	if !render.MayRollAgain(before) {
		return chat.Reply{}, chat.Refuse("That roll can't be made again. Type the command for a new one.")
	}
	order, err := a.sameOrder(ctx, standing, before)
	if err != nil {
		return chat.Reply{}, err
	}
	order.Command, order.Visibility = before.Command, before.Visibility
	order.Label, order.LabelAuthor = before.Label, cmp.Or(before.LabelAuthor, before.User)

	// Only a roll on a table for referees that was made public on purpose is repeated in public.
	mustHide := order.Spec.OnSecretTable() && !(before.Spec.OnSecretTable() && before.Visibility == roll.Public)
	switch {
	case mustHide && !standing.Viewer.Referee:
		return chat.Reply{}, chat.Refuse("That table is for referees, and you are not one here.")
	case mustHide && before.Visibility == roll.Public:
		order.Visibility = roll.Hidden
	case !standing.Viewer.Referee: // A player can see the button only on a roll that is open.
		order.Visibility = roll.Public
	}
	return a.roller.Roll(ctx, standing, order)
}

func (a *app) sameOrder(ctx context.Context, standing *access.Standing, before roll.Roll) (order rolling.Order, err error) {
	who := sameCharacter(standing, before)
	if attack := before.Spec.Attack; attack != nil {
		options := ask.SameAttack(*attack, standing.Settings.Combat())
		options.CharacterOptions = who
		return a.attack(ctx, standing, attackOptions{AttackOptions: options})
	}
	order.Spec = before.Spec
	if draw := before.Spec.Draw; draw != nil {
		found, err := a.tableAgain(ctx, standing, draw.Table, before.Spec.OnSecretTable())
		if err != nil {
			return order, err
		}
		order.Spec, err = drawSpec(found, *draw)
		if err != nil {
			return order, err
		}
	} else if _, _, err := ask.Notation(before.Spec.Notation.Text); err != nil {
		return order, err
	}
	return a.forNamedCharacter(ctx, standing, who, order)
}

// sameCharacter keeps a roll's character for their player, and for the referee
// who rolled for them. Anyone else rolls as themselves.
func sameCharacter(standing *access.Standing, before roll.Roll) ask.CharacterOptions {
	player := cmp.Or(before.Owner, before.User)
	theirs := player == standing.User.ID || before.User == standing.User.ID && standing.Viewer.Referee
	if before.Character == "" || !theirs {
		return ask.CharacterOptions{}
	}
	return ask.CharacterOptions{Character: before.Character, Player: player}
}
