package ask

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"wingit/internal/chat"
	"wingit/internal/ident/names"
	"wingit/internal/play/access"
	"wingit/rules"
	"wingit/rules/sheet"
)

// abilityForm takes "13", "str 13", "13 dex" and "Dexterity".
var abilityForm = regexp.MustCompile(`^(?:([a-z]*)[\s:=.]*(\d*)|(\d+)[\s:=]*([a-z]+))$`)

// inBrackets finds the second half of "Strength (13)" or "13 (str)".
var inBrackets = regexp.MustCompile(`\(\s*(\w+)\s*\)\s*$`)

// TypedAbility is all that the option `ability` can say. What it does not say is zero.
type TypedAbility struct {
	Ability  rules.Ability
	Score    int
	Level    *int
	Modifier int
}

// ReadAbility reads a text such as "str 13 level 7 +2", together with the options for the level and the modifier.
func ReadAbility(text string, level *int, modifier int) (typed TypedAbility, err error) {
	rest, _ := splitLabel(text)
	if rest, typed.Level, err = cutLevel(rest, level); err != nil {
		return TypedAbility{}, err
	}
	if rest, typed.Modifier, err = cutModifier(rest, modifier); err != nil {
		return TypedAbility{}, err
	}
	typed.Ability, typed.Score, err = Ability(rest)
	if errors.Is(err, errNoAbility) {
		err = chat.Refuse("I can't read “%s” as an ability. Give a score, an ability or both: `13`, `dex` or `dex 13`.", text)
	}
	return typed, err
}

// String is a spelling that ReadAbility reads back.
func (t TypedAbility) String() string {
	text := t.Ability.Name()
	if t.Score > 0 {
		text += fmt.Sprintf(" %d", t.Score)
	}
	if t.Level != nil {
		text += fmt.Sprintf(" level %d", *t.Level)
	}
	if t.Modifier != 0 {
		text += fmt.Sprintf(" %+d", t.Modifier)
	}
	return strings.TrimSpace(text)
}

var errNoAbility = errors.New("neither an ability nor a score")

// Ability reads an ability, a score, or both, and nothing more. Whichever is missing is zero.
func Ability(text string) (ability rules.Ability, score int, err error) {
	plain := inBrackets.ReplaceAllString(text, " $1")
	match := abilityForm.FindStringSubmatch(strings.ToLower(names.SingleSpaced(plain)))
	if match == nil || strings.Join(match[1:], "") == "" {
		return "", 0, errNoAbility
	}
	name, digits := match[1]+match[4], match[2]+match[3]
	if name != "" {
		ability = abilityStartingWith(name)
		if ability == "" {
			return "", 0, chat.Refuse("“%s” isn't an ability. They are str, int, wis, con, dex and cha; a score alone works too.", name)
		}
	}
	if digits != "" {
		score, err = strconv.Atoi(digits)
		if err != nil || score < 1 || score > sheet.MaxScore {
			return "", 0, chat.Refuse("A score runs from 1 to %d.", sheet.MaxScore)
		}
	}
	return ability, score, nil
}

func abilityStartingWith(start string) rules.Ability {
	for _, ability := range rules.Abilities() {
		if len(start) >= 3 && strings.HasPrefix(strings.ToLower(ability.Name()), start) {
			return ability
		}
	}
	return ""
}

// suggestScores offers what was typed if it holds a number, and otherwise the character's scores.
func (a Asker) suggestScores(ctx context.Context, caller *access.Caller, typed string) ([]chat.Choice, error) {
	_, character := splitLabel(typed)
	if read, err := ReadAbility(typed, nil, 0); err == nil && character == "" && read != (TypedAbility{Ability: read.Ability}) {
		text := read.String()
		return []chat.Choice{{Label: text, Value: text}}, nil
	}
	actor, err := a.Actor(ctx, caller, chat.Decode[CharacterOptions](caller))
	if err != nil {
		return nil, err
	}
	return abilityChoices(typed, actor.Character), nil
}

// SuggestAbilities offers the abilities, without scores.
func SuggestAbilities(_ context.Context, _ chat.Caller, typed string) ([]chat.Choice, error) {
	return abilityChoices(typed, sheet.Character{}), nil
}

// suggestedLabel matches the labels that abilityChoices makes. Discord sends a
// label in place of its value once the command has been edited.
var suggestedLabel = regexp.MustCompile(`^([A-Za-z]+) \((.+) has \d+\)([^()]*)$`)

// splitLabel gives the ability that a suggestion's label names, with whatever was typed after
// it, and its character; and any other text as it is. It drops the label's score, which may be
// out of date or belong to another character.
func splitLabel(text string) (ability, character string) {
	label := suggestedLabel.FindStringSubmatch(text)
	if label == nil {
		return text, ""
	}
	return label[1] + label[3], label[2]
}

func abilityChoices(typed string, character sheet.Character) (choices []chat.Choice) {
	typed, _ = splitLabel(typed)
	for _, ability := range rules.Abilities() {
		label := ability.Name()
		if !strings.HasPrefix(strings.ToLower(label), typed) {
			continue
		}
		if score := character.Scores[ability]; score > 0 {
			label += fmt.Sprintf(" (%s has %d)", character.Name, score)
		}
		choices = append(choices, chat.Choice{Label: label, Value: string(ability)})
	}
	return choices
}
