package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"wingit/internal/access"
	"wingit/internal/chat"
	"wingit/internal/fight"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/rolling"
	"wingit/internal/sheet"
	"wingit/internal/store"
)

// volleyForm asks the referee whom the monsters attack.
const volleyForm chat.Action[fight.Moment] = "fight-targets"

// A form has room for five menus. With more kinds than that, one menu serves them all.
const (
	maxTargetMenus = 5
	allKindsField  = "all"
)

func kindField(kind int) string { return fmt.Sprint("kind-", kind) }

func (a *app) rollInitiative(ctx context.Context, standing *access.Standing, from fight.Moment) (chat.Reply, error) {
	made, err := a.roller.Make(ctx, standing, rolling.Order{
		Spec: roll.Spec{Initiative: &roll.Initiative{Round: from.Round + 1}}, Command: "fight", Visibility: roll.Public,
		Settle: func(tx store.Tx, made *roll.Roll) error {
			return tx.StepFight(func(f *fight.Fight) error {
				f.Post(made.ID)
				return f.NextRound(from)
			})
		},
	})
	if err != nil {
		return chat.Reply{}, err
	}
	return a.postStep(ctx, standing, "", made)
}

// pressMonstersAttack asks for targets only if there is a choice. Whatever is wrong is left to the transaction to find.
func (a *app) pressMonstersAttack(ctx context.Context, standing *access.Standing, on fight.Moment) (chat.Reply, error) {
	board, err := a.readBoard(ctx, standing.Request)
	if err != nil {
		return chat.Reply{}, err
	}
	var targets []chat.Choice
	for _, member := range board.Party.Members {
		if !member.Down() {
			targets = append(targets, memberChoice(member))
		}
	}
	current, kinds := board.Fight, board.Fight.AttackingKinds()
	if len(targets) < 2 || len(kinds) == 0 || current.MonstersAct(on) != nil {
		return a.monstersAttack(ctx, standing, on)
	}
	menu := chat.Field{Name: allKindsField, Label: "Whom do they attack?", Hint: "Pick nobody, and each attacks at random.", Choices: targets, Several: true, Optional: true}
	form := chat.Form{Title: "Monsters attack", Action: volleyForm.ID(on), Fields: []chat.Field{menu}}
	if len(kinds) > 1 && len(kinds) <= maxTargetMenus {
		form.Fields = nil
		for _, kind := range kinds {
			menu.Name, menu.Label = kindField(kind), current.Kinds[kind].Name+" attacks"
			form.Fields = append(form.Fields, menu)
		}
	}
	if current.OpenTo(standing.Viewer) && current.MoraleDue() != fight.NoLosses {
		form.Title += " (morale is due)"
	}
	return chat.Reply{Form: &form}, nil
}

func memberChoice(member sheet.Member) chat.Choice {
	return chat.Choice{Label: member.Name, Value: strconv.FormatInt(int64(member.ID), 10)}
}

// picked reads the numbers that were chosen in a menu.
func picked[Number ~int | ~int64](r *chat.Request, field string) (numbers []Number) {
	for value := range strings.FieldsSeq(r.Text(field)) {
		if number, err := strconv.ParseInt(value, 10, 64); err == nil {
			numbers = append(numbers, Number(number))
		}
	}
	return numbers
}

// monstersAttack can make its spec only in the transaction, where it is known who still stands.
func (a *app) monstersAttack(ctx context.Context, standing *access.Standing, on fight.Moment) (chat.Reply, error) {
	targets := func(kind int) []sheet.MemberID {
		return append(picked[sheet.MemberID](standing.Request, allKindsField), picked[sheet.MemberID](standing.Request, kindField(kind))...)
	}
	made, err := a.roller.Make(ctx, standing, rolling.Order{
		Spec: roll.Spec{Volley: &roll.Volley{}}, Command: "fight", Visibility: roll.Public,
		Settle: func(tx store.Tx, made *roll.Roll) error {
			party, err := tx.Party()
			if err != nil {
				return err
			}
			return tx.StepFight(func(f *fight.Fight) error {
				if err := f.MonstersAct(on); err != nil {
					return err
				}
				f.Post(made.ID)
				return a.loose(tx, f.Volley(party, standing.Settings.Combat(), targets), made)
			})
		},
	})
	if err != nil {
		return chat.Reply{}, err
	}
	rolling.ChargeFor(ctx, made.Outcome)
	board, err := a.readBoard(ctx, standing.Request)
	if err != nil {
		return chat.Reply{}, err
	}
	board.News, board.Rolls = assumedAC(board.Party, made, standing), []roll.Roll{made}
	return boardReply(standing, board), nil
}

// loose throws a volley's dice, and takes its damage off the party.
func (a *app) loose(tx store.Tx, volley roll.Volley, made *roll.Roll) (err error) {
	made.Spec = roll.Spec{Volley: &volley}
	made.Outcome, err = roll.Resolve(made.Spec, a.roller.Dice, nil)
	switch {
	case err != nil:
		return err
	case len(volley.Attackers) == 0:
		return chat.Refuse("No monster that still stands has an attack.")
	case len(made.Outcome) == 0:
		return chat.Refuse("Nobody in the party is standing, so there is nobody to attack. Players come in with `/party join`.")
	}
	for i, defender := range volley.Defenders {
		damage := made.Outcome.BlowsOn(i).Damage()
		if damage == 0 || defender.HP == nil {
			err = tx.NoteTarget(defender.Ref)
		} else {
			_, err = tx.ChangeHitPoints(defender.Ref, func(character *sheet.Character) error { return character.AddHitPoints(-damage) })
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) { // Their player may have been forgotten this very moment.
			return err
		}
	}
	return nil
}

// assumedAC names those who were attacked and have no AC on their sheets.
func assumedAC(party sheet.Party, volley roll.Roll, standing *access.Standing) chat.Markdown {
	if volley.Spec.Volley == nil {
		return ""
	}
	defenders := volley.Spec.Volley.Defenders
	party.Members = slices.DeleteFunc(slices.Clone(party.Members), func(member sheet.Member) bool {
		i := slices.IndexFunc(defenders, func(d roll.Defender) bool { return d.Ref == member.Ref() })
		return member.AC != nil || len(volley.Outcome.BlowsOn(i)) == 0
	})
	return render.AssumedAC(party.Names(), standing.Settings.Combat())
}
