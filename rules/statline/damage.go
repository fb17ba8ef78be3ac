package statline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"wingit/internal/ident/names"
)

// usualDamage is that of an attack for which none is printed.
const usualDamage = "1d6"

// damageEntry is what a hit does. Its Effect may still hold the name of an attack, as in "1d4 claw".
type damageEntry struct{ Damage, Effect, printed string }

// someDice is dice or a range, and never a lone number.
const someDice = `(?:\d*d\d+(?: ?[-+] ?\d+\b)?|\d+-\d+)`

var (
	leadingDice     = regexp.MustCompile(`(?i)^(?:(\d+) ?x ?)?(` + amount + `)(?: ?x ?([1-9])\b|\b)(.*)`)
	timesAside      = regexp.MustCompile(`(?i) ?\((?:x ?(\d+)|(\d+) ?x)\)`) // As in "claw (x2)".
	laterDice       = regexp.MustCompile(`(?i)\b` + someDice)
	byWeapon        = regexp.MustCompile(`(?i)(?:\bor )?(?:by |as |per )?\bweapons?\b(?: type)?(?: ?[-+] ?\d+)?`)
	fillers         = regexp.MustCompile(`(?i)^(?:[ ,+&()]|(?:plus|and|all|each|damage|dmg|dam|(?:hit )?points?|pts?|hp|of)\b)+|[ ,()]+$`)
	perTime         = regexp.MustCompile(`(?i) ?/ ?(round|rd|turn|day|hit|touch)\b`)
	damageBreak     = regexp.MustCompile(`(?i)^(?:,? and |[,;/] ?| & )`)
	wordsAfterComma = regexp.MustCompile(`(?:,| and) ([^\d/]+)$`)                            // As in "1d6, poison".
	countedName     = regexp.MustCompile(`^(\d) (\pL{3,}s|weapon) \(?(` + someDice + `)\)?`) // As in "2 claws 1d4".
	closeUnit       = regexp.MustCompile(`(?i)^(\d+)(hp|pts?)\b`)
	commonWeapon    = regexp.MustCompile(`(?i)^(?:\pL+ ?)?(?:sword|axe|spear|mace|club|dagger|flail|hammer|staff|bow|scimitar|bite|claw)s?$`)
	beforeDice      = regexp.MustCompile(`(?i)^(?:.*?(?:d20|\bhit\b).*? )??\d+ \((\d+d1?\d(?: ?[-+] ?\d+)?)\)|^does `) // the roll to hit and the average, or a verb
	lastNumberOfSum = regexp.MustCompile(`(?:^| ?\+ ?)\d+$`)
	sumOfDice       = regexp.MustCompile(`^(?:\(\d+d\d+[-+]\d+\)x\d+|\d+d\d+(?:[-+]\d+d\d+)+(?:[-+]\d+)?)`)

	// forStrength only explains a bonus that is in the dice already, as in "1d8+1 due to Strength".
	forStrength = regexp.MustCompile(`(?i)^(?:(?:bonus )?(?:for|from|due to) str(?:ength)?(?: of \d+)?)$`)

	// A factor of one digit is a number of blows, as in "1-4 x 2".
	multiplier = regexp.MustCompile(`(?i)^ ?x ?(\d{2,})\b`)

	// otherUnit follows a number that is not damage, as in "1d4 + 5% chance of disease" and "1d4 + 1 point of Strength".
	otherUnit = regexp.MustCompile(`(?i)^(?:%|-\d| ?/ ?day\b| per day\b| (?:(?:points?|pts?) (?:of )?)?(?:levels?|str|strength|con|constitution|dex|dexterity|int|intelligence|wis|wisdom)\b)`)
)

// readDamages reads a field such as "1-4/1-4/2-12", with an entry for each blow that it gives.
func (r *reader) readDamages(printed string, severalAttacks bool) (damages []damageEntry) {
	printed = countedName.ReplaceAllString(perTime.ReplaceAllString(r.firstAlternative(printed), " per $1"), "$1 x $3 $2")
	if !severalAttacks {
		printed = wordsAfterComma.ReplaceAllString(printed, " + $1")
	}
	for _, item := range splitOutsideBrackets(printed, damageBreak) {
		hit, times := item, "1"
		if match := timesAside.FindStringSubmatch(item); match != nil {
			times, hit = match[1]+match[2], strings.Replace(item, match[0], "", 1)
		} else if match := leadingDice.FindStringSubmatch(item); match != nil {
			times, hit = cmp.Or(match[1], match[3], "1"), match[2]+match[4]
		}
		damages = append(damages, slices.Repeat([]damageEntry{r.readHit(hit)}, min(max(toInt(times), 1), MaxAttacks+1))...)
	}
	return damages
}

// readHit reads what a hit does, such as "1d6 + poison", "paralysis" or "by weapon".
func (r *reader) readHit(printed string) damageEntry {
	if list := strings.Split(printed, "/"); len(list) == r.variants {
		printed = strings.TrimSpace(list[r.variant])
	}
	amount, rest := r.partDamage(closeUnit.ReplaceAllString(beforeDice.ReplaceAllString(printed, "$1"), "$1 $2"))
	if amount != "" {
		amount = r.standardAmount(amount)
	}
	if factor := multiplier.FindStringSubmatch(rest); factor != nil {
		if strings.Contains(amount, " ") {
			amount = "(" + amount + ")"
		}
		amount, rest = r.standardAmount(amount+"*"+factor[1]), rest[len(factor[0]):]
	}
	if amount == "0" {
		amount = ""
	}
	return damageEntry{amount, shorten(forStrength.ReplaceAllString(withoutFillers(byWeapon.ReplaceAllString(rest, "")), ""), maxWords), printed}
}

