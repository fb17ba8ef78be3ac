package commands

import (
	"context"
	"errors"

	"wingit/internal/access"
	"wingit/internal/ask"
	"wingit/internal/chat"
	"wingit/internal/fight"
	"wingit/internal/render"
	"wingit/internal/roll"
	"wingit/internal/rolling"
	"wingit/internal/sheet"
	"wingit/internal/store"
)

// blow is how an attack on a monster enters the fight.
type blow struct {
	// alone means that the roll gets a message of its own. Otherwise it is added
	// to board if that is the latest one, and else starts a new one.
	alone bool
	board chat.InteractionID

	member    sheet.MemberID
	onlyFirst bool // It is refused if the member has attacked in this round.

	after fight.Fight // is set by settle, and so stays zero in a second delivery
}

// settle takes the damage off. Players can see that a monster is hurt, so a secret roll leaves it alone.
func (b *blow) settle(tx store.Tx, made *roll.Roll) error {
	attack := made.Spec.Attack
	if !made.Open() {
		return nil
	}
	return tx.StepFight(func(f *fight.Fight) error {
		if f.Is(attack.Foe.Fight) != nil {
			return refuseNoFight
		}
		if b.onlyFirst && f.HasAttacked(b.member) {
			return chat.Refuse("%s has attacked in this round. To attack again, press Attack once more.", made.Character)
		}
		damage := made.Outcome.Damage()
		if errors.Is(f.Strike(attack.Foe.Monster, damage), fight.ErrOut) {
			return ask.RefuseOut(attack.Target.Name)
		}
		if damage > 0 {
			made.Outcome = made.Outcome.WithCondition(f.Monsters[attack.Foe.Monster].Condition())
		}
		f.NoteAttack(b.member)
		switch {
		case b.alone:
			f.Announce()
		case b.board == f.Shown.Board:
			f.List()
		default:
			f.Post(made.ID)
		}
		b.after = *f
		return nil
	})
}

// strike makes the attack of a fight's button, and shows it on the board.
func (a *app) strike(ctx context.Context, standing *access.Standing, current fight.Fight, with weapon, monster int, how blow) (chat.Reply, error) {
	if !current.Stands(monster) {
		return chat.Reply{}, ask.RefuseOut(current.Name(monster))
	}
	order, err := a.orderFromPad(ctx, standing, with.entry, ask.ActorOf(standing, with.member), map[string]chat.Value{
		"character": {Text: with.member.Name}, "target": {Text: current.Name(monster)}, "ac": {}, "visibility": {Text: string(roll.Public)},
	})
	if err != nil {
		return chat.Reply{}, err
	}
	if order.Spec.Attack.Foe == nil { // The fight has ended since it was read.
		return chat.Reply{}, refuseNoFight
	}
	how.member = with.member.ID
	order.Settle = how.settle
	made, err := a.roller.Make(ctx, standing, order)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case !how.after.Running():
		return a.showBlowAgain(ctx, standing, made, how)
	case how.board != 0 && how.after.Shown.Board == how.board:
		return a.updateBoard(ctx, standing.Request, how)
	}
	party, err := standing.Party(ctx, a.store) // A blow leaves it as it was.
	return boardReply(standing, render.Board{Fight: how.after, Party: party, Rolls: []roll.Roll{made}, PostedBy: standing.ID}), err
}

// showEarlierDelivery answers a press that has rolled already, and reports whether it has.
func (a *app) showEarlierDelivery(ctx context.Context, standing *access.Standing, how blow) (reply chat.Reply, struck bool, err error) {
	made, err := a.store.Roll(ctx, standing.ID)
	if err != nil {
		return chat.Reply{}, false, nil
	}
	reply, err = a.showBlowAgain(ctx, standing, made, how)
	return reply, true, err
}

// showBlowAgain answers a second delivery. Discord takes the reply of only one, and it could be this one.
func (a *app) showBlowAgain(ctx context.Context, standing *access.Standing, made roll.Roll, how blow) (chat.Reply, error) {
	// The first delivery may have come before the fight began, and made an ordinary roll, or a secret one.
	if !made.Open() || made.Spec.Attack == nil || made.Spec.Attack.Foe == nil {
		return chat.Reply{}, chat.ErrAnsweredElsewhere
	}
	board, err := a.readBoard(ctx, standing.Request)
	if err != nil {
		return chat.Reply{}, err
	}
	if how.board != 0 && board.Fight.Shown.Board == how.board {
		how.after = board.Fight
		return a.updateBoard(ctx, standing.Request, how)
	}
	board.Rolls = []roll.Roll{made}
	return boardReply(standing, board), nil
}

// updateBoard adds a blow to the pressed message, so that a round takes few messages.
func (a *app) updateBoard(ctx context.Context, r *chat.Request, how blow) (chat.Reply, error) {
	return a.updates.Redraw(ctx, how.board, func(ctx context.Context) (chat.Message, error) {
		board, err := a.readBoard(ctx, r)
		if err != nil {
			return chat.Message{}, err
		}
		// A later board may have been posted already. This one must still show the blow.
		if board.Fight.Shown.Board != how.board {
			board.Fight = how.after
		}
		board.PostedBy = how.board
		err = a.listRolls(ctx, &board)
		return board.Message(chat.PublicUpdate), err
	})
}

// monsterHitPoints is /hp for a monster. It is hidden unless the referee says otherwise, and the channel is told only what it could see.
func (a *app) monsterHitPoints(standing *access.Standing, current fight.Fight, monster int, change roll.HitPoints, asked roll.Visibility) (rolling.Order, error) {
	if err := standing.Require(access.ToChangeMonsters); err != nil {
		return rolling.Order{}, err
	}
	if err := requireNumbers(standing, current); err != nil {
		return rolling.Order{}, err
	}
	if asked == roll.Blind || asked == roll.Public && change.Way == roll.SetTo {
		return rolling.Order{}, chat.Refuse("That would show the channel a monster's hit points. Leave `visibility` out.")
	}
	change.Foe, change.Name = &roll.Foe{Fight: current.ID, Monster: monster}, current.Name(monster)
	var after fight.Fight
	order := rolling.Order{Spec: roll.Spec{HitPoints: &change}, Visibility: roll.Hidden}
	order.Settle = func(tx store.Tx, made *roll.Roll) error {
		return tx.StepFight(func(f *fight.Fight) error {
			if f.Is(current.ID) != nil || monster >= len(f.Monsters) {
				return refuseNoFight
			}
			changeMonster(f, monster, change, made)
			after = *f
			return nil
		})
	}
	order.Finish = func(ctx context.Context, made roll.Roll, reply *chat.Reply) {
		if after.Last.Secret || !after.Running() {
			return
		}
		news := chat.Format("%s is %s.", change.Name, after.Monsters[monster].Condition())
		posted, _ := a.postStep(ctx, standing, news) // If it can't be read, the next step shows it.
		reply.Messages = append(reply.Messages, posted.Messages...)
	}
	return order, nil
}

func changeMonster(f *fight.Fight, monster int, change roll.HitPoints, made *roll.Roll) {
	before := f.Monsters[monster]
	f.SetHitPoints(monster, change.From(before.HP, made.Outcome))
	now := f.Monsters[monster]
	if made.Open() {
		made.Outcome = made.Outcome.WithCondition(now.Condition())
	} else {
		made.Outcome = made.Outcome.WithWound(sheet.Wound{Before: &before.HP, After: now.Health()})
	}
	if made.Open() || now.Condition() != before.Condition() {
		f.Post()
	}
}
