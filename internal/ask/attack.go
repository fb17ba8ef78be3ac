package ask

import (
	"cmp"
	"context"
	"slices"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/roll"
	"wingit/internal/sheet"
	"wingit/rules"
)

// MaxBlows is the most attacks in one roll.
const MaxBlows = 20

// AttackOptions describe an attack. AC and THAC0 are as the table writes them.
type AttackOptions struct {
	Damage   string `option:"damage"`
	AC       *int   `option:"ac"`
	Modifier int    `option:"modifier"`
	Count    int    `option:"count"`
	THAC0    *int   `option:"thac0"`
	Target   string `option:"target"`
	CharacterOptions
}

// DeclareAttack declares AttackOptions, with more options before those that choose a character.
func (a Asker) DeclareAttack(more ...chat.Option) []chat.Option {
	return slices.Concat([]chat.Option{
		{Name: "damage", Summary: "Rolled only on a hit; 1d6 if left out", Max: 100},
		DeclareAC("The target's armour class"),
		DeclareModifier(),
		{Name: "count", Summary: "How many attacks", Kind: chat.IntOption, Min: 1, Max: MaxBlows},
		DeclareTHAC0(),
		a.DeclareTarget("Who is attacked. A hit takes their hit points off"),
	}, more, a.DeclareCharacter())
}

// The range of a typed AC or THAC0 is wide enough for either way of writing it.
const lowestCombatNumber, highestCombatNumber = -20, 40

// DeclareAC declares the option for an armour class.
func DeclareAC(summary string) chat.Option {
	return chat.Option{Name: "ac", Summary: summary, Kind: chat.IntOption, Min: lowestCombatNumber, Max: highestCombatNumber}
}

// DeclareTHAC0 declares the option for a THAC0.
func DeclareTHAC0() chat.Option {
	return chat.Option{
		Name: "thac0", Summary: "The roll needed to hit AC 0. With ascending AC, the attack bonus",
		Kind: chat.IntOption, Min: lowestCombatNumber, Max: highestCombatNumber,
	}
}

// Converted is Combat.Convert for a number that may be absent.
func Converted(number *int, combat rules.Combat) *int {
	if number == nil {
		return nil
	}
	return new(combat.Convert(*number))
}

// Attack is an attack that is ready to roll, with what was looked up for it.
type Attack struct {
	Spec  roll.Attack
	Actor Actor
	Label string // the words that came with the damage
}

// Attack works out an attack. A typed THAC0 is taken to be nobody's, unless a character or player is named too.
func (a Asker) Attack(ctx context.Context, standing *access.Standing, options AttackOptions) (asked Attack, err error) {
	combat := standing.Settings.Combat()
	spec := roll.Attack{
		Attack: rules.Attack{Combat: combat, Modifier: options.Modifier}, Count: cmp.Or(options.Count, 1),
		AC: Converted(options.AC, combat), TypedAC: options.AC != nil, TypedTHAC0: options.THAC0 != nil,
	}
	spec.Damage, asked.Label, err = Amount(cmp.Or(options.Damage, "1d6"))
	if err != nil {
		return Attack{}, err
	}
	if !spec.TypedTHAC0 || options.NamesAnyone() {
		asked.Actor, err = a.Actor(ctx, standing, options.CharacterOptions)
		if err != nil {
			return Attack{}, err
		}
	}
	spec.THAC0, _ = asked.Actor.THAC0()
	if spec.TypedTHAC0 {
		spec.THAC0 = combat.Convert(*options.THAC0)
	}
	if options.Target != "" {
		err = a.aim(ctx, standing, &spec, options.Target)
	}
	asked.Spec = spec
	return asked, err
}

// aim points an attack at a member of the party. Any other target is only a name.
func (a Asker) aim(ctx context.Context, standing *access.Standing, spec *roll.Attack, target string) error {
	party, err := a.Store.Party(ctx, standing.Place)
	if err != nil {
		return err
	}
	member, found := party.Named(target)
	if !found {
		spec.Target = sheet.Ref{Name: target}
		return nil
	}
	if err := MayWound(standing, member.Player); err != nil {
		return err
	}
	spec.Target, spec.AC = member.Ref(), cmp.Or(spec.AC, member.AC)
	if spec.AC == nil {
		return Missing("%s has no AC. Type it, like `ac:7`, or add it with `/character set`.", member.Name)
	}
	return nil
}

// SameAttack gives the options that ask for an attack like an earlier one, by whoever is asking now.
func SameAttack(earlier roll.Attack, combat rules.Combat) AttackOptions {
	options := AttackOptions{Damage: string(earlier.Damage), Modifier: earlier.Modifier, Count: earlier.Count, Target: earlier.Target.Name}
	if earlier.TypedAC {
		options.AC = Converted(earlier.AC, combat)
	}
	if earlier.TypedTHAC0 {
		options.THAC0 = Converted(&earlier.THAC0, combat)
	}
	return options
}
