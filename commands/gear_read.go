package commands

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"wingit/internal/chat"
	"wingit/internal/ident/names"
	"wingit/internal/play/ask"
	"wingit/rules/roll"
	"wingit/rules/sheet"
)

// maxGearChanges is how many things one command can name.
const maxGearChanges = 20

const countPattern = `((?:[-+=] *)?(?:\d*d\d+(?: *[-+*x×] *\d+)?|\d+))`

var (
	countThenName = regexp.MustCompile(`(?i)^` + countPattern + `(?: ?[x×])? +(?:days?'? (?:of )?)?(\pL.*)$`)
	nameThenCount = regexp.MustCompile(`(?i)^(.+?)(?::? +(?:[x×] ?|\()?|\b([-+=]))` + countPattern + `(?: days?)?\)?$`)
	dropThenName  = regexp.MustCompile(`(?i)^(?:drop|remove) +(.+)$`)

	// weeks is how price lists sell rations, which are counted in days.
	weeks = regexp.MustCompile(`(?i)\b(\d{1,4}|a|one|two) weeks?(?:['’]s?)?`)

	// measure starts a name in which the number is no count, as in "10 foot pole".
	measure = regexp.MustCompile(`(?i)^\d+ *(?:ft|foot|feet|lbs?|yards?|m)\b`)
)

// readGear reads the options of /gear. A name holds no count if `change` is given, or if the character has something of that very name.
func readGear(options gearOptions, own sheet.Gear) (gear roll.Gear, err error) {
	parts := strings.FieldsFunc(options.Name, func(r rune) bool { return r == ',' || r == ';' })
	for _, part := range parts {
		name, typed := names.SingleSpaced(ask.PlainMinus.Replace(part)), ask.PlainMinus.Replace(options.Change)
		if name == "" {
			continue
		}
		if _, counted := own.Find(name); typed == "" && !counted {
			name, typed = splitCount(name)
		}
		if !strings.ContainsFunc(name, unicode.IsLetter) || utf8.RuneCountInString(name) > sheet.MaxItemName {
			return gear, chat.Refuse("I can't count “%s”. A name needs a letter, and has %d characters at most. Put commas between things.", name, sheet.MaxItemName)
		}
		change, err := readCount(typed)
		if err != nil {
			return gear, err
		}
		change.Name, change.Max = name, options.Max
		gear.Changes = append(gear.Changes, change)
	}
	switch {
	case len(gear.Changes) == 0:
		return gear, chat.Refuse("Say what to count, with `name`.")
	case len(gear.Changes) > maxGearChanges:
		return gear, chat.Refuse("Name %d things at most at a time.", maxGearChanges)
	}
	return gear, nil
}

// splitCount finds the change in "arrows +20", "6 torches" or "drop rope".
func splitCount(text string) (name, change string) {
	if found := dropThenName.FindStringSubmatch(text); found != nil {
		return found[1], "drop"
	}
	text = rationsInDays(text)
	if found := countThenName.FindStringSubmatch(text); found != nil && !measure.MatchString(text) {
		return found[2], found[1]
	}
	if found := nameThenCount.FindStringSubmatch(text); found != nil {
		return found[1], found[2] + found[3]
	}
	return text, ""
}

// rationsInDays turns "2 weeks of rations" into "14 days of rations".
func rationsInDays(text string) string {
	found := weeks.FindStringSubmatch(text)
	if found == nil || !strings.Contains(strings.ToLower(text), sheet.Rations) {
		return text
	}
	count, err := strconv.Atoi(strings.NewReplacer("a", "1", "one", "1", "two", "2").Replace(strings.ToLower(found[1])))
	if err != nil {
		return text
	}
	return strings.Replace(text, found[0], strconv.Itoa(7*count)+" days", 1)
}

// cutWay takes any sign off the front of a change.
func cutWay(text string) (way roll.Way, amount string) {
	text = strings.TrimSpace(text)
	for _, way := range []roll.Way{roll.Gain, roll.Lose, roll.SetTo} {
		if amount, signed := strings.CutPrefix(text, string(way)); signed {
			return way, strings.TrimSpace(amount)
		}
	}
	return "", text
}

func readCount(text string) (change roll.GearChange, err error) {
	if text == "" || strings.EqualFold(text, "drop") {
		return roll.GearChange{Drop: text != ""}, nil
	}
	way, typed := cutWay(text)
	amount, label, err := ask.Amount(typed)
	if _, notNumber := strconv.Atoi(string(amount)); err != nil || label != "" || notNumber != nil && !strings.ContainsAny(typed, "dD") {
		return change, chat.Refuse("I can't read “%s” as a change. Write it like `+20`, `-1`, `=6`, `+1d6` or `drop`. A count goes up to %d.", text, sheet.MaxCount)
	}
	return roll.GearChange{Way: way, Amount: amount}, nil
}
