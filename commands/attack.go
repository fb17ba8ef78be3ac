package commands

import (
	"context"
	"errors"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/internal/rolling"
	"wingit/internal/sheet"
	"wingit/internal/store"
)

func (a *app) attackCommand() chat.Command {
	return chat.Command{
		Name:    "attack",
		Summary: "Roll to hit, and for damage if you do",
		Sample: chat.Sample{
			Typed: "/attack damage:1d8 ac:6", Faces: []int{14, 5},
			Reply: "Hit for **5** damage\nRolled 14, needed 13 (40.0%)\nTHAC0 19, AC 6 · 1d8: 5",
		},
		Guide: "THAC0 is the roll that you need to hit AC 0. It comes from your character, or else it is 19. " +
			"A natural 20 always hits, a natural 1 always misses, and a hit does at least 1.\n" +
			"Leave `ac` out, and I say the best AC that you hit. Nothing is added for Strength or Dexterity: use `modifier`, and keep it on your `/pad`.\n" +
			"If `target` is a monster in the fight, or in the party, I use their AC and take the damage off. Against a monster, the first attack on your pad is used unless you give `damage`. A secret roll takes nothing off, since that would give it away.",
		Examples: []string{"/attack damage:1d8 ac:6", "/attack damage:1d6+1 modifier:1", "/attack thac0:18 ac:4 count:3 for:the ghouls"},
		Options:  a.ask.DeclareAttack(rolling.DeclareOptions()...),
		Run:      chat.WithOptions(a.runAttack),
	}
}

type attackOptions struct {
	ask.AttackOptions
	rolling.Options
}

func (a *app) runAttack(ctx context.Context, _ *chat.Request, options attackOptions) (chat.Reply, error) {
	standing := access.From(ctx).Remembering()
	if onlyTarget := (attackOptions{AttackOptions: ask.AttackOptions{Target: options.Target}}); options.Target != "" && options == onlyTarget {
		form, attacker, err := a.chooseWeapon(ctx, standing, options.Target)
		if form != nil || err != nil {
			return chat.Reply{Form: form}, err
		}
		options.Character = attacker
	}
	order, err := rolling.Complete(ctx, standing, options, a.attack)
	if err != nil {
		return chat.Reply{}, err
	}
	return a.roller.Roll(ctx, standing, order)
}

func (a *app) attack(ctx context.Context, standing *access.Standing, options attackOptions) (rolling.Order, error) {
	asked, err := a.ask.Attack(ctx, standing, options.AttackOptions)
	if err != nil {
		return rolling.Order{}, err
	}
	if asked.Spec.Foe != nil {
		return a.attackMonster(ctx, standing, options.AttackOptions, asked)
	}
	order := orderOfAttack(asked)
	if asked.Spec.Target.Player != 0 {
		order.Settle = woundCharacter
	}
	return order, nil
}

func orderOfAttack(asked ask.Attack) rolling.Order {
	return rolling.Order{Spec: roll.Spec{Attack: &asked.Spec}, Label: asked.Label, Character: asked.Actor.Name, Owner: asked.Actor.Owner}
}

// woundCharacter takes an attack's damage off the character whom it was aimed at.
// Anyone can read the party's hit points, so a secret roll leaves them alone.
func woundCharacter(tx store.Tx, made *roll.Roll) error {
	target, damage := made.Spec.Attack.Target, made.Outcome.Damage()
	if damage == 0 || !made.Open() {
		return tx.NoteTarget(target)
	}
	wound, err := tx.ChangeHitPoints(target, func(character *sheet.Character) error { return character.AddHitPoints(-damage) })
	if errors.Is(err, sheet.ErrNoHitPoints) || errors.Is(err, store.ErrNotFound) { // The roll stands, since no refusal may depend on the dice.
		return tx.NoteTarget(target)
	}
	made.Outcome = made.Outcome.WithWound(wound)
	return err
}
