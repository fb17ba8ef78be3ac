package commands

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"wingit/internal/chat"
	"wingit/rules"
)

var (
	// abilityForm takes "13", "str 13", "13 dex" and "Dexterity".
	abilityForm = regexp.MustCompile(`^(?:([a-z]*)[\s:=.]*(\d*)|(\d+)[\s:=]*([a-z]+))$`)

	// abilityLabel is a suggestion's label, which Discord sends in place of its value once it is edited.
	abilityLabel = regexp.MustCompile(`^(\w+) \((.+) has (\d+)\)$`)
)

// parseAbility gives an ability, a score, or both.
func parseAbility(text string) (ability rules.Ability, score int, err error) {
	match := abilityForm.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	if match == nil || strings.Join(match[1:], "") == "" {
		return "", 0, chat.Refuse("I can't read “%s” as an ability. Give a score, an ability or both: `13`, `dex` or `dex 13`.", text)
	}
	if name := match[1] + match[4]; name != "" {
		for _, known := range rules.Abilities() {
			if len(name) >= 3 && strings.HasPrefix(strings.ToLower(known.Name()), name) {
				ability = known
			}
		}
		if ability == "" {
			return "", 0, chat.Refuse("“%s” isn't an ability. They are str, int, wis, con, dex and cha; a score alone works too.", name)
		}
	}
	if digits := match[2] + match[3]; digits != "" {
		if score, _ = strconv.Atoi(digits); score < 1 || score > maxScore {
			return "", 0, chat.Refuse("A score runs from 1 to %d.", maxScore)
		}
	}
	return ability, score, nil
}

// suggestAbilities offers what was typed if it holds a score, and otherwise the character's scores.
func (a *app) suggestAbilities(ctx context.Context, r *chat.Request, typed string) ([]chat.Choice, error) {
	if ability, score, _ := parseAbility(typed); score > 0 {
		text := strings.TrimSpace(fmt.Sprint(ability.Name(), " ", score))
		return []chat.Choice{{Label: text, Value: text}}, nil
	}
	s, err := a.seat(ctx, r)
	if err != nil {
		return nil, err
	}
	who, err := a.actor(ctx, s, true)
	if err != nil {
		return nil, err
	}
	return abilityChoices(typed, who), nil
}

func abilityChoices(typed string, who actor) (choices []chat.Choice) {
	for _, ability := range rules.Abilities() {
		label := ability.Name()
		if !strings.HasPrefix(strings.ToLower(label), typed) {
			continue
		}
		if score := who.Scores[ability]; score > 0 {
			label += fmt.Sprintf(" (%s has %d)", who.Name, score)
		}
		choices = append(choices, chat.Choice{Label: label, Value: string(ability)})
	}
	return choices
}
