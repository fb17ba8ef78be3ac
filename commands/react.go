package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
	"wingit/rules/dice"
)

const againAction chat.ActionName = "again" // roll

func (a *app) reactCommand() chat.Command {
	return chat.Command{
		Name:    "react",
		Summary: "Roll on a reaction table, with a bonus for level",
		Guide: "High is good. The tables are `reaction` and `task` (3d6; their bands are ours), `hiring` and `monster` (2d6, with no level terms), and the server's own. " +
			"A player's roll uses their character's level; a referee's uses a character only when one is named. " +
			"Where the band allows it, the roller or a referee can press Try again, once.",
		Examples: []string{"/react level:4", "/react table:hiring modifier:1 for:hire a torchbearer", "/react table:task level:4 min-level:8"},
		Options:  a.reactOptions(forOption(), visibilityOption()),
		Run:      a.rolling(a.react),
		Actions:  map[chat.ActionName]chat.Handler{againAction: a.seated(a.tryAgain)},
	}
}

func (a *app) reactOptions(more ...chat.Option) []chat.Option {
	return slices.Concat([]chat.Option{levelOption()}, termOptions(), []chat.Option{a.tableOption("table")}, more, a.characterOptions())
}

// reaction is a table and what is added to its dice.
type reaction struct {
	table rules.Table
	terms rules.Terms
	aside chat.Markdown
}

func (a *app) react(ctx context.Context, s *seat, roll *store.Roll) error {
	if err := s.mayChooseStep(); err != nil {
		return err
	}
	reaction, who, err := a.readReaction(ctx, s)
	if err != nil {
		return err
	}
	who.sign(roll)
	roll.Result = reaction.result(a.dice)
	return nil
}

func (a *app) readReaction(ctx context.Context, s *seat) (r reaction, who actor, err error) {
	if r.table, err = a.findTable(ctx, s.Place, cmp.Or(s.Text("table"), s.setting(store.TableSetting))); err != nil {
		return r, who, err
	}
	if who, err = a.actor(ctx, s, !s.referee); err != nil {
		return r, who, err
	}
	if r.table.UsesLevel() {
		r.terms, err = s.terms(who)
		return r, who, err
	}
	if s.Text("level")+s.Text("min-level")+s.Text("level-step") != "" {
		r.aside = chat.Format("Level was not used: a %s table takes the modifier only.", r.table.Dice())
	}
	r.terms = s.baseTerms()
	r.terms.MinLevel = 0
	return r, who, nil
}

func (r reaction) subject() string {
	name := []rune(r.table.Name)
	subject := string(unicode.ToTitle(name[0])) + string(name[1:])
	if strings.HasSuffix(strings.ToLower(subject), "table") {
		return subject
	}
	return subject + " table"
}

func (r reaction) result(source dice.Source) store.Result {
	thrown, total := r.table.Roll(source, r.terms)
	band := r.table.Band(total)
	label := r.table.Bands[band].Label
	tone := chat.Mixed
	if middle := len(r.table.Bands) - 1; 2*band < middle {
		tone = chat.Bad
	} else if 2*band > middle {
		tone = chat.Good
	}
	return store.Result{
		Subject: r.subject(), Tone: tone,
		Text: chat.Lines(
			chat.Format("%s: total **%d**, in the band %s (%s)", label, total, bandRange(r.table, band), r.table.Chances(r.terms)[band]),
			chat.Join(dot, numberList(thrown.Faces, " + "), describeTerms(r.terms)), r.aside),
		Totals:  []store.Total{{Dice: r.table.Dice(), Thrown: []dice.Thrown{thrown}, Total: int64(total), Outcome: label}},
		Attempt: &store.Attempt{Number: 1, Table: r.table.Name, Terms: r.terms, MayRetry: r.table.MayRetry(total)},
	}
}

func (a *app) tryAgain(ctx context.Context, s *seat) (chat.Reply, error) {
	before, err := a.visibleRoll(ctx, s)
	if err != nil {
		return chat.Reply{}, err
	}
	attempt := before.Result.Attempt
	switch {
	case !s.referee && before.Visibility != store.Public: // "used already" would tell of a hidden retry
		return chat.Reply{}, chat.Refuse("A roll made in secret can be tried again by a referee only.")
	case !s.referee && s.User.ID != before.User && (s.User.ID != before.Owner || before.Character == ""):
		return chat.Reply{}, chat.Refuse("Only the roller or a referee can try that again. `/react` makes a roll of your own.")
	case attempt == nil || !attempt.MayRetry:
		return chat.Reply{}, chat.Refuse("That result can't be tried again.")
	}
	table, err := a.findTable(ctx, s.Place, attempt.Table)
	if err != nil {
		return chat.Reply{}, err
	}
	terms := attempt.Terms
	if !table.UsesLevel() {
		terms.Level, terms.MinLevel = 0, 0
	}
	roll := s.newRoll(before.Command, store.Public)
	roll.Parent, roll.Label, roll.Character, roll.Owner = before.ID, before.Label, before.Character, before.Owner
	roll.Result = reaction{table: table, terms: terms}.result(a.dice)
	roll.Result.Attempt.Number, roll.Result.Attempt.Secrets = attempt.Number+1, attempt.Secrets
	if everyone(before) {
		roll.User, roll.UserName = before.User, before.UserName
	} else {
		// A retry tells what the roll before it was. It passes for the referee's own fresh roll.
		roll.Visibility, roll.Result.Attempt.Secrets = store.Hidden, append(attempt.Secrets, before.ID)
		if owner := cmp.Or(before.Owner, before.User); owner != s.User.ID {
			roll.Owner = owner
		}
	}
	if roll, err = a.store.SaveRoll(ctx, roll); errors.Is(err, store.ErrTaken) {
		return chat.Reply{}, chat.Refuse("That button is good once, and has been used. `/react` makes a new roll.")
	} else if err != nil {
		return chat.Reply{}, notStored(err)
	}
	return a.announce(ctx, s, roll), nil
}

// attemptNumber is "attempt 2", or nothing for a first attempt. It counts from
// the last attempt that the viewer can't see, so that neither a number nor the
// lack of one tells of that attempt.
func (a *app) attemptNumber(ctx context.Context, roll store.Roll, sees viewer) chat.Markdown {
	attempt := roll.Result.Attempt
	if attempt == nil {
		return ""
	}
	number := attempt.Number
	for _, id := range slices.Backward(attempt.Secrets) {
		earlier, err := a.store.Roll(ctx, id)
		if err != nil {
			return ""
		}
		if !sees(earlier) {
			number -= earlier.Result.Attempt.Number
			break
		}
	}
	if number == 1 {
		return ""
	}
	return chat.Format("attempt %d", number)
}
