package statline

import (
	"strings"

	"wingit/internal/lazy"
	"wingit/internal/sheet"
	"wingit/rules"
)

func (r *reader) readMorale() {
	f, found := r.find(morale)
	main, remark := splitAside(f.value)
	if !found || !digits.MatchString(f.value) {
		return
	}
	score := whole(main)
	if score < int(rules.NeverFights) || score > int(rules.NeverFails) {
		r.note("Morale %s is not a score from 2 to 12, so I left it out.", f.value)
		return
	}
	r.Morale = rules.Morale(score)
	if remark != "" {
		r.passOver("morale (" + remark + ")")
	}
}

var classAndLevel = lazy.MustCompile(`(?i)^(?:as )?([a-z])[a-z -]*:? ?(\d*)`)

var classByInitial = map[string]rules.Class{"f": "fighter", "c": "cleric", "m": "magic-user", "t": "thief", "d": "dwarf", "h": "halfling", "e": "elf"}

// readSaves only shows them to the referee, so one that it can't turn into five numbers is simply noted.
func (r *reader) readSaves() {
	f, found := r.find(saves)
	if !found {
		return
	}
	main, _ := splitAside(f.value)
	if five, ok := sheet.ParseSaves(main); ok {
		r.Saves = &five
		return
	}
	if match := classAndLevel.FindStringSubmatch(main); match != nil {
		initial, level := strings.ToLower(match[1]), whole(match[2])
		if initial == "n" { // It is a normal man.
			level = 0
		}
		if prowess, known := classByInitial[initial].At(level); known && !strings.Contains(main[len(match[0]):], "-") {
			r.Saves = &prowess.Saves
			return
		}
	}
	r.note("Its save is printed as %s.", f.value)
}

var grouped = lazy.MustCompile(thousands)

func (r *reader) readExperience() {
	const most = 10_000_000
	f, found := r.find(experience)
	if withLevel, ok := r.find(levelAndExperience); ok && !found {
		_, f.value, found = strings.Cut(withLevel.value, "/")
	}
	if !found {
		return
	}
	main, remark := splitAside(f.value)
	main, perHitPoint, _ := strings.Cut(main, "+")
	if perHitPoint != "" {
		r.passOver("XP +" + perHitPoint)
	}
	if remark != "" {
		r.passOver("XP (" + remark + ")")
	}
	if r.XP = whole(r.ofVariant(grouped.FindAllString(main, -1), "XP "+main)); r.XP > most {
		r.XP = 0
		r.passOver("XP " + main)
	}
}
