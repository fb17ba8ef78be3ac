package statline

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"wingit/rules"
)

var oddWords = strings.Fields(`Ogre ogre rats claw bite poison tail Fly AC HD hp 7 2d6 +1 or and with of the by weapon none special damage level three a ORC
	"it" (big) [x] ; : , . × * \ / é 龍 seen as Armour each # ☐ - “hi” save see Attack Large beast varies gold carrying Name Hoard`)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func someWords(random *rand.Rand, least int) string {
	var words []string
	for range least + random.IntN(3) {
		words = append(words, pick(random, oddWords...))
	}
	return strings.Join(words, " ")
}

func someMonster(random *rand.Rand) Monster {
	spell := func(from ...string) string { return (&reader{}).standardAmount(pick(random, from...)) }
	m := Monster{
		Name: someWords(random, 1), PublicName: someWords(random, 0), Number: Quantity{Amount: spell("1", "3", "2d4", "1d6+1")},
		AC: random.IntN(30) - 10, THAC0: random.IntN(30) - 5, Morale: pick[rules.Morale](random, 0, 2, 7, 12), XP: pick(random, 0, 5, 1250),
		Saves: pick(random, nil, rules.BX.NormalHuman.Saves), Appearing: Quantity{Amount: pick(random, "", "1", "2d6")},
		HitDice: pick(random, nil, &rules.HitDice{}, &rules.HitDice{Plus: 1}, &rules.HitDice{Dice: 1, Plus: -1}, &rules.HitDice{Dice: 1, Plus: -2}, &rules.HitDice{Dice: 12, Plus: 3}),
	}
	if m.HitDice != nil {
		m.Stars, m.HitPointDice = random.IntN(3), spell(rules.BX.HitPointDice(*m.HitDice))
	}
	if m.HitPoints = pick(random, nil, []int{4}, []int{9, 120, 3}); m.HitPoints == nil && (m.HitDice == nil || random.IntN(2) == 0) {
		m.HitPointDice, m.OwnDice = spell("1d2", "3d6+1"), true
	}
	if len(m.HitPoints) > 1 && random.IntN(2) == 0 {
		m.XP, m.EachXP = 14, []int{16, 14, 13}
	}
	for range random.IntN(4) {
		attack := Attack{someWords(random, 0), pick(random, "", spell("1", "1d6", "2d4-1", "1d8+2", "1d4*10", "(1d4+1)*20", "1d6+1d4")), someWords(random, 0)}
		m.Attacks = append(m.Attacks, slices.Repeat([]Attack{attack}, 1+random.IntN(3))...)
	}
	return m
}

func TestAnyMonsterReadsBackFromItsLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1981, 1))
	failures := 0
	for i := 0; i < 150 && failures < 8; i++ {
		want := []Monster{someMonster(random), someMonster(random)}
		text := want[0].Line(rules.BX) + "\n" + want[1].Line(rules.BX)
		got, err := Read(text, Setting{Edition: rules.BX, Combat: rules.BX.Combat(pick(random, rules.ByTHAC0, rules.Ascending)), Known: known})
		for i := range got {
			got[i].Number.Printed, got[i].Appearing.Printed = Extent{}, Extent{}
		}
		for i := range want {
			if len(got) != len(want) || !reflect.DeepEqual(got[i], want[i]) {
				failures++
				t.Errorf("%s\nhas %+v\ngives %+v, %v", text, want[i], got, err)
			}
		}
	}
}

// Bestiaries hold lines that earlier releases wrote, with words that had no meaning to the reader then.
func TestALineThatIsStoredKeepsItsWords(t *testing.T) {
	for _, line := range []string{
		"1 × Newt: AC 5 [14], HD 2, THAC0 by HD, Att 1 × (1d3 + then attach), 1 × drain (1d4)",
		"1 × Newt: AC 5 [14], HD 2, THAC0 by HD, Att 1 × grab then bite (1d6 + does harm)",
		"1 × Newt: AC 5 [14], HD 2, THAC0 by HD, Att 1 × sword (1d8), 1 × bow (1d6)",
		`1 × "Head": AC 5 [14], HD 2, THAC0 by HD, Att 1 × (1d6)`,
	} {
		read, err := readBX(line, rules.ByTHAC0, nil)
		if err != nil || len(read) != 1 || read[0].Line(rules.BX) != line {
			t.Errorf("%s reads as %+v, %v", line, read, err)
		}
	}
}
