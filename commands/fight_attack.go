package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/fight"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/sheet"
)

// onBlow is an attack that waits for a form. Member and Entry are the weapon, unless the form picks another.
type onBlow struct {
	Fight, Board chat.InteractionID
	Member       sheet.MemberID
	Entry        sheet.NamedRollID
}

// blowForm asks which weapon and target. It is a form because only a form's answer can add the blow to the pressed message.
const blowForm chat.Action[onBlow] = "fight-blow"

// weapon is one of a character's attacks. A member with no ID is not in the party, and an entry with none is a plain attack.
type weapon struct {
	member sheet.Member
	entry  sheet.NamedRoll
}

var plainAttack = sheet.NamedRoll{Typed: "attack"}

func (w weapon) value() string { return fmt.Sprint(w.member.ID, ":", w.entry.ID) }

// fightersOf lists the user's characters in the party who stand. A user with none in it fights as their character in use.
func (a *app) fightersOf(ctx context.Context, standing *access.Standing, party sheet.Party) ([]sheet.Member, error) {
	own := party.PlayedBy(standing.User.ID)
	if len(own) == 0 {
		actor, err := a.ask.Actor(ctx, standing, ask.CharacterOptions{})
		if err != nil {
			return nil, err
		}
		own = []sheet.Member{{Player: standing.User.ID, Character: actor.Character}}
	}
	own = slices.DeleteFunc(own, func(member sheet.Member) bool { return member.Down() })
	if len(own) == 0 {
		return nil, chat.Refuse("You have no character who is standing. If that is wrong, `/hp` puts it right.")
	}
	return own, nil
}

// ownAttacks lists the attacks on a character's pad and on their player's own. It leaves out the secret ones, since a blow in a fight is public.
func (a *app) ownAttacks(ctx context.Context, standing *access.Standing, actor ask.Actor) ([]sheet.NamedRoll, error) {
	pads := slices.DeleteFunc(padsOf(standing, actor), func(pad sheet.Pad) bool { return pad.Channel != 0 })
	entries, err := a.store.NamedRolls(ctx, pads...)
	return slices.DeleteFunc(a.attacksAmong(entries), a.isSecret), err
}

// fightersForRound narrows fightersOf to those who have yet to attack in this round. If there are none, it gives them all again.
func (a *app) fightersForRound(ctx context.Context, standing *access.Standing, board render.Board) (fighters []sheet.Member, again bool, err error) {
	fighters, err = a.fightersOf(ctx, standing, board.Party)
	waiting := slices.DeleteFunc(slices.Clone(fighters), func(member sheet.Member) bool { return board.Fight.HasAttacked(member.ID) })
	if len(waiting) == 0 {
		return fighters, true, err
	}
	return waiting, false, err
}

// weaponsForRound lists the attacks of fightersForRound. There is at least one.
func (a *app) weaponsForRound(ctx context.Context, standing *access.Standing, board render.Board) (weapons []weapon, again bool, err error) {
	fighters, again, err := a.fightersForRound(ctx, standing, board)
	if err != nil {
		return nil, false, err
	}
	for _, member := range fighters {
		attacks, err := a.ownAttacks(ctx, standing, ask.ActorOf(standing, member))
		if err != nil {
			return nil, false, err
		}
		if len(attacks) == 0 {
			attacks = append(attacks, plainAttack)
		}
		for _, entry := range attacks {
			weapons = append(weapons, weapon{member, entry})
		}
	}
	return weapons, again, nil
}

// pressAttack offers the characters who have yet to attack this round. If all have, it asks first, so that a double tap is one blow.
func (a *app) pressAttack(ctx context.Context, _ *chat.Request, on render.OnBoard) (chat.Reply, error) {
	standing := access.From(ctx).Remembering()
	board, err := a.boardAsSeen(ctx, standing)
	if err != nil {
		return chat.Reply{}, err
	}
	if err := board.Fight.Is(on.Fight); err != nil {
		return a.unlessMovedOn(ctx, standing, chat.Reply{}, err)
	}
	weapons, again, err := a.weaponsForRound(ctx, standing, board)
	if err != nil {
		return chat.Reply{}, err
	}
	return a.attackOrAsk(ctx, standing, board.Fight, weapons, blow{board: on.Board, onlyFirst: !again}, again)
}

// attackOrAsk strikes at once if there is one weapon and one target, and nothing to confirm.
func (a *app) attackOrAsk(ctx context.Context, standing *access.Standing, current fight.Fight, weapons []weapon, how blow, again bool) (chat.Reply, error) {
	targets := targetsInMenu(current)
	if len(targets) == 1 && len(weapons) == 1 && !again {
		return a.strike(ctx, standing, current, weapons[0], targets[0], how)
	}
	if reply, struck, err := a.showEarlierDelivery(ctx, standing, how); struck {
		return reply, err
	}
	if len(targets) == 0 {
		return chat.Reply{}, refuseNoTarget
	}
	return chat.Reply{Form: blowQuestion(standing, current, weapons, targets, how.board, again)}, nil
}

var refuseNoTarget = chat.Refuse("No monster is left standing.")

// blowQuestion is the form for choosing a weapon and a target.
func blowQuestion(standing *access.Standing, current fight.Fight, weapons []weapon, targets []int, board chat.InteractionID, again bool) *chat.Form {
	form := &chat.Form{Title: "Attack", Action: blowForm.ID(onBlow{current.ID, board, weapons[0].member.ID, weapons[0].entry.ID})}
	if again {
		form.Title = "Attack again in this round?"
	}
	if len(weapons) > 1 {
		form.Fields = append(form.Fields, weaponMenu(standing, weapons))
	}
	if len(current.Standing()) > 1 || len(weapons) == 1 {
		form.Fields = append(form.Fields, targetMenu(current, targets))
	}
	return form
}

