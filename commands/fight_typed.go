package commands

import (
	"context"
	"maps"
	"slices"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/rolling"
	"wingit/internal/sheet"
)

// chooseWeapon does for a typed target what the Attack button would. It gives that button's form, or
// else the name of the only character left to attack. It gives neither if the target is no monster.
func (a *app) chooseWeapon(ctx context.Context, standing *access.Standing, target string) (form *chat.Form, attacker string, err error) {
	board, err := a.boardAsSeen(ctx, standing)
	current := board.Fight
	monster, found := current.Find(target)
	if err != nil || !found || !current.Running() || !current.Stands(monster) {
		return nil, "", err
	}
	weapons, again, err := a.weaponsForRound(ctx, standing, board)
	if err != nil {
		return nil, "", err
	}
	if len(weapons) > 1 {
		// If another delivery of this command has struck, the party has changed since, and there is nothing to ask.
		if applied, _ := a.store.Applied(ctx, standing.ID); !applied {
			return blowQuestion(standing, current, weapons, []int{monster}, 0, again), "", nil
		}
	}
	return nil, weapons[0].member.Name, nil
}

// attackMonster completes an attack whose target is in the fight. Unless someone is
// named, it is made by one of the user's characters in the party, if they have any.
func (a *app) attackMonster(ctx context.Context, standing *access.Standing, options ask.AttackOptions, asked ask.Attack) (rolling.Order, error) {
	board, err := a.boardAsSeen(ctx, standing)
	if err != nil {
		return rolling.Order{}, err
	}
	member, inParty := memberFor(standing, board.Party, asked.Actor)
	if !inParty && !options.NamesAnyone() {
		fighters, _, err := a.fightersForRound(ctx, standing, board)
		if err != nil {
			return rolling.Order{}, err
		}
		member, options.Character = fighters[0], fighters[0].Name
		if asked, err = a.ask.Attack(ctx, standing, options); err != nil {
			return rolling.Order{}, err
		}
	}
	if asked.Actor.Down() {
		return rolling.Order{}, chat.Refuse("%s is down. If that is wrong, `/hp` puts it right.", asked.Actor.Name)
	}
	if asked.Spec.Foe == nil { // The fight has ended since it was read.
		return rolling.Order{}, refuseNoFight
	}
	if options.Damage == "" {
		return a.attackWithFirstWeapon(ctx, standing, asked.Actor)
	}
	return aimAtMonster(standing, orderOfAttack(asked), member.ID), nil
}

// memberFor finds an actor's place in the party.
func memberFor(standing *access.Standing, party sheet.Party, actor ask.Actor) (member sheet.Member, inParty bool) {
	i := slices.IndexFunc(party.Members, func(member sheet.Member) bool { return member.Ref() == actor.Ref(standing) })
	if i < 0 {
		return sheet.Member{}, false
	}
	return party.Members[i], true
}

// attackWithFirstWeapon fills in what was not typed from the first attack on the character's pad.
func (a *app) attackWithFirstWeapon(ctx context.Context, standing *access.Standing, actor ask.Actor) (rolling.Order, error) {
	attacks, err := a.ownAttacks(ctx, standing, actor)
	if err != nil {
		return rolling.Order{}, err
	}
	given := maps.Clone(standing.Values)
	delete(given, "for") // The command adds that itself.
	given["ac"] = chat.Value{}
	return a.orderFromPad(ctx, standing, append(attacks, plainAttack)[0], actor, given)
}

// aimAtMonster completes the order of a typed attack. Its message carries the fight's buttons, so that they stay at the bottom.
func aimAtMonster(standing *access.Standing, order rolling.Order, member sheet.MemberID) rolling.Order {
	how := &blow{alone: true, member: member}
	order.Visibility, order.Settle = roll.Public, how.settle
	order.Finish = func(_ context.Context, _ roll.Roll, reply *chat.Reply) {
		if how.after.Running() {
			reply.Messages[0].Buttons = append(render.FightButtons(how.after, 0), reply.Messages[0].Buttons...)
			reply.Messages = append(reply.Messages, asides(standing, how.after)...)
		}
	}
	return order
}
