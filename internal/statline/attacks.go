package statline

import (
	"cmp"
	"slices"
	"strings"

	"wingit/internal/lazy"
)

// usualDamage is that of an attack for which none is printed.
const usualDamage = "1d6"

// blows is some like attacks, or some like entries of the damage field.
type blows struct {
	Attack
	count    int
	hasWords bool // Its damage is settled, even if that is none.
}

var (
	countAndName = lazy.MustCompile(`(?i)^(?:(\d+)(?: ?(?:-|to) ?\d+|d\d+)? ?(?:x ?|\b))?(.*?)(?: ?x ?(\d+))?$`)
	leadingDice  = lazy.MustCompile(`(?i)^(?:(\d+) ?x ?)?(` + amount + `)\b(?: ?x ?([1-9])\b| ?\((?:x ?(\d+)|(\d+) ?x)\))?(.*)`)
	laterDice    = lazy.MustCompile(`(?i)\b(?:\d*d\d+(?: ?[-+] ?\d+\b)?|\d+-\d+)`)
	bonusInWords = lazy.MustCompile(`^[-+]\d+(?: to hit)?, ?`)
	byWeapon     = lazy.MustCompile(`(?i)(?:\bor )?(?:by |as |per )?\bweapons?\b(?: type)?(?: ?[-+] ?\d+)?`)
	fillers      = lazy.MustCompile(`(?i)^(?:[ ,+&()]|plus\b|and\b|each\b|damage\b|dmg\b|points?\b|pts?\b|hp\b|of\b)+|[ ,()]+$`)
	nothing      = lazy.MustCompile(`(?i)^(?:none|nil|0|-)$`)
	noAttacks    = lazy.MustCompile(`(?i)^(?:none\b|nil\b|0$|-$)`)
	perTime      = lazy.MustCompile(`(?i) ?/ ?(round|rd|turn|day)\b`)
	lastTerm     = lazy.MustCompile(` ?[-+] ?\d+$`)
	looseAttack  = lazy.MustCompile(`(?i)^(?:(?:\d ?x ?|\d )?\pL{3,12}(?: \d*d\d+(?:[-+]\d+)?| ?\(\d*d\d+[^()]*\)(?: ?\+.*)?)|\d*d\d+(?:[-+]\d+)? (?:bite|claw|kick|sting|gore|butt|hoof|slam|sword|spear|axe|club|dagger|weapon)s?)$`)
	perRounds    = lazy.MustCompile(`^(\d+)/(\d+)$`)
	missingComma = lazy.MustCompile(`\)(?: (\d+ ?x|\p{Lu}[\pL ]*\()|\+)`)
	twoNames     = lazy.MustCompile(`(\d ?x ?[\pL ]+?)(?: ?/ ?| or )[\pL ]+\(`) // One blow, as in "1 x tusk or bite (2d6)".
	attackBreak  = lazy.MustCompile(`(?i)^(?:,? and |[,/&] ?| \+ )`)
	damageBreak  = lazy.MustCompile(`(?i)^(?:,? and |[,/] ?)`)
	alternative  = lazy.MustCompile(`(?i)^,? or `)
)

func (r *reader) readAttacks() error {
	printed, _ := r.find(attacks)
	hurt, _ := r.find(damage)
	if noAttacks.MatchString(printed.value) {
		r.passOver(noAttacks.ReplaceAllString(printed.value, ""))
		return nil
	}
	if printed.value == "" && hurt.value == "" {
		printed.value = r.takeLooseAttacks()
	}
	routine, err := r.readRoutine(oneLine(printed.value))
	if err != nil {
		return err
	}
	damages, err := r.readDamages(oneLine(hurt.value), len(routine) > 1)
	if err != nil {
		return err
	}
	if routine == nil {
		routine = []blows{{count: max(len(damages), 1)}}
	}
	total := 0
	for _, group := range routine {
		total += group.count
	}
	if total > MaxAttacks {
		return mistake("%s: a monster can have at most %d attacks.", r.Name, MaxAttacks)
	}
	r.pairUp(routine, damages, total)
	return nil
}