// weaponMenu has every character's first attack, and as many others as there is room for.
func weaponMenu(standing *access.Standing, weapons []weapon) chat.Field {
	menu := chat.Field{Name: "weapon", Label: "Who, and with what?", Value: weapons[0].value()}
	isFirst := func(i int) bool { return i == 0 || weapons[i].member.ID != weapons[i-1].member.ID }
	spare := chat.MaxMenu
	for i := range weapons {
		if isFirst(i) {
			spare--
		}
	}
	for i, w := range weapons {
		if !isFirst(i) {
			if spare--; spare < 0 {
				continue
			}
		}
		label := cmp.Or(w.member.Name, standing.User.Name)
		if w.entry.Name != "" {
			label += ": " + w.entry.Name
		}
		menu.Choices = append(menu.Choices, chat.Choice{Label: label, Value: w.value()})
	}
	return menu
}

// targetsInMenu lists the standing monsters. Of too many it keeps the first of each name, then the hurt, then the rest.
func targetsInMenu(current fight.Fight) []int {
	targets := current.Standing()
	rank := func(monster int) int {
		if first, _ := current.Find(current.KindAt(monster).Name); first == monster {
			return 0
		}
		if current.Monsters[monster].Condition() == roll.Hurt {
			return 1
		}
		return 2
	}
	if len(targets) > chat.MaxMenu {
		slices.SortStableFunc(targets, func(one, other int) int { return rank(one) - rank(other) })
		targets = slices.Sorted(slices.Values(targets[:chat.MaxMenu]))
	}
	return targets
}

// targetMenu starts on the first monster that is hurt, since that is the one a party usually wants to finish.
func targetMenu(current fight.Fight, targets []int) chat.Field {
	usual := max(slices.IndexFunc(targets, func(monster int) bool { return current.Monsters[monster].Condition() == roll.Hurt }), 0)
	menu := chat.Field{Name: "target", Label: "At which?", Value: strconv.Itoa(targets[usual])}
	if len(targets) == chat.MaxMenu && len(current.Standing()) > chat.MaxMenu {
		menu.Hint = "For one that isn't listed, use /attack with a target."
	}
	for _, monster := range targets {
		menu.Choices = append(menu.Choices, monsterChoice(current, monster))
	}
	return menu
}

func (a *app) attackFromForm(ctx context.Context, r *chat.Request, on onBlow) (chat.Reply, error) {
	standing := access.From(ctx).Remembering()
	board, err := a.boardAsSeen(ctx, standing)
	if err != nil {
		return chat.Reply{}, err
	}
	current := board.Fight
	if err := current.Is(on.Fight); err != nil {
		return a.unlessMovedOn(ctx, standing, chat.Reply{}, err)
	}
	if chosen := r.Text("weapon"); chosen != "" {
		if _, err := fmt.Sscanf(chosen, "%d:%d", &on.Member, &on.Entry); err != nil {
			return chat.Reply{}, refuseLostWeapon
		}
	}
	chosen, err := a.findWeapon(ctx, standing, board.Party, on)
	if err != nil {
		return chat.Reply{}, err
	}
	if reply, struck, err := a.showEarlierDelivery(ctx, standing, blow{board: on.Board}); struck {
		return reply, err
	}
	targets := append(picked[int](r, "target"), current.Standing()...)
	if len(targets) == 0 || targets[0] < 0 || targets[0] >= len(current.Monsters) {
		return chat.Reply{}, refuseNoTarget
	}
	return a.strike(ctx, standing, current, chosen, targets[0], blow{board: on.Board})
}

var refuseLostWeapon = chat.Forbid("That character or weapon is no longer at hand. Press Attack to choose again.")

func (a *app) findWeapon(ctx context.Context, standing *access.Standing, party sheet.Party, on onBlow) (weapon, error) {
	fighters, err := a.fightersOf(ctx, standing, party)
	if err != nil {
		return weapon{}, err
	}
	member, found := sheet.Party{Members: fighters}.WithID(on.Member)
	if !found {
		return weapon{}, refuseLostWeapon
	}
	entries, err := a.namedRolls(ctx, standing, ask.ActorOf(standing, member))
	if err != nil {
		return weapon{}, err
	}
	for _, entry := range append(slices.DeleteFunc(a.attacksAmong(entries), a.isSecret), plainAttack) {
		if entry.ID == on.Entry {
			return weapon{member, entry}, nil
		}
	}
	return weapon{}, refuseLostWeapon
}

// attackFromPad sends a pad's attack into the fight, if it has no aim of its own and its character is in the party.
// Otherwise it reports false, and the attack is an ordinary roll.
func (a *app) attackFromPad(ctx context.Context, standing *access.Standing, entry sheet.NamedRoll, actor ask.Actor) (reply chat.Reply, inFight bool, err error) {
	typed, err := a.readTypedRoll(entry.Typed)
	ownAim := slices.ContainsFunc([]string{"target", "ac", "visibility", "character"}, func(option string) bool { return typed.values[option].Text != "" })
	if err != nil || typed.command != "attack" || ownAim {
		return chat.Reply{}, false, nil
	}
	current, err := standing.Fight(ctx, a.store)
	if err != nil || !current.Running() || len(current.Standing()) == 0 {
		return chat.Reply{}, err != nil, err
	}
	party, err := standing.Party(ctx, a.store)
	member, inParty := memberFor(standing, party, actor)
	if err != nil || !inParty || member.Down() {
		return chat.Reply{}, err != nil, err
	}
	reply, err = a.attackOrAsk(ctx, standing, current, []weapon{{member, entry}}, blow{}, false)
	return reply, true, err
}