// partDamage parts what a hit does into the hit points that it takes, if any, and the words that are left.
func (r *reader) partDamage(printed string) (amount, rest string) {
	rest = printed
	if sum := sumOfDice.FindString(printed); sum != "" {
		return strings.Replace(sum, "x", "*", 1), printed[len(sum):]
	}
	if match := leadingDice.FindStringSubmatch(printed); match != nil && match[1] == "" {
		amount, rest = match[2], printed[len(match[2]):]
	} else if at := laterDice.FindStringIndex(printed); at != nil {
		amount, rest = printed[at[0]:at[1]], printed[:at[0]]+printed[at[1]:]
	} else if byWeapon.MatchString(printed) {
		amount = usualDamage + strings.ReplaceAll(anyInteger.FindString(byWeapon.FindString(printed)), " ", "")
		r.Assumed |= AssumedDamage
		r.doubt("For “%s”, I took %s.", printed, amount)
		return amount, rest
	}
	if otherUnit.MatchString(rest) {
		number := lastNumberOfSum.FindString(amount)
		amount, rest = strings.TrimSuffix(amount, number), number+rest
	}
	return amount, rest
}

// withoutFillers trims the words and marks that only join an effect to its damage.
func withoutFillers(words string) string {
	return names.SingleSpaced(strings.NewReplacer("(", "", ")", "").Replace(fillers.ReplaceAllString(words, "")))
}

// pairUp gives each blow its damage. An entry that names an attack goes to it, and the rest go by their order.
func (r *reader) pairUp(routine []blows, damages []damageEntry) (attacks []Attack) {
	spare := slices.Clone(damages)
	// In "1d4/1d4/1d8 by claws", the words at the end are about the whole list.
	isInOrder := len(damages) == countBlows(routine) && len(damages) > 0 && damages[0].Effect == ""
	for i, group := range routine {
		if named := entriesNaming(group.name, damages); group.hits == nil && !isInOrder {
			routine[i].hits = withoutName(named, group.name)
			spare = slices.DeleteFunc(spare, func(entry damageEntry) bool { return slices.Contains(named, entry) })
		}
	}
	r.pairInOrder(routine, spare, len(spare) < len(damages))
	for _, group := range routine {
		if len(group.hits) > 1 && len(group.hits) != group.count {
			r.doubt(unevenPairs, len(group.hits), group.count)
		}
		for i := range group.count {
			hit := group.hits[min(i, len(group.hits)-1)]
			attack := Attack{group.name, hit.Damage, hit.Effect}
			if group.name == "" && commonWeapon.MatchString(hit.Effect) && !strings.Contains(hit.printed, "+ "+hit.Effect) { // As in "D 1-6 (spear)".
				attack.Name, attack.Effect = strings.ToLower(hit.Effect), ""
			}
			attacks = append(attacks, attack)
		}
	}
	return attacks
}

const unevenPairs = "There are %d entries of damage for %d attacks, so check how I paired them."

// pairInOrder settles the groups that have no hits yet. The books print one entry for each blow, one for each group, or one for all.
func (r *reader) pairInOrder(routine []blows, damages []damageEntry, othersAreNamed bool) {
	open := slices.DeleteFunc(slices.Clone(routine), func(group blows) bool { return group.hits != nil })
	total, byGroup := countBlows(open), len(damages) == len(open)
	switch {
	case total > 0 && len(damages) == 0:
		damages, r.Assumed = []damageEntry{{Damage: usualDamage}}, r.Assumed|AssumedDamage
	case total <= 1 && len(damages) > total:
		r.leave(damages[total].printed)
	case len(damages) > 1 && len(damages) != total && !byGroup:
		r.doubt(unevenPairs, len(damages), total)
	case total > 0 && othersAreNamed && damages[0].Effect != "":
		r.doubt("Check which attack does “%s”.", damages[0].printed)
	}
	for i, group := range routine {
		if group.hits == nil {
			taken := min(group.count, len(damages))
			if byGroup {
				taken = 1
			}
			routine[i].hits, damages = withoutName(damages[:taken], group.name), damages[min(taken, max(len(damages)-1, 0)):]
		}
	}
}

// entriesNaming gives the entries that have the most words of an attack's name, and at least one.
func entriesNaming(name string, damages []damageEntry) []damageEntry {
	shared := func(entry damageEntry) int {
		return len(slices.DeleteFunc(strings.Fields(name), func(word string) bool { return !isAmong(word, entry.printed) }))
	}
	most := 1
	for _, entry := range damages {
		most = max(most, shared(entry))
	}
	return slices.DeleteFunc(slices.Clone(damages), func(entry damageEntry) bool { return shared(entry) < most })
}

// isAmong reports whether a text has a word, in either number. "Sting" also stands for "stinger".
func isAmong(word, text string) bool {
	stem := func(word string) string {
		return strings.TrimSuffix(names.SingularWord(strings.ToLower(strings.Trim(word, "(),+"))), "er")
	}
	const shortest = 3
	wanted := stem(word)
	return len(wanted) >= shortest && slices.ContainsFunc(strings.Fields(text), func(other string) bool { return stem(other) == wanted })
}

// withoutName drops from entries the words that only repeat their attack, as in "1d4 claw".
func withoutName(entries []damageEntry, name string) (hits []damageEntry) {
	for _, entry := range entries {
		kept := slices.DeleteFunc(strings.Fields(entry.Effect), func(word string) bool { return isAmong(word, name) })
		entry.Effect = withoutFillers(strings.TrimSuffix(" "+strings.Join(kept, " "), " per"))
		hits = append(hits, entry)
	}
	return hits
}