// takeLooseAttacks finds attacks that have no keyword, as in "(AC 7, HD 2, kick 1d4)".
func (r *reader) takeLooseAttacks() string {
	var found []string
	r.loose = slices.DeleteFunc(r.loose, func(words string) bool {
		if looseAttack.MatchString(words) {
			found = append(found, words)
		}
		return looseAttack.MatchString(words)
	})
	if len(found) > 0 {
		r.note("I took “%s” for its attacks.", strings.Join(found, ", "))
	}
	return strings.Join(found, ", ")
}

// pairUp gives each blow its damage. The books print one for each blow, one for each group, or one for all.
func (r *reader) pairUp(routine, damages []blows, total int) {
	byGroup := len(damages) == len(routine) && len(damages) != total
	if len(damages) > 1 && len(damages) != total && !byGroup {
		r.note("There are %d entries of damage for %d attacks, so check how I paired them.", len(damages), total)
	}
	for i, group := range routine {
		for range group.count {
			attack := group.Attack
			if !group.hasWords {
				attack.Damage = usualDamage
			}
			if !group.hasWords && len(damages) > 0 {
				entry := damages[min(len(r.Attacks), len(damages)-1)]
				if byGroup {
					entry = damages[i]
				}
				attack.Damage, attack.Effect = entry.Damage, withoutName(entry.Effect, attack.Name)
			}
			r.Attacks = append(r.Attacks, attack)
		}
	}
}

// withoutName drops from a damage entry's words those that only repeat its attack, as in "1d4 claw".
func withoutName(words, name string) string {
	kept := slices.DeleteFunc(strings.Fields(words), func(word string) bool {
		return slices.Contains(strings.Fields(name), singularOf(strings.ToLower(word)))
	})
	if last := len(kept) - 1; last >= 0 && kept[last] == "per" {
		kept = kept[:last]
	}
	return withoutFillers(strings.Join(kept, " "))
}

// withoutFillers trims the words and marks that only join an effect to its damage.
func withoutFillers(words string) string {
	words = fillers.ReplaceAllString(words, "")
	if strings.Count(words, "(") > strings.Count(words, ")") {
		words += ")"
	}
	return words
}

// readRoutine reads what a monster does in a round, such as "2 x claw (1d4), 1 x bite (1d6 + poison)".
func (r *reader) readRoutine(printed string) (routine []blows, err error) {
	if rate := perRounds.FindStringSubmatch(printed); rate != nil {
		r.note("I took the attacks %s as 1 in each round.", printed)
		return []blows{{count: 1}}, nil
	}
	first := missingComma.ReplaceAllString(r.firstAlternative(twoNames.ReplaceAllString(printed, "$1 (")), "), $1")
	for _, item := range splitOutsideBrackets(strings.NewReplacer("[", "", "]", "").Replace(first), attackBreak) {
		words, inside := item, ""
		if open := strings.Index(item, "("); open >= 0 {
			words, inside = item[:open], strings.TrimSuffix(strings.TrimSpace(item[open+1:]), ")")
		} else if at := laterDice.FindStringIndex(item); at != nil && (at[0] > 0 || strings.ContainsAny(item[:at[1]], "dD") && !r.has(damage)) {
			words, inside = item[:at[0]], item[at[0]:]
			if name := strings.TrimSpace(item[at[1]:]); at[0] == 0 && looseAttack.MatchString(item) { // As in "2d4 bite".
				words, inside = name, item[:at[1]]
			}
		}
		match := countAndName.FindStringSubmatch(strings.TrimSpace(words))
		group := blows{count: whole(cmp.Or(match[1], match[3], "1"))}
		if counted := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(words), match[2])); strings.ContainsAny(counted, "-dt") && match[3] == "" {
			r.note("Of the %s attacks, I took the least.", strings.TrimRight(counted, "x "))
		}
		group.Name = strings.ToLower(shorten(strings.Trim(match[2], edges), maxWords))
		if group.count > 1 {
			group.Name = singularOf(group.Name)
		}
		namesOnly := group.Name == "" && !laterDice.MatchString(inside) // As in "3 (2 claws, bite)".
		if inside != "" && !namesOnly {
			if group.Attack, err = r.withDamage(group.Attack, bonusInWords.ReplaceAllString(inside, "")); err != nil {
				return nil, err
			}
			group.hasWords = group.Damage != "" || !r.has(damage)
		}
		isAbility := len(routine) > 0 && inside == "" && match[1] == "" && !r.has(damage) && routine[0].hasWords                  // As in "bite (1d6), gaze".
		followsAHit := len(routine) > 0 && inside == "" && match[1] == "" && strings.Contains(first, " + "+item) && r.has(damage) // As in "1 bite + hold".
		if isAbility || followsAHit {
			r.passOver(item)
		} else {
			routine = append(routine, group)
		}
	}
	return routine, nil
}

