package commands

import (
	"context"
	"errors"
	"strconv"

	"wingit/internal/chat"
	"wingit/internal/store"
	"wingit/rules"
)

const (
	maxScore = 30
	maxLevel = 99
)

func levelOption() chat.Option {
	return chat.Option{Name: "level", Summary: "The character's level", Kind: chat.IntOption, Max: maxLevel}
}

// termOptions are the referee's side of a roll.
func termOptions() []chat.Option {
	return []chat.Option{
		{Name: "modifier", Summary: "A plus helps the character, a minus hinders", Kind: chat.IntOption, Min: -30, Max: 30},
		{Name: "min-level", Summary: "The level the task needs: -1 for every 3 levels short", Kind: chat.IntOption, Max: maxLevel},
		{Name: "level-step", Summary: "Levels for each +1, this once (referees)", Kind: chat.IntOption, Choices: levelSteps()},
	}
}

func levelSteps() []string { return []string{"3", "4", "5"} }

func (a *app) characterOptions() []chat.Option {
	return []chat.Option{
		{Name: "character", Summary: "A character other than the one in use", Max: maxName, Suggest: a.suggestCharacters},
		{Name: "player", Summary: "Use this player's character (referees)", Kind: chat.UserOption},
	}
}

// baseTerms reads termOptions over the channel's settings.
func (s *seat) baseTerms() rules.Terms {
	terms := rules.Terms{Progression: rules.Progression(s.setting(progressionSetting))}
	terms.Modifier, _ = s.Int("modifier")
	terms.MinLevel, _ = s.Int("min-level")
	if terms.Step, _ = s.Int("level-step"); terms.Step == 0 {
		terms.Step, _ = strconv.Atoi(s.setting(levelStepSetting))
	}
	return terms
}

// terms adds the level: as typed, or else the character's.
func (s *seat) terms(who actor) (rules.Terms, error) {
	terms := s.baseTerms()
	level, known := s.Int("level")
	if !known && who.Level != nil {
		level, known = *who.Level, true
	}
	if !known && terms.MinLevel > 0 {
		return terms, chat.Refuse("With a minimum level I need the character's level too. Add it like `level:4`.")
	}
	terms.Level = level
	return terms, nil
}

func (s *seat) mayChooseStep() error {
	if s.Text("level-step") == "" {
		return nil
	}
	return s.mustBeReferee("change `level-step` for one roll")
}

// describeTerms lists every term that is in play, such as "+2 for level 7 (+1 per 3 levels)".
func describeTerms(terms rules.Terms) chat.Markdown {
	var bonus, penalty, modifier chat.Markdown
	if terms.Level > 0 {
		bonus = chat.Format("+%d for level %d (%s)", terms.Bonus(), terms.Level, describeStep(terms))
	}
	if terms.Penalty() > 0 {
		penalty = chat.Format("-%d for minimum level %d", terms.Penalty(), terms.MinLevel)
	}
	if terms.Modifier != 0 {
		modifier = chat.Format("%+d modifier", terms.Modifier)
	}
	return chat.Join(", ", bonus, penalty, modifier)
}

func describeStep(terms rules.Terms) chat.Markdown {
	if terms.Progression == rules.Matrix {
		return chat.Format("+1 per %d levels after the first", terms.Step)
	}
	return chat.Format("+1 per %d levels", terms.Step)
}

// actor is the character that a roll is for. With no Name, there is none.
type actor struct {
	store.Character
	owner chat.UserID // its player, if not the roller
}

func (who actor) sign(roll *store.Roll) { roll.Character, roll.Owner = who.Name, who.owner }

// characterOwner is the user, or the player whom a referee names.
func (s *seat) characterOwner() (chat.UserID, error) {
	player := s.Values["player"].Who.User
	if player == 0 || player == s.User.ID {
		return s.User.ID, nil
	}
	return player, s.mustBeReferee("use another player's character")
}

// actor finds the character named by characterOptions, or else, if wanted, the one in use.
func (a *app) actor(ctx context.Context, s *seat, wanted bool) (who actor, err error) {
	owner, err := s.characterOwner()
	if err != nil {
		return who, err
	}
	if owner != s.User.ID {
		who.owner = owner
	}
	_, playerNamed := s.Values["player"]
	if name := s.Text("character"); name != "" {
		who.Character, err = a.store.Character(ctx, s.Place.Server, owner, name)
		return who, characterError(err, name)
	}
	if !wanted && !playerNamed {
		return who, nil
	}
	who.Character, err = a.store.CharacterInUse(ctx, s.Place, owner)
	switch {
	case !errors.Is(err, store.ErrNotFound):
		return who, err
	case playerNamed:
		return who, chat.Refuse("%s has no character in use. Leave `player` out and type the numbers.", chat.Who{User: owner}.Mention())
	default:
		return who, nil
	}
}
