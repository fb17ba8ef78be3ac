package commands

import (
	"cmp"
	"context"
	"slices"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
	"wingit/rules/dice"
)

func (a *app) checkCommand() chat.Command {
	return chat.Command{
		Name:    "check",
		Summary: "Roll 3d6 against an ability, with a bonus for level",
		Guide: "The target is the score, plus the level bonus and modifier, less any penalty for minimum level. The target or less succeeds. " +
			"An ability with no score takes score and level from your character; what you type wins.",
		Examples: []string{"/check ability:13 level:7", "/check ability:str 13 level:7 for:force the portcullis", "/check ability:dex modifier:-2 visibility:blind"},
		Options:  a.checkOptions(forOption(), visibilityOption()),
		Run:      a.rolling(a.check),
	}
}

func (a *app) checkOptions(more ...chat.Option) []chat.Option {
	ability := chat.Option{Name: "ability", Summary: "A score, an ability or both: 13, dex, str 13", Required: true, Max: 100, Suggest: a.suggestAbilities}
	return slices.Concat([]chat.Option{ability, levelOption()}, termOptions(), []chat.Option{checkDiceOption()}, more, a.characterOptions())
}

func checkDiceOption() chat.Option {
	option := chat.Option{Name: "dice", Summary: "What to roll: more dice make it harder; d18+1 is three dice as a d20"}
	for _, kind := range rules.AllCheckDice() {
		option.Choices = append(option.Choices, string(kind))
	}
	return option
}

func (s *seat) checkDice() rules.CheckDice {
	return rules.CheckDice(cmp.Or(s.Text("dice"), s.setting(checkDiceSetting)))
}

// abilityCheck is a check, and the ability that its score is, if known.
type abilityCheck struct {
	rules.Check
	ability rules.Ability
}

func (a *app) check(ctx context.Context, s *seat, roll *store.Roll) error {
	if err := s.mayChooseStep(); err != nil {
		return err
	}
	check, who, err := a.readCheck(ctx, s)
	if err != nil {
		return err
	}
	who.sign(roll)
	roll.Result = check.result(a.dice)
	return nil
}

func (a *app) readCheck(ctx context.Context, s *seat) (check abilityCheck, who actor, err error) {
	if label := abilityLabel.FindStringSubmatch(s.Text("ability")); label != nil {
		s.Values["ability"], s.Values["character"] = chat.Value{Text: label[1] + label[3]}, chat.Value{Text: cmp.Or(s.Text("character"), label[2])}
	}
	if check.ability, check.Score, err = parseAbility(s.Text("ability")); err != nil {
		return check, who, err
	}
	if who, err = a.actor(ctx, s, check.Score == 0); err != nil {
		return check, who, err
	}
	switch check.Score = cmp.Or(check.Score, who.Scores[check.ability]); {
	case check.Score == 0 && who.Name == "":
		return check, who, chat.Refuse("I need the score, like `ability:%s 13`. Or save it once with `/character set`.", check.ability)
	case check.Score == 0:
		return check, who, chat.Refuse("%s has no %s score. Type it, like `ability:%s 13`, or add it with `/character set`.", who.Name, check.ability.Name(), check.ability)
	}
	check.Dice = s.checkDice()
	check.Terms, err = s.terms(who)
	return check, who, err
}

func (c abilityCheck) subject() string { return cmp.Or(c.ability.Name(), "Ability") + " check" }

func (c abilityCheck) describeTarget() chat.Markdown {
	return chat.Join(", ", chat.Format("%s %d", cmp.Or(c.ability.Name(), "Score"), c.Score), describeTerms(c.Terms))
}

func (c abilityCheck) result(source dice.Source) store.Result {
	thrown, total, success := c.Roll(source)
	outcome, tone := verdict(success)
	faces, aside := numberList(thrown.Faces, " + "), chat.Markdown("")
	switch c.Dice {
	case rules.D18Plus1:
		faces, aside = numberList(thrown.Faces, "-")+" as a d18+1", threeDiceAside(thrown)
	case rules.D20:
		faces += " on a d20"
	}
	return store.Result{
		Subject: c.subject(), Tone: tone,
		Text: chat.Lines(
			chat.Format("%s: rolled **%d**, needed %d or less (%s)", outcome, total, c.Target(), chanceText(c.Chance())),
			faces+dot+c.describeTarget(), aside),
		Totals: []store.Total{{Dice: string(c.Dice), Thrown: []dice.Thrown{thrown}, Total: int64(total), Target: new(int64(c.Target())), Outcome: outcome}},
	}
}