// readDamages reads a field such as "1-4/1-4/2-12", with an entry for each blow that it gives.
func (r *reader) readDamages(printed string, severalAttacks bool) (damages []blows, err error) {
	for _, item := range splitOutsideBrackets(perTime.ReplaceAllString(r.firstAlternative(printed), " a $1"), damageBreak) {
		if len(damages) > 0 && !digits.MatchString(item) && !strings.Contains(printed, "/") && !severalAttacks { // As in "1d6, poison".
			last := &damages[len(damages)-1]
			last.Effect = shorten(strings.TrimPrefix(last.Effect+", "+item, ", "), maxWords)
			continue
		}
		entry, times := blows{}, 1
		if match := leadingDice.FindStringSubmatch(item); match != nil {
			times, item = min(whole(cmp.Or(match[1], match[3], match[4], match[5], "1")), MaxAttacks+1), match[2]+match[6]
		}
		if entry.Attack, err = r.withDamage(Attack{}, item); err != nil {
			return nil, err
		}
		damages = append(damages, slices.Repeat([]blows{entry}, times)...)
	}
	return damages, nil
}

// withDamage reads what a hit does, such as "1d6 + poison", "paralysis" or "by weapon".
func (r *reader) withDamage(attack Attack, printed string) (_ Attack, err error) {
	if list := strings.Split(printed, "/"); len(list) == r.variants {
		printed = strings.TrimSpace(list[r.variant])
	}
	amount, rest := "", printed
	if match := leadingDice.FindStringSubmatch(printed); match != nil && match[1] == "" {
		amount, rest = match[2], printed[len(match[2]):]
	} else if at := laterDice.FindStringIndex(printed); at != nil {
		amount, rest = printed[at[0]:at[1]], printed[:at[0]]+printed[at[1]:]
	} else if byWeapon.MatchString(printed) {
		amount = usualDamage + anyInteger.FindString(byWeapon.FindString(printed))
		r.note("For “%s”, I took %s.", printed, amount)
	}
	if strings.HasPrefix(rest, "%") { // In "1d4 + 5% chance of disease", the last number is not part of the roll.
		term := lastTerm.FindString(amount)
		amount, rest = strings.TrimSuffix(amount, term), term+rest
	}
	if amount != "" {
		attack.Damage, err = r.standardAmount(amount)
	}
	if attack.Damage == "0" {
		attack.Damage = ""
	}
	if rest = withoutFillers(byWeapon.ReplaceAllString(rest, "")); !nothing.MatchString(rest) {
		attack.Effect = shorten(rest, maxWords)
	}
	return attack, err
}

// firstAlternative gives what comes before any "or", and notes the rest unless that only says "by weapon".
func (r *reader) firstAlternative(printed string) string {
	alternatives := splitOutsideBrackets(printed, alternative)
	if len(alternatives) == 0 {
		return ""
	}
	if rest := strings.Join(alternatives[1:], " or "); strings.ContainsFunc(byWeapon.ReplaceAllString(rest, ""), isWordy) {
		r.passOver("or " + rest)
	}
	return alternatives[0]
}

// splitOutsideBrackets cuts at each separator, which must match only at the start of a text. It drops empty parts.
func splitOutsideBrackets(text string, separator *lazy.Regexp) (parts []string) {
	depth, start := 0, 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if found := separator.FindString(text[at:]); depth == 0 && found != "" {
			parts, start = append(parts, strings.TrimSpace(text[start:at])), at+len(found)
			at = start - 1
		}
	}
	return slices.DeleteFunc(append(parts, strings.TrimSpace(text[start:])), func(part string) bool { return part == "" })
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
